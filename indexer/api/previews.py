"""Labelling documents as a collection would, and storing nothing."""

from dataclasses import replace
from functools import lru_cache

from indexer.api.context import Context
from indexer.documents.tree import Document
from indexer.store.entry import Entry
from indexer.store.labelling import apply_labels
from indexer.store.lowering import cut_tagging
from indexer.store.profile import Profile
from indexer.store.rejections import without_rejected
from indexer.tagging.result import Tagging

_EXPLANATIONS_KEPT = 32  # a reader goes back and forth between views, and a book takes seconds


class Previews:
    """`Library.tag`, `preview` and `explain`."""

    def __init__(self, context: Context) -> None:
        self._context, self._collection = context, context.collection
        self._explained = lru_cache(_EXPLANATIONS_KEPT)(self._explain)

    def tag(self, document: Document | str, explain: bool = False) -> Tagging:
        """Tag as the collection does, storing nothing. Threads may call this at once."""
        profile = self._context.choice.for_storing()
        [tagging] = self._context.tag_many([_parsed(document)], profile, explain)
        schemes = self._collection.schemes(profile)
        return cut_tagging(tagging, self._collection, schemes, profile.settings.min_weight)

    def preview(self, document: Document | str, explain: bool = False) -> Entry:
        """Give the entry that adding this document would make."""
        return self._entry(_parsed(document), self._context.choice.for_storing(), explain)

    def to_compare(self, text: str) -> Entry:
        """Give the preview that a search starts from, which can do without the encoder."""
        from indexer.encoder.model import encoder_for_search

        profile = self._context.choice.for_storing()
        if profile.encoder and not encoder_for_search(profile.encoder):
            profile = replace(profile, encoder=None)
        return self._entry(_parsed(text), profile, explain=False)

    def _entry(self, document: Document, profile: Profile, explain: bool) -> Entry:
        entry = Entry(document, self._context.tag_many([document], profile, explain)[0])
        apply_labels([entry], self._collection, profile)
        return entry

    def explain(self, id: str) -> Tagging:
        """Tag a stored document again with its explanation, less the labels that were rejected."""
        entry = self._collection.entry(id, light=True)
        version = (entry.indexed_at, entry.source["hash"], entry.source["stamp"])
        return without_rejected(self._explained(id, version), entry.meaning)

    def _explain(self, id: str, version: object) -> Tagging:
        return self._context.tag(self._collection.entry(id).document, explain=True)


def _parsed(document: Document | str) -> Document:
    from indexer.documents.plain import parse_text

    return parse_text(document) if isinstance(document, str) else document
