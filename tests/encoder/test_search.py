import shutil
from dataclasses import replace
from itertools import product

import pytest

from indexer.api import open_library
from indexer.cli.hits import show_result
from indexer.documents.plain import parse_text
from indexer.encoder import model
from indexer.search.by_meaning import CANDIDATES, MAX_NEAR_MISSES
from indexer.search.results import Reason
from tests.servers import own_prefix
from tests.store.support import GERMAN, JAZZ, STARS, SUN, write
from tests.web.serving import TOKEN, ok, serving

PUPPY = "A puppy should be taught early to sit, to fetch and to walk on a leash."
RECORDS = [
    {"id": "puppy", "title": "Notes", "text": PUPPY, "year": 1990},
    {
        "id": "hounds",
        "title": "Obedience school for hounds",
        "text": "Opening hours.",
        "year": 2001,
    },
    {"id": "sun", "title": "Energy", "text": SUN},
    {"id": "jazz", "title": "Music", "text": JAZZ},
    {"id": "stars", "title": "The sky", "text": STARS},
]
QUERY = "dog training"  # no document has either word


def fill(library, encoder, folder, records=RECORDS):
    library.index(write(folder / "records", {"all.jsonl": records}), encoder=encoder)
    return library


def ids(result):
    return {hit.id for hit in result.hits}


def test_what_only_the_encoder_finds_is_a_near_miss(any_library, english, tmp_path):
    library = fill(any_library, english.name, tmp_path)
    result = library.search(QUERY)
    assert (ids(result), result.total, result.near_misses) == ({"puppy", "hounds"}, 0, 2)
    assert all(hit.partial and hit.why == [Reason("meaning", [])] for hit in result.hits)
    assert not any(result.facets.values())
    assert not library.search("income tax").hits and not library.search("4711").hits

    assert ids(library.search(f"{QUERY} -leash")) == {"hounds"}
    assert ids(library.search(f"{QUERY} year:1990")) == {"puppy"}
    assert ids(library.search(QUERY, year=2001)) == {"hounds"}
    assert not library.search(f'"{QUERY}"').hits and not library.search(QUERY, sort="year").hits
    assert library.search("Notes").hits[0].id == "puppy"

    assert ids(library.similar("puppy")) == {"hounds"}
    assert ids(library.similar_to_text("How dogs learn commands")) == {"puppy", "hounds"}
    library.remove("puppy")
    assert ids(library.search(QUERY)) == {"hounds"} and not library.similar("hounds").hits
    library.restore("puppy")
    assert ids(library.search(QUERY)) == {"puppy", "hounds"}
    fill(library, None, tmp_path, [RECORDS[0] | {"text": JAZZ}, *RECORDS[1:]])
    assert ids(library.search(QUERY)) == {"hounds"}
    library.index(forget_encoder=True)
    assert not library.search(QUERY).hits


def test_a_closed_text_has_no_say(library, english, tmp_path):
    """Exchanging the texts' vectors changes nothing for such a reader."""
    fill(library, english.name, tmp_path)

    def seen(library):
        closed = {"full_text": False}
        results = [library.search(query, **closed) for query in (QUERY, PUPPY, "Music", "Energy")]
        return results + [library.similar(it["id"], **closed) for it in RECORDS]

    def with_other_vectors(entry):
        other = library.preview(parse_text(f"{PUPPY} Good dog.", entry.document.title))
        assert other.document.vectors != entry.document.vectors
        return replace(entry, document=replace(entry.document, vectors=other.document.vectors))

    before = seen(library)
    assert ids(before[0]) == {"hounds"}
    library.collection.rewrite(["sun", "jazz", "puppy"], with_other_vectors)
    with open_library(jobs=1) as again:
        assert seen(again) == before
    stored = library.get("puppy").document.vectors
    with serving(library, token=TOKEN, public=True) as client:
        hits = ok(client.get("/api/search", params={"q": QUERY}))["hits"]
        assert [hit["id"] for hit in hits] == ["hounds"]
        assert stored[-30:] not in client.get("/api/documents/puppy").text
        assert "Close in meaning" in client.get("/search", params={"q": QUERY}).text


def test_a_long_document_is_found_by_a_section_and_shows_it(library, english):
    library.index(write(library.workspace.home.parent / "a", {"a.txt": SUN}), encoder=english.name)
    parts = [f"{it} " * (3200 // len(it)) for it in (SUN, JAZZ, STARS, PUPPY, SUN)]
    library.add_text("\n\n".join(["A miscellany", *parts]), id="book")
    [hit] = library.search(QUERY).hits
    assert hit.id == "book" and "puppy" in hit.snippet


def test_a_query_finds_documents_in_another_language(library, multilingual, tmp_path):
    fill(library, multilingual.name, tmp_path, [*RECORDS, {"id": "de", "text": GERMAN}])
    assert library.search("melting ice and rising oceans").hits[0].id == "de"
    assert "puppy" in ids(library.search("Hundeerziehung"))
    alike = library.similar_to_text("Climate change melts the glaciers, and the sea level rises.")
    assert alike.hits[0].id == "de" and alike.hits[0].why


def test_without_its_model_a_search_says_so_and_goes_by_words(
    library, model_folder, tmp_path, monkeypatch, caplog
):
    fill(library, model_folder, tmp_path)
    shutil.rmtree(model_folder)
    monkeypatch.setattr(model, "_loaded", {})
    assert ids(library.search("puppy")) == {"puppy"} and not library.search(QUERY).hits
    assert "sun" in ids(library.similar_to_text(SUN))
    assert caplog.text.count("The search goes on by words") == 1
    assert ids(library.similar("puppy")) == {"hounds"}  # the stored vectors are enough


@pytest.fixture(scope="module")
def many():
    """More full matches than the encoder orders, and more near misses than it lists."""
    things = ["food", "health", "breeds", "toys", "beds", "shows", "names", "care", "law", "games"]
    places = ["Oslo", "Rome", "Lima", "Cairo", "Delhi", "Paris", "Tokyo", "Quito", "Accra", "Bern"]
    pairs = list(product(things, places))
    titles = [f"Dog {a} in {b}" for a, b in pairs] + [f"A dog, and {b}'s {a} tax" for a, b in pairs]
    titles += [
        f"Puppy and hound {thing}{end}" for thing in things for end in ("", " today", " now")
    ]
    return [{"id": str(n), "title": title, "lang": "en"} for n, title in enumerate(titles)]


def pages(library, query, size):
    found = [library.search(query, limit=size, offset=n) for n in range(0, 240, size)]
    return [(hit.id, hit.partial, hit.score) for result in found for hit in result.hits]


def test_pages_hold_each_hit_once(library, english, many, tmp_path, capsys):
    fill(library, english.name, tmp_path, many)
    result, whole = library.search("dog", limit=240), pages(library, "dog", 240)
    assert result.total == 200 > CANDIDATES and 0 < result.near_misses <= MAX_NEAR_MISSES
    assert len({id for id, *_ in whole}) == len(whole) == result.total + result.near_misses
    assert pages(library, "dog", 30) == whole == sorted(whole, key=lambda it: -it[2])
    show_result(result, 0)
    assert capsys.readouterr().out.count("near miss\n") == result.near_misses


def test_both_engines_give_the_same_hits(library, server_url, english, many, tmp_path):
    fill(library, english.name, tmp_path, many).export(tmp_path / "backup.jsonl")

    def hits(library):
        results = [library.search(it, limit=20) for it in ("dog", "canine illness", "toys in Rome")]
        return [[(x.id, x.partial) for x in it.hits] for it in (*results, library.similar("7"))]

    embedded = hits(library)
    with own_prefix(server_url), open_library(jobs=1) as server:
        server.import_file(tmp_path / "backup.jsonl")
        assert all(embedded) and hits(server) == embedded
