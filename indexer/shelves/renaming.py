"""Keeping the cells' names true to their documents.

A name holds while a document in its cell has it as a label, or while one has it as a noun and none
has rejected it. Each name remembers one such document, so a change to any other costs nothing. A
cell with a name that no longer holds is named afresh.
"""

from collections.abc import Collection as Many
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from indexer.batches import batches
from indexer.engine.queries import Bool, OneOf, Query
from indexer.shelves.candidates import Candidates
from indexer.shelves.cells import ELSEWHERE, ROOT, Cell, Cells, Name, label_of, parent_id, path_to
from indexer.store.collection import Collection
from indexer.store.steps import Edit, version_of

_ENOUGH = 200  # documents, after which a name that is only a noun counts as not rejected
_SAMPLE = 60  # documents of each cell, when one of a map is named afresh


class Renamer:
    """Works out the names as they will be once `edit` is written. It stores nothing."""

    def __init__(self, collection: Collection, cells: Cells, edit: Edit) -> None:
        self._collection, self._cells, self._edit = collection, cells, edit
        self._leaving = set(edit.ids if edit.removes else ())
        self._edited: dict[str, list[Candidates]] = {}  # by cell, those that reject something
        self._at_stake = {cell for id in edit.ids for cell in cells.by_source.get(id, ())}
        for document in () if edit.removes else self._edited_documents():
            for cell in path_to(cells.shelf_among(document.entry.shelf) or ROOT):
                if document.rejected:
                    self._edited.setdefault(cell, []).append(document)
                own = cells.by_id[cell]
                if own.is_renamed or any(document.rejects(name.text) for name in own.names):
                    self._at_stake.add(cell)

    def changed_cells(self, unnamed: Many[str] = ()) -> list[Cell]:
        """Give the cells whose names or sources change. `unnamed` are to be named in any case."""
        old, checked = self._cells.by_id, {}
        lost: dict[str, list[str]] = {}  # by parent
        for id in sorted({*self._at_stake, *unnamed}):
            # One that was renamed before is so again, since an undo may give its name back.
            if not old[id].is_renamed and (names := self._confirmed(old[id])):
                checked[id] = replace(old[id], names=names)
            else:
                lost.setdefault(parent_id(id), []).append(id)
        for parent, ids in lost.items():
            for id, names in self._fresh_names(parent, ids, old | checked).items():
                checked[id] = replace(
                    old[id], label=label_of(id, names), names=names, is_renamed=True
                )
        return [cell for id, cell in checked.items() if cell != old[id]]

    def _edited_documents(self) -> Iterator[Candidates]:
        for ids in batches(self._edit.ids):
            for entry in self._collection.get(ids).values():
                yield Candidates(entry, self._edit.rejected)

    def _confirmed(self, cell: Cell) -> list[Name] | None:
        """Give the cell's names, each with a document that has it, or None if one has none."""
        texts = [name.text for name in cell.names]
        labels: dict[str, Name] = {}
        nouns: dict[str, Name] = {}
        rejected: set[str] = set()
        for count, document in enumerate(self._documents(cell)):
            source = document.entry.id, version_of(document.entry)
            for text in texts:
                if document.rejects(text):
                    rejected.add(text)
                elif text not in labels and document.has_label(text):
                    labels[text] = Name(text, *source)
                elif text not in labels and text not in nouns and document.has_noun(text):
                    nouns[text] = Name(text, *source)
            found = {text: name for text, name in nouns.items() if text not in rejected} | labels
            if len(labels) == len(texts) or (len(found) == len(texts) and count >= _ENOUGH):
                break
        found = {text: name for text, name in nouns.items() if text not in rejected} | labels
        return [found[text] for text in texts] if len(found) == len(texts) else None

    def _fresh_names(
        self, parent: str, ids: list[str], cells: dict[str, Cell]
    ) -> dict[str, list[Name]]:
        from indexer.shelves.name_table import NameCollector, NameTable
        from indexer.shelves.naming import name_siblings

        collector, siblings = NameCollector(), {}
        for id in filter(ELSEWHERE.__ne__, self._cells.children(parent)):
            start, edited = len(collector.sources), len(self._edited.get(id, ()))
            collector.add(list(islice(self._documents(cells[id]), _SAMPLE + edited)))
            siblings[id] = np.arange(start, len(collector.sources))
        above = [name.text for id in path_to(parent)[::-1] for name in cells[id].names]
        named = {id: [name.text for name in cells[id].names] for id in siblings if id not in ids}
        return name_siblings(NameTable(collector), siblings, above, named)

    def _documents(self, cell: Cell) -> Iterator[Candidates]:
        """Give the cell's documents: the edited ones, its names' sources, typical ones, others."""
        edited = self._edited.get(cell.id, [])
        yield from edited
        seen = self._leaving | {document.entry.id for document in edited}
        on_cell = OneOf("shelf", [self._cells.prefix + cell.id])
        first = ([name.source for name in cell.names], cell.typical)
        queries: Iterable[Query] = (Bool(filter=[on_cell, OneOf("id", ids)]) for ids in first)
        for query in (*queries, on_cell):
            for entry in self._collection.scan(query):
                if entry.id not in seen:
                    seen.add(entry.id)
                    yield Candidates(entry)
