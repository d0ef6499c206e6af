"""From a label as a person types it to a decision about it."""

from collections.abc import Iterable
from typing import Literal

from indexer.documents.characters import clean, one_line
from indexer.errors import UsageError
from indexer.labels.label import Correction, Label
from indexer.labels.scheme import Scheme
from indexer.labels.schemes import Schemes
from indexer.labels.tags import TAG
from indexer.store.corrections import Decision
from indexer.store.effective_labels import label_key
from indexer.store.entry import Entry

MAX_LABEL = 250  # characters; Wikipedia's titles have at most 255 bytes
_SUGGESTIONS, _SHORTEST_PREFIX = 5, 3
# "solar power", "article:Solar power", or ("article", "Solar power"), which is never parsed.
Named = str | tuple[str, str]


class LabelReader:
    """Reads labels for one document. A label may be named in any of its scheme's languages."""

    def __init__(self, entry: Entry, schemes: Schemes) -> None:
        self._entry, self._schemes, self._lang = entry, schemes, entry.tagging.lang
        self._corrected = [
            (correction, schemes[correction.kind].current(correction, self._lang))
            for correction in entry.corrections
        ]

    def add(self, named: Named) -> list[Decision]:
        """A bare name is a free tag, unless it takes back a rejection."""
        scheme, name = parse_label(named, self._schemes)
        if scheme is None:
            rejected = [x for it, x in self._corrections(None, name) if it.action == "reject"]
            return self._decisions("add", rejected or [self._label(self._schemes[TAG], name)])
        return self._decisions("add", [self._label(scheme, name)])

    def accept(self, named: Named) -> list[Decision]:
        """Confirm a suggestion. A label of a given kind that was not suggested is added."""
        labels = self._resolve(named, "add it")
        known = {label_key(label) for label in self._entry.suggestions()}
        known |= {label_key(label) for it, label in self._corrected if it.action == "accept"}
        return [
            made
            for label in labels
            for made in self._decisions("accept" if label_key(label) in known else "add", [label])
        ]

    def reject(self, named: Named) -> list[Decision]:
        return self._decisions("reject", self._resolve(named, "rule it out"))

    def changes_among(self, decisions: Iterable[Decision]) -> list[Decision]:
        """Leave out those that say what has been decided already."""
        kept = {label_key(label): it.action != "reject" for it, label in self._corrected}
        return [it for it in decisions if kept.get(self.key_of(it)) != (it.action != "reject")]

    def key_of(self, made: Decision) -> str:
        about = Correction(made.kind, "add", made.title, made.wikidata, made.uri)
        return label_key(self._schemes[made.kind].current(about, self._lang))

    def _resolve(self, named: Named, aim: str) -> list[Label]:
        """A bare name stands for every label of that name that the document has."""
        scheme, name = parse_label(named, self._schemes)
        if held := self._held(scheme, name):
            return held
        if scheme is None:
            prefixes = ", ".join(f"{scheme.name}:" for scheme in self._schemes)
            raise UsageError(
                f'"{self._entry.id}" has no label "{name}". To {aim} all the same, '
                f"put one of {prefixes} before it."
            )
        return [self._label(scheme, name)]

    def undo(self, named: Named) -> list[Decision]:
        found = self._corrections(*parse_label(named, self._schemes))
        return [Decision(it.kind, "undo", it.title, uri=it.uri) for it, _ in found]

    def _corrections(self, scheme: Scheme | None, name: str) -> list[tuple[Correction, Label]]:
        """Find the document's corrections of a label, under its old name or its present one."""
        meant = scheme and self._find(scheme, name)
        return [
            (correction, label)
            for correction, label in self._corrected
            if scheme is None or scheme.name == label.scheme
            if name.lower() in (correction.title.lower(), label.name.lower())
            or (meant and meant.id == label.id)
        ]

    def _held(self, scheme: Scheme | None, name: str) -> list[Label]:
        """Give the labels of this name that are shown, or were before a correction."""
        entry = self._entry
        ancestors = (step for path in entry.meaning.paths for step in path)
        decided = (*entry.meaning.labels, *(label for _, label in self._corrected))
        named = [
            self._schemes[label.scheme].label(label.id, self._lang) or label
            for label in (*entry.suggestions(), *ancestors, *decided)
            if (scheme is None or scheme.name == label.scheme)
            and (label.name.lower() == name.lower() or label.uri == name)
        ]
        return list({(label.scheme, label.id): label for label in named}.values())

    def _find(self, scheme: Scheme, name: str) -> Label | None:
        translated = (scheme.label(id, self._lang) for id in scheme.ids(name))
        return scheme.find(name, self._lang) or next(filter(None, translated), None)

    def _label(self, scheme: Scheme, name: str) -> Label:
        """Forgive letter case. For anything else, say what the person may have meant."""
        if not scheme.covers(self._lang):
            raise UsageError(
                f'The collection has no {scheme.list_name} for the language of "{self._entry.id}" '
                f"({self._lang}). A tag can always be added."
            )
        if label := self._find(scheme, name):
            return label
        close = scheme.complete(name, self._lang, _SUGGESTIONS)
        if len(same := [label for label in close if label.name.lower() == name.lower()]) == 1:
            return same[0]
        # A slip of the finger spoils every prefix that holds it, so back off to before it.
        for end in range(len(name) - 1, max(len(name) // 2, _SHORTEST_PREFIX) - 1, -1):
            close = close or scheme.complete(name[:end], self._lang, _SUGGESTIONS)
        hint = f" Did you mean: {'; '.join(label.name for label in close)}?" if close else ""
        raise UsageError(f'There is no {scheme.name} "{name}".{hint}')

    def _decisions(
        self, action: Literal["add", "accept", "reject"], labels: list[Label]
    ) -> list[Decision]:
        """The record's own labels are never decided on."""
        own = {label_key(x) for x in self._entry.meaning.labels if x.origin == "catalogued"}
        others = [label for label in labels if label_key(label) not in own]
        if action == "reject" and not others:
            raise UsageError(
                f'"{labels[0].name}" came with the record "{self._entry.id}". Change it there.'
            )
        return [
            Decision(x.scheme, action, x.name, x.wikidata, uri=x.uri if x.uri == x.id else None)
            for x in others
        ]


def parse_label(named: Named, schemes: Schemes) -> tuple[Scheme | None, str]:
    """Give a label's scheme, if it names one, and its name."""
    scheme, name = None, named if isinstance(named, str) else named[1]
    if not isinstance(named, str):
        scheme = schemes.require(named[0])
    elif ":" in name and (prefix := name.partition(":")[0].strip().lower()) in schemes:
        scheme, name = schemes[prefix], name.partition(":")[2]
    name = one_line(clean(name))
    if not 0 < len(name) <= MAX_LABEL:
        raise UsageError(f"A label must have from 1 to {MAX_LABEL} characters.")
    return scheme, name
