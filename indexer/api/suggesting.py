"""One vocabulary's subjects, with no knowledge base and no collection."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indexer.api.documents import read_paths
from indexer.api.workspace import StrPath, Workspace, listed
from indexer.batches import batches
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.tree import Document, Failure
from indexer.labels.label import Label
from indexer.labels.scheme import Reason
from indexer.subjects.scheme import MAX_SUBJECTS
from indexer.subjects.texts import BATCH_CHARACTERS, BATCH_TEXTS

if TYPE_CHECKING:
    from indexer.tagging.settings import TaggingSettings

_BATCHES_WORTH_WORKERS = 5  # fewer are done before a worker has started
Items = list[Document | Failure]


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
        from indexer.tagging.settings import TaggingSettings, load_settings

        chosen = (
            settings if isinstance(settings, TaggingSettings) else load_settings(Path(settings))
        )
        blocked, min_weight = chosen.blocked_subjects, chosen.with_cut(min_weight).min_weight
    items = read_paths(listed(paths), columns, metadata=metadata, jobs=jobs)
    start = partial(_start, workspace, name, limit, min_weight, blocked, explain)
    return _in_batches(items, start, jobs)


def _in_batches(
    items: Iterable[Document | Failure],
    start: Callable[[], Callable[[Items], list[Suggested | Failure]]],
    jobs: int | None,
) -> Iterator[Suggested | Failure]:
    pending = batches(items, BATCH_TEXTS, lambda it: len(getattr(it, "text", "")), BATCH_CHARACTERS)
    first = list(islice(pending, _BATCHES_WORTH_WORKERS + 1))
    if len(first) <= _BATCHES_WORTH_WORKERS:
        yield from chain.from_iterable(map(start(), first))
        return
    from indexer.workers import Lost, Workers

    with Workers(start, jobs) as workers:
        for batch, results in workers.map(chain(first, pending)):
            yield from (
                [Failure(it.id, results.reason) for it in batch]
                if isinstance(results, Lost)
                else results
            )


def _start(
    workspace: Workspace,
    name: str,
    limit: int,
    min_weight: float | None,
    blocked: tuple[str, ...],
    explain: bool,
) -> Callable[[Items], list[Suggested | Failure]]:
    scheme = workspace.vocabulary(name)
    cut = scheme.cut if min_weight is None else min_weight
    ids = {id for it in blocked for id in scheme.ids(it)}

    def shown(document: Document, labels: list[Label]) -> Suggested:
        labels = [it for it in labels if it.probability >= cut and it.id not in ids][:limit]
        reasons = scheme.explain(document, labels) if explain else None
        return Suggested(document.id, document.title, labels, reasons)

    def suggest(batch: Items) -> list[Suggested | Failure]:
        found = iter(
            scheme.suggest([x for x in batch if isinstance(x, Document)], limit + len(ids))
        )
        return [shown(it, next(found)) if isinstance(it, Document) else it for it in batch]

    return suggest
