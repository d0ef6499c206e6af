import json
import shlex

import pytest

from indexer.errors import UsageError
from tests import commands


def run(*arguments):
    return commands.run(*arguments).stdout


def test_review_by_record_by_search_and_by_sheet(library, docs, tmp_path):
    library.index(docs)
    shown = run("correct", "docs/jazz.txt", "--accept", "article:Jazz", "--reviewed")
    assert "Jazz (accepted)" in shown and "Reviewed:" in shown
    assert run("review").startswith("1 of 3 documents reviewed. 100% accepted.")
    assert (
        json.loads(run("review", "telescope", "--json"))["records"][0]["id"] == "docs/sky/stars.txt"
    )

    made = run("correct", "--filter", "lang=en", "--add", "staff pick")
    assert library.search(tag="staff pick").total == 3 and "staff pick" in run(
        "review", "--changes"
    )
    run(*shlex.split(made.partition("back: indexer ")[2]))
    assert library.search(tag="staff pick").total == 0

    run("export", "--format", "review", "--search", "telescope", "-o", sheet := tmp_path / "s.csv")
    sheet.write_bytes(sheet.read_bytes().replace(b',""\r', b',"reject"\r'))
    assert run("correct", "--from", sheet, "--dry-run").startswith("Would be stored")
    assert json.loads(run("correct", "--from", sheet, "--json"))["reviewed"] == 1
    assert library.get("docs/sky/stars.txt").meaning.labels == []


@pytest.mark.parametrize(
    "arguments",
    ["", "id --search x", "--search x --accept y", "--from x --add y", "id --add y --dry-run"],
)
def test_options_that_do_not_go_together(arguments):
    with pytest.raises(UsageError):
        run("correct", *arguments.split())
