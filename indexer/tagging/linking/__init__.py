"""The concepts that documents name: spotting, senses and lexical chains."""
