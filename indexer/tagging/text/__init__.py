"""A batch of documents as arrays of tokens and terms, which every later stage reads."""
