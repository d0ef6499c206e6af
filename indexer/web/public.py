"""What visitors without the token see of a document: only what is listed here."""

import re
from collections.abc import Collection
from dataclasses import replace

from indexer.documents.tree import Document
from indexer.store.effective_labels import EffectiveLabels
from indexer.store.entry import Entry
from indexer.tagging.result import Tagging

# Columns that describe the work itself, by their usual English and German names.
_BIBLIOGRAPHIC = frozenset(
    {
        *("title", "subtitle", "titel", "untertitel", "abstract", "abstract note"),
        *("author", "authors", "creator", "contributor", "editor", "translator", "herausgeber"),
        *("publisher", "place of publication", "edition", "verlag", "erscheinungsort", "auflage"),
        *("year", "date", "issued", "published", "publication year", "jahr", "erscheinungsjahr"),
        *("journal", "publication title", "series", "volume", "issue", "pages", "extent"),
        *("zeitschrift", "reihe", "band", "heft", "seiten", "umfang"),
        *("isbn", "issn", "doi", "urn", "handle", "lccn", "oclc"),
        *("subject", "subjects", "keywords", "classification", "schlagworte", "schlagwörter"),
        *("language", "lang", "sprache", "type", "item type", "genre", "rights", "license"),
    }
)
_PATH = re.compile(r"file:|~?/[^/\s]+/|[a-z]:[\\/]|\\\\", re.IGNORECASE)
_MAX_ABSTRACT = 4000  # characters; a longer value may be the text itself


def public_entry(entry: Entry, with_text: bool, columns: Collection[str]) -> Entry:
    """Give a copy with the open fields alone. `columns` are those that the owner opened.

    Rejected labels are closed: one may have been rejected because it gave something away.
    """
    made, meaning = entry.tagging, entry.meaning
    tagging = Tagging(made.id, made.lang, made.title, made.wiki).with_labels(meaning.labels)
    if with_text:
        tagging.chains, tagging.sections = made.chains, made.sections
        tagging.topicality = made.topicality
    return Entry(
        _public_document(entry.document, with_text, columns),
        tagging,
        EffectiveLabels(meaning.labels, paths=meaning.paths),
        source={"kind": entry.source.get("kind")},
        shelf=entry.shelf,
        shelf_labels=entry.shelf_labels,
        indexed_at=entry.indexed_at,
    )


def public_url(url: str | None) -> str | None:
    return None if url and _PATH.match(url) else url


def _public_document(whole: Document, with_text: bool, columns: Collection[str]) -> Document:
    def is_open(name: str, value: str) -> bool:
        fits = not _PATH.match(value) and (with_text or len(value) <= _MAX_ABSTRACT)
        return name in columns or name in whole.facets or (fits and name in _BIBLIOGRAPHIC)

    document = Document(
        id=whole.id,
        title=whole.title,
        format=whole.format,
        lang=whole.lang,
        authors=whole.authors,
        year=whole.year,
        record_id=whole.record_id,
        url=public_url(whole.url),
        metadata={name: value for name, value in whole.metadata.items() if is_open(name, value)},
        facets=whole.facets,
    )
    return replace(document, text=whole.text, blocks=whole.blocks) if with_text else document
