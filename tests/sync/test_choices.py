import shutil

import pytest

from indexer.api import ReadOptions, TaggingSettings, open_library, remove_wiki
from indexer.errors import IndexerError, NotFoundError, UsageError
from tests.needs import EXAMPLES
from tests.store.support import GERMAN, JAZZ, counts, found, state_of, tags, write


def test_a_language_with_no_wiki_is_searchable_and_tagged_once_there_is_one(
    home_with_wikis, example_wikis, docs
):
    write(docs, {"eis.txt": GERMAN})
    english = open_library(wikis=example_wikis["en"].name, jobs=1)
    assert english.index(docs).untagged == {"de": 1}
    assert (found(english, "Gletscher"), tags(english, "docs/eis.txt")) == (["docs/eis.txt"], [])
    both = open_library(wikis=example_wikis["de"].name, jobs=1)
    report = both.index(docs)
    assert (counts(report), report.untagged) == ({"retagged": 1, "unchanged": 3}, {})
    assert found(both, article="Klimawandel") == ["docs/eis.txt"]


def test_a_dry_run_builds_no_wiki(docs, tmp_path, caplog):
    assert open_library(wikis=EXAMPLES / "wiki.xml").index(docs, dry_run=True).added == 3
    assert "would first build" in caplog.text
    assert not (tmp_path / "home").exists()


def test_a_collection_adopts_only_the_wikis_it_uses(library, docs):
    library.index(docs)
    assert list(library.status().wikis) == ["en"]


def test_another_wiki_needs_retag_which_needs_no_files(library, docs, renamed_wiki):
    open_library(wikis="wiki", jobs=1).index(docs)
    other = open_library(wikis=renamed_wiki, jobs=1)
    with pytest.raises(UsageError, match="--retag"):
        other.index(docs)
    shutil.rmtree(docs)
    assert counts(other.index(retag=True)) == {"retagged": 3}
    assert library.get("docs/jazz.txt").meaning.articles[0].title != "Jazz"
    assert found(other, article="Jazz music") == ["docs/jazz.txt"]


def test_a_run_that_lacks_the_wiki_stops_before_it_writes(library, docs, renamed_wiki, caplog):
    open_library(wikis="wiki", jobs=1).index(docs)
    before = state_of(library)
    remove_wiki("wiki")
    (docs / "sun.txt").unlink()
    later = open_library(jobs=1)
    with pytest.raises(NotFoundError, match="--retag --wiki"):
        later.index(docs, exclude="x")
    assert (state_of(later), later.status().excludes) == (before, [])
    assert found(later, "saxophone") == ["docs/jazz.txt"]
    assert "words alone" in caplog.text
    assert open_library(wikis=renamed_wiki, jobs=1).index(retag=True).retagged == 3


def test_settings_are_remembered_and_change_only_with_retag(library, docs):
    library.index(docs, settings=TaggingSettings(max_tags=2))
    library.index(write(docs, {"more.txt": f"{JAZZ} More."}))
    assert len(tags(library, "docs/more.txt")) == len(library.tag(JAZZ).tags) == 2
    with pytest.raises(UsageError, match="other settings"):
        library.index(docs, settings=TaggingSettings(max_tags=1))
    library.index(docs, settings=TaggingSettings(max_tags=1), retag=True)
    assert {len(entry.meaning.tags) for entry in library.documents()} == {1}


def test_a_blocked_category_is_no_facet(library, docs):
    library.index(docs)
    assert "Arts" in [value.label for value in library.facets()]
    library.index(retag=True, settings=TaggingSettings(blocked_categories=("Arts",)))
    library.correct("docs/jazz.txt", add="staff pick")
    assert "Arts" not in [value.label for value in library.facets()]


CATALOGUE = "path,id,title,author,year,branch\nsun.txt,B-1,On sunlight,Energy Office,1999,North\n"


def test_a_catalogue_wins_is_remembered_and_is_no_document(library, docs):
    write(docs, {"list.csv": f"{CATALOGUE}lost.txt,B-2,Lost,,,\n"})
    columns = ReadOptions(facet_columns=("branch",))
    report = library.index(docs, metadata=docs / "list.csv", columns=columns)
    assert counts(report) == {"added": 3}
    assert "lost.txt" in report.notes[0]
    sun = library.get("docs/sun.txt").document
    assert (sun.title, sun.record_id, sun.year) == ("On sunlight", "B-1", 1999)
    assert sun.facets == {"branch": ["North"]}
    assert counts(library.index(docs / "sun.txt")) == {"unchanged": 1}
    write(docs, {"list.csv": CATALOGUE.replace("1999", "2001")})
    assert counts(library.index(docs)) == {"updated": 1, "unchanged": 2}
    assert found(library, year=2001) == ["docs/sun.txt"]


def test_a_lost_catalogue_stops_the_run_until_it_is_forgotten(library, docs):
    library.index(docs, metadata=write(docs, {"list.csv": CATALOGUE}) / "list.csv")
    (docs / "list.csv").unlink()
    with pytest.raises(IndexerError, match=r"list\.csv.*--forget-metadata"):
        library.index(docs)
    assert library.get("docs/sun.txt").document.record_id == "B-1"
    library.index(docs, forget_metadata=True)
    assert library.get("docs/sun.txt").document.record_id is None


def test_a_damaged_row_does_not_wipe_its_documents_description(library, docs):
    row = {"path": "sun.txt", "title": "On sunlight"}
    write(docs, {"list.jsonl": [{"path": "jazz.txt"}, row]})
    library.index(docs, metadata=docs / "list.jsonl")
    write(docs, {"list.jsonl": [{"path": "jazz.txt"}, '{"path": "sun.txt", "ti']})
    assert counts(library.index(docs)) == {"failed": 1, "unchanged": 3}
    assert library.get("docs/sun.txt").document.title == "On sunlight"


def test_each_folder_keeps_its_own_catalogue(library, docs, tmp_path):
    write(tmp_path, {"top.csv": CATALOGUE, "sky.csv": "file,title\nstars.txt,Night\n"})
    library.index(docs, metadata=tmp_path / "top.csv")
    library.index(docs / "sky", metadata=tmp_path / "sky.csv")
    assert counts(library.index(docs)) == {"unchanged": 3}
    assert library.get("docs/sky/stars.txt").document.title == "Night"
