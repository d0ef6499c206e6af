import io
import json
from types import SimpleNamespace

import pytest

from indexer.api import open_library
from indexer.errors import IndexerError, UsageError
from indexer.sources import oai_client
from tests.sources.oai_server import DAYS, SECONDS, serving_repository
from tests.store.faults import Killed, at_write
from tests.store.support import JAZZ, SUN, counts, found, ids, start

DOWN = (500, {}, "Oops")


@pytest.fixture
def repository():
    with serving_repository() as repository:
        for number in range(5):
            repository.put(number, f"Text number {number}.", ("odd" if number % 2 else "even",))
        repository.wait(days=3)
        yield repository


@pytest.fixture
def library():
    """With no knowledge base, which is quicker."""
    return open_library(jobs=1)


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    monkeypatch.setattr(oai_client, "time", SimpleNamespace(sleep=(waits := []).append))
    return waits


def numbers(library):
    return "".join(id.removeprefix("oai:test:") for id in ids(library))


@pytest.mark.parametrize(
    ("granularity", "start"), [(SECONDS, "2020-05-20T11:59:59Z"), (DAYS, "2020-05-19")]
)
def test_a_second_harvest_follows_the_changes(any_library, repository, granularity, start):
    library, repository.granularity = any_library, granularity
    assert counts(library.harvest(repository.url)) == {"added": 5}
    library.correct("oai:test:1", add="mine")
    repository.put(1, JAZZ)  # in the very second of the harvest
    repository.put(2, None)
    repository.put(5, SUN)
    repository.put(6, None)
    repository.wait(days=3)
    expected = {"added": 1, "updated": 1, "removed": 1, "unchanged": 3}
    assert counts(library.harvest(repository.url, dry_run=True)) == expected
    assert counts(library.harvest(repository.url)) == expected
    assert repository.requests[-2] == {"metadataPrefix": "oai_dc", "from": start}
    assert found(library, article="Saxophone", tag="mine") == ["oai:test:1"]
    report = library.harvest(repository.url)
    assert (counts(report), report.ok, numbers(library)) == ({"unchanged": 5}, True, "01345")


@pytest.mark.parametrize("prefix", ["oai_dc", "marc21"])
def test_any_field_counts_and_the_prefix_is_remembered(library, repository, prefix):
    library.harvest(repository.url, prefix=prefix)
    repository.put(0, "Text number 0.", subject="Astronomy")
    assert counts(library.harvest(repository.url)) == {"updated": 1, "unchanged": 4}
    library.export(out := io.BytesIO(), "marcxml")
    assert (b'tag="590"' in out.getvalue()) == (prefix == "marc21")
    assert "Astronomy" in str(library.get("oai:test:0").to_json())


def test_sets_may_overlap_and_each_has_its_position(library, repository):
    repository.put(5, SUN, ("odd", "even"))
    assert library.harvest(f"{repository.url}?verb=ListRecords&set=odd").added == 3
    report = library.harvest(repository.url, set="even")
    assert (report.ok, report.added) == (True, 3)
    assert library.harvest(repository.url, set="even", full=True).removed == 0
    assert 'no records in the set "none"' in library.harvest(repository.url, set="none").notes[0]
    assert numbers(library) == "012345"


def test_a_full_harvest_finds_deletions_that_were_not_told(library, repository):
    repository.deleted_record = "no"
    assert "--full" in library.harvest(repository.url).notes[0]
    del repository.items["oai:test:3"]
    assert library.harvest(repository.url).removed == 0
    assert counts(library.harvest(repository.url, full=True)) == {"removed": 1, "unchanged": 4}
    repository.items = dict(list(repository.items.items())[:1])
    assert library.harvest(repository.url, full=True).unconfirmed
    assert library.harvest(repository.url, full=True, confirm=True).documents == 1


@pytest.mark.parametrize("page", [1, 2])
@pytest.mark.parametrize("fault", ["500", "404", "blank", "cut", "page", "none", "empty", "error"])
def test_a_fault_removes_nothing_and_skips_nothing(library, repository, fault, page):
    whole = repository.page(list(repository.items), "oai_dc")[2]
    reply = {
        "500": DOWN,
        "404": (404, {}, "Not found"),
        "blank": (200, {}, ""),
        "cut": (200, {}, whole[: whole.index("</record>") + 9]),
        "page": (200, {}, "<html>The OAI-PMH service is being updated.</html>"),
        "none": repository.error("noRecordsMatch"),
        "empty": repository.reply("<ListRecords/>"),
        "error": repository.error("badArgument"),
    }[fault]
    for options in ({}, {"full": True, "confirm": True, "prune": True}):
        repository.fail_at(page, *[reply] * 5)
        report = library.harvest(repository.url, **options)
        assert report.removed == 0 and (fault in ("none", "empty") or not report.ok)
        repository.faults.clear()
        assert library.harvest(repository.url).ok
        assert (numbers(library), library.status().failed) == ("01234", [])


def test_it_waits_as_it_is_told(library, repository, waits):
    repository.fail_at(2, *[(503, {"Retry-After": "7"}, "")] * 5)
    repository.fail_at(8, DOWN, DOWN)
    assert (counts(library.harvest(repository.url)), waits) == ({"added": 5}, [7] * 5 + [1, 2])
    repository.fail_at(1, (503, {"Retry-After": "86400"}, ""))
    assert "503" in library.harvest(repository.url).failed[0].reason


@pytest.mark.parametrize("is_expired", [False, True])
def test_it_resumes_and_then_catches_up(library, repository, is_expired):
    repository.fail_at(3, *[DOWN] * 4)
    assert counts(library.harvest(repository.url)) == {"added": 4, "failed": 1}
    repository.wait(days=1)
    repository.put(0, None)
    repository.wait(days=1)
    if is_expired:
        repository.tokens.clear()
    repository.requests.clear()
    assert library.harvest(repository.url).ok and numbers(library) == "1234"
    assert "resumptionToken" in repository.requests[0]
    assert len(repository.requests) == (5 if is_expired else 2)


def test_a_token_may_expire_within_a_run_but_not_for_ever(library, repository):
    repository.fail_at(3, repository.tokens.clear)
    report = library.harvest(repository.url)
    assert (report.ok, report.added, report.documents) == (True, 5, 5)
    repository.fail_at(1, *[repository.page(list(repository.items), "oai_dc")] * 9)
    assert "same page" in library.harvest(repository.url).failed[0].reason


def test_a_bad_record_fails_alone_until_it_is_mended(library, repository):
    repository.put(1, "A stray \x0b character & an ampersand.")
    repository.wait(days=1)
    assert counts(library.harvest(repository.url)) == {"added": 4, "failed": 1}
    library.harvest(repository.url)
    assert [it.id for it in library.status().failed] == ["oai:test:1"]
    repository.put(1, "Mended.")
    assert library.harvest(repository.url).added == 1 and not library.status().failed


def test_a_repository_that_overstates_its_granularity_gets_days(library, repository):
    library.harvest(repository.url)
    repository.fail_at(1, repository.error("badArgument"))
    assert library.harvest(repository.url).ok and repository.requests[-1]["from"] == "2020-05-19"


def test_a_withdrawn_record_stays_out_until_restored(library, repository):
    library.harvest(repository.url)
    library.remove("oai:test:1")
    repository.put(1, SUN)
    repository.wait(days=1)
    assert counts(library.harvest(repository.url)) == {"withdrawn": 1, "unchanged": 4}
    library.restore("oai:test:1")
    assert library.harvest(repository.url).updated == 1


@pytest.mark.parametrize("number", range(0, 16, 2))
def test_a_kill_loses_nothing(library, repository, number):
    with pytest.raises(Killed), at_write(number):
        library.harvest(repository.url)
    assert library.harvest(repository.url).ok and numbers(library) == "01234"


def test_records_follow_a_new_address_and_no_password_is_stored(library, repository):
    library.harvest(repository.url)
    moved = repository.url.replace("//", "//me:secret@") + "/request"
    assert counts(library.harvest(moved)) == {"moved": 5}
    library.export(out := io.BytesIO())
    assert b"secret" not in out.getvalue() + str(library.status()).encode()


def test_wrong_arguments_are_named(library, repository, monkeypatch):
    with pytest.raises(UsageError, match="https://"):
        library.harvest("repository.example")
    with monkeypatch.context() as patch, pytest.raises(IndexerError, match="base URL"):
        patch.setattr(repository, "answer", lambda _: (200, {}, "<html>Welcome</html>"))
        library.harvest(repository.url)
    assert not library.status().exists
    assert "oai_dc, marc21" in library.harvest(repository.url, prefix="mods").failed[0].reason


def test_the_command(repository):
    run = start("harvest", repository.url, "--set", "odd", "--prefix", "marc21", "--json")
    assert (json.loads(run.communicate()[0])["added"], run.returncode) == (2, 0)
