from indexer.documents.body import body_blocks
from indexer.documents.plain import parse_text
from indexer.documents.rendering import as_json
from tests.tagging.texts import example


def kept(*paragraphs):
    document = parse_text("\n\n".join(paragraphs))
    return list(map(document.text_of, body_blocks(document)))


def test_a_contents_heading_does_not_swallow_a_book_without_headings():
    prose = example("rising-seas").text.replace("\n", " ")
    blocks = kept("Contents", "One", "Two", prose)
    assert "Contents" not in blocks
    assert blocks[-1][:20] == prose[:20]


def test_prose_under_a_contents_heading_and_before_a_rights_notice_is_kept():
    sentence = (
        "The Sun is a star, " + "and it shines by nuclear fusion in its core, " * 2 + "as all do."
    )
    abstract = f"{sentence} {sentence} All rights reserved."
    assert kept("Contents", sentence, abstract, *[sentence] * 40)[:2] == [sentence, abstract]


def test_a_short_paper_loses_its_title_page_and_no_prose():
    body = "Die Gletscher schmelzen."
    assert kept("Hausarbeit", "vorgelegt von N. N.", "Matrikelnummer 1", body) == [body]
    assert len(kept("Rivers rise.", "They fall.", "Supervisor: River Board")) == 3
    assert len(kept(body * 20, "vorgelegt von N. N.", "Matrikelnummer 1", body)) == 4


def test_the_language_is_that_of_the_body_text():
    cited = "River Board (1990): The rivers of the north and what is in them.\n\n" * 20
    text = f"Die Flüsse steigen, wenn der Schnee schmilzt.\n\nLiteratur\n\n{cited}"
    assert as_json(parse_text(text))["lang"] == "de"
