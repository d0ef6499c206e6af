"""A knowledge base of the first release derives this release's tables, whatever happens."""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import numpy as np
import platformdirs
import pytest

from indexer.api.wikis import default_wikis, describe_wiki
from indexer.engine.opening import embedded_engine
from indexer.wiki.categories.facets import facet_paths
from indexer.wiki.categories.tree import TREE
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.sections import SectionSearch

# Prints the tops, and dies at the given one of its writes.
DERIVING = """
import itertools, os, pathlib, signal, sys
from indexer.wiki.knowledge_base import KnowledgeBase

folder, last, steps = sys.argv[1], int(sys.argv[2]), itertools.count()
def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event == "os.rename") and folder in str(arguments[0]) and next(steps) == last:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
graph = KnowledgeBase(pathlib.Path(folder)).categories
print(*map(graph.title, graph.tops))
"""


@pytest.fixture
def old(tmp_path, monkeypatch):
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    kb = next(kb for kb in default_wikis(tmp_path / "home") if kb.lang == "en")
    assert json.loads((kb.path / "manifest.json").read_text())["format"] == 1
    return kb


def first_path(kb):
    graph = KnowledgeBase(kb.path).categories
    return [*map(graph.title, facet_paths(graph, [(graph.find("Stars"), 1.0)])[0][0])]


def start(kb, last=-1):
    command = [sys.executable, "-c", DERIVING, kb.path, str(last)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_the_tree_is_derived_once_and_nothing_stored_changes(old, caplog):
    before = {path: path.read_bytes() for path in old.store.files()}
    assert first_path(old) == first_path(old) == ["Science", "Astronomy", "Stars"]
    assert caplog.text.count("Updating the category tree") == 1
    assert "only one would add: the categories that templates give" in caplog.text
    assert describe_wiki(old)["rebuild_adds"]
    assert {path: path.read_bytes() for path in before} == before


def test_its_sections_fill_a_new_engine(old, tmp_path):
    search = SectionSearch(old, embedded_engine(tmp_path / "new"))
    terms = old.article_terms[old.concept("Sun")][:5]
    assert search.candidates([(terms, np.ones(5))], 3)[0][0] == old.concept("Sun")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_after_a_kill_one_of_several_processes_finishes_it(old):
    killed = start(old, last=6)
    killed.communicate()
    assert killed.returncode == -9
    assert not (old.path / TREE).exists()
    outputs, notes = zip(*(it.communicate() for it in [start(old), start(old)]), strict=True)
    assert outputs[0] == outputs[1]
    assert "Science" in outputs[0]
    assert "".join(notes).count("Updating") == 1
    assert not list(old.path.glob("*.unfinished"))


@pytest.mark.parametrize("has_cache", [True, False])
def test_a_read_only_one_keeps_its_tree_elsewhere(old, tmp_path, monkeypatch, caplog, has_cache):
    # Permissions do not bind root, who may be running the tests.
    read_only = [old.path] + [tmp_path / "cache" / old.content_hash] * (not has_cache)
    monkeypatch.setattr(os, "access", lambda path, _: path not in read_only)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = set(old.path.iterdir())
    assert first_path(old) == first_path(old) == ["Science", "Astronomy", "Stars"]
    assert set(old.path.iterdir()) == before
    assert caplog.text.count("Updating") == (1 if has_cache else 2)
