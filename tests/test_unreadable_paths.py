"""A path that is missing, or a folder, raises an error of our own that names it."""

import pytest

from indexer.api import IndexerError, evaluate, load_vocabulary, read_paths
from tests.needs import EXAMPLES

CALLS = {
    "seeds": lambda library, path: library.lexicons.grow(path),
    "terms": lambda library, path: library.lexicons.grow({"jazz": "music"}, terms=path),
    "sheet": lambda library, path: library.review.load_sheet(path),
    "export": lambda library, path: library.export(path),
    "catalogue": lambda _, path: list(read_paths([EXAMPLES / "library"], metadata=path)),
    "gold": lambda _, path: evaluate(path),
    "vocabulary": lambda _, path: load_vocabulary(path, "topics"),
}


@pytest.mark.parametrize("call", CALLS)
def test_the_error_names_the_path(library, tmp_path, call):
    library.add_text("Jazz is music.")
    (tmp_path / "table.csv").mkdir()
    for path in (tmp_path / "table.csv", tmp_path / "absent" / "table.csv"):
        with pytest.raises(IndexerError, match=r"table\.csv"):
            CALLS[call](library, path)
