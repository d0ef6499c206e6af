"""Reading a review sheet back, also after a spreadsheet has changed its ids and labels."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from indexer.batches import batches
from indexer.documents.tables import Row, read_rows
from indexer.documents.tree import Failure
from indexer.errors import DocumentError, NotFoundError, UsageError, naming_file
from indexer.exports.mangled_cells import Originals, is_converted, plain_key, unguarded
from indexer.exports.review_sheet import COLUMNS
from indexer.labels.label import Label
from indexer.labels.scheme import Scheme
from indexer.labels.schemes import Schemes
from indexer.store.collection import Collection
from indexer.store.corrections import REVIEWED, Change, Decision
from indexer.store.entry import Entry
from indexer.store.label_input import LabelReader
from indexer.store.ledger import Ledger

_REQUIRED = ("id", "scheme", "label", "decision")
_ACCEPTS = {"accept": True, "accepted": True, "reject": False, "rejected": False}
_NAMED_ROWS = 20
Faults = dict[int, str]  # by row


class _DecidedRow(NamedTuple):
    row: int
    scheme: str
    label: str
    uri: str
    accepts: bool


@dataclass(slots=True)
class _Rows:
    """The rows of one document."""

    verdicts: list[_DecidedRow] = field(default_factory=list)
    is_complete: bool = True  # none lacks a decision


def read_sheet(path: Path, collection: Collection, schemes: Schemes) -> list[Change]:
    """Give what the sheet changes. Raises DocumentError, which names the bad rows."""
    if not path.exists():
        raise NotFoundError(f"{path}: there is no such file.")
    faults: Faults = {}
    with naming_file(path):
        by_cells = _read_rows(path, faults)
    by_id, changes = _by_document(by_cells, collection, faults), []
    for ids in batches(by_id):
        entries = collection.get(ids, light=True)
        for id in ids:
            if id not in entries:
                faults[by_id[id].verdicts[0].row] = f'there is no document "{id}"'
            elif decisions := _decisions(entries[id], by_id[id], schemes, faults):
                changes.append(Change.of(entries[id], decisions))
    if faults:
        named = [f"row {row}: {faults[row].rstrip('.')}" for row in sorted(faults)[:_NAMED_ROWS]]
        more = [f"and {len(faults) - _NAMED_ROWS:,} more"] if len(faults) > _NAMED_ROWS else []
        raise DocumentError("\n".join([f"{path}: nothing was changed.", *named, *more]))
    return changes


def _read_rows(path: Path, faults: Faults) -> dict[tuple[str, str], _Rows]:
    """Group the rows by their id and title."""
    found: dict[tuple[str, str], _Rows] = {}
    for row in read_rows(path, COLUMNS):
        if isinstance(row, Failure):
            faults[row.line or 0] = row.reason.partition(": ")[2]
            continue
        if missing := [name for name in _REQUIRED if name not in row.fields]:
            raise DocumentError(f'it has no column "{missing[0]}", so it is no review sheet')
        rows = found.setdefault((row.text("id"), plain_key(row.text("title"))), _Rows())
        if not (word := row.text("decision")):
            rows.is_complete = False
        elif (accepts := _ACCEPTS.get(_keyword(word))) is None:
            faults[row.line] = f'the decision is accept, reject or empty, not "{word[:50]}"'
        else:
            rows.verdicts.append(_verdict(row, accepts))
    if not (found or faults):
        raise DocumentError("empty: it holds no rows")
    return found


def _keyword(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).lower().rstrip(".")


def _verdict(row: Row, accepts: bool) -> _DecidedRow:
    label, uri = unguarded(row.text("label")), unguarded(row.text("uri"))
    return _DecidedRow(row.line, row.text("scheme"), label, uri, accepts)


def _by_document(
    by_cells: dict[tuple[str, str], _Rows], collection: Collection, faults: Faults
) -> dict[str, _Rows]:
    ids = Originals(holding.id for holding in Ledger(collection).holdings())
    intact = {cell for cell, _ in by_cells}

    @cache
    def converted(cell: str) -> dict[str, list[str]]:
        """Give the ids that this cell may stand for, by their titles."""
        # An id that stands in the sheet as it is was not converted.
        rivals = [id for id in ids.converted_to(cell) if id not in intact]
        titles: dict[str, list[str]] = {}
        candidates = list(dict.fromkeys([*ids.written_as(cell), *rivals]))
        for id, record in collection.index.get(candidates, ["title"]).items() if rivals else ():
            titles.setdefault(plain_key(record.get("title", "")), []).append(id)
        return titles

    by_id: dict[str, _Rows] = {}
    for (cell, title), rows in by_cells.items():
        if not rows.verdicts and not ids.written_as(cell):
            continue
        titles = converted(cell) if rows.verdicts and is_converted(cell) else {}
        found = titles.get(title) if title else [id for same in titles.values() for id in same]
        found = found or ids.written_as(cell)
        if len(found) == 1:
            merged = by_id.setdefault(found[0], _Rows())
            merged.verdicts += rows.verdicts
            merged.is_complete &= rows.is_complete
        elif rows.verdicts:
            faults[rows.verdicts[0].row] = _unknown_id(cell, found, may_be_converted=bool(titles))
    return {id: rows for id, rows in by_id.items() if rows.verdicts}


def _unknown_id(cell: str, found: list[str], may_be_converted: bool) -> str:
    advice = ". Put its id back, in a cell formatted as text"
    if found:
        return f'the id "{cell}" may be {" or ".join(sorted(found)[:3])}{advice}'
    return f'there is no document "{cell[:200]}"' + (advice if may_be_converted else "")


def _decisions(entry: Entry, rows: _Rows, schemes: Schemes, faults: Faults) -> list[Decision]:
    reader, decisions = LabelReader(entry, schemes), []
    labels = [*entry.meaning.labels, *entry.meaning.rejected, *entry.suggestions()]
    earlier: dict[str, _DecidedRow] = {}
    for verdict in rows.verdicts:
        try:
            kind = verdict.scheme if verdict.scheme in schemes else _keyword(verdict.scheme)
            scheme = schemes.require(kind)
            own = [label for label in labels if label.scheme == kind]
            named = kind, _label_name(verdict, own, scheme, entry.tagging.lang)
            made = reader.accept(named) if verdict.accepts else reader.reject(named)
        except UsageError as error:
            faults[verdict.row] = str(error)
            continue
        for decision in made:
            first = earlier.setdefault(reader.key_of(decision), verdict)
            if first is verdict:
                decisions.append(decision)
            elif first.accepts != verdict.accepts:
                faults[verdict.row] = f"it says the opposite of row {first.row}"
    decisions = reader.changes_among(decisions)
    is_reviewed = decisions and rows.is_complete and not entry.reviewed_at
    return [*decisions, REVIEWED] if is_reviewed else decisions


def _label_name(verdict: _DecidedRow, own: list[Label], scheme: Scheme, lang: str) -> str:
    """Give what names a row's label in a correction. Raises UsageError."""
    cell, uri = verdict.label, verdict.uri
    if by_uri := uri and (next((x for x in own if x.uri == uri), None) or scheme.label(uri, lang)):
        is_same = not cell or is_converted(cell) or plain_key(cell) == plain_key(by_uri.name)
        if not (is_same or by_uri.id in scheme.ids(cell)):
            raise UsageError(
                f'the label "{cell}" is not that of the URI, "{by_uri.name}". Clear one of them'
            )
        return by_uri.address
    names = {label.name for label in own}
    if cell in names or not is_converted(cell):
        return cell or uri
    return _converted_name(cell, names, is_new=verdict.accepts)


def _converted_name(cell: str, names: Iterable[str], is_new: bool) -> str:
    found = Originals(names).converted_to(cell)
    if len(found) == 1:
        return found[0]
    if is_new and not found and cell.isdecimal():  # such as a year
        return cell
    raise UsageError(f'a spreadsheet has changed the label to "{cell}". Type it again, as text')
