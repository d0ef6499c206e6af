import os

import pytest

from indexer.documents.options import ReadOptions
from indexer.errors import DocumentError, NotFoundError
from indexer.evaluation.gold import read_gold
from indexer.evaluation.scores import Scoreboard
from indexer.tagging.result import Tag, Tagging, WikiLabel


def test_scores_count_stems_and_empty_places():
    tags = [Tag("solar cells", 1), Tag("coal", 1), Tag("wind", 1)]
    tagging = Tagging("a", "en", "", tags=tags, articles=[WikiLabel("Solar cell", "", 1)])
    board = Scoreboard(k=2)
    board.add(tagging, {"tags": ["Solar Cell", "wind", "sun"], "articles": ["solar_cell"]})
    board.add(tagging, {"tags": ["coal"], "articles": []})
    scores = [(s.kind, s.records, s.precision, s.recall, s.f1) for s in board.scores()]
    assert scores == [
        ("tags", 2, 0.5, pytest.approx(2 / 3), pytest.approx((2 / 5 + 2 / 3) / 2)),
        ("articles", 1, 0.5, 1.0, pytest.approx(2 / 3)),
    ]


def test_gold_that_is_no_file_is_refused_with_the_cause(tmp_path):
    with pytest.raises(NotFoundError, match="no such file"):
        read_gold(tmp_path / "gold.csv", ReadOptions())
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(DocumentError, match="not a pipe"):
        read_gold(tmp_path / "pipe", ReadOptions())
