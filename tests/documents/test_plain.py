import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.documents.characters import clean, decode
from indexer.documents.headings import section_role
from indexer.documents.plain import parse_text
from tests.documents.making import read, texts

FULL = "The river carries sand from the hills down to the sea, and\nthe tide spreads it."
seeded = settings(derandomize=True, deadline=None, max_examples=200)


def test_a_wrapped_paper_without_blank_lines():
    lines = [
        "ABSTRACT",
        FULL,
        FULL,
        "1. INTRODUCTION",
        FULL,
        "1.1 Sand banks",
        FULL,
        "2. REFERENCES",
    ]
    document = parse_text("\n".join([*lines, "1. Annual Report\n2. Survey of Rivers"]))
    assert texts(document)[:-1] == lines
    assert [block.level for block in document.blocks if block.kind == "heading"] == [1, 1, 2, 1]
    assert [len(section.children) for section in document.outline().children] == [0, 1, 0]


@pytest.mark.parametrize(
    ("source", "heading"),
    [
        (f"Rivers\n======\n{FULL}", "Rivers"),
        (f"{FULL}\nSAND BANKS\n{FULL}", "SAND BANKS"),
        (f"{FULL}\n\nSand banks\n\n{FULL}", "Sand banks"),
        (f"Abstract. {FULL}", "Abstract"),
        (f"{FULL}\nREFERENCES 1. Annual Report", "REFERENCES"),
        (f"{FULL}\n\nKapitel 2\n\n{FULL}", "Kapitel 2"),
    ],
)
def test_headings(source, heading):
    assert texts(parse_text(source), "heading") == [heading]


@pytest.mark.parametrize(
    "source",
    [
        "We need:\n1. Sand\n2. Gravel\n3. Clay",
        f"References: <1@example.org>\n\n{FULL}",
        "All the figures for the years since the flood are in the\nAppendix.",
        f"{FULL}\n\nBest wishes",
    ],
)
def test_lines_that_only_look_like_headings(source):
    assert texts(parse_text(source), "heading") == []


def test_an_indent_starts_a_paragraph():
    assert texts(parse_text("One sentence ends.\n   Another starts.")) == [
        "One sentence ends.",
        "Another starts.",
    ]


def test_section_roles():
    headings = ["7. REFERENCES", "Literaturverzeichnis", "Abstract:", "References to sand"]
    assert list(map(section_role, headings)) == ["references", "references", "abstract", None]


def test_typography_becomes_plain_letters():
    assert (
        clean("ﬁne sedi\xad\nment, pp. 12\xad15,\xa0u\u0308ber") == "fine sediment, pp. 12–15, über"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_windows_saves_them(tmp_path, encoding, line_end):
    source = "Größe\n\n„Das Eis“ kostet 5 € –\nam Tag."
    [document] = read(tmp_path, "A.TXT", source.replace("\n", line_end).encode(encoding))
    assert (document.title, document.text) == ("Größe", source)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zażółcony list leżał na stole przez całą zimę.", "cp1250"),
        ("Řeka se klikatí údolím a každé jaro zaplaví louky.", "cp1250"),
        ("Библиотека открыта каждый день.", "cp1251"),
        ("Les élèves à la rivière, København på øen, São João.", "cp1252"),
    ],
)
def test_windows_code_pages_are_told_apart(text, encoding):
    assert decode(text.encode(encoding)) == text


@seeded
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


@seeded
@given(
    st.lists(
        st.sampled_from(
            [
                "\n",
                "\n",
                " ",
                "\t",
                "1.",
                "2.1 ",
                "Abstract",
                ". ",
                "SAND",
                "sea",
                "===",
                "I. ",
                FULL,
            ]
        )
    )
)
def test_blocks_are_in_order_and_keep_every_letter(parts):
    source = "".join(parts)
    document = parse_text(source)
    assert "\n\n".join(texts(document)) == document.text
    assert list(filter(str.isalnum, document.text)) == list(filter(str.isalnum, source))
