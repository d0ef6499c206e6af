import pytest

from indexer.documents.body import language_of
from indexer.documents.tree import Document
from indexer.language.detection import detect_language

ENGLISH = "The library holds more books than anyone can read, and it is still growing. "
GERMAN = "Die Bibliothek hat mehr Bücher, als man lesen kann, und sie wächst noch immer. "


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        (ENGLISH, "en"),
        (GERMAN, "de"),
        ("La bibliothèque possède plus de livres que nous ne pouvons en lire dans une vie.", "fr"),
        ("Библиотека хранит больше книг, чем можно прочитать за всю жизнь, и это не предел.", "ru"),
        ("图书馆里的书比任何人能读的都多。", "und"),
        ("Η βιβλιοθήκη έχει περισσότερα βιβλία από όσα μπορεί κανείς να διαβάσει.", "el"),
        ("12 34 56", "und"),
    ],
)
def test_languages(text, lang):
    assert detect_language(text, likely=("en",)) == lang


def test_an_english_abstract_does_not_decide_for_a_german_thesis():
    assert detect_language(ENGLISH * 100 + GERMAN * 3000) == "de"


def test_a_bare_title_is_taken_for_a_likely_language():
    assert detect_language("Solar Energy", likely=("en",)) == "en"
    assert detect_language("Funktionale Programmierung", likely=("en", "de")) == "de"


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Web ad explosion", "en"),
        ("The ex-director of the web", "en"),
        ("Histoire pour web", "fr"),
        ("La web et la explosion", "fr"),
    ],
)
def test_one_foreign_function_word_among_common_words_does_not_decide(title, expected):
    def familiarity(text, lang):
        return sum(
            6.0 * (word.lower() in ("web", "explosion", "director")) for word in text.split()
        )

    assert language_of(Document(title=title), ("en",), familiarity) == expected
