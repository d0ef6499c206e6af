"""Everything that a collection knows about one document."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Self

import orjson

from indexer.batches import batches
from indexer.documents.tree import Block, Document, GivenSubject
from indexer.labels.label import Correction, Label
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import CATEGORY
from indexer.segments import MAX_OWNERS
from indexer.store.effective_labels import (
    EffectiveLabels,
    Suggested,
    effective_labels,
    shown_labels,
)
from indexer.store.formats import FORMAT, upgraded_entry
from indexer.store.rejections import without_rejected
from indexer.tagging.result import Tagging

THEME = "theme"
_BATCH_CHARACTERS = 300_000


@dataclass(slots=True)
class Entry:
    document: Document
    tagging: Tagging  # as the tagger left it, with the labels under the cut
    meaning: EffectiveLabels = field(default_factory=EffectiveLabels)
    corrections: list[Correction] = field(default_factory=list)
    source: dict[str, Any] = field(default_factory=dict)  # facts about the file, for the next run
    shelf: list[str] = field(default_factory=list)  # the bookshelf's own values, one per level
    shelf_labels: list[str] = field(default_factory=list)  # the same for people, top level first
    themes: list[str] = field(default_factory=list)  # as the lexicons gave them; see `set_themes`
    indexed_at: float = 0.0  # seconds since 1970, as are the next two
    reviewed_at: float = 0.0  # 0 if nobody has reviewed it
    corrected_at: float = 0.0  # of the latest decision on it, an undo or a review included
    factors: dict[str, float] = field(default_factory=dict)  # of its often rejected suggestions

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def indexed_time(self) -> datetime:
        return datetime.fromtimestamp(self.indexed_at, UTC)

    @property
    def changed_at(self) -> float:
        """Give when it was last indexed or corrected."""
        return max(self.indexed_at, self.corrected_at)

    def suggestions(self) -> list[Label]:
        """Give all of the machine's labels, whatever the cut and the corrections."""
        return self.tagging.labels() + _theme_labels(self.themes)

    def shown_tagging(self) -> Tagging:
        """Give `tagging` with no rejected label in its chains, outline or concepts."""
        return without_rejected(self.tagging, self.meaning)

    def set_themes(self, themes: list[str]) -> None:
        self.themes = themes
        self.meaning.set_suggestions(_theme_labels(themes), THEME)

    def relabel(self, schemes: Schemes, min_weight: float | None) -> None:
        """Work `meaning` out afresh. That needs the text and the knowledge base."""
        relabel_all([self], schemes, min_weight)

    def recut(self, schemes: Schemes, min_weight: float | None) -> None:
        """Apply another cut to the labels. That needs neither, and so adds no path."""
        before = self.meaning.labels
        shown = shown_labels(self.suggestions(), self.factors, schemes, min_weight)
        self.meaning.set_suggestions(shown)
        now = {(label.scheme, label.id) for label in self.meaning.labels}
        self.meaning.drop_paths_to(x for x in before if (x.scheme, x.id) not in now)

    def describe(self) -> dict[str, Any]:
        """Give the document as exports and the HTTP API show it."""
        document, tagging, meaning = self.document, self.tagging, self.meaning
        origins = {(label.scheme, label.id): label.origin for label in meaning.labels}
        return {
            "id": self.id,
            "title": document.title,
            "lang": tagging.lang,
            "format": document.format,
            "authors": document.authors,
            "year": document.year,
            "record_id": document.record_id,
            "url": document.url,
            "file": self.source.get("file") or None,
            "metadata": document.metadata,
            "tags": list(map(asdict, meaning.tags)),
            "articles": list(map(asdict, meaning.articles)),
            "categories": list(map(asdict, meaning.categories)),
            "subjects": [asdict(x) | {"origin": origins[x.vocab, x.uri]} for x in meaning.subjects],
            "category_paths": [[step.name for step in path] for path in meaning.paths_of(CATEGORY)],
            "corrections": list(map(asdict, self.corrections)),
            "themes": [label.name for label in meaning.of(THEME)],
            "wiki": tagging.wiki,
            "indexed_at": self.indexed_time.isoformat("T", "seconds"),
            "reviewed_at": iso_time(self.reviewed_at),
            "text": document.text,
        }

    def to_json(self) -> dict[str, Any]:
        # Many times quicker than `asdict`. The default writes blocks, which are named tuples.
        data = orjson.loads(orjson.dumps(replace(self, meaning=_NO_LABELS), default=list))
        return {"format": FORMAT, **data, "meaning": self.meaning.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        """Read what `to_json` gave, in this release or an earlier one."""
        data = upgraded_entry(stored)
        blocks = [Block(*block) for block in data["document"]["blocks"]]
        subjects = [GivenSubject(*it) for it in data["document"].get("subjects", ())]
        nested: dict[str, Any] = {
            "document": Document(**data["document"] | {"blocks": blocks, "subjects": subjects}),
            "tagging": Tagging.from_json(data["tagging"]),
            "meaning": EffectiveLabels.from_json(data["meaning"]),
            "corrections": [Correction(**item) for item in data["corrections"]],
        }
        return cls(**data | nested)


_NO_LABELS = EffectiveLabels()


def relabel_all(entries: Sequence[Entry], schemes: Schemes, min_weight: float | None) -> None:
    """`Entry.relabel` for many, several times as fast."""

    def suggested(entry: Entry) -> Suggested:
        shown = shown_labels(ranked := entry.suggestions(), entry.factors, schemes, min_weight)
        return Suggested(entry.document, entry.tagging, ranked, shown, entry.corrections)

    for lang in {entry.tagging.lang for entry in entries}:
        own = (entry for entry in entries if entry.tagging.lang == lang)
        for batch in batches(own, MAX_OWNERS, lambda it: len(it.document.text), _BATCH_CHARACTERS):
            results = effective_labels(list(map(suggested, batch)), lang, schemes)
            for entry, result in zip(batch, results, strict=True):
                entry.meaning = result


def iso_time(seconds: float) -> str | None:
    return datetime.fromtimestamp(seconds, UTC).isoformat("T", "seconds") if seconds else None


def _theme_labels(themes: list[str]) -> list[Label]:
    return [Label(THEME, theme, theme) for theme in themes]
