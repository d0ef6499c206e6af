"""A shared, secured cluster: signing in, rights, secrets and other people's indices."""

import logging
import os
import sys
import traceback
from urllib.parse import quote

import pytest

from indexer.engine.opening import open_engine
from indexer.engine.protocol import MissingIndexError
from indexer.engine.queries import EVERYTHING, Facet, Search, Terms
from indexer.errors import EngineError, FormatVersionError, UsageError
from scripts.opensearch import free_port
from tests.engine.relay import PASSWORD, READER_KEY, WRITER_KEY, error
from tests.engine.support import BOOKS
from tests.servers import index_names

both_clients = pytest.mark.parametrize("elastic", [True, False], ids=["elastic", "opensearch"])


def books(url=None):
    return open_engine(None, url).index("books", BOOKS)


@both_clients
def test_the_products_own_client_signs_in_with_a_key_or_a_password(relay, elastic, caplog):
    caplog.set_level(logging.DEBUG)
    relay.elastic = elastic
    books().write([{"id": "a"}])
    agent = relay.requests[-1][2]["user-agent"]
    assert agent.startswith("elasticsearch-py/" if elastic else "opensearch-py/")
    for password in (PASSWORD, quote(PASSWORD, safe="")):
        url = relay.url.replace("//", f"//indexer:{password}@")
        assert books(url).count() == 1
        assert open_engine(None, url).description == f"server at {relay.url}"
    logins = {headers["authorization"].split()[1] for _, _, headers in relay.requests}
    assert len(logins) == 2
    assert not any(secret in caplog.text for secret in (*logins, PASSWORD))


def test_a_wrong_key_stops_at_once_and_is_not_shown(relay, monkeypatch):
    monkeypatch.setenv("INDEXER_API_KEY", "wrong-secret")
    with pytest.raises(EngineError, match=r"401.*unable to authenticate.*INDEXER_API_KEY") as found:
        books().write([{"id": "a"}])
    assert len(relay.requests) == 1
    assert "wrong-secret" not in "".join(traceback.format_exception(found.value))


@both_clients
def test_a_key_that_expires_midway_stops_the_run(relay, elastic):
    relay.elastic = elastic
    relay.interfere("_bulk", lambda *_: error(401, "security_exception", f"{WRITER_KEY} expired"))
    with pytest.raises(EngineError, match=r"401\): \*\*\* expired"):
        books().write([{"id": "a"}])
    assert relay.count("_bulk") == 1


def test_a_refusal_inside_a_bulk_answer_stops_the_run(relay):
    _, item = error(403, "security_exception", "writing is unauthorized")
    relay.interfere("_bulk", lambda *_: (200, {"items": [{"index": item}]}))
    with pytest.raises(EngineError, match=r"403.*writing is unauthorized"):
        books().write([{"id": "a"}])
    assert relay.count("_bulk") == 1


def test_read_rights_are_enough_to_read(relay, monkeypatch):
    books().write([{"id": "a", "words": "x", "tags": ["t"], "year": 5}])
    open_engine(None).store("made").put("key", 1)
    assert open_engine(None).free_space() > 0
    monkeypatch.setenv("INDEXER_API_KEY", READER_KEY)
    engine, index = open_engine(None), books()
    assert index.search(Search(EVERYTHING, facets=[Facet("tags")])).facets == [[("t", 1)]]
    assert index.top_numbers([Terms("words", ["x"], [1])], "year", 1) == [[5]]
    assert index.document_frequencies("words", ["x"]) == [1]
    assert list(index.get(["a"]).values()) == list(index.scan())
    assert dict(engine.store("made").items()) == {"key": 1}
    assert engine.store("never-made").get("key") is None
    assert engine.free_space() is None
    with pytest.raises(EngineError, match=r"403.*`write`"):
        index.write([{"id": "b"}])


def test_an_unknown_certificate_authority_is_refused(relay, monkeypatch):
    monkeypatch.delenv("INDEXER_CA_CERT")
    with pytest.raises(EngineError, match=r"CERTIFICATE_VERIFY_FAILED.*INDEXER_CA_CERT"):
        books().count()
    assert relay.requests == []
    monkeypatch.setenv("INDEXER_CA_CERT", "absent.pem")
    with pytest.raises(UsageError, match=r"absent\.pem"):
        books()


@pytest.mark.parametrize(
    ("suffix", "aliased"), [("", False), (".v1", False), (".v1", True), ("-theirs", True)]
)
def test_an_index_that_we_did_not_make_is_never_touched(relay, suffix, aliased):
    connection, alias = open_engine(None).connection, os.environ["INDEXER_PREFIX"] + "books"
    connection.request("PUT", f"/{alias}{suffix}", {"aliases": {alias: {}} if aliased else {}})
    for act in (lambda: books().write([{"id": "a"}]), lambda: books().build([]), books().drop):
        with pytest.raises(EngineError, match="did not make"):
            act()
    assert index_names(connection, alias) == [alias + suffix]
    assert relay.count("_bulk") == relay.count("_aliases") == 0


def test_an_unknown_format_is_refused_but_can_be_dropped(relay):
    connection, alias = open_engine(None).connection, os.environ["INDEXER_PREFIX"] + "books"
    marker = {"topic_indexer": {"type": "keyword", "meta": {"format": "99"}}}
    body = {"aliases": {alias: {}}, "mappings": {"properties": marker}}
    connection.request("PUT", f"/{alias}.v99", body)
    for act in (books().count, books().write, open_engine(None).store("books").items().__next__):
        with pytest.raises(FormatVersionError, match=r"version 99.*the release that wrote it"):
            act()
    books().drop()
    assert index_names(connection, alias) == []


def test_an_index_dropped_during_a_write_is_not_made_again_without_its_mapping(relay):
    def drop_first(forward, body):
        books().drop()
        return forward(body)

    relay.interfere("_bulk", drop_first)
    with pytest.raises(MissingIndexError):
        books().write([{"id": "a"}])
    assert index_names(open_engine(None).connection, os.environ["INDEXER_PREFIX"]) == []


def test_indices_are_versioned_strict_and_laid_out_as_set(relay, monkeypatch):
    monkeypatch.setenv("INDEXER_SHARDS", "2")
    monkeypatch.setenv("INDEXER_REPLICAS", "3")
    books().write()
    alias = os.environ["INDEXER_PREFIX"] + "books"
    [(name, index)] = open_engine(None).connection.request("GET", f"/{alias}").body.items()
    settings = index["settings"]["index"]
    assert (name, index["mappings"]["dynamic"]) == (f"{alias}.v1", "strict")
    assert (settings["number_of_shards"], settings["number_of_replicas"]) == ("2", "3")


def test_a_server_that_lacks_opensearchs_similarity_gets_its_own(relay):
    unknown = error(400, "illegal_argument_exception", "Unknown Similarity type [LegacyBM25]")
    relay.interfere("books.v1", lambda *_: unknown)
    assert books().write([{"id": "a"}]) == []
    assert books().count() == 1


def test_requests_name_no_major_version_that_a_server_could_refuse(relay):
    books().write([{"id": "a"}])
    assert books().count() == 1
    sent = {it.get(name) for _, _, it in relay.requests for name in ("accept", "content-type")}
    assert sent - {None} == {"application/json", "application/x-ndjson"}


def test_a_missing_client_is_named(relay, monkeypatch):
    relay.elastic = False
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "opensearchpy", None)
        with pytest.raises(EngineError, match=r"topic-indexer\[opensearch\]"):
            books().count()


def test_something_else_at_the_address_is_named(relay):
    relay.interfere("", lambda *_: (200, "<html>"))
    with pytest.raises(EngineError, match="does not answer like Elasticsearch"):
        books().count()


def test_an_address_that_does_not_answer_is_named_without_its_password():
    with pytest.raises(EngineError, match=r"at http://127.0.0.1:\d+ cannot be reached") as found:
        books(f"http://user:secret@127.0.0.1:{free_port()}").count()
    assert ":secret" not in str(found.value)


@pytest.mark.parametrize(
    "url", ["u:secret@host:9200", "ftp://u:secret@host", "http://u:secret@", "http://u:secret/x"]
)
def test_a_bad_url_is_refused_without_being_shown(url):
    with pytest.raises(UsageError, match="must look like") as found:
        books(url)
    assert "secret" not in str(found.value)


@pytest.mark.parametrize(
    ("name", "value"),
    [("PREFIX", "*"), ("PREFIX", "a,b"), ("SHARDS", "0"), ("REPLICAS", "-1"), ("API_KEY", "a\nb")],
)
def test_a_bad_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"INDEXER_{name}", value)
    with pytest.raises(UsageError, match=f"INDEXER_{name}"):
        books(f"http://127.0.0.1:{free_port()}")
