"""An entry as the engine's record, and back. `mappings/documents.json` describes the fields."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from indexer.documents.headings import section_role
from indexer.documents.tree import Document, GivenSubject
from indexer.encoder.terms import vector_fields
from indexer.engine.queries import Record
from indexer.labels.label import Label, keyword
from indexer.labels.tags import TAG
from indexer.store.details import OWN_FIELDS, details_of, details_text
from indexer.store.effective_labels import EffectiveLabels
from indexer.store.entry import Entry
from indexer.store.identifiers import identifiers_of
from indexer.store.review_fields import review_fields
from indexer.store.search_fields import (
    PATH_SEPARATOR,
    ConceptWeights,
    concept_weights,
    fields_of,
    grouped,
    search_fields,
)
from indexer.store.word_fields import label_names
from indexer.tagging.result import Tagging

# The text is in one of these, so that a server analyses it in its own language.
TEXT_FIELDS = {"en": "text_en", "de": "text_de", "neutral": "text"}
# The fields that `from_record` reads: without the text, and with it.
LIGHT = ("details", *OWN_FIELDS)
STORED = (*LIGHT, *TEXT_FIELDS.values(), "blocks", "vectors")
WITH_MARC = (*LIGHT, "blocks")

_LEVELS = 3
_TAGS_IN_SUMMARY = 5
_OPENING = 300


def to_record(entry: Entry) -> Record:
    document = entry.document
    concepts = concept_weights(entry.meaning)
    record = {
        "id": entry.id,
        TEXT_FIELDS.get(entry.tagging.lang, TEXT_FIELDS["neutral"]): document.text,
        "blocks": {"rows": [list(block) for block in document.blocks], "marc": document.marc},
        "landmarks": _landmarks(entry),
        "summary": _summary(entry, concepts),
        "source": entry.source,
        "root": entry.source.get("root"),
        "hash": entry.source.get("hash"),
        "shelf": entry.shelf,
        "shelf_labels": entry.shelf_labels,
        "details": details_text(entry),
        **_readable_fields(entry),
        **search_fields(entry, concepts),
        **review_fields(entry),
        **vector_fields(document.vectors),
    }
    return {name: value for name, value in record.items() if value or value not in (None, [])}


def from_record(record: Record) -> Entry:
    """Read the STORED fields, or the LIGHT ones into an entry with no text."""
    details = details_of(record)
    blocks = record.get("blocks", {})
    body = {"text": text_of(record), "blocks": blocks.get("rows", []), "marc": marc_of(record)}
    body["vectors"] = record.get("vectors", "")
    return Entry.from_json(
        {
            "themes": record.get("theme", []),  # format 1 has them only there
            **details,
            "document": details["document"] | body,
            "source": source_of(record),
            "shelf": record.get("shelf", []),
            "shelf_labels": record.get("shelf_labels", []),
        }
    )


def labelled_entry(record: Record) -> Entry:
    """Read only the description and the labels, which is several times quicker."""
    details = details_of(record, labels_only=True)
    tagging, meaning = details["tagging"], details["meaning"]
    return Entry(
        Document(**details["document"] | {"marc": marc_of(record), "subjects": _given(details)}),
        Tagging(tagging["id"], tagging["lang"], tagging["title"]),
        EffectiveLabels(list(map(Label._make, meaning["labels"]))),
        source=source_of(record),
        **{name: details.get(name, 0.0) for name in ("indexed_at", "corrected_at", "reviewed_at")},
    )


def _given(details: Record) -> list[GivenSubject]:
    return [GivenSubject(*row) for row in details["document"].get("subjects", ())]


def text_of(record: Record) -> str:
    return str(next((record[name] for name in TEXT_FIELDS.values() if name in record), ""))


def marc_of(record: Record) -> str:
    """It lies with the blocks, so that it is loaded only with the text."""
    return str(record.get("blocks", {}).get("marc", ""))


def source_of(record: Record) -> dict[str, Any]:
    return dict(record.get("source") or {})


def _readable_fields(entry: Entry) -> Record:
    """Give the fields for programs that bypass this one, such as Kibana."""
    document = entry.document
    return {
        "title": document.title,
        "url": document.url and document.url[:4000],
        "indexed_at": entry.indexed_time.isoformat("T", "seconds"),
        "concept_names": entry.meaning.synonyms,
        **grouped(_readable_labels(entry.meaning)),
    }


def _readable_labels(labels: EffectiveLabels) -> Iterator[tuple[str, str]]:
    for label in labels.labels:
        yield fields_of(label.scheme).names, keyword(label.name)
    for path in labels.paths:
        tree, names = fields_of(path[0].scheme).tree, [step.name for step in path]
        for depth in range(1, len(path) + 1):
            yield f"{tree}_paths", (value := PATH_SEPARATOR.join(names[:depth]))
            if depth <= _LEVELS:
                yield f"{tree}_level_{depth}", value


def _summary(entry: Entry, concepts: ConceptWeights) -> Record:
    """Give what a hit shows and what tells why it is one, so that a search reads little."""
    document, meaning = entry.document, entry.meaning
    return {
        "title": document.title,
        "lang": entry.tagging.lang,
        "format": document.format,
        "authors": document.authors,
        "year": document.year,
        "url": document.url,
        "tags": [tag.name for tag in meaning.of(TAG)[:_TAGS_IN_SUMMARY]],
        "labels": "\n".join(label_names(entry)),
        "identifiers": identifiers_of(document),
        "concepts": " ".join(concepts.of_text),
        "label_concepts": " ".join(concepts.of_labels),
    }


def _landmarks(entry: Entry) -> Record:
    """Give where sections and pages start, to place a snippet, and enough text for a first one."""
    document = entry.document
    pages: list[list[int]] = []
    for block in document.blocks:
        if block.page is not None and (not pages or pages[-1][1] != block.page):
            pages.append([block.start, block.page])
    headings = [[block.start, block.end] for block in document.blocks if block.kind == "heading"]
    contents = next(
        (
            [start, following[0]]
            for (start, end), following in pairwise(headings)
            if section_role(document.text[start:end]) == "contents"
        ),
        None,
    )
    opening = document.text[: len(document.title) + _OPENING]
    return {"headings": headings, "pages": pages, "contents": contents, "opening": opening}
