import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.language.german_derivation import noun_of_adjective, nouns_inside
from indexer.language.german_nouns import read_noun
from indexer.language.shortened_words import implied_words, written_out
from indexer.language.text_terms import text_terms


class Usage:
    def is_used(self, noun):
        return noun in ("klima", "schutz", "gesetz", "schule", "buch", "soziologie", "marke")

    def is_name(self, word):
        return False


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Länder", ("Land", "Länder", "p")),
        ("Menge", ("Menge", "Menge", "f")),
        ("Naturstoffen", ("Naturstoff", "Naturstoffe", "p")),
        ("Endproduktes", ("Endprodukt", "Endprodukt", "n")),
        ("Risiken", ("Risiko", "Risiken", "p")),
        ("Steuern", ("Steuer", "Steuern", "p")),
        ("Bauen", ("Bauen", "Bauen", "n")),
        ("Kubernetes", None),
        ("Ausgehend", None),
    ],
)
def test_a_noun_is_read(word, expected):
    noun = read_noun(word)
    assert (noun and noun[:3]) == expected


def test_the_nouns_that_a_word_is_made_from():
    inside = set(nouns_inside("klimaschutzgesetzes", Usage()))
    assert inside == {"klima", "schutz", "gesetz", "klimaschutz", "schutzgesetz"}
    assert nouns_inside("schulbücher", Usage()) == ["buch", "schule"]
    assert nouns_inside("marketing", Usage()) == []
    assert noun_of_adjective("soziologischen", Usage()) == "soziologie"
    assert noun_of_adjective("rechtspsychologische", Usage()) == "rechtspsychologie"
    assert noun_of_adjective("abendländische", Usage()) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ein- und Ausfuhr", "Einfuhr und Ausfuhr"),
        (
            "Land-, Forst- und Wasserwirtschaft",
            "Landwirtschaft, Forstwirtschaft und Wasserwirtschaft",
        ),
        ("Finanz- und Unternehmensberatung", "Finanzberatung und Unternehmensberatung"),
        ("EU- und US-Recht", "EU-Recht und US-Recht"),
        ("Patient*innen, Pfleger_innen, ApothekerInnen", "Patienten, Pfleger, Apotheker"),
        ("Lehrer/-innen, Kolleg(inn)en, Ärzt:in", "Lehrer, Kollegen, Arzt"),
        ("LinkedIn und/in", "LinkedIn und/in"),
    ],
)
def test_shortened_words_are_written_out(text, expected):
    assert written_out(text, "de") == expected


@pytest.mark.parametrize(
    ("text", "word"), [("Ärzt:innen", "Ärztinnen"), ("Ein- und Ausfuhr", "Einfuhr")]
)
def test_a_shortened_word_is_found_by_its_full_form(text, word):
    assert text_terms(word, "de").in_order in text_terms(text, "de").terms.split()


def test_a_root_that_ends_in_nn_is_no_plural():
    assert implied_words("Tyrann*in")[1] == "Tyrannin"
    assert implied_words("Tyrann*innen")[1] == "Tyranninnen"


@given(st.lists(st.sampled_from(["Ärzt", ":innen", "Land-", " und ", "In", "İ", "-", "wirt", " "])))
def test_any_text_can_be_written_out(pieces):
    text = "".join(pieces)
    assert all(implied_words(text))
    if "- und " not in text and "in" not in text.lower():
        assert written_out(text, "de") == text
