import pytest

from indexer.wiki.dumps.compression import DumpError
from tests.wiki.made_up import build_from, props_sql, table_sql, write_dump

PAGES = {
    "Lion": "A cat. {{Taxobox}} [[Category:Big cats]]",
    "Category:Big cats": "{{Animal category}}",
    "Category:Secret": "",
    "Talk:Lion": "{{Project}}",
}
# A page's id, a category, and that category's row in linktarget.
LINKS = [(1, r"Noah\'s_Arche_für_Tiere", 7), (1, "Big_cats", 8), (1, "Secret", 9), (2, "Cats", 10),
         (4, "Talk", 11), (99, "Gone", 12)]  # fmt: skip
SORT_KEY = r"'A\n),(1,\'B'"
LAYOUTS = {
    "names": (("cl_from", "cl_to", "cl_sortkey"), "({0},'{1}',{key})"),
    "both": (("cl_from", "cl_to", "cl_sortkey", "cl_target_id"), "({0},'{1}',{key},NULL)"),
    "numbers": (("cl_from", "cl_sortkey", "cl_type", "cl_target_id"), "({0},{key},'page',{2})"),
}


def write_files(folder, layout):
    columns, row = LAYOUTS[layout]
    rows = ",".join(row.format(*link, key=SORT_KEY) for link in LINKS)
    targets = (
        "".join(f"\n({id},14,_binary '{title}')," for _, title, id in LINKS) + "\n(1,0,'Lion')"
    )
    for name, sql in (
        ("categorylinks", table_sql("categorylinks", columns, rows)),
        ("linktarget", table_sql("linktarget", ("lt_id", "lt_namespace", "lt_title"), targets)),
        ("page_props", props_sql("(3,'hiddencat','',NULL)")),
    ):
        (folder / f"zoo-{name}.sql").write_text(sql, "utf-8")
    return write_dump(folder / "zoo.xml", PAGES)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_categories_that_templates_give_are_added(tmp_path, layout):
    kb = build_from(tmp_path / "kb", write_files(tmp_path, layout))
    graph = kb.categories
    direct = graph.of_article[kb.concept("Lion")]
    assert [*map(graph.title, direct)] == ["Big cats", "Noah's Arche für Tiere"]
    assert [*map(graph.title, graph.parents[direct[0]])] == ["Cats"]
    assert [graph.find(title) for title in ("Secret", "Talk", "Gone")] == [None] * 3


def test_numbered_links_need_their_targets(tmp_path):
    dump = write_files(tmp_path, "numbers")
    elsewhere = (tmp_path / "zoo-linktarget.sql").rename(tmp_path / "linktarget.sql")
    with pytest.raises(DumpError, match=r"zoo-categorylinks\.sql names .* linktarget file"):
        build_from(tmp_path / "first", dump)
    assert build_from(tmp_path / "second", dump, elsewhere).categories.find("Cats") is not None
