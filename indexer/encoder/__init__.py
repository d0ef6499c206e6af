"""The optional sentence encoder: vectors of documents, and what they add to labels and search."""
