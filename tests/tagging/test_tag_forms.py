"""Tags are words and names as a cataloguer would write them."""

import pytest

from indexer.documents.plain import parse_text
from indexer.tagging.text.cleaning import cleaned
from indexer.tagging.text.recasing import usual_case


@pytest.mark.parametrize(
    ("title", "text", "wanted", "unwanted"),
    [
        ("", "Die Länder streiten. Der Bund gibt den Ländern das Geld.", ["Länder"], ["Lander"]),
        ("", "Das gilt in einem topologischen Raum.", ["Topologischer Raum"], []),
        ("", "Es geht um das kreative Schreiben.", ["Kreatives Schreiben"], ["Schreib"]),
        ("", "Das liegt an den alten Bildern des Landes.", ["Alte Bilder", "Land"], ["Landes"]),
        ("", "Die Ein- und Ausfuhr von Getreide ist frei.", ["Einfuhr", "Ausfuhr"], ["Ein"]),
        ("", "Viele Ärzt:innen helfen den Lehrer*innen.", ["Ärzte", "Lehrer"], ["Ärzt"]),
        ("Open Access", "Die Bibliothek fördert Open Access.", ["Open Access"], ["Open", "Access"]),
        ("IL-6", "High IL-6 predicted organ failure.", ["IL-6", "organ failure"], ["IL"]),
        ("", "We port it to .NET and to Node.js in a day.", [".NET", "Node.js"], ["NET", "js"]),
        ("WHO OWNS THE PIANO AND WHO PAYS FOR IT", "The band has it.", ["piano"], ["WHO", "IT"]),
        (
            "Glaciers",
            "The glaciers of the Alps melt in the sun. Die Gletscher schmelzen und sind bald fort.",
            ["glaciers"],
            ["Gletscher", "Gletscher schmelzen"],
        ),
    ],
)
def test_tags_are_well_formed(tagger, title, text, wanted, unwanted):
    tags = {tag.text for tag in tagger.tag(parse_text(text, title)).tags}
    assert tags >= set(wanted) and not tags & set(unwanted)
    assert not any("predicted" in tag for tag in tags)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Soil holds it (Alder et al., 2011; see Birch 2012).", "Soil holds it ¶ ."),
        ("As Alder and van Birch (2009) found", "As ¶ found"),
        ("Alder et al. found it, as did Birch (2015).", "¶ found it, as did ¶ ."),
        ("So ist es (vgl. Erle/Birke 2003, S. 4).", "So ist es ¶ ."),
        ("Casablanca (1942) is a film", "Casablanca (1942) is a film"),
        ("the war (from 1914 to 1918)", "the war (from 1914 to 1918)"),
    ],
)
def test_citations_are_left_out(text, left):
    assert "".join(cleaned(text, "en").split()) == "".join(left.split())


def test_an_acronym_with_dots_keeps_its_capitals(example_wikis):
    assert usual_case("C.I.M.E.", example_wikis["en"]) == "C.I.M.E."
    assert usual_case("FLORENCE", example_wikis["en"]) == "Florence"
