import base64
import random
import shutil
import threading
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from filelock import FileLock

from indexer import disk
from indexer.errors import IndexerError, NotFoundError, UsageError
from indexer.wiki import mirror
from indexer.wiki.fetch import fetch_dump, is_wiki_code
from tests.wiki.dump_server import running_dump_server

ARTICLES = random.Random(0).randbytes(200_000)
NAME = "simplewiki-20261101-pages-articles-multistream.xml.bz2"


@pytest.fixture
def server():
    with running_dump_server() as server:
        server.publish_classic("20261101", ARTICLES, b"props")
        yield server


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(mirror, "time", SimpleNamespace(sleep=waits.append, time=time.time))
    return waits


@pytest.fixture
def said():
    return []


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "dumps" / "simplewiki"


@pytest.fixture
def fetch(server, folder, said):
    def fetch(code="simple", mirror=server.url, notify=said.append, **options):
        return fetch_dump(code, folder.parent, mirror=mirror, notify=notify, **options)

    return fetch


def contents(dump):
    return [part.read_bytes() for part in dump.parts]


def downloaded(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


def leave(folder, name, data):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)


def test_takes_the_newest_classic_dump_with_its_page_props(server, fetch, said):
    server.publish_classic("20261001", b"older", b"older props")
    dump = fetch()
    assert (contents(dump), dump.date) == ([ARTICLES], "2026-11-01")
    assert dump.page_props.read_bytes() == b"props"
    assert said == [f"Fetching simplewiki of 2026-11-01 (200 kB) from {server.url}."]


def test_takes_the_category_links_only_with_their_targets(server, fetch):
    server.publish_classic("20261201", b"a", b"props", categorylinks=b"links")
    assert fetch().category_links == []
    server.publish_classic("20261220", b"a", b"props", categorylinks=b"links", linktarget=b"titles")
    assert [path.read_bytes() for path in fetch().category_links] == [b"links", b"titles"]


def test_an_export_needs_no_more_disk_to_build_than_its_articles(server, fetch):
    sizes = []
    fetch(before_download=sizes.append)
    server.publish_export("2027-02-01", {"p1p9": ARTICLES, "p10p19": ARTICLES})
    fetch(before_download=sizes.append)
    assert sizes == [len(ARTICLES)] * 2


def test_passes_over_runs_that_are_unfinished_or_not_yet_copied(server, fetch):
    server.publish_classic("20261120", b"not copied", b"newer props")
    del server.files[server.path_of("20261120-pages-articles-multistream.xml.bz2")]
    server.publish_classic("20261201", None, b"newest props")
    server.files["simplewiki/20261220/status.html"] = b"just begun"
    server.files["simplewiki/99999999/status.html"] = b"no date"
    dump = fetch()
    assert (contents(dump), dump.page_props.read_bytes()) == ([ARTICLES], b"props")


def test_prefers_the_smaller_classic_dump_while_it_keeps_up(server, fetch):
    server.publish_export("2026-12-01", {"p1p9": b"export"})
    assert contents(fetch()) == [ARTICLES]


def test_takes_an_export_in_page_order_once_classic_dumps_fall_behind(server, fetch):
    server.publish_export("2027-02-01", {"p100p200": b"c", "p20p99": b"b", "p3p19": b"a"})
    dump = fetch()
    assert (contents(dump), dump.date) == ([b"a", b"b", b"c"], "2027-02-01")
    assert dump.page_props.read_bytes() == b"props"


def test_passes_over_exports_that_lack_their_checksums_or_a_part(server, fetch, said):
    server.files.clear()
    for day in ("2027-01-01", "2027-02-01", "2027-03-01"):
        server.publish_export(day, {"p1p9": b"a", "p10p19": b"b"})
    del server.files[server.path_of("2027-03-01/xml/bzip2/SHA256SUMS")]
    del server.files[server.path_of("2027-02-01-p10p19.xml.bz2")]
    dump = fetch()
    assert (contents(dump), dump.date, dump.page_props) == ([b"a", b"b"], "2027-01-01", None)
    assert "No page_props" in said[-1]


def test_a_listed_name_cannot_lead_out_of_the_folder(server, fetch, folder):
    server.publish_export("2027-02-01", {"p1p9": b"a"})
    sums = server.path_of("SHA256SUMS")
    server.files[sums] += server.files[sums][:66] + b"../outside.xml.bz2\n"
    server.files[sums.replace("bzip2/SHA256SUMS", "outside.xml.bz2")] = b"a"
    assert [part.parent for part in fetch().parts] == [folder]


def test_a_code_with_hyphens_has_underscores_on_the_server(server, fetch):
    server.publish_classic("20261101", b"min nan", wiki="zh_min_nanwiki")
    assert contents(fetch("zh-min-nan")) == [b"min nan"]


@pytest.mark.parametrize("value", ["", "EN", "english", "../en", "en\n", "wiki.xml"])
def test_refuses_what_is_no_code_without_asking_the_server(server, fetch, value):
    assert not is_wiki_code(value)
    with pytest.raises(UsageError, match="not a Wikipedia's code"):
        fetch(value)
    assert not server.requests


def test_names_an_unknown_wiki(fetch, folder):
    with pytest.raises(NotFoundError, match="no finished dump of xxwiki"):
        fetch("xx")
    assert not folder.parent.exists()


@pytest.mark.parametrize("address", ["", "/srv/dumps", "file:///srv", "http://", "http://[:x"])
def test_refuses_a_mirror_that_is_no_web_address(fetch, address):
    with pytest.raises(UsageError, match="--mirror"):
        fetch(mirror=address)


def test_a_server_that_never_answered_fails_at_once(server, fetch, waits):
    server.shutdown()
    server.server_close()
    with pytest.raises(IndexerError, match="Cannot reach"):
        fetch()
    assert not waits


def test_every_request_names_the_product_and_the_contact(server, fetch, monkeypatch):
    monkeypatch.setenv("INDEXER_CONTACT", "bücher@example.org\n")
    fetch()
    (agent,) = {headers["User-Agent"] for _, _, headers in server.requests}
    assert agent.startswith("topic-indexer/")
    assert "(b%C3%BCcher@example.org)" in agent


def test_a_password_is_sent_but_never_shown(server, fetch, said):
    server.refusals = [(503, {}), (401, {})]
    with pytest.raises(IndexerError, match="401") as caught:
        fetch(mirror=server.url.replace("//", "//user:secret@") + "/")
    sent = server.requests[0][2]["Authorization"].removeprefix("Basic ")
    assert base64.b64decode(sent) == b"user:secret"
    assert said
    assert "secret" not in f"{said} {caught.value}"


def test_a_refusal_is_not_retried(server, fetch):
    server.refusals = [(403, {})]
    with pytest.raises(IndexerError, match=r"403 Forbidden.*INDEXER_CONTACT"):
        fetch()
    assert len(server.requests) == 1


def test_waits_as_long_as_a_busy_server_asks(server, fetch, waits):
    in_ten_minutes = formatdate(time.time() + 600, usegmt=True)
    server.refusals = [(429, {"Retry-After": value}) for value in ("30", in_ten_minutes, "soon")]
    assert contents(fetch()) == [ARTICLES]
    assert waits == [30, pytest.approx(600, abs=120), 4]


@pytest.mark.parametrize(("headers", "expected"), [({}, 6), ({"Retry-After": "86400"}, 0)])
def test_gives_up_on_a_server_that_stays_busy(server, fetch, waits, headers, expected):
    server.refusals = [(429, headers)] * 50
    with pytest.raises(IndexerError, match="429 Too Many Requests"):
        fetch()
    assert len(waits) == expected


def test_resumes_for_as_long_as_each_try_gets_further(server, fetch):
    server.cuts = [10_000] * 12
    assert contents(fetch()) == [ARTICLES]
    assert server.downloads() == [None] + [f"bytes={n * 10_000}-" for n in range(1, 13)]


def test_a_later_run_resumes_what_a_failed_one_left(server, fetch, folder):
    server.cuts = [50_000] + [0] * (mirror.ATTEMPTS - 1)
    with pytest.raises(IndexerError, match="it will resume"):
        fetch()
    assert downloaded(folder) == [f"{NAME}.part"]
    server.requests.clear()
    assert contents(fetch()) == [ARTICLES]
    assert server.downloads() == ["bytes=50000-"]


def test_starts_over_on_a_server_without_ranges(server, fetch):
    server.knows_ranges, server.cuts = False, [50_000]
    assert contents(fetch()) == [ARTICLES]
    assert len(server.downloads()) == 2


@pytest.mark.parametrize("name", [NAME, f"{NAME}.part"])
def test_does_not_download_again_what_is_whole(server, fetch, folder, name):
    leave(folder, name, ARTICLES)
    assert contents(fetch()) == [ARTICLES]
    assert not server.downloads()


@pytest.mark.parametrize("name", [NAME, f"{NAME}.part"])
@pytest.mark.parametrize("size", [10, len(ARTICLES), len(ARTICLES) + 1])
def test_replaces_a_damaged_local_file(fetch, folder, name, size):
    leave(folder, name, bytes(size))
    assert contents(fetch()) == [ARTICLES]


def test_discards_a_download_with_the_wrong_checksum(server, fetch, folder):
    server.files[server.path_of(NAME)] = ARTICLES[::-1]
    with pytest.raises(IndexerError, match=f"{NAME}.*checksum"):
        fetch()
    assert not downloaded(folder)


def test_an_earlier_dump_goes_only_when_the_new_one_is_whole(server, fetch, folder):
    earlier = fetch()
    leave(folder, "simplewiki-2026-notes.txt", b"not a download")
    server.publish_classic("20261201", b"newer", b"newer props")
    server.cuts = [0] * mirror.ATTEMPTS
    with pytest.raises(IndexerError):
        fetch()
    assert contents(earlier) == [ARTICLES]
    dump = fetch()
    kept = {dump.parts[0].name, dump.page_props.name, "simplewiki-2026-notes.txt"}
    assert set(downloaded(folder)) == kept


def test_checks_the_disk_for_the_rest_of_the_download_and_the_build(
    server, fetch, folder, monkeypatch
):
    free = disk.build_space(len(ARTICLES)) + len(ARTICLES) // 2
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))
    with pytest.raises(IndexerError, match="Fetching and building simplewiki needs about"):
        fetch()
    assert not server.downloads()
    leave(folder, f"{NAME}.part", ARTICLES[:150_000])
    assert contents(fetch()) == [ARTICLES]


def test_the_caller_can_refuse_a_dump_by_its_size(server, fetch):
    def refuse(size):
        raise IndexerError(f"no room for {size}")

    with pytest.raises(IndexerError, match="no room for 200000"):
        fetch(before_download=refuse)
    assert not server.downloads()


def test_names_a_folder_that_cannot_be_written(fetch, folder):
    folder.parent.write_text("a file in the way")
    with pytest.raises(IndexerError, match="Cannot download into"):
        fetch()


def test_a_second_fetch_waits_for_the_first(server, fetch, folder):
    folder.mkdir(parents=True)
    waiting = threading.Event()

    def notify(text):
        if text.startswith("Waiting"):
            waiting.set()

    second = threading.Thread(target=fetch, kwargs={"notify": notify})
    with FileLock(folder / ".lock"):
        second.start()
        assert waiting.wait(60)
        leave(folder, NAME, ARTICLES)
    second.join()
    assert len(downloaded(folder)) == 2
    assert not server.downloads()
