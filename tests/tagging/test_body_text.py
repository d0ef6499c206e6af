import json
import lzma

import pytest

from indexer.documents.plain import parse_text
from tests.tagging.texts import example, texts, titles

FRONT = {
    "en": """Example University
Faculty of Graduate Studies

A thesis submitted in partial fulfilment of the requirements for the degree of Doctor of Philosophy

Supervisor: Chair of Graduate Studies, Example University

Declaration

I hereby declare that this doctoral thesis is my own original work. The doctoral thesis has not been
submitted to Example University or to any other examination board for any other degree.

Acknowledgements

My doctoral supervisor at Example University gave invaluable guidance. I am grateful to the research
group, to the examination board, and to my family for their invaluable guidance and patience.

Contents

1 Introduction . . . . . . . . . . . . 1
2 Graduate Studies . . . . . . . . . . 14
Bibliography . . . . . . . . . . . . . 290

1 Introduction
""",
    "de": """Musteruniversität
Philosophische Fakultät

Inauguraldissertation zur Erlangung des Doktorgrades der Philosophischen Fakultät

Erstgutachter: Lehrstuhl an der Musteruniversität

Eidesstattliche Erklärung

Hiermit versichere ich, dass ich die Inauguraldissertation ohne unerlaubte Hilfsmittel verfasst und
keiner anderen Prüfungsbehörde als der Musteruniversität vorgelegt habe.

Danksagung

Meinem Doktorvater an der Musteruniversität danke ich für die Betreuung, und meiner Familie für die
Geduld mit der Inauguraldissertation und dem Doktorvater.

Abstract

"""
    + "This is what the thesis is about, and it is written in English for the catalogue. " * 25
    + """

Inhaltsverzeichnis

1 Einleitung . . . . . . . . . . . . . 1
Literaturverzeichnis . . . . . . . . . 290

1 Einleitung
""",
}
REFERENCES = (
    "\n\nReferences\n\n" + "Example Press (1999). Collected Works. Example Press.\n\n" * 200
)
BOILERPLATE = (
    "example", "graduate", "doctoral", "guidance", "examination board", "collected works", "muster",
    "fakultät", "inaugural", "doktor", "prüfungsbehörde", "catalogue", "thesis",
)  # fmt: skip


def check_thesis(tagger, body, lang):
    thesis = tagger.tag(parse_text(f"{FRONT[lang]}\n{body}{REFERENCES}"))
    bare = tagger.tag(parse_text(body))
    assert thesis.lang == lang
    assert [tag for tag in texts(thesis.tags) if any(w in tag.lower() for w in BOILERPLATE)] == []
    assert len(set(texts(thesis.tags)) & set(texts(bare.tags))) >= 11


@pytest.mark.parametrize(("name", "lang"), [("island-power", "en"), ("strom-fuer-das-dorf", "de")])
def test_front_matter_does_not_drive_the_tags(tagger, name, lang):
    document = example(name)
    paragraphs = [document.text_of(b) for b in document.blocks if b.kind == "paragraph"]
    check_thesis(tagger, "\n\n".join(paragraphs * 6), lang)


@pytest.mark.parametrize(("name", "lang"), [("duc2001", "en"), ("tibsid-de", "de")])
def test_a_thesis_of_80_000_words(tagger, shared, name, lang):
    with lzma.open(shared / f"gold/keyphrases/{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        body = "\n\n".join(" ".join(json.loads(line)["text"].split()) for line in lines)
    body = " ".join(body.split(" ")[:80_000])
    assert len(body.split()) >= 80_000
    check_thesis(tagger, body, lang)


def test_nothing_is_truncated(tagger):
    filler = "It was as it is, and so it will be.\n\n" * 20_000
    document = parse_text(filler + "The Last Chapter\n\n" + example("lives-of-stars").text)
    tagging = tagger.tag(document)
    assert tagging.articles[0].title == "Star"
    assert "Stars" in titles(tagging.categories[:2])


def test_a_document_of_nothing_but_references_is_still_tagged(tagger):
    assert tagger.tag(parse_text("References\n\nThe planets of the Solar System, 1999.")).tags


def test_english_references_do_not_make_a_german_paper_english(tagger):
    cited = "Planetary Society (1990): The moons of Jupiter as they are seen from the Earth.\n\n"
    body = example("gletscher-im-klimawandel").text
    tagging = tagger.tag(parse_text(f"{body}\n\nLiteraturverzeichnis\n\n{cited * 40}"))
    assert tagging.lang == "de"
    assert "Gletscher" in texts(tagging.tags)
