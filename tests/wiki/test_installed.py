"""Versions, and what is left when a build goes wrong."""

import errno
import os
import random
import shutil
import subprocess
import sys

import pytest

from indexer.api.wikis import build_wiki, list_wikis, remove_wiki, resolve_wiki
from indexer.engine.opening import embedded_engine
from indexer.errors import FormatVersionError, IndexerError, NotFoundError, UsageError
from indexer.wiki.installed import Wikis
from indexer.wiki.sections import section_index
from indexer.wiki.store import Store
from tests.wiki.made_up import write_dump

OLD = {"Tea": "Tea is a drink. [[Category:Drinks]]"}
NEW = OLD | {"Coffee": "Coffee is not [[tea]]. [[Category:Drinks]]"}
# Runs `wiki build`, and dies at the given one of its changes to the data folder.
KILLED_BUILD = """
import os, signal, sys
from indexer.api.wikis import build_wiki

dump, home, last = sys.argv[1:]
def watch(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if (writes or event in ("os.rename", "os.mkdir")) and home in str(arguments[0]):
        print(event, flush=True)
        if next(steps) == int(last):
            os.kill(os.getpid(), signal.SIGKILL)
steps = iter(range(10**6))
sys.addaudithook(watch)
build_wiki(dump, "drinks")
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def old(tmp_path):
    return build_wiki(write_dump(tmp_path / "old.xml", OLD), "drinks")


@pytest.fixture
def new_dump(tmp_path):
    return write_dump(tmp_path / "new.xml", NEW)


def has_sections(home, kb):
    return section_index(embedded_engine(home), kb.content_hash).exists()


def contents(home):
    files = (path for path in (home / "wikis").rglob("*") if path.is_file())
    return {path.relative_to(home): path.read_bytes() for path in files}


def test_a_rebuild_keeps_the_earlier_version_until_it_is_removed(home, old, new_dump):
    new, wikis = build_wiki(new_dump, "drinks"), Wikis(home)
    assert wikis.open("drinks").content_hash == new.content_hash != old.content_hash
    assert wikis.open("drinks", old.content_hash).title(0) == "Tea"
    with pytest.raises(UsageError, match="not one earlier version"):
        remove_wiki(f"drinks@{new.content_hash}")
    remove_wiki(f"drinks@{old.content_hash[:6]}")
    assert (has_sections(home, old), has_sections(home, new)) == (False, True)
    with pytest.raises(NotFoundError, match=r"indexer wiki build.*indexer index --retag"):
        wikis.open("drinks", old.content_hash)


def test_the_same_dump_brings_a_removed_version_back_under_any_name(home, old, tmp_path):
    assert remove_wiki("drinks").removed == ["drinks"]
    assert list_wikis() == []
    assert (tmp_path / "old.xml").exists()
    build_wiki(tmp_path / "old.xml", "other")
    assert Wikis(home).open("drinks", old.content_hash).title(0) == "Tea"


def test_a_section_index_stays_while_another_name_needs_it(home, old, tmp_path):
    build_wiki(tmp_path / "old.xml", "twin")
    remove_wiki("twin")
    assert has_sections(home, old)


def test_a_path_is_built_once_and_again_when_it_changes(home, new_dump):
    first = resolve_wiki(str(new_dump))
    written = (first.path / "manifest.json").stat().st_mtime_ns
    assert resolve_wiki(new_dump).path == resolve_wiki("new").path == first.path
    assert (first.path / "manifest.json").stat().st_mtime_ns == written
    assert resolve_wiki(write_dump(new_dump, OLD)).article_count == 1
    with pytest.raises(NotFoundError, match=r"typo\.xml is not a dump file.*Installed: new"):
        resolve_wiki("typo.xml")


def test_first_use_of_another_dump_does_not_take_over_a_name(old, tmp_path):
    assert resolve_wiki(write_dump(tmp_path / "drinks.xml", NEW)).name == "drinks-2"
    assert resolve_wiki("drinks").content_hash == old.content_hash


def test_the_largest_of_a_language_is_the_default(home, old, new_dump):
    build_wiki(new_dump, "larger")
    assert {lang: kb.name for lang, kb in Wikis(home).largest().items()} == {"en": "larger"}


@pytest.mark.parametrize("name", ["../up", "A", "", "a@b", "."])
def test_names_stay_inside_the_folder(old, new_dump, name):
    with pytest.raises(UsageError, match="cannot name"):
        build_wiki(new_dump, name)
    with pytest.raises(IndexerError):
        remove_wiki(name)
    assert len(list_wikis()) == 1


def test_an_unknown_format_is_listed_refused_and_mended_by_a_build(old, tmp_path):
    (old.path / "manifest.json").write_text('{"format": 99}')
    assert "format 99" in list_wikis()[0]["error"]
    with pytest.raises(FormatVersionError):
        resolve_wiki("drinks")
    assert build_wiki(tmp_path / "old.xml", "drinks").title(0) == "Tea"


def test_a_corrupt_dump_changes_nothing(home, old, new_dump):
    before = contents(home)
    new_dump.write_bytes(new_dump.read_bytes()[:-20])
    with pytest.raises(IndexerError, match=r"new\.xml is cut short"):
        build_wiki(new_dump, "drinks")
    assert contents(home) == before


@pytest.mark.parametrize("writes", [0, 20, 60, 110])
def test_a_full_disk_changes_nothing(home, old, new_dump, monkeypatch, writes):
    before, append, allowed = contents(home), Store.append, iter(range(writes))

    def filling(*arguments, **options):
        if next(allowed, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        append(*arguments, **options)

    monkeypatch.setattr(Store, "append", filling)
    with pytest.raises(IndexerError, match=r"nothing has changed: No space left.*INDEXER_HOME"):
        build_wiki(new_dump, "drinks")
    assert contents(home) == before


def test_a_build_that_cannot_fit_does_not_start(home, new_dump, monkeypatch):
    usage = shutil.disk_usage(new_dump)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10))
    with pytest.raises(IndexerError, match=r"needs about .* only 10 bytes is free"):
        build_wiki(new_dump)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_build_leaves_a_whole_version_and_a_rerun_ends_clean(home, old, new_dump):
    def run(last):
        command = [sys.executable, "-c", KILLED_BUILD, new_dump, home, str(last)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    start = shutil.copytree(home, home.with_name("start"))
    steps, clean = run(-1).stdout.split(), contents(home)
    renames = [number for number, event in enumerate(steps) if event == "os.rename"]
    assert len(renames) >= 3
    for last in {*renames, *random.Random(0).sample(range(len(steps)), 4)}:
        shutil.rmtree(home)
        shutil.copytree(start, home)
        assert run(last).returncode == -9
        kb = resolve_wiki("drinks")
        assert {kb.title(c) for c in range(kb.concept_count)} in (set(OLD), set(NEW))
        assert kb.categories.find("Drinks") is not None
        assert has_sections(home, build_wiki(new_dump, "drinks"))
        assert contents(home) == clean


def test_two_first_uses_at_once_build_once(new_dump):
    code = "import sys; from indexer.api.wikis import *; resolve_wiki(sys.argv[1], progress=True)"
    command = [sys.executable, "-c", code, new_dump]
    both = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    said = "".join(process.communicate()[1] for process in both)
    assert [process.returncode for process in both] == [0, 0]
    assert said.count("Building the knowledge base") == 1


def test_the_data_folder_may_be_given_as_text(home_with_wikis, monkeypatch):
    monkeypatch.setenv("HOME", str(home_with_wikis.parent))
    monkeypatch.delenv("INDEXER_HOME")
    home = f"~/{home_with_wikis.name}"
    assert remove_wiki("wiki-de", home=home).removed == ["wiki-de"]
    assert [wiki["name"] for wiki in list_wikis(home)] == ["wiki"]
