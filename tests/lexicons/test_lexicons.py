import csv
import io
import json

import pytest
from lxml import etree

from indexer.api import open_library
from indexer.errors import FormatVersionError, NotFoundError, UsageError
from indexer.lexicons.seed_files import read_seeds
from indexer.lexicons.settings import LexiconSettings
from tests.commands import as_json, run
from tests.lexicons.support import LIBRARY, SEEDS, themes_of
from tests.needs import EXAMPLES
from tests.store.faults import at_write
from tests.store.support import GERMAN, found, write

GIVEN = dict(read_seeds(SEEDS))
JAZZ, SKY = LIBRARY / "listening-to-jazz.md", LIBRARY / "lives-of-stars.txt"


@pytest.fixture
def lexicons(library):
    library.lexicons.grow(SEEDS, LIBRARY)
    return library.lexicons


def waiting(lexicons):
    return {proposal.term: proposal.themes for proposal in lexicons.proposals()}


def test_an_open_run_proposes_the_themes_terms_and_few_others(library):
    growth = library.lexicons.grow(SEEDS, LIBRARY)
    themes, [result] = themes_of(growth), growth.rounds
    assert (themes["saxophone"], themes["influenza"]) == (["music"], ["medicine"])
    assert not themes.keys() & {*GIVEN, "planets", "year", "people", "time"}
    assert len(themes) < result.candidates / 4
    assert all(x.term.lower()[:3] in x.example.lower() for x in growth.terms)


@pytest.mark.parametrize("learner", ["ridge", "boosting"])
def test_listed_terms_are_all_answered_as_spelt(library, learner):
    terms = ["Comet", "comet", "comets", "xyzzy", "piano", "", "?"]
    growth = library.lexicons.grow(SEEDS, LIBRARY, terms=terms, settings=LexiconSettings(learner))
    assert [x.term for x in growth.terms] == terms
    assert [x.themes for x in growth.terms] == [*[["astronomy"]] * 3, [], ["music"], [], []]
    assert "xyzzy" in growth.rounds[0].missing_terms
    assert (growth.rounds[0].wiki is None) == (learner == "boosting")


def test_it_works_with_no_knowledge_base_and_in_german():
    seeds = dict.fromkeys(["Planet", "Fernrohr", "Jupiter", "Saturn", "Mond"], "Himmel")
    seeds |= dict.fromkeys(["Strom", "Energie", "Netz", "Batterie"], "Energie")
    [result] = open_library().lexicons.grow(seeds, EXAMPLES / "library-de").rounds
    assert (result.lang, result.wiki) == ("de", None)
    assert {x.term: x.themes for x in result.proposals}["Stromnetz"] == ["Energie"]


def test_missing_seeds_and_small_themes_are_named(library):
    seeds = GIVEN | {"xyzzy": "music", "harbour": "ships", "quux": "ships"}
    growth = library.lexicons.grow(seeds, LIBRARY)
    assert {"xyzzy", "quux"} <= set(growth.rounds[0].missing_seeds)
    assert list(growth.rounds[0].small_themes) == ["ships"]
    assert not any("ships" in themes for themes in themes_of(growth).values())


def test_a_corpus_with_no_seeds_changes_nothing(lexicons, tmp_path):
    before = lexicons.members()
    for text in ("Nothing to see.", ""):
        assert not lexicons.grow({"quux": "other"}, write(tmp_path / "x", {"a.txt": text})).learnt
    assert lexicons.members() == before


def test_wrong_seeds_come_first(library):
    library.lexicons.grow(GIVEN | {"trumpet": "medicine", "telescope": "music"}, LIBRARY)
    first = {seed.term: seed.suggested for seed in library.lexicons.doubtful_seeds()[:2]}
    assert first == {"trumpet": "music", "telescope": "astronomy"}
    library.lexicons.reject("trumpet", "medicine")
    assert library.lexicons.accept("trumpet", "Music") == ["music"]
    assert library.lexicons.doubtful_seeds()[0].term == "telescope"


def test_each_rounds_terms_train_the_next(library, monkeypatch):
    from indexer.lexicons import growing

    def watched(evidence, examples):
        positives.append(examples.labels.any(1).sum())
        return ridge_scores(evidence, examples)

    positives, ridge_scores = [], growing.ridge_scores
    monkeypatch.setattr(growing, "ridge_scores", watched)
    first, second = library.lexicons.grow(SEEDS, [[JAZZ, SKY], LIBRARY]).rounds
    together = library.lexicons.members()
    assert first.proposals and second.proposals
    assert not {x.term for x in first.proposals} & {x.term for x in second.proposals}
    with open_library("apart") as apart, open_library("alone") as alone:
        apart.lexicons.grow(SEEDS, [[SKY, JAZZ]])
        apart.lexicons.grow(None, LIBRARY)
        assert apart.lexicons.members() == together
        alone.lexicons.grow(SEEDS, LIBRARY)
    assert positives[1] == positives[-1] + len(first.proposals)


def test_a_repeated_run_gives_the_same_and_a_dry_one_stores_nothing(lexicons):
    before = lexicons.members()
    lexicons.grow(SEEDS, LIBRARY, settings=LexiconSettings("boosting"))
    lexicons.grow(SEEDS, LIBRARY)
    lexicons.grow(SEEDS, LIBRARY, settings=LexiconSettings(limit=1), dry_run=True)
    assert lexicons.members() == before


def test_decisions_hold_in_later_rounds(lexicons):
    assert lexicons.reject("Saxophone") == lexicons.reject("violin") == []
    assert lexicons.accept("cello") == ["music"]
    assert lexicons.accept("sea shanty", "music") == ["music"]
    assert not waiting(lexicons).keys() & {"saxophone", "cello"}
    assert not themes_of(lexicons.grow(SEEDS, LIBRARY)).keys() & {
        "saxophone",
        "saxophones",
        "cello",
    }
    listed = lexicons.grow(SEEDS, LIBRARY, terms=["saxophone", "saxophones", "violin", "cello"])
    assert [x.themes for x in listed.terms] == [[], [], [], ["music"]]
    statuses = {member.term: member.status for member in lexicons.members()}
    assert statuses["cello"] == statuses["sea shanty"] == "accepted" and "violin" not in statuses
    assert lexicons.undo("violin") == ["music"]


@pytest.mark.parametrize("decide", ["accept", "reject"])
def test_an_undo_after_a_later_run_brings_the_proposal_back(lexicons, decide):
    before = next(x for x in lexicons.proposals() if x.term == "saxophone")
    getattr(lexicons, decide)("saxophone")
    lexicons.grow(None, LIBRARY)
    assert "saxophone" not in waiting(lexicons)
    assert lexicons.undo("saxophone") == ["music"] and before in lexicons.proposals()


@pytest.mark.parametrize("decide", ["accept", "reject"])
def test_reviewing_some_themes_takes_nothing_from_another(library, decide):
    lexicons = library.lexicons
    library.index(LIBRARY)
    lexicons.grow(SEEDS)
    before, documents = lexicons.proposals("music"), found(library, theme="music")
    for proposal in [x for x in lexicons.proposals() if x not in before]:
        getattr(lexicons, decide)(proposal.term)
    lexicons.grow()
    kept = {x.term for x in before} & {x.term for x in lexicons.proposals("music")}
    assert len(kept) >= 0.8 * len(before) > 5
    assert set(documents) <= set(found(library, theme="music"))


def test_seeds_are_added_or_replaced(lexicons):
    assert not lexicons.grow({"harp": "Music"}, LIBRARY, add=True).dropped_seeds
    seeds = {x.term for x in lexicons.members("music") if x.status == "seed"}
    assert {"harp", "piano"} <= seeds
    assert lexicons.grow(SEEDS, LIBRARY).dropped_seeds == ["harp"]


def test_a_decision_made_during_a_run_is_kept(lexicons):
    with at_write(0, lambda: lexicons.reject("saxophone")):
        lexicons.grow(SEEDS, LIBRARY)
    assert "saxophone" not in [member.term for member in lexicons.members()]


def test_slips_are_refused(lexicons):
    with pytest.raises(NotFoundError, match=r"'musik'.*music"):
        lexicons.accept("saxophone", "musik")
    with pytest.raises(NotFoundError, match="saxofone"):
        lexicons.reject("saxofone")
    with pytest.raises(UsageError, match="cannot be a term"):
        lexicons.accept("?!", "music")
    with pytest.raises(NotFoundError, match="nowhere"):
        lexicons.grow(SEEDS, [LIBRARY, "nowhere"])
    assert not lexicons.decisions()


def test_the_theme_facet_on_each_engine(any_library, tmp_path):
    library, lexicons = any_library, any_library.lexicons
    library.index(LIBRARY)
    assert lexicons.grow(SEEDS).changed_documents >= 8
    assert found(library, theme="medicine") == ["library/how-vaccines-work.md"]
    assert "music" in library.get("library/listening-to-jazz.md").themes
    library.index(write(tmp_path / "new", {"a.txt": "A piano and a violin play a melody."}))
    library.add_text("The theremin is rare. A theremin has two antennas.", id="typed")
    assert "new/a.txt" in found(library, theme="music") and not library.get("typed").themes
    lexicons.accept("theremin", "music")
    assert "typed" in found(library, theme="music")
    lexicons.reject("theremin")
    assert "typed" not in found(library, theme="music") and lexicons.apply() == 0


def test_other_languages_are_left_to_a_run_of_their_own(library):
    library.index(LIBRARY)
    library.add_text(f"{GERMAN} Der Star singt, und ein Star fliegt zu den Stars.", id="de")
    assert library.lexicons.grow(SEEDS).rounds[0].other_languages == {"de": 1}
    assert library.get("de").themes == []


def test_lexicons_and_decisions_travel_with_an_export(library, lexicons, tmp_path):
    library.add_text("A piano and a violin play a melody.", id="a")
    lexicons.reject("saxophone")
    library.export(tmp_path / "backup.jsonl")
    with open_library("copy", jobs=1) as copy:
        copy.import_file(tmp_path / "backup.jsonl")
        assert copy.lexicons.members() == lexicons.members()
        assert copy.lexicons.decisions() == lexicons.decisions() != []
        assert found(copy, theme="music") == ["a"]


def test_csv_is_safe_and_can_be_given_back_as_seeds(lexicons, tmp_path):
    lexicons.export(tmp_path / "out.csv")
    lexicons.grow(tmp_path / "out.csv", LIBRARY)
    seeds = {(x.term, x.theme) for x in lexicons.members() if x.status == "seed"}
    assert seeds == {(term, theme) for term, themes in GIVEN.items() for theme in themes}
    lexicons.accept("=SUM(A1)", "music")
    lexicons.export(out := io.BytesIO())
    rows = list(csv.DictReader(io.StringIO(out.getvalue().decode("utf-8-sig"))))
    assert "'=SUM(A1)" in [row["term"] for row in rows] and len(rows) == len(lexicons.members())


def test_skos(lexicons):
    lexicons.accept("R&B <live>", "music")
    lexicons.export(out := io.BytesIO(), "skos", base_uri="https://example.org/words")
    root = etree.fromstring(out.getvalue())

    def at(path):
        return root.xpath(path, namespaces=root.nsmap)

    virus = "https://example.org/words/term/virus"
    holding = f"skos:Collection[skos:member/@rdf:resource='{virus}']/skos:prefLabel/text()"
    assert at(holding) == ["computing", "medicine"]
    assert set(at("//skos:member/@rdf:resource")) == set(at("skos:Concept/@rdf:about"))
    assert "R&B <live>" in at("//skos:prefLabel/text()") and "en" in at("//@xml:lang")
    assert at("skos:Concept[skos:prefLabel='saxophone']/skos:editorialNote")


def test_an_unknown_format_is_refused(library):
    library.collection.store("lexicons").put("grown", {"format": 99})
    with pytest.raises(FormatVersionError, match="version 99"):
        library.lexicons.themes()


def test_the_commands(home_with_wikis, tmp_path):
    terms = write(tmp_path, {"terms.jsonl": [{"term": "saxophone"}], "bad.docx": b"PK\3\4"})
    corpora = ("--corpus", JAZZ, SKY, "--corpus", LIBRARY)
    result = run("lexicon", "grow", SEEDS, *corpora, "--terms", terms / "terms.jsonl", "--json")
    line = json.loads(result.stdout)
    assert (line["term"], line["themes"]) == ("saxophone", ["music"]) and line["scores"]["music"]
    assert ": 2 documents" in result.stderr and ": 10 documents" in result.stderr
    assert "Seeds that are not in the corpus: algorithm" in result.stderr
    assert "saxophone: music" in run("lexicon", "proposals").stdout
    assert as_json("lexicon", "doubts", "--limit", 1)["difficulty"] > 0
    assert as_json("lexicon", "accept", "saxophone")["themes"] == ["music"]
    assert "music: 6 seeds, 1 accepted, 0 proposed" in run("lexicon", "show").stdout
    assert run("lexicon", "reject", "piano").stdout == "piano: no theme\n"
    assert "piano" not in run("lexicon", "show", "music").stdout + run("lexicon", "export").stdout
    assert run("lexicon", "export", "-o", "-").stdout == run("lexicon", "export").stdout
    assert run("lexicon", "undo", "piano").stdout == "piano: music\n"
    assert as_json("lexicon", "apply") == {"changed": 0}
    arguments = ("--category", "sky=Astronomy", "--corpus", LIBRARY, tmp_path / "bad.docx")
    result = run("lexicon", "grow", *arguments, "--collection", "other", status=1)
    assert "bad.docx" in result.stderr and ": sky" in result.stdout
