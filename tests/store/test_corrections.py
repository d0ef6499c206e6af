import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from indexer.api import open_library
from indexer.errors import NotFoundError, UsageError
from tests.store.support import JAZZ, STARS, SUN, found, tags, write

ID = "docs/jazz.txt"


@pytest.fixture
def corrected(library, docs):
    library.index(docs)
    library.correct(ID, add="staff pick", reject="article:Saxophone")
    return library


def picks(library):
    return found(library, tag="staff pick")


def test_corrections_show_in_search_at_once_and_can_be_undone(any_library, docs):
    library = any_library
    library.index(docs)
    assert found(library, article="Saxophone") == [ID]
    before = library.get(ID).meaning
    library.correct(ID, add=["staff pick", "category:astronomy"], reject="saxophone")
    assert picks(library) == [ID]
    assert ID in found(library, category="Astronomy")
    assert not found(library, article="Saxophone")
    assert "saxophone" not in map(str.lower, tags(library, ID))
    library.correct(ID, undo=["Staff Pick", "Astronomy", "Saxophone"])
    assert library.get(ID).meaning == before


def test_a_bare_name_takes_back_a_rejection(corrected):
    corrected.correct(ID, add="saxophone")
    assert found(corrected, article="Saxophone") == [ID]


def test_a_label_may_be_named_in_another_language_of_the_collection(library, docs):
    write(docs, {"eis.txt": "Die Gletscher der Alpen schmelzen, und das Eis ist bald fort."})
    library.index(docs)
    entry = library.correct("docs/eis.txt", add="article:Mobile phone", reject="article:Glacier")
    assert {(c.action, c.title) for c in entry.corrections} == {
        ("add", "Mobiltelefon"),
        ("reject", "Gletscher"),
    }
    assert found(library, article="Mobile phone") == ["docs/eis.txt"]
    undone = library.correct("docs/eis.txt", undo=["article:Mobile phone", "article:Glacier"])
    assert not undone.corrections


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ({"add": ["fine", "article:Telesc"]}, "Did you mean: Telescope"),
        ({"add": "article:Solar powr"}, "Did you mean: Solar power"),
        ({"add": "category:No such thing"}, "is no category"),
        ({"reject": "never there"}, "has no label"),
        ({"add": " \x00 "}, "from 1 to"),
        ({"add": [("colour", "red")]}, "no kind of label .colour"),
        ({}, "Give from 1"),
    ],
)
def test_a_wrong_label_changes_nothing(corrected, labels, message):
    before = corrected.get(ID).corrections
    with pytest.raises(UsageError, match=message):
        corrected.correct(ID, **labels)
    assert corrected.get(ID).corrections == before
    with pytest.raises(NotFoundError):
        corrected.correct("absent", add="x")


def test_completion_offers_the_senses_of_an_ambiguous_name(corrected):
    titles = [suggestion.title for suggestion in corrected.suggest_labels("Mercury")]
    assert {"Mercury (planet)", "Mercury (element)"} <= set(titles)


def test_they_survive_a_new_wiki_with_a_renamed_article(corrected, renamed_wiki):
    corrected.correct(ID, reject="article:Jazz")
    corrected.correct("docs/sun.txt", add="article:Jazz")
    later = open_library(wikis=renamed_wiki, jobs=1)
    later.index(retag=True)
    assert (found(later, article="Jazz music"), picks(later)) == (["docs/sun.txt"], [ID])
    later.correct(ID, undo="article:Jazz music")
    assert ID in found(later, article="Jazz music")


def test_they_survive_a_file_that_is_replaced_and_then_moved(corrected, docs):
    corrected.index(write(docs, {"jazz.txt": f"{JAZZ} Second edition."}))
    assert picks(corrected) == [ID]
    (docs / "jazz.txt").rename(docs / "sky/music.txt")
    corrected.index(docs)
    assert picks(corrected) == ["docs/sky/music.txt"]
    assert not found(corrected, article="Saxophone")


@pytest.mark.parametrize(
    ("name", "text"), [("jazz.txt", JAZZ), ("jazz.txt", f"{JAZZ} New."), ("back.txt", JAZZ)]
)
def test_they_survive_a_file_that_is_gone_and_back(corrected, docs, name, text):
    (docs / "jazz.txt").unlink()
    assert corrected.index(docs).removed == 1
    corrected.index(write(docs, {name: text}))
    assert picks(corrected) == [f"docs/{name}"]


def test_a_new_file_at_the_old_path_does_not_get_them(corrected, docs):
    (docs / "jazz.txt").rename(docs / "music.txt")
    corrected.index(docs)
    corrected.index(write(docs, {"jazz.txt": f"{SUN} Unrelated."}))
    assert picks(corrected) == ["docs/music.txt"]


def test_an_undo_survives_a_move_there_and_back(corrected, docs):
    (docs / "jazz.txt").rename(docs / "music.txt")
    corrected.index(docs)
    corrected.correct("docs/music.txt", undo="staff pick", add="later")
    corrected.index(docs)
    (docs / "music.txt").rename(docs / "jazz.txt")
    corrected.index(docs)
    assert (picks(corrected), found(corrected, tag="later")) == ([], [ID])


def test_two_files_that_change_places_take_theirs_along(corrected, docs):
    corrected.correct("docs/sky/stars.txt", add="night")
    corrected.index(write(docs, {"jazz.txt": STARS, "sky/stars.txt": JAZZ}))
    assert (picks(corrected), found(corrected, tag="night")) == (["docs/sky/stars.txt"], [ID])


def test_an_edited_file_keeps_them_beside_its_backup(corrected, docs):
    shutil.copy(docs / "jazz.txt", docs / "old.txt")
    corrected.index(write(docs, {"jazz.txt": f"{JAZZ} Edited."}))
    assert ID in picks(corrected)


def test_many_made_at_once_are_all_kept(any_library, docs):
    any_library.index(docs)
    names = [f"pick {number}" for number in range(8)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda name: any_library.correct(ID, add=name), names))
    assert set(names) <= set(tags(any_library, ID))


def test_one_made_just_before_a_run_overwrites_the_record_is_kept(any_library, docs, monkeypatch):
    any_library.index(docs)
    index = any_library.collection.index
    write_records = index.write

    def interrupted(*arguments, **options):
        any_library.correct(ID, add="staff pick")
        return write_records(*arguments, **options)

    monkeypatch.setattr(index, "write", interrupted)
    assert any_library.index(write(docs, {"jazz.txt": f"{JAZZ} Edited."})).updated == 1
    assert picks(any_library) == [ID]
