"""A library's own vocabularies: loading, training and suggesting."""
