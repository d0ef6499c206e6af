"""A text that is read in slices gives what it would give whole."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.documents import builder, characters, long_pages, slices, webpages
from indexer.documents.plain import parse_text
from indexer.documents.sources import read_documents
from indexer.documents.tree import Failure

PROSE = "Die Gletscher schmelzen 😀 & der Meeresspiegel steigt, wie es die Messungen zeigen."
CODE = "first = 1\n\nsecond = 2\n\n" * 60
TEXTS = {
    "txt": "".join(f"{n} Kapitel vom Eis\n\n" + f"{PROSE}\n\n" * 3 for n in range(1, 30)),
    "md": "---\ntitle: Eis\n---\n"
    + f"## Eis\n\n{PROSE}\n\n- *ein* Punkt\n\n" * 20
    + f"~~~\n{CODE}~~~\n\n```\nzu\n```\n\n{PROSE}\n" * 2,
    "html": "<html><title>Gletscher</title><body><div><div>"
    + f"<h2>Eis</h2><p>{PROSE}<br>a &lt;b&gt; <b>c</b><img alt='\"d\"'><p>{PROSE}" * 20
    + f"<style>{'p { color: red } ' * 99}</style><pre>{CODE * 2}</pre><p>{PROSE * 40}",
}


def use_small_slices(monkeypatch):
    for module in (slices, characters, builder, long_pages, webpages):
        for name in {"SLICE", "MAX_WHOLE", "_MAX_TREE_BYTES"} & vars(module).keys():
            monkeypatch.setattr(module, name, 400)


def words_by_kind(document):
    return [
        (b.kind, b.level, word) for b in document.blocks for word in document.text_of(b).split()
    ]


@pytest.mark.parametrize("ending", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_word_keeps_its_kind_of_block(tmp_path, monkeypatch, ending, encoding):
    path = tmp_path / f"long.{ending}"
    path.write_text(TEXTS[ending], encoding, newline="\r\n")
    [whole] = read_documents(path)
    use_small_slices(monkeypatch)
    [sliced] = read_documents(path)
    assert sliced.title == whole.title
    assert [word for *_, word in words_by_kind(sliced)] == whole.text.split()
    changed = [
        a for a, b in zip(words_by_kind(whole), words_by_kind(sliced), strict=True) if a != b
    ]
    # Plain text shows a heading by the lines after it, which may lie in the next slice.
    assert len(changed) <= (8 if ending == "txt" else 0)


def test_a_large_page_loses_its_navigation_and_may_not_nest_without_end(tmp_path, monkeypatch):
    use_small_slices(monkeypatch)
    path = tmp_path / "long.html"
    path.write_text(f"<nav><p>Home</p></nav><p>{PROSE * 9}<footer>Imprint</footer>", "utf-8")
    [document] = read_documents(path)
    assert document.text.split() == (PROSE * 9).split()
    path.write_text("<div>" * 300 + "deep")
    [failure] = read_documents(path)
    assert isinstance(failure, Failure)
    assert "nested too deeply" in failure.reason


def test_a_long_record_keeps_its_derived_id(tmp_path, monkeypatch):
    path = tmp_path / "long.jsonl"
    path.write_text(json.dumps({"title": "Eis", "text": f"{PROSE}\n\n" * 50}))
    [whole] = read_documents(path)
    use_small_slices(monkeypatch)
    assert list(read_documents(path)) == [whole]


@given(st.lists(st.text("ab. \n\r", max_size=60).map(lambda text: text * 20), max_size=6))
def test_slices_are_bounded_and_lose_nothing(chunks):
    with pytest.MonkeyPatch.context() as patch:
        use_small_slices(patch)
        found = list(slices.recut(chunks))
    assert "".join(found) == "".join(chunks)
    assert max(map(len, found)) <= 400


def test_the_number_of_blocks_is_bounded(monkeypatch):
    monkeypatch.setattr(builder, "MAX_BLOCKS", 10)
    text = "\n\n".join(["a word"] * 1000)
    document = parse_text(text)
    assert len(document.blocks) < 20
    assert document.text == "\n\n".join(map(document.text_of, document.blocks)) == text
