"""Showing a document's tree as JSON or as text."""

from collections.abc import Iterator
from typing import Any

from indexer.documents.body import language_of
from indexer.documents.tree import Block, Document, Section
from indexer.language.sentences import sentence_spans


def sentences_of(document: Document, block: Block, lang: str) -> list[str]:
    """Split prose into sentences, and a table or code into its lines."""
    text = document.text_of(block)
    if block.kind in ("table", "code"):
        return [line for line in text.split("\n") if line.strip()]
    if block.kind == "heading":
        return [text]
    return [text[start:end] for start, end in sentence_spans(text, lang)]


def as_json(document: Document) -> dict[str, Any]:
    lang = language_of(document)
    facts = ("format", "authors", "year", "record_id", "url", "identifiers", "metadata", "facets")
    return {
        "id": document.id,
        "title": document.title,
        "lang": lang,
        **{name: getattr(document, name) for name in (*facts, "pages_needing_ocr")},
        "subjects": [subject._asdict() for subject in document.subjects],
        **_contents(document, document.outline(), lang),
    }


def _contents(document: Document, section: Section, lang: str) -> dict[str, Any]:
    blocks = [
        {"kind": block.kind, "page": block.page, "sentences": sentences_of(document, block, lang)}
        for block in section.blocks
    ]
    sections = [
        {
            "heading": document.text_of(child.heading),
            "level": child.heading.level,
            "page": child.heading.page,
            **_contents(document, child, lang),
        }
        for child in section.children
        if child.heading
    ]
    return {"blocks": blocks, "sections": sections}


def as_text(document: Document) -> str:
    facts = {
        "id": document.id,
        "title": document.title,
        "authors": "; ".join(document.authors),
        "year": document.year,
    }
    head = "\n".join(f"{name}: {value}" for name, value in facts.items() if value)
    return "\n\n".join([head, *_marked_blocks(document)])


def _marked_blocks(document: Document) -> Iterator[str]:
    page = None
    for block in document.blocks:
        if block.page and block.page != page:
            page = block.page
            yield f"[page {page}]"
        text = document.text_of(block)
        if block.kind == "heading":
            yield f"{'#' * block.level} {text}"
        elif block.kind in ("image", "footnote"):
            yield f"[{block.kind}] {text}".rstrip()
        else:
            yield text
