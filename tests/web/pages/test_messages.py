"""The pages recognise errors by their wording, so a reworded error must not go unnoticed."""

import ast
import re
from functools import cache

import pytest

from indexer.web.pages import messages
from tests.needs import ROOT

# These are put together from parts, or come from a library.
COMPOSED = re.compile(r"needs OCR|ermission|There is no \\S|neither a year|Too many files|Input")
ALL = (*messages._CAUSES, *messages._ERRORS, *messages._ROWS)
PATTERNS = [pattern for pattern, _ in ALL if not COMPOSED.search(pattern)]


@cache
def sentences_in_the_source():
    """With 1 for each value that is put in."""
    found = []
    for path in set(ROOT.glob("indexer/**/*.py")) - {ROOT / "indexer/web/pages/messages.py"}:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            if isinstance(node, ast.JoinedStr):
                parts = (it.value if isinstance(it, ast.Constant) else "1" for it in node.values)
                found.append("".join(parts))
            elif isinstance(node, ast.Constant) and node not in docstrings:
                found.append(str(node.value))
    return found


@pytest.mark.parametrize("pattern", PATTERNS)
def test_each_pattern_recognises_an_error_of_the_library(pattern):
    assert any(map(re.compile(pattern).search, sentences_in_the_source()))
