"""What documents are about: the shrinking queries, articles and categories."""
