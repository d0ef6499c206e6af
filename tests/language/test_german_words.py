import pytest

from indexer.language import german_words
from indexer.language.german_words import WordSet, pack
from indexer.language.search_terms import word_terms
from indexer.language.text_terms import text_terms


def test_a_word_set_holds_whole_words_only(monkeypatch):
    monkeypatch.setattr(german_words, "_BUCKETS", 1)
    words = WordSet(pack(["haus", "straße"]))
    assert [x in words for x in ("haus", "straße", "aus", "stra", "")] == [1, 1, 0, 0, 0]


def test_the_dictionary_has_inflected_forms_and_no_stop_words():
    known = ["klima", "häuser", "ärzte", "straße", "schnell", "gesetzes"]
    unknown = ["klimaxq", "aber", "gmbh", "ßtraße", "schutzges"]
    assert [x for x in known + unknown if x in german_words.german_words()] == known


def test_the_table_is_kept_and_made_anew_if_it_is_cut_short_or_cannot_be_kept(
    tmp_path, monkeypatch
):
    made = []
    monkeypatch.setattr(german_words, "_listed_words", lambda: made.append(1) or ["haus"])
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    load = german_words.german_words.__wrapped__
    assert ["haus" in load(), "haus" in load(), len(made)] == [True, True, 1]
    (kept,) = (tmp_path / "cache").iterdir()
    for size in (kept.stat().st_size - 1, 7, 0):
        kept.write_bytes(kept.read_bytes()[:size])
        assert "haus" in load()
    assert len(made) == 4
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: kept)
    assert "haus" in load()


@pytest.mark.parametrize(
    ("word", "part", "is_found"),
    [
        ("Funktionen", "Ionen", False),
        ("Kettenreaktionen", "Ionen", False),
        ("Produktions", "Ionen", False),
        ("Studierenden", "Ende", False),
        ("Lehramtsstudierende", "Studierende", True),
        ("umfassenden", "Ende", False),
        ("berühmtesten", "testen", False),
        ("Kettenreaktionen", "Reaktion", True),
        ("Natriumionen", "Ionen", True),
        ("Wochenende", "Ende", True),
        ("klimaneutrale", "Klima", True),
    ],
)
def test_an_ending_is_no_part_of_a_compound(word, part, is_found):
    assert (word_terms(part, "de") in text_terms(word, "de").terms.split()) == is_found
