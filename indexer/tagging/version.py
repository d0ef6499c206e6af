"""Which tagger this is. Collections compare it with the one that tagged their documents."""

from functools import cache
from pathlib import Path

import xxhash

# Raise it with every change to the code that gives a stored text other labels.
VERSION = 9
_MODEL_FILES = [
    Path(__file__).with_name("weights.json"),
    Path(__file__).parents[1] / "language/english_context.json",
]


@cache
def tagger_fingerprint() -> str:
    """Give a string that changes with VERSION and with the fitted models."""
    # Without white space, since Git on Windows may change the line ends.
    models = b"".join(b"".join(path.read_bytes().split()) for path in _MODEL_FILES)
    return f"{VERSION} {xxhash.xxh3_64_hexdigest(models)}"
