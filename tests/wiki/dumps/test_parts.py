import pytest

from indexer.api.wikis import build_wiki, list_wikis
from indexer.errors import UsageError
from indexer.wiki.dumps.parts import missing_part
from tests.wiki.made_up import props_sql, write_dump

CLASSIC = [
    f"enwiki-20261101-pages-articles-multistream{number}.xml-{pages}.bz2"
    for number, pages in (
        (1, "p1p41242"),
        (2, "p41243p151573"),
        (2, "p151574p160000"),
        (3, "p160001p311329"),
    )
]
EXPORT = [
    f"enwiki-2026-11-01-{pages}.xml.bz2"
    for pages in ("p10p1147431", "p1147434p3570000", "p3570120p7000000")
]


def missing(folder, names):
    return missing_part([folder / name for name in names])


@pytest.mark.parametrize(
    "names", [CLASSIC, EXPORT, EXPORT[:1], ["enwiki-20261101-pages-articles.xml.bz2"], ["a2.xml"]]
)
def test_whole_dumps_pass(tmp_path, names):
    assert missing(tmp_path, names) is None


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (CLASSIC[1:], "part 1"),
        (CLASSIC[:1], "part 2"),
        (CLASSIC[::3], "part 2"),
        (CLASSIC[:2] + CLASSIC[3:], "p151574 to p160000"),
        (EXPORT[1:], "before p1147434"),
        (EXPORT[::2], "p1147432 to p3570119"),
    ],
)
def test_a_gap_is_named(tmp_path, names, expected):
    assert missing(tmp_path, names).endswith(expected)


@pytest.mark.parametrize(
    ("names", "sums"), [(CLASSIC, "enwiki-sha1sums.txt"), (EXPORT, "SHA256SUMS")]
)
def test_the_folder_shows_a_missing_last_part(tmp_path, names, sums):
    (tmp_path / names[-1]).touch()
    assert missing(tmp_path, names[:-1]) == names[-1]
    (tmp_path / names[-1]).unlink()
    others = [
        name.replace("multistream", "multistream-index").replace("xml", "txt") for name in names
    ]
    (tmp_path / sums).write_text("".join(f"{'0' * 40}  {name}\n" for name in others + names))
    assert missing(tmp_path, names[:-1]) == names[-1]
    assert missing(tmp_path, [name.removesuffix(".bz2") for name in names]) is None


def test_a_missing_part_stops_the_build_unless_that_is_meant(tmp_path):
    parts = [write_dump(tmp_path / name[:-4], {name: "A page."}) for name in EXPORT[::2]]
    with pytest.raises(UsageError, match=r"p1147432 to p3570119 is missing.*--incomplete"):
        build_wiki(parts)
    assert list_wikis() == []
    assert build_wiki(parts, incomplete=True).article_count == 2


@pytest.mark.parametrize(("date", "is_noticed"), [("20261101", True), ("20270301", False)])
def test_page_props_of_the_same_month_show_a_missing_last_part(tmp_path, date, is_noticed):
    rows = ",".join(f"({page},'wikibase_item','Q1',NULL)" for page in range(1, 311_800, 500))
    props = tmp_path / f"enwiki-{date}-page_props.sql"
    props.write_text(props_sql(rows))
    parts = [tmp_path / name for name in CLASSIC]
    assert missing_part(parts, props) is None
    expected = "the part with the pages after p160000" if is_noticed else None
    assert missing_part(parts[:-1], props) == expected
