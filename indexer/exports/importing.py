"""Bringing a JSON Lines export back. It needs no knowledge base, and may be run again."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from indexer.batches import WRITE_COUNT, batches
from indexer.errors import DocumentError, NotFoundError, UsageError
from indexer.exports import backup
from indexer.exports.later_removals import LaterRemovals
from indexer.store.collection import FEATURE_STORES, Collection
from indexer.store.corrections import Corrections, Sheet
from indexer.store.fingerprints import CorrectedFingerprints
from indexer.store.formats import check_format
from indexer.store.ledger import Ledger, Problem, SavedCursor
from indexer.store.profile import Profile
from indexer.store.uploads import Upload, Uploads
from indexer.store.withdrawals import Withdrawal, Withdrawals
from indexer.store.writing import Prepared, Writer
from indexer.workers import map_tasks

_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, IndexError)
_SMALL_FILE = 4_000_000  # bytes; less is done before a worker has started

Line = tuple[int, str]


@dataclass(slots=True)
class ImportReport:
    collection: str
    imported: int = 0
    failed: list[Problem] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        failed = [problem.to_json() for problem in self.failed]
        return {"collection": self.collection, "imported": self.imported, "failed": failed}


@dataclass(slots=True)
class _End:
    """What belongs to no document."""

    documents: int
    sheets: dict[str, Sheet]
    uploads: dict[str, Upload]
    withdrawals: list[Withdrawal]
    erasure_marks: list[str]
    exemptions: dict[str, list[str]]
    corrected: dict[str, Any]
    columns: dict[str, dict[str, Any]]
    problems: list[Problem]
    stores: dict[str, dict[str, Any]]


def import_backup(
    collection: Collection, path: Path, jobs: int | None, on_documents: Callable[[int], object]
) -> ImportReport:
    report = ImportReport(collection.name)
    profile, end, line_count = _read_ends(path)
    _adopt_profile(collection, profile)
    if not collection.exists():
        collection.index.write()
    removals = LaterRemovals(collection, end.withdrawals if end else ())
    if end:
        _restore_peoples_work(collection, end, removals)
    tasks = batches(_lines(path), 100, lambda line: len(line[1]), 1_000_000)
    jobs = 1 if path.stat().st_size < _SMALL_FILE else jobs
    results = (result for task in map_tasks(_prepare, tasks, jobs) for result in task)
    for batch in batches(results, WRITE_COUNT, _size):
        report.failed += [replace(it, id=str(path)) for it in batch if isinstance(it, Problem)]
        whole = (x for x in batch if not isinstance(x, Problem))
        wanted = [x for x in whole if not removals.keeps_out(x[0].holding)]
        if not end:
            _salvage_corrections(collection, [x[0] for x in wanted], removals)
        _store(collection, wanted, report)
        on_documents(len(batch))
        del batch[:], wanted  # or they would stay in memory while the next batch grows
    if end:
        _restore_stores(collection, end)
    if not end or line_count < end.documents:
        lacking = "withdrawals, lexicons and the bookshelf" if not end else "some documents"
        report.failed.append(Problem(str(path), f"the export is incomplete: it lacks {lacking}"))
    return report


def _lines(path: Path) -> Iterator[Line]:
    """A byte that cannot be decoded spoils its own line alone."""
    if not path.is_file():
        raise NotFoundError(f"{path} is not a file.")
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])  # a Windows shell saves UTF-16
        errors = "surrogateescape" if encoding.startswith("utf-8") else "surrogatepass"
        try:
            lines = enumerate(io.TextIOWrapper(file, encoding, errors), 1)
            yield from ((number, line) for number, line in lines if line.strip())
        except UnicodeError as error:
            raise DocumentError(f"{path} is damaged: {error}") from None


def _read_ends(path: Path) -> tuple[Profile, _End | None, int]:
    profile, last, count = None, "", 0
    for _, last in _lines(path):
        profile, count = profile or _profile_in(last, path), count + 1
    if not profile:
        raise DocumentError(f"{path} is empty.")
    try:
        end = orjson.loads(last)["end"]
        return profile, _end_from(end), count
    except _DAMAGE:
        return profile, None, count


def _end_from(end: dict[str, Any]) -> _End:
    return _End(
        int(end["documents"]),
        {id: Sheet.from_json(sheet) for id, sheet in end["corrections"].items()},
        {id: Upload.from_json(upload) for id, upload in end["uploads"].items()},
        list(map(Withdrawal.from_json, end["withdrawn"])),
        list(end.get("erased", ())),
        dict(end.get("exempt", {})),
        dict(end.get("corrected", {})),
        dict(end["columns"]),
        [Problem(**problem) for problem in end["problems"]],
        {kind: dict(end["stores"][kind]) for kind in FEATURE_STORES},
    )


def _profile_in(first_line: str, path: Path) -> Profile:
    try:
        line = orjson.loads(first_line)
        check_format(line[backup.MARK], f"The export {path}")
        return Profile.from_json(line["profile"], str(path))
    except UsageError as error:
        raise DocumentError(f"{path} is damaged: {error}") from None
    except _DAMAGE:
        raise DocumentError(
            f"{path} does not begin as `indexer export --format jsonl` writes it. "
            "Other records go in with `indexer index`."
        ) from None


def _adopt_profile(collection: Collection, new: Profile) -> None:
    is_empty = not collection.count()

    def merged(own: Profile) -> None:
        if is_empty:
            own.wikis, own.settings, own.generation = new.wikis, new.settings, new.generation
            own.encoder, own.vocabs = new.encoder, new.vocabs
        if clash := _clash(own, new):
            raise UsageError(
                f'The collection "{collection.name}" has {clash} than the export. '
                "Import into a new collection with --collection."
            )
        own.wikis, own.roots = new.wikis | own.wikis, new.roots | own.roots
        own.catalogues, own.vocabs = new.catalogues | own.catalogues, new.vocabs | own.vocabs
        own.excludes = list(dict.fromkeys([*own.excludes, *new.excludes]))

    collection.change_profile(merged)


def _clash(own: Profile, new: Profile) -> str | None:
    for name, root in new.roots.items():
        for own_name, own_root in own.roots.items():
            if (own_name == name) != (own_root.path == root.path):
                return f'another name or path for the root "{name}"'
    if any(own.wikis.get(lang, wiki).hash != wiki.hash for lang, wiki in new.wikis.items()):
        return "another knowledge base"
    if len({it.encoder and it.encoder.fingerprint for it in (own, new)}) > 1:
        return "another encoder"
    return "other tagging settings" if own.settings != new.settings else None


def _restore_peoples_work(collection: Collection, end: _End, removals: LaterRemovals) -> None:
    """What people have done in the collection since the export is kept."""
    for batch in batches((id, removals.sheet(id, it)) for id, it in end.sheets.items()):
        Corrections(collection).change({id: partial(_merged, sheet) for id, sheet in batch})
    ledger, uploads = Ledger(collection), Uploads(collection)
    absent = (w for w in end.withdrawals if not ledger.holding(w.holding.id))
    Withdrawals(collection).put(w for w in absent if not removals.is_gone(w.holding.id))
    for id, upload in end.uploads.items():
        if not removals.is_gone(id):
            uploads.put(id, upload)
    Withdrawals(collection).mark_erased(end.erasure_marks)
    for id, exemptions in end.exemptions.items():
        Withdrawals(collection).exempt(id, exemptions)
    CorrectedFingerprints(collection).restore(end.corrected)
    CorrectedFingerprints(collection).forget(filter(removals.is_gone, end.sheets))
    tables = {file: SavedCursor("record", {"options": it}) for file, it in end.columns.items()}
    ledger.put_cursors(
        tables | {name: replace(it, is_trusted=False) for name, it in ledger.cursors()}
    )
    ledger.put_problems(end.problems, ())


def _merged(imported: Sheet, own: Sheet) -> Sheet:
    return own.merged(imported.decisions, own.hash) if own.decisions else imported


def _restore_stores(collection: Collection, end: _End) -> None:
    for kind, values in end.stores.items():
        for keys in batches(values, 10):
            collection.store(kind).update_many(keys, partial(_own_or_imported, values))


def _own_or_imported(imported: dict[str, Any], key: str, own: Any) -> Any:
    return imported[key] if own is None else own


def _prepare(lines: list[Line]) -> list[tuple[Prepared, Upload | None] | Problem]:
    results: list[tuple[Prepared, Upload | None] | Problem] = []
    for number, text in lines:
        try:
            line = orjson.loads(text)
            if "entry" in line or "end" not in line:  # an empty collection's line has no document
                upload = Upload.from_json(line["upload"]) if "upload" in line else None
                results.append((Prepared.of(backup.entry_of(line)), upload))
        except _DAMAGE as error:
            results.append(
                Problem("", f"line {number} is damaged ({type(error).__name__}: {error})")
            )
    return results


def _size(result: tuple[Prepared, Upload | None] | Problem) -> int:
    if isinstance(result, Problem):
        return 0
    return result[0].holding.size + (len(result[1].data) if result[1] else 0)


def _store(
    collection: Collection,
    ready: Sequence[tuple[Prepared, Upload | None]],
    report: ImportReport,
) -> None:
    uploads, batch = Uploads(collection), []
    for prepared, upload in ready:
        if upload and not uploads.put(prepared.holding.id, upload):
            report.failed.append(Problem(prepared.holding.id, "another upload has its id"))
            continue
        batch.append(prepared)
    refused = Writer(collection, {}).store(batch)
    report.failed += [Problem(id, reason) for id, reason in refused.items()]
    report.imported += len(batch) - len(refused)


def _salvage_corrections(
    collection: Collection, batch: Sequence[Prepared], removals: LaterRemovals
) -> None:
    """An export that has lost its end still shows each document's corrections, without dates."""
    sheets = {
        it.holding.id: Sheet.salvaged(it.decided, it.holding.hash * (it.holding.kind == "file"))
        for it in batch
        if it.decided.corrected_at or it.decided.corrections
    }
    Corrections(collection).change(
        {id: partial(_merged, removals.sheet(id, sheet)) for id, sheet in sheets.items()}
    )
