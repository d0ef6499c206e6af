import bz2
import gzip
import json

import pytest
from typer.testing import CliRunner

from indexer.api.wikis import find_wiki, resolve_wiki
from indexer.api.workspace import Workspace
from indexer.cli.main import app
from indexer.engine.opening import open_engine
from indexer.errors import EngineError, NotFoundError
from indexer.store.profile import WikiVersion
from indexer.wiki.sections import section_index
from tests.servers import own_prefix
from tests.wiki.dump_server import running_dump_server
from tests.wiki.made_up import dump_xml, props_sql, write_dump

PAGES = {"Tea": "Tea is no [[coffee]]. [[Category:Drinks]]", "Coffee": ""}


def wiki(*arguments):
    return CliRunner().invoke(app, ["wiki", *map(str, arguments)], catch_exceptions=False)


def lines(result):
    assert result.exit_code == 0
    return list(map(json.loads, result.stdout.splitlines()))


@pytest.fixture
def mirror():
    with running_dump_server() as server:
        props = gzip.compress(props_sql("(1,'wikibase_item','Q6097',0)").encode())
        server.publish_classic("20261201", bz2.compress(dump_xml(PAGES).encode()), props)
        yield server


def test_build_list_and_remove(tmp_path):
    (built,) = lines(wiki("build", write_dump(tmp_path / "drinks.xml", PAGES), "--json"))
    assert (built["name"], built["articles"], built["pages_without_text"]) == ("drinks", 1, 1)
    assert lines(wiki("list", "--json")) == [built | {"current": True}]
    assert f"drinks@{built['hash']} (en" in wiki("list").stdout
    assert wiki("remove", "drinks").stdout == "Removed drinks.\n"
    assert "No knowledge base is installed" in wiki("list").stderr


def test_remove_names_the_collections_that_needed_it(home_with_wikis, example_wikis):
    used = {"en": WikiVersion("wiki", example_wikis["en"].content_hash)}
    collection = Workspace(home_with_wikis).collection("books")
    collection.change_profile(lambda profile: profile.wikis.update(used))
    assert wiki("remove", "wiki-de").stderr == ""
    assert "index --retag --collection books" in wiki("remove", "wiki").stderr


def test_sections_go_to_the_server_and_leave_it(tmp_path, server_url):
    with own_prefix(server_url):
        (built,) = lines(wiki("build", write_dump(tmp_path / "drinks.xml", PAGES), "--json"))
        index = section_index(open_engine(tmp_path), built["hash"])
        assert index.exists()
        wiki("remove", "drinks")
        assert not index.exists()


def test_a_server_that_refuses_stops_the_build_before_it_starts(tmp_path, mirror):
    mirror.refusals += [(401, {})] * 5
    with pytest.raises(EngineError):
        wiki("build", write_dump(tmp_path / "drinks.xml", PAGES), "--url", mirror.url)
    assert lines(wiki("list", "--json")) == []


def test_fetch_builds_and_remove_deletes_the_download(tmp_path, mirror):
    wiki("fetch", "simple", "--mirror", mirror.url)
    assert resolve_wiki("simple").wikidata(0) == "Q6097"
    assert list((tmp_path / "home/dumps").rglob("*.bz2"))
    wiki("remove", "simple")
    assert not list((tmp_path / "home/dumps").rglob("*.*z*"))


def test_a_code_is_fetched_on_first_use_only(mirror, monkeypatch):
    monkeypatch.setenv("INDEXER_MIRROR", mirror.url)
    assert (find_wiki("simple"), mirror.requests) == (None, [])
    assert resolve_wiki("simple").path == resolve_wiki("simple").path == find_wiki("simple").path
    assert len(mirror.downloads()) == 1


def test_related_takes_two_terms_or_a_file(home_with_wikis, tmp_path):
    (near,) = lines(wiki("related", "Jazz", "Blues", "--json"))
    (pairs := tmp_path / "pairs.csv").write_text(
        "a,b\nJazz,Mars\nJazz,xyzzy\nGletscher,Klimawandel\n"
    )
    far, unknown, german = lines(wiki("related", "--pairs", pairs, "--json"))
    assert 1 > near["score"] > far["score"] >= unknown["score"] == 0
    assert (near["wiki"], german["wiki"]) == ("wiki", "wiki-de")
    assert wiki("related", "Jazz").exit_code == 2


def test_related_without_a_knowledge_base_says_how_to_get_one():
    with pytest.raises(NotFoundError, match="indexer wiki fetch"):
        wiki("related", "a", "b")
