"""One vocabulary's subjects, with no knowledge base and no collection."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from indexer.api.batching import Labeller, label_in_batches
from indexer.api.documents import read_paths
from indexer.api.workspace import StrPath, Workspace, listed
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.tree import Document, Failure
from indexer.labels.label import Label
from indexer.labels.scheme import Reason
from indexer.subjects.scheme import MAX_SUBJECTS
from indexer.subjects.texts import BATCH_CHARACTERS, BATCH_TEXTS

if TYPE_CHECKING:
    from indexer.tagging.settings import TaggingSettings


@dataclass(slots=True)
class Suggested:
    id: str
    title: str
    subjects: list[Label]
    reasons: list[Reason] | None = None

    def to_json(self) -> dict[str, Any]:
        subjects: list[dict[str, Any]] = [
            {
                "vocab": x.scheme,
                "uri": x.uri,
                "label": x.name,
                "notation": x.notation,
                "weight": x.probability,
            }
            for x in self.subjects
        ]
        for subject, reason in zip(subjects, self.reasons or (), strict=False):
            subject |= {"words": reason.words, "records": reason.records}
        return {"id": self.id, "subjects": subjects}


def suggest_subjects(
    name: str,
    paths: StrPath | Iterable[StrPath],
    *,
    limit: int = MAX_SUBJECTS,
    min_weight: float | None = None,
    explain: bool = False,
    settings: "TaggingSettings | StrPath | None" = None,
    columns: ReadOptions = DEFAULT_OPTIONS,
    metadata: StrPath | None = None,
    home: StrPath | None = None,
    jobs: int | None = None,
) -> Iterator[Suggested | Failure]:
    """Give the subjects of files, folders and records, in order. No bad file ends the run.

    Of the `settings`, `blocked_subjects` and `min_weight` count.
    """
    workspace, blocked = Workspace(home), tuple[str, ...]()
    workspace.vocabularies.require(name)
    if settings is not None:
        from indexer.tagging.settings import as_settings

        chosen = as_settings(settings).with_cut(min_weight)
        blocked, min_weight = chosen.blocked_subjects, chosen.min_weight
    items = read_paths(listed(paths), columns, metadata=metadata, jobs=jobs)
    start = partial(_start, workspace, name, limit, min_weight, blocked, explain)
    return label_in_batches(items, start, jobs, BATCH_TEXTS, BATCH_CHARACTERS)


def _start(
    workspace: Workspace,
    name: str,
    limit: int,
    min_weight: float | None,
    blocked: tuple[str, ...],
    explain: bool,
) -> Labeller[Suggested]:
    scheme = workspace.vocabulary(name)
    cut = scheme.cut if min_weight is None else min_weight
    ids = {id for it in blocked for id in scheme.ids(it)}

    def shown(document: Document, labels: list[Label]) -> Suggested:
        labels = [it for it in labels if it.probability >= cut and it.id not in ids][:limit]
        reasons = scheme.explain(document, labels) if explain else None
        return Suggested(document.id, document.title, labels, reasons)

    return lambda documents: map(shown, documents, scheme.suggest(documents, limit + len(ids)))
