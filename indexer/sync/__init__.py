"""An indexing run: bringing a collection in step with files."""
