"""Where the user's data and the product's own JSON files are."""

import os
from pathlib import Path

DEFAULT_COLLECTION = "library"


def data_home(given: str | os.PathLike[str] | None = None) -> Path:
    """Give the data folder: the one given, else INDEXER_HOME, else the platform's."""
    if home := given or os.environ.get("INDEXER_HOME"):
        return Path(home).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("topic-indexer", appauthor=False)


def cache_home() -> Path:
    """Give the folder for what can be made again."""
    from platformdirs import user_cache_path

    return user_cache_path("topic-indexer", appauthor=False)


def shipped(folder: str) -> Path:
    """Find mappings, analyzers or kibana: inside the package in a wheel, beside it in a clone."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
