"""The document tree as Corpus Encoding Standard XML, with each token's lemma and word class."""

from collections.abc import Iterator
from html import escape

from indexer.documents.body import language_of
from indexer.documents.characters import clean
from indexer.documents.rendering import sentences_of
from indexer.documents.tree import Block, Document, Section
from indexer.language.annotation import annotate

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
_ELEMENTS = {
    "heading": "head", "paragraph": "p", "table": "table", "footnote": "note", "image": "figure",
    "code": "code",
}  # fmt: skip


def cesdoc_lines(document: Document) -> Iterator[str]:
    """Give the `cesDoc` element. Each `c` is a path of positions from the root, counted from 1."""
    lang = language_of(document)
    yield f'<cesDoc id="{_escaped(document.id)}" lang="{lang}">'
    yield from _header(document)
    yield '<text c="2">'
    yield from _section(document, document.outline(), "2", lang)
    yield "</text>"
    yield "</cesDoc>"


def _header(document: Document) -> Iterator[str]:
    facts = [
        ("title", "", document.title),
        *(("author", "", author) for author in document.authors),
        ("pubDate", "", str(document.year or "")),
        ("idno", "", document.record_id or ""),
        ("eAddress", "", document.url or ""),
        *(("meta", f' name="{_escaped(name)}"', text) for name, text in document.metadata.items()),
    ]
    yield '<cesHeader c="1">'
    for number, (tag, attributes, text) in enumerate((fact for fact in facts if fact[2]), 1):
        yield f'<{tag} c="1.{number}"{attributes}>{_escaped(text)}</{tag}>'
    yield "</cesHeader>"


def _section(document: Document, section: Section, path: str, lang: str) -> Iterator[str]:
    blocks = [section.heading, *section.blocks] if section.heading else section.blocks
    for number, block in enumerate(blocks, 1):
        yield from _block(document, block, f"{path}.{number}", lang)
    for number, child in enumerate(section.children, len(blocks) + 1):
        yield f'<div c="{path}.{number}">'
        yield from _section(document, child, f"{path}.{number}", lang)
        yield "</div>"


def _block(document: Document, block: Block, path: str, lang: str) -> Iterator[str]:
    page = f' page="{block.page}"' if block.page else ""
    yield f'<{_ELEMENTS[block.kind]} c="{path}"{page}>'
    for number, sentence in enumerate(sentences_of(document, block, lang), 1):
        yield f'<s c="{path}.{number}">'
        for position, token in enumerate(annotate(sentence, lang), 1):
            yield (
                f'<T c="{path}.{number}.{position}"><O>{escape(token.form, False)}</O>'
                f'<L p="{token.word_class}">{escape(token.lemma, False)}</L></T>'
            )
        yield "</s>"
    yield f"</{_ELEMENTS[block.kind]}>"


def _escaped(text: str) -> str:
    return escape(clean(text))
