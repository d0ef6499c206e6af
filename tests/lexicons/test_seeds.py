from itertools import zip_longest

import openpyxl
import pytest

from indexer.errors import DocumentError, NotFoundError
from indexer.lexicons.seed_files import read_seeds, read_terms
from indexer.lexicons.seeds import category_seeds, merge_seeds

THEMES = {"Sprache": ["word", "Silbe", "Wörterbuch", "Satz"], "Musik": ["Flöte", "Oper", "Chor"]}


def seeds_in(tmp_path, name, content):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return {seed.term: seed.themes for seed in merge_seeds(read_seeds(tmp_path / name)).values()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "term,themes\nvirus,health;web\nflu,health\nlink,web\ntable,\n"),
        ("a.csv", "Term;Theme\nvirus;health\nVirus ;web\nflu;health\nlink;Web.\ntable;\n;\n---;\n"),
        (
            "a.csv",
            'term,themes\nvirus,"health, web"\nflu,health\nlink,web\ntable\n'.encode("utf-16"),
        ),
        (
            "a.jsonl",
            '{"term": "virus", "themes": ["web", "health"]}\n{"term": "flu", "themes": "health"}\n'
            '{"term": "link", "themes": ["web"]}\n{"term": "table"}\n',
        ),
    ],
)
def test_seeds_as_people_save_them(tmp_path, name, content):
    expected = {"virus": ["health", "web"], "flu": ["health"], "link": ["web"], "table": []}
    assert seeds_in(tmp_path, name, content) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("term,x\nflu,health\n", 'no "themes" column'),
        ("a,x,ok\nb,x,ok\nc,x,\nd,x,ok\n", "cannot be told from its themes"),
        ("flu\ncold\nlink\n", "cannot be told from its themes"),
        ("a,x\nb,x\nc,y\nd,z\n", "cannot be told from its themes"),
        ("term,themes\nflu,health\n,web\n", "line 3 has a theme but no term"),
        ("term,themes\nflu,\n", "no term with a theme"),
        ("", "no term with a theme"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, content, cause):
    with pytest.raises(DocumentError, match=f"a.csv: .*{cause}"):
        seeds_in(tmp_path, "a.csv", content)


PAIRS = [(term, theme) for theme, terms in THEMES.items() for term in terms]
COLUMNS = [list(THEMES), *zip_longest(*THEMES.values(), fillvalue="")]


@pytest.mark.parametrize("between", [",", ";", "\t", None])
@pytest.mark.parametrize(
    "rows",
    [
        [("Begriff", "Thema"), *PAIRS],
        [("My seeds", ""), ("Themes", "Terms"), *(pair[::-1] for pair in PAIRS)],
        PAIRS,
        [pair[::-1] for pair in PAIRS],
        COLUMNS,
        [("", "My seeds", ""), *(("", *row) for row in COLUMNS)],
    ],
)
def test_every_layout_gives_the_same(tmp_path, rows, between):
    path = tmp_path / ("a.csv" if between else "a.xlsx")
    if between:
        path.write_text("".join(between.join(row) + "\n" for row in rows), "cp1252")
    else:
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    found = {seed.term: seed.themes for seed in merge_seeds(read_seeds(path)).values()}
    assert found == {term: [theme] for term, theme in PAIRS}


@pytest.mark.parametrize("head", ["", "Begriff\n", "term\n"])
def test_listed_terms_need_no_header(tmp_path, head):
    (tmp_path / "a.csv").write_text(f"{head}flu\nsea shanty\n")
    assert read_terms(tmp_path / "a.csv") == ["flu", "sea shanty"]


def test_seeds_from_a_category(example_wikis):
    seeds = dict(category_seeds(example_wikis.values(), "sounds=Category:Music"))
    assert seeds["saxophone"] == ["sounds"] and "planet" not in seeds
    with pytest.raises(NotFoundError, match=r"'Musicks'.*Music"):
        category_seeds(example_wikis.values(), "Musicks")
