"""A kind of label. Facets, corrections, exports and pages know labels through this class alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from indexer.documents.tree import Document, GivenSubject
from indexer.labels.label import Correction, Label, Path

if TYPE_CHECKING:
    from indexer.wiki.term_weights import TermWeights


class Wording(NamedTuple):
    """What the pages call a scheme, in English."""

    singular: str
    plural: str
    prompt: str = "Add a subject"


class MarcHeading(NamedTuple):
    tag: str
    indicators: str
    subfields: list[tuple[str, str]]  # empty ones are left out


class Evidence(NamedTuple):
    """What is known of some documents beside the labels that they show."""

    titles: Sequence[str]
    terms: "TermWeights"  # of their whole texts
    labels: Sequence[Sequence[Label]]  # of all schemes, also under the cut, but no rejected ones


@dataclass(slots=True)
class Reason:
    """Why a label was suggested."""

    vocab: str
    uri: str
    label: str
    words: list[str]  # as the text has them
    records: list[str]  # titles or ids of similar documents that have the label


class Scheme:
    """A new scheme overrides `suggest`, `find`, `label` and `complete`, and for a tree `paths`.

    Its labels' ids are their URIs. Threads share a scheme, and worker processes get a pickled copy.
    This class by itself serves for stored labels whose scheme is not at hand.
    """

    has_tree = False
    # Its labels come from a list of its own, and are not made up for a document or a collection.
    is_controlled = True
    uses_encoder = False  # a collection's encoder weighs its suggestions again, by their names
    cut = 0.0  # the least probability that is shown by default
    least_shown = 0  # so many of the best labels are shown by default, whatever the cut
    version = ""  # changes when it would suggest otherwise, which makes a retag due

    def __init__(self, name: str, languages: Sequence[str] = ("en",)) -> None:
        self.name = name  # in commands, filters and exports
        self.list_name = name  # of a column or field that lists its labels
        self.wording = Wording(name, name)
        self.languages = languages  # of its labels' names, the main one first

    def suggest(self, documents: Sequence[Document]) -> list[list[Label]]:
        """Give each document's labels, the likeliest first, including those under the cut."""
        return [[] for _ in documents]

    def explain(self, document: Document, labels: Sequence[Label]) -> list[Reason]:
        """Give the reasons for these of its suggestions."""
        return []

    def catalogued(self, subjects: Sequence[GivenSubject], lang: str) -> list[Label]:
        """Give its labels among the subjects that a record came with."""
        return []

    def find(self, name: str, lang: str) -> Label | None:
        """Give the label that has this name or synonym in this language."""
        return None

    def label(self, id: str, lang: str) -> Label | None:
        """Give the label with this id, named in this language."""
        return None

    def complete(self, prefix: str, lang: str, limit: int) -> list[Label]:
        """Give the labels that somebody who has typed this may mean, the likeliest first."""
        return []

    def paths(
        self, shown: Sequence[Sequence[Label]], lang: str, evidence: Evidence
    ) -> list[list[Path]]:
        """Give, for each document's labels of this scheme, the paths under which it is filed."""
        return [[] for _ in shown]

    def fallback_top(self, lang: str) -> Label | None:
        """Give the top that takes a path whose own top was rejected, if there is such a top."""
        return None

    def synonyms(self, label: Label, lang: str) -> Sequence[str]:
        return ()

    def size(self, lang: str) -> int | None:
        """Count its labels, if they are a closed list that Annif's API can offer."""
        return None

    def covers(self, lang: str) -> bool:
        """Tell whether a document in this language can be given its labels."""
        return True

    def marc_heading(self, label: Label, lang: str) -> MarcHeading:
        subfields = [("a", label.name), ("2", self.name), ("0", label.uri)]
        return MarcHeading("650", " 7", subfields)

    def plain_id(self, name: str) -> str:
        """Give the id for a name that `find` does not know."""
        return name

    def ids(self, name: str) -> tuple[str, ...]:
        """Give what an id, or a name in any language, stands for; nothing if it is unknown."""
        found = (self.label(name, lang) or self.find(name, lang) for lang in self.languages)
        return tuple(dict.fromkeys(label.id for label in found if label))

    def name_of(self, id: str, lang: str | None) -> str:
        """Name an id in this language if possible, else in English or another."""
        languages = sorted(self.languages, key=lambda code: (code != lang, code != "en", code))
        return next((label.name for code in languages if (label := self.label(id, code))), id)

    def current(self, correction: Correction, lang: str) -> Label:
        """Give the label that a correction is about, which may have been renamed since."""
        title, uri = correction.title, correction.uri or ""
        known = self.label(uri, lang) if uri else self.find(title, lang)
        return known or Label(self.name, uri or self.plain_id(title), title, uri=uri)
