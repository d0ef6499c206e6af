import json

import pytest

from indexer.api import open_library
from indexer.errors import FormatVersionError, NotFoundError
from indexer.shelves.candidates import Candidates
from indexer.shelves.features import features_of
from indexer.shelves.settings import ShelfSettings
from tests.commands import as_json, run
from tests.shelves.support import TWO_LANGUAGES, fill, paths, purity, topical_records
from tests.shelves.support import topics_by_cell as topics
from tests.store.support import JAZZ, STARS, SUN, found

SMALL = ShelfSettings(shelf_size=10)


def test_a_life_on_each_engine(any_library, tmp_path):
    library = fill(any_library, tmp_path, topical_records(12))
    top = library.shelves.build()
    before, cell_of = paths(library), {x.most_common()[0][0]: c for c, x in topics(library).items()}
    assert (top.count, len(top.children), purity(library)) == (48, 4, 1)
    assert found(library, shelf=cell_of["jazz"], limit=50) == [x for x in before if "jazz" in x]

    fill(library, tmp_path, topical_records(2, seed=1), "later.jsonl")
    library.add_text(JAZZ, id="jazz-typed")
    library.remove("phones-en-0-0")
    after = paths(library)
    assert set(before) - set(after) == {"phones-en-0-0"} and len(after) == 56
    assert all(path == [cell_of[id.partition("-")[0]]] for id, path in after.items())
    assert library.shelves.show(cell_of["phones"]).count == 13
    assert library.shelves.placement("jazz-typed").path == [cell_of["jazz"]]


def test_cells_have_labels_counts_places_and_typical_documents(stocked):
    stocked.shelves.build(SMALL)
    top, placed = stocked.shelves.show(depth=None), paths(stocked)
    assert any(child.children for child in top.children)
    for cell in top.walk():
        assert all(cell.id in ["", *placed[x.id]] for x in cell.typical) and cell.typical
        if children := cell.children:
            assert sum(child.count for child in children) == cell.count
            assert len({child.label for child in children}) == len(children)
            assert len({(child.row, child.column) for child in children}) == len(children)
            assert all(x.row < cell.rows and x.column < cell.columns for x in children)
            assert all(x.breadcrumbs == [*cell.breadcrumbs, (x.id, x.label)] for x in children)
    words = {"jazz": "music", "vaccines": "immun", "planets": "planet", "phones": "phone"}
    for cell, topic in topics(stocked).items():
        assert words[topic.most_common()[0][0]] in stocked.shelves.show(cell).label.lower()


def test_a_cell_is_found_by_its_label(stocked):
    cell = stocked.shelves.build().children[1]
    assert stocked.shelves.show(cell.label.upper()).id == cell.id
    assert stocked.search(shelf=cell.label).total == cell.count
    with pytest.raises(NotFoundError, match="no shelf '99'"):
        stocked.shelves.show("99")


def test_an_address_follows_its_subject_through_builds(stocked):
    addresses = {
        cell.address: topics(stocked)[cell.id] for cell in stocked.shelves.build().children
    }
    for seed in (1, 1, 2, 3):
        stocked.shelves.build(ShelfSettings(shelf_size=10, seed=seed))
    now = {address: stocked.shelves.show(address).id for address in addresses}
    assert {address: topics(stocked)[id] for address, id in now.items()} == addresses
    assert any(not address.startswith(id) for address, id in now.items())
    with pytest.raises(NotFoundError, match="gone"):
        stocked.search(shelf="1-00000000")


def test_a_document_on_another_subject_fits_no_shelf(stocked):
    assert "0" not in [cell.id for cell in stocked.shelves.build().children]
    stocked.add_text("Knead the dough, add yeast and butter, and bake the loaf.", id="bread")
    assert stocked.shelves.placement("bread").labels == ["Fits no shelf"]
    assert found(stocked, shelf="0") == ["bread"] and stocked.shelves.show().count == 81
    stocked.correct("bread", reject="tag:dough")
    stocked.remove("bread", erase=True)
    assert stocked.shelves.show("0").count == 0


def test_a_first_name_is_true_of_most_of_its_cell(stocked):
    stocked.shelves.build(SMALL)
    documents = {entry.id: Candidates(entry) for entry in stocked.documents(text=True)}
    for cell in list(stocked.shelves.show(depth=None).walk())[1:]:
        name = cell.label.partition(", ")[0]
        own = [documents[place.id] for place in stocked.shelves.placements(cell.id)]
        assert sum(x.has_label(name) or x.has_noun(name) for x in own) >= len(own) / 2, cell.label


def test_the_cut_of_the_labels_moves_no_document(stocked):
    def features():
        return [x.fingerprint() for x in features_of(list(stocked.documents(text=True)))]

    before = features()
    assert stocked.index(retag=True, min_weight=0.9).retagged == 80
    assert features() == before


def test_an_overlay_answers_as_rewritten_records_do(stocked, monkeypatch):
    def answers():
        queries = [{}, {"shelf": "1"}, {"shelf": "2.1"}, {"query": "music"}, {"query": "xyzzy"}]
        results = [stocked.search(limit=100, **query) for query in queries]
        records = [(x.id, x.shelf_labels) for x in stocked.documents()]
        found = [(x.total, {hit.id for hit in x.hits}, x.facets.get("shelf")) for x in results]
        return found, records, stocked.shelves.show(depth=None)

    with monkeypatch.context() as patch:
        patch.setattr(stocked.collection, "rewrite", None)
        stocked.shelves.build()
        stocked.shelves.build(SMALL)
    stocked.correct("jazz-en-0-1", add="staff pick")
    stocked.remove("phones-en-0-0")
    stocked.add_text(JAZZ, id="later")
    overlaid = answers()
    stocked.collection.rewrite(paths(stocked), lambda entry: entry)
    stocked.collection.index.change_overlays(lambda _: [])
    assert answers() == overlaid and overlaid[0][0][0] == overlaid[2].count == 80


def test_removed_documents_are_not_typical_and_an_emptied_cell_goes(stocked):
    stocked.shelves.build()
    ids = [place.id for place in stocked.shelves.placements("1")]
    last = min(set(ids) - set(stocked.shelves.names().by_id["1"].typical))
    for id in set(ids) - {last}:
        stocked.remove(id)
    assert [document.id for document in stocked.shelves.show("1").typical] == [last]
    stocked.remove(last)
    assert "1" not in [cell.id for cell in stocked.shelves.show().children]


def test_a_document_indexed_again_finds_its_shelf(stocked):
    stocked.shelves.build(SMALL)
    before, entries = paths(stocked), list(stocked.documents(text=True))
    for entry in entries:
        entry.shelf = []
    stocked.shelves.step().apply(entries)
    cells = stocked.shelves.names()
    assert {x.id: cells.shelf_among(x.shelf) for x in entries} == {
        x: p[-1] for x, p in before.items()
    }


def test_ids_and_order_have_no_influence(stocked, tmp_path):
    records = topical_records(20)
    renamed = [record | {"id": str(999 - n), "shelf": "7"} for n, record in enumerate(records)]
    with open_library("other", jobs=1) as other:
        fill(other, tmp_path, renamed[::-1]).shelves.build(SMALL)
        theirs = {x.id: (x.path, x.labels) for x in other.shelves.placements()}
    stocked.shelves.build(SMALL)
    ours = {x.id: (x.path, x.labels) for x in stocked.shelves.placements()}
    assert [ours[x["id"]] for x in records] == [theirs[x["id"]] for x in renamed]


def test_two_languages_are_shelved_by_topic(library, tmp_path):
    records = [x for lang, own in TWO_LANGUAGES.items() for x in topical_records(12, own, lang)]
    top = fill(library, tmp_path, records).shelves.build()
    assert len(top.children) == 4 and purity(library) > 0.9


@pytest.mark.parametrize(
    ("texts", "counts"),
    [
        ([SUN], [1]),
        ([SUN, JAZZ], [1, 1]),
        ([SUN, JAZZ, STARS], [1, 1, 1]),
        ([SUN] * 70, [70]),
        ([SUN] * 70 + [JAZZ] * 5, [5, 70]),
        (["of the", "12 34", "!!!"], [3]),
        (["猫が好きです", "Кошка спит дома", "Кошка спит дома"], [1, 2]),
    ],
)
def test_tiny_and_odd_collections(library, tmp_path, texts, counts):
    fill(library, tmp_path, [{"id": n, "text": text} for n, text in enumerate(texts)])
    top = library.shelves.build()
    assert sorted(cell.count for cell in top.children) == counts
    assert all(cell.label and not cell.children for cell in top.children)
    library.add_text("Something else entirely.", id="later")
    assert len(paths(library)) == len(texts) + 1


def test_an_empty_collection_and_one_without_a_bookshelf(library):
    with pytest.raises(NotFoundError, match="no collection"):
        library.shelves.build()
    library.add_text(SUN, id="only")
    with pytest.raises(NotFoundError, match="indexer shelves build"):
        library.shelves.show()
    library.remove("only")
    assert library.shelves.build().count == 0 and paths(library) == {}
    assert "nothing to shelve" in run("shelves", "build").stderr


def test_the_bookshelf_travels_with_an_export(stocked, tmp_path):
    stocked.shelves.build(SMALL)
    stocked.export(tmp_path / "backup.jsonl")
    with open_library("copy", jobs=1) as copy:
        copy.import_file(tmp_path / "backup.jsonl")
        assert copy.shelves.show(depth=None) == stocked.shelves.show(depth=None)
        copy.add_text(JAZZ, id="jazz-later")
        assert purity(copy) == 1 and "jazz-later" in paths(copy)


def test_an_unknown_format_is_refused_and_a_build_replaces_it(stocked):
    stocked.collection.store("shelves").put("pointer", {"format": 99})
    with pytest.raises(FormatVersionError, match="indexer shelves build"):
        stocked.shelves.show()
    assert stocked.shelves.build().count == 80


def test_the_commands(stocked):
    assert as_json("shelves", "build", "--shelf-size", 10, "--jobs", 1)["documents"] == 80
    lines = [json.loads(x) for x in run("shelves", "show", "--json").stdout.splitlines()]
    assert {line["id"]: line["path"] for line in lines} == paths(stocked)
    tree, first = run("shelves", "show").stdout, stocked.shelves.show("1")
    assert tree.startswith(f"1  {first.label} (20)\n  1.") and "· " in tree
    assert "1.1" not in run("shelves", "show", "--depth", 1).stdout
    assert len(run("shelves", "show", "1", "--json").stdout.splitlines()) == 20
