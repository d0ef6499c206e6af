"""Taking a collection out in several formats, and bringing a backup back."""
