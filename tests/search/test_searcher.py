"""Search as a reader meets it, on both engines."""

import json
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.api.library import open_library
from indexer.documents.options import ReadOptions
from indexer.errors import NotFoundError, UsageError
from indexer.labels.label import Label
from indexer.labels.wikipedia import page_id
from indexer.search.topics import named_topics
from indexer.spans import pieces
from indexer.store.effective_labels import EffectiveLabels
from indexer.store.records import to_record
from tests.needs import EXAMPLES
from tests.servers import own_prefix

THINGS = ("violin", "telescope", "vaccine")
RECORDS = [
    {"id": "cellphone", "title": "Lost and found",
     "text": "My cellphone is gone. The cellphone had a new SIM card for the cellular network."},
    {"id": "title", "title": "To be or not to be", "text": "The play has five acts."},
    {"id": "quoting", "title": "Acts", "text": "To be or not to be. " * 9 + "So the play asks."},
    {"id": "street", "title": "Ein Brief", "text": "Herr Mueller wohnt in der Strasse am Bach."},
    {"id": "secret", "title": "A thesis on the piano", "author": "Institut Müller", "year": 1999,
     "text": "The piano is an instrument. " * 30 + "Then, at 12, it was 3 quokkas or so."},
    {"id": "french", "title": "Le café", "lang": "fr", "text": "L'été, le café est à l'ombre."},
    *(
        {"id": f"note-{n}", "title": f"Note {n}", "year": 2000 + n % 3, "branch": f"Room {n % 2}",
         "author": f"Office {n % 4}",
         "text": f"The {THINGS[n % 3]} is in the ledger. " * (1 + n % 4)}
        for n in range(70)
    ),
]  # fmt: skip


@pytest.fixture(scope="module", params=["embedded", "server"])
def library(request, example_home, tmp_path_factory):
    """The examples in both languages, and RECORDS. A test that changes it puts it back."""
    folder = tmp_path_factory.mktemp("search")
    records = folder / "records.jsonl"
    records.write_text("\n".join(map(json.dumps, RECORDS)))
    home = shutil.copytree(example_home, folder / "home", symlinks=True)
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).delenv("INDEXER_URL", raising=False)
        if request.param == "server":
            stack.enter_context(own_prefix(request.getfixturevalue("server_url")))
        library = stack.enter_context(open_library(home=home, jobs=1))
        paths = [EXAMPLES / "library", EXAMPLES / "library-de", records]
        assert not library.index(paths, columns=ReadOptions(facet_columns=("branch",))).failed
        yield library


def name(hit):
    return hit.id.rpartition("/")[2]


def found(library, query="", **options):
    return [name(hit) for hit in library.search(query, **{"limit": 100} | options).hits]


def hit_for(library, query, wanted, **options):
    return next(hit for hit in library.search(query, **options).hits if name(hit) == wanted)


def reasons(hit):
    return {reason.kind: reason.values for reason in hit.why}


def marked(hit):
    return [run for run, lit in pieces(hit.snippet, hit.highlights) if lit]


def test_a_synonym_finds_a_document_without_the_words(library):
    hit = hit_for(library, "mobile telephones", "cellphone")
    assert reasons(hit)["concept"] == ["Mobile phone"] and "words" not in reasons(hit)
    assert not hit.partial
    assert set(marked(hit)) == {"cellphone"}


def test_a_related_concept_finds_a_document(library):
    hit = hit_for(library, "deforestation", "rising-seas.md")
    assert "related" in reasons(hit) and hit.partial


def test_a_query_finds_the_other_language(library):
    both = {"rising-seas.md", "gletscher-im-klimawandel.md"}
    assert both <= set(found(library, "Klimawandel")[:4])
    assert both <= set(found(library, "global warming")[:4])
    question = "Was bedeutet der Klimawandel für Küsten, Häfen, Deiche und Städte?"
    assert both <= set(found(library, question)[:4])


def test_a_title_finds_its_document_first(library):
    assert found(library, "to be or not to be")[:2] == ["title", "quoting"]
    for entry in list(library.documents())[::4]:
        first = library.search(entry.document.title, facets=()).hits[0]
        assert first.id == entry.id and "title" in reasons(first)


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("Müller Straße", "street"),
        ("Karten", "gletscher-im-klimawandel.md"),
        ("CAFE été", "french"),
        ("mueller piano", "secret"),
    ],
)
def test_spellings_compounds_and_authors(library, query, wanted):
    assert found(library, query)[0] == wanted


def test_phrases_and_exclusions(library):
    assert found(library, '"storm surges"') == ["rising-seas.md"]
    assert found(library, '"surge storm"') == found(library, '"tide and notices the"') == []
    assert len(found(library, "ledger -violin")) == 46
    assert len(found(library, 'ledger -"telescope is in" -violin')) == 23
    assert library.search("-ledger").total == library.search().total - 70
    assert "cellphone" not in found(library, "lost and -found")


def test_near_misses_fill_one_page_and_are_not_counted(library):
    result = library.search("ledger harbour", limit=100)
    assert name(result.hits[0]) == "rising-seas.md" and len(result.hits) == 10
    assert all(hit.partial and hit.why for hit in result.hits)
    assert result.total == 0 and not any(result.facets.values())
    assert found(library, "ledger harbour", format="markdown") == ["rising-seas.md"]
    result = library.search("ledger violin", limit=100)
    assert result.total == len(result.hits) == 24


def test_near_misses_follow_the_full_matches_on_any_page(library):
    whole = library.search("piano quokkas")
    assert whole.total == 1 and [x.count for x in whole.facets["lang"]] == [1]
    assert [hit.partial for hit in whole.hits[:2]] == [False, True]
    pages = [found(library, "piano quokkas", limit=1, offset=n) for n in range(11)]
    assert [x for page in pages for x in page] == list(map(name, whole.hits))


def test_a_word_that_a_hit_holds_is_not_explained_by_a_guess_at_its_sense(library):
    assert reasons(hit_for(library, "cellphone SIM", "cellphone")) == {
        "words": ["cellphone", "SIM"]
    }


def test_a_snippet_names_its_section(library):
    hit = hit_for(library, "dikes", "rising-seas.md")
    assert (marked(hit), hit.section) == (["dikes"], "What a town can do")
    assert (
        library.get(hit.id).document.text[hit.position :].startswith(hit.snippet.strip("… ")[:20])
    )


def test_a_snippet_is_not_from_the_table_of_contents(library):
    text = "# Atlas\n\n## Contents\n\nFjords, fjord towns\n\n## Coasts\n\nA fjord is deep."
    library.add_file("atlas.md", text.encode(), id="atlas")
    hit, newest = library.search("fjord").hits[0], library.search().hits[0]
    library.remove("atlas", erase=True)
    assert (hit.section, marked(hit)) == ("Coasts", ["fjord"])
    assert newest.id == "atlas" and newest.snippet.startswith("Contents")


def test_did_you_mean(library):
    assert library.search('Antartica "storm surje"').did_you_mean == 'Antarctica "storm surge"'
    assert library.search("Antarctica").did_you_mean is None


@pytest.mark.parametrize("query", ["", "ledger", "ledger violin telescope piano glacier harbour"])
def test_pages_join_up(library, query):
    whole = library.search(query, limit=100)
    pages = [library.search(query, limit=16, offset=offset) for offset in range(0, 112, 16)]
    assert {page.total for page in pages} == {len(whole.hits)}
    assert [hit.id for page in pages for hit in page.hits] == [hit.id for hit in whole.hits]
    scores = [hit.score for hit in whole.hits]
    assert scores == sorted(scores, reverse=True)
    assert library.search(query, offset=50_000).hits == []


@pytest.mark.parametrize("query", ["", "ledger", "climate OR glacier OR piano"])
def test_each_count_is_what_a_click_gives(library, query):
    facets = library.search(query, facet_size=4, reader_lang="de").facets
    assert all(facets[name] for name in ("category", "tag", "article", "lang", "format"))
    for facet, values in facets.items():
        for value in values:
            clicked = library.search(query, filters={facet: value.value}, limit=0, reader_lang="de")
            assert (clicked.total, clicked.filters[0].label) == (value.count, value.label)


def test_the_tree_is_exact_all_the_way_down(library):
    path, value = [], library.facets()[0]
    while value.has_children:
        assert library.search(category=value.value).total == value.count
        path.append(value.value)
        for child in library.search(category=path).facets["category"]:
            assert library.search(category=[*path, child.value], limit=0).total == child.count
        value = library.facets(value.value)[0]
    assert path and library.facets(value.value) == []
    with pytest.raises(NotFoundError, match="Nowhere"):
        library.facets("Nowhere")


def test_one_concept_is_one_facet_value_in_the_readers_language(library):
    for facet in ("article", "category"):
        english, german = (found(library, **{facet: x}) for x in ("Climate change", "Klimawandel"))
        assert english == german and {"rising-seas.md", "gletscher-im-klimawandel.md"} <= set(
            english
        )
    for lang, label in (("en", "Climate change"), ("de", "Klimawandel")):
        values = library.search("Klimawandel", reader_lang=lang, facet_size=99).facets["article"]
        assert [x.label for x in values if x.label in ("Climate change", "Klimawandel")] == [label]


def test_filters(library):
    assert len(found(library, year="2000-2001", author="Office 1", format="Record")) == 12
    assert len(found(library, filters={"column:branch": "Room 1"})) == 35
    assert found(library, "café", lang="fr") == ["french"]
    for wrong in ({"year": "soon"}, {"filters": {"colour": "red"}}, {"limit": -1}):
        with pytest.raises(UsageError):
            library.search(**wrong)


def test_completion_offers_labels_with_their_counts(library):
    offered = library.complete("clim")
    assert ("category", "Climate change") in [(x.kind, x.label) for x in offered]
    for label in offered:
        assert library.search(filters={label.kind: label.value}, limit=0).total == label.count
    assert library.complete("Smartph", ["article"], reader_lang="de")[0].label == "Smartphone"
    assert library.complete("Mobiltel", ["article"], reader_lang="de")[0].label == "Mobiltelefon"


def test_similar_documents(library):
    seas = hit_for(library, "dikes", "rising-seas.md").id
    alike = [name(hit) for hit in library.similar(seas).hits]
    assert "gletscher-im-klimawandel.md" in alike[:2] and "rising-seas.md" not in alike
    text = "A smartphone reaches the cellular network through a base station."
    assert name(library.similar_to_text(text).hits[0]) in (
        "mobile-phones.md",
        "das-erste-smartphone.txt",
    )
    with pytest.raises(NotFoundError):
        library.similar("nothing")


def test_closed_text_is_not_matched_shown_or_suggested(library):
    assert found(library, '"then at 12"') == ["secret"]
    assert library.search("seepz").did_you_mean == "seeps"
    closed = {"full_text": False}
    assert found(library, '"then at 12"', **closed) == found(library, "seeps", **closed) == []
    assert found(library, 'thesis -"then at 12"', **closed) == ["secret"]
    assert library.search("seepz", **closed).did_you_mean is None
    for result in (library.search("piano", **closed), library.similar("secret", **closed)):
        assert result.hits
        assert {(x.snippet, x.section, x.position) for x in result.hits} == {("", None, None)}


def test_corrections_change_search_and_facets(library):
    top = library.get("cellphone").meaning.paths[0][0].name
    add = ["Pocket gadgetry", "article:Saxophone", "category:Astronomy"]
    reject = ["cellphone", "article:Mobile phone", f"category:{top}"]
    for gone, kept in ((add, reject), (reject, add)):
        for label in (*gone, *kept):
            kind, _, title = label.rpartition(":")
            assert ("cellphone" in found(library, **{kind or "tag": title})) == (label in kept)
            assert (
                ("cellphone" in found(library, title)) == (label in kept)
                or not kind
                or top in label
            )
        assert bool(library.complete("pocket gad")) == (kept is add)
        assert (found(library, "gadgetry") == ["cellphone"]) == (kept is add)
        library.correct(
            "cellphone",
            **({"undo": add + reject} if kept is add else {"add": add, "reject": reject}),
        )


def test_a_document_of_millions_of_characters(library):
    text = "The clerk wrote down the weather every day.\n\n" * 60_000 + "At last a zeppelin came."
    library.add_text(text, title="Diary", lang="en", id="diary")
    hit = library.search("zeppelin weather").hits[0]
    library.remove("diary", erase=True)
    assert hit.id == "diary" and "zeppelin" in marked(hit) and hit.position > 2_500_000


def test_a_whole_page_is_a_query(library):
    page = (EXAMPLES / "library" / "rising-seas.md").read_text()
    assert found(library, page)[0] == found(library, page * 100)[0] == "rising-seas.md"
    assert library.search(" ".join(f"w{n}x" for n in range(5000)) + "气候" * 999).total == 0


def test_a_pasted_abstract_names_the_concepts_of_its_own_language(library):
    def languages(text):
        return {x for topic in named_topics(library.schemes(), text) for x in topic.named_in}

    english = "The violin is an instrument, and it is played with the piano in an orchestra. "
    german = "Das Klavier ist ein Instrument, und die Geige wird in einem Orchester gespielt. "
    assert "de" in languages("Klavier") & languages(english + german)
    assert languages(english * 30 + "Klavier") == {"en"}


AWKWARD = [
    *"\"„- \t\0\\*/:()[|_'\ud800İß气",
    " AND ",
    " OR ",
    "NOT ",
    "year:",
    "author:",
    "subject:",
    "piano",
    "the",
    "wd:",
    "title:",
    "Q1",
    "x" * 300,
]


@settings(max_examples=80)
@given(st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join), st.booleans())
def test_any_string_is_a_query_a_filter_and_a_prefix(library, text, full_text):
    result = library.search(text, full_text=full_text)
    assert sum(not hit.partial for hit in result.hits) == min(result.total, 10)
    filters = dict.fromkeys(("tag", "article", "category", "author", f"column:{text}"), text)
    assert library.search(filters=filters).total == 0
    assert all(label.count for label in library.complete(text))


@pytest.mark.parametrize("library", ["server"], indirect=True)
def test_a_server_finds_a_document_by_a_synonym_without_us(library):
    engine = library.collection.engine
    body = {"query": {"query_string": {"query": '"mobile telephone"'}}, "_source": ["id"]}
    answer = engine.connection.request("POST", f"/{engine.prefix}documents-library/_search", body)
    assert "cellphone" in [hit["_source"]["id"] for hit in answer.body["hits"]["hits"]]


def test_a_first_document_in_another_language_is_found_at_once(home_with_wikis):
    with open_library(jobs=1) as library:
        library.add_text("The glacier melts.", lang="en", id="en")
        assert found(library, "glaciers") == ["en"]
        library.add_text("Les glaciers fondent.", lang="fr", id="fr")
        assert sorted(found(library, "glaciers")) == ["en", "fr"]


@pytest.mark.parametrize("has_ids", [True, False])
def test_no_child_outnumbers_its_parent(home_with_wikis, example_wikis, has_ids):
    graph = example_wikis["en"].categories
    ids = {graph.title(x): item for x in range(graph.count) if (item := graph.wikidata(x))}
    paths = [["Science", "Music", "Jazz"], ["Arts", "Music"], ["Arts", "Music", "Jazz"]]
    with open_library(jobs=1) as library:
        for number, path in enumerate(paths):
            library.add_text("The glacier melts.", lang="en", id=str(number))
            entry = library.get(str(number))
            steps = [Label("category", page_id(x, has_ids and ids.get(x)), x) for x in path]
            entry.meaning = EffectiveLabels(paths=[steps])
            library.collection.index.write([to_record(entry)])
        seen, parents = {}, library.facets()
        for parent in parents:
            clicked = library.search(category=parent.value)
            assert (clicked.total, clicked.filters[0].label) == (parent.count, parent.label)
            children = library.facets(parent.value)
            assert bool(children) == parent.has_children
            assert all(child.count <= parent.count for child in children)
            parents += children
            seen[parent.label] = parent.count
    assert seen["Science > Music"] == seen["Science > Music > Jazz"] == 1
    assert (seen["Arts"], seen["Jazz"], seen["Arts > Music"]) == (2, 2, 2)
