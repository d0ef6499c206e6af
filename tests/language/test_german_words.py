from indexer.language import german_words
from indexer.language.german_words import GermanWords, WordSet


def test_a_word_set_holds_whole_words_only(monkeypatch):
    monkeypatch.setattr(german_words, "_BUCKETS", 1)
    words = WordSet(["haus", "straße"])
    assert [x in words for x in ("haus", "straße", "aus", "stra", "")] == [1, 1, 0, 0, 0]


def test_the_answers_are_the_same_before_and_after_the_table_is_made(monkeypatch):
    known = ["klima", "häuser", "ärzte", "straße", "schnell", "gesetzes"]
    unknown = ["klimaxq", "aber", "gmbh", "ßtraße", "schutzges"]
    monkeypatch.setattr(german_words, "_FEW_LOOKUPS", len(known + unknown))
    words = GermanWords()
    for _ in range(2):
        assert list(filter(words.is_known, known + unknown)) == known
