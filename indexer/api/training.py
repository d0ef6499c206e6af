"""Training a vocabulary on records, or on a collection's catalogued and reviewed subjects."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from indexer.api.documents import read_paths
from indexer.api.workspace import StrPath, Workspace, listed
from indexer.documents.formats import holds_records
from indexer.documents.options import DEFAULT_OPTIONS, ReadOptions
from indexer.documents.sources import read_documents
from indexer.documents.tree import Document, Failure, GivenSubject
from indexer.errors import IndexerError, UsageError
from indexer.subjects.corpora import annif_corpus
from indexer.subjects.installed import Training
from indexer.subjects.scheme import VocabularyScheme
from indexer.subjects.training import Example, train
from indexer.wiki.store import Strings

MIN_RECORDS = 5
_TITLE = 120


@dataclass(slots=True)
class TrainingReport:
    vocabulary: str
    training: Training | None = None
    skipped: int = 0  # records with no subject of the vocabulary
    # Subjects that it lacks or has several concepts for, with their numbers of records.
    unknown: Counter[str] = field(default_factory=Counter)
    other_sources: Counter[str] = field(default_factory=Counter)  # subjects, by the code in $2
    failed: list[Failure] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {
            "vocabulary": self.vocabulary,
            **(asdict(self.training) if self.training else {}),
            "skipped": self.skipped,
            "unknown": dict(self.unknown.most_common()),
            "other_sources": dict(self.other_sources.most_common()),
            "failed": [{"id": it.id, "reason": it.reason} for it in self.failed],
        }


class _Gathering:
    def __init__(self, scheme: VocabularyScheme) -> None:
        self._scheme, self.report = scheme, TrainingReport(scheme.name)
        self._resolve = lru_cache(200_000)(scheme.vocabulary.resolve)
        self.examples: list[Example] = []
        self.records: list[tuple[str, str, int]] = []  # id, title and digest of each
        self.source = ""

    def add_files(self, documents: Iterable[Document | Failure]) -> None:
        for document in documents:
            if isinstance(document, Failure):
                self.report.failed.append(document)
                continue
            text = self._scheme.suggester.text(document)
            concepts = self._concepts(document.subjects, text.lang)
            title = text.title[:_TITLE] + "…" * (len(text.title) > _TITLE)
            self._add(Example(text, concepts), (document.id, title, 0))

    def add_collection(self, workspace: Workspace, name: str) -> None:
        """No title is kept, since the document may be erased later."""
        from indexer.engine.queries import Range
        from indexer.store.search_fields import DECISIONS
        from indexer.subjects.step import decided, source_name

        (collection := workspace.collection(name)).require()
        self.source = source_name(collection)
        for entry in collection.scan(Range(DECISIONS)):
            self._concepts(entry.document.subjects, entry.tagging.lang)
            it = decided(entry, self._scheme)
            self._add(Example(it.text, list(it.accepted)), (entry.id, "", it.digest))

    def _concepts(self, subjects: list[GivenSubject], lang: str) -> list[int]:
        concepts = set()
        for subject in subjects:
            if (concept := self._resolve(subject, lang)) is not None:
                concepts.add(concept)
            elif self._scheme.vocabulary.is_own(subject):
                self.report.unknown[f"{subject.label} {subject.uri}".strip()] += 1
            else:
                self.report.other_sources[subject.source] += 1
        return list(concepts)

    def _add(self, example: Example, record: tuple[str, str, int]) -> None:
        if example.concepts:
            self.examples.append(example)
            self.records.append(record)
        else:
            self.report.skipped += 1


def train_vocabulary(
    name: str,
    records: StrPath | Iterable[StrPath] = (),
    *,
    collection: str | None = None,
    columns: ReadOptions = DEFAULT_OPTIONS,
    metadata: StrPath | None = None,
    url: str | None = None,
    home: StrPath | None = None,
    jobs: int | None = None,
) -> TrainingReport:
    """Replace the vocabulary's model by one trained on all of these. No bad record ends it."""
    paths = list(map(Path, listed(records)))
    if not (paths or collection):
        raise UsageError("Give files of records with a `subjects` column, or --collection.")
    for path in (path for path in paths if not path.exists() and str(path) != "-"):
        raise UsageError(f"{path} does not exist. The model is left as it was.")
    with Workspace(home, url) as workspace:
        (installed := workspace.vocabularies).require(name)
        with installed.locked(name):
            scheme = workspace.vocabulary(name)
            gathered = _Gathering(scheme)
            gathered.add_files(_documents(paths, columns, metadata, jobs))
            if collection:
                gathered.add_collection(workspace, collection)
            report, examples = gathered.report, gathered.examples
            _check_enough(len(examples), report)
            tables, trees, expected = train(scheme.vocabulary, examples)
            ids, titles, digests = zip(*gathered.records, strict=True)
            for part, texts in (("ids", ids), ("titles", titles), ("source", [gathered.source])):
                tables.put(
                    f"records.{part}",
                    Strings.of(x.encode(errors="replace").decode() for x in texts),
                )
            tables["records.digests"] = np.array(digests, np.int64)
            report.training = Training(len(examples), len(tables["profiles.concepts"]), expected)
            folder = installed.write_part(name, "model", tables, trees)
            manifest = scheme.suggester.manifest
            installed.commit(name, replace(manifest, training=report.training, model_folder=folder))
            learned = (id for id, _, digest in gathered.records if digest < 0)
            scheme.suggester.decisions.change(gathered.source, forget=learned, show=ids)
    return report


def _documents(
    paths: list[Path], columns: ReadOptions, metadata: StrPath | None, jobs: int | None
) -> Iterator[Document | Failure]:
    others = []
    for path in paths:
        if not metadata and (corpus := annif_corpus(path)) is not None:
            yield from corpus
        elif holds_records(path) and path.is_file():  # in which one text may stand twice
            yield from read_documents(path, columns)
        else:
            others.append(path)
    yield from read_paths(others, columns, metadata=metadata, jobs=jobs) if others else ()


def _check_enough(count: int, report: TrainingReport) -> None:
    if count >= MIN_RECORDS:
        return
    if report.unknown:
        cause = f' It lacks their subjects, such as "{report.unknown.most_common(1)[0][0]}".'
    elif report.other_sources:
        codes = ", ".join(report.other_sources)
        cause = f" Their subjects are of {codes}; `indexer vocab load --code` sets its code."
    elif report.failed:
        cause = f" {report.failed[0].id}: {report.failed[0].reason}"
    else:
        cause = " They need a `subjects` column; --subject-column names another." * bool(
            report.skipped
        )
    raise IndexerError(
        f'Training takes {MIN_RECORDS} records or more with subjects of "{report.vocabulary}", '
        f"and there are {count}.{cause}"
    )
