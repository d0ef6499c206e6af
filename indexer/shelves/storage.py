"""A collection's bookshelf in its store: the builds, and a pointer to the one that counts.

A build is stored and written to the documents beside the current one. Then the pointer moves, in
one step, so that readers have either the whole of the old bookshelf or the whole of the new. A
revision of the current build's cells or model takes their place in the same way.
"""

import secrets
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable
from typing import Any

import orjson
from xxhash import xxh3_64_hexdigest

from indexer.engine.protocol import Store
from indexer.errors import FormatVersionError, IndexerError
from indexer.shelves.cells import Cell, Cells

FORMAT = 2
_POINTER = "pointer"
_CHUNK = 360_000
_PARTS = ("cells", "model")

Pointer = dict[str, Any]
_EMPTY: Pointer = {
    "format": FORMAT,
    "current": None,
    "staged": None,  # a build that is running, or was killed
    "revised": {},  # by part of the current build, the folder of its revision
    "writing": {},  # by part, the folder of a revision that is being stored
    "renamed": [],  # the cells whose new labels are not yet in all records
    "unused": None,  # what the keys start with among which some are waiting to be deleted
    "is_counted": True,  # the model counts the documents of each word, as format 1 did not
}
_ANY_UNUSED: Pointer = {"unused": ""}


class ShelfStorage:
    """A part is stored in chunks, whose keys share a folder: "BUILD/cells/00000"."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._cached: Cells | None = None

    def cells(self) -> Cells | None:
        """Give the current build's cells, if there is one: the same object until they change."""
        while (pointer := self._pointer())["current"]:
            folder = _folder(pointer, "cells")
            if (cached := self._cached) and cached.folder == folder:
                return cached
            if data := self._read(folder, "cells"):
                cells = map(Cell.from_row, orjson.loads(data))
                self._cached = Cells(pointer["current"], cells, folder)
        return None

    def current(self) -> tuple[Cells, bytes] | None:
        """Give the current build's cells and its packed model."""
        while cells := self.cells():
            pointer = self._pointer()
            if pointer["current"] == cells.build and (
                model := self._read(_folder(pointer, "model"), "model")
            ):
                return cells, model
        return None

    def stage(self, build: str, cells: list[Cell], model: bytes) -> Cells:
        """Store a build, which takes the place of any other that is unfinished."""
        parts = {"cells": _packed(cells), "model": model}
        self._change(lambda _: {"staged": build})
        for part, data in parts.items():
            self._write(f"{build}/{part}", data)
        return Cells(build, cells)

    def current_and_staged(self) -> tuple[str | None, str | None]:
        pointer = self._pointer()
        return pointer["current"], pointer["staged"]

    def publish(self, build: str) -> bool:
        """Make a staged build the current one, unless it was cancelled or a later one staged.

        Call `delete_unused` afterwards.
        """
        pointer = self._change(
            lambda it: (_EMPTY | {"current": build} if it["staged"] == build else {}) | _ANY_UNUSED
        )
        return bool(pointer["current"] == build)

    def discard_unfinished(self) -> None:
        """Delete a staged build, and any revision under way, whose writer then tries again."""
        self._change(lambda _: {"staged": None, "writing": {}} | _ANY_UNUSED)
        self.delete_unused()

    def has_unused(self) -> bool:
        """Tell whether a change was cut short before it had deleted what it replaced."""
        return self._pointer()["unused"] is not None

    def delete_unused(self) -> None:
        if (prefix := (before := self._pointer())["unused"]) is None:
            return
        keys = [key for key, _ in self._store.items(prefix) if key != _POINTER]
        pointer = self._pointer()
        used = {*pointer["writing"].values(), *(_folder(pointer, part) for part in _PARTS)}
        used |= {f"{pointer['staged']}/{part}" for part in _PARTS}
        self._store.put_many({key: None for key in keys if key.rpartition("/")[0] not in used})
        self._change(lambda it: {"unused": None} if it == before else {})

    def revise_cells(self, old: Cells, changed: list[Cell]) -> bool:
        """Replace some of the cells. False: `old` are no longer the stored ones, so try again."""
        renamed = {cell.id for cell in changed if cell.label != old.label(cell.id)}
        data = _packed((old.by_id | {cell.id: cell for cell in changed}).values())
        return self._revise(
            "cells", old.folder, data, lambda it: {"renamed": sorted({*it["renamed"], *renamed})}
        )

    def revise_model(self, change: Callable[[bytes], bytes]) -> None:
        while (pointer := self._pointer())["current"]:
            model = self._read(folder := _folder(pointer, "model"), "model")
            if model and self._revise(
                "model", folder, change(model), lambda _: {"is_counted": True}
            ):
                return

    def is_counted(self) -> bool:
        return bool(self._pointer()["is_counted"])

    def renamed(self) -> list[str]:
        """Give the cells whose records may have earlier labels."""
        return list(self._pointer()["renamed"])

    def clear_renamed(self, written: Cells) -> None:
        """Note that the records have these cells' labels, unless those have changed again."""
        self._change(lambda it: {"renamed": []} if _folder(it, "cells") == written.folder else {})

    def _revise(
        self, part: str, old_folder: str, data: bytes, also: Callable[[Pointer], Pointer]
    ) -> bool:
        prefix = f"{old_folder.partition('/')[0]}/{part}"
        folder = f"{prefix}-{secrets.token_hex(4)}"

        def adopted(pointer: Pointer) -> Pointer:
            unused = {"unused": prefix} if pointer["unused"] in (None, prefix) else _ANY_UNUSED
            if pointer["writing"].get(part) != folder or _folder(pointer, part) != old_folder:
                return unused
            revised = pointer["revised"] | {part: folder}
            writing = {other: x for other, x in pointer["writing"].items() if other != part}
            return {"revised": revised, "writing": writing} | unused | also(pointer)

        # Announced first, so that no other process deletes the chunks as unused.
        self._change(lambda pointer: {"writing": pointer["writing"] | {part: folder}})
        self._write(folder, data)
        pointer = self._change(adopted)
        self.delete_unused()
        return _folder(pointer, part) == folder

    def _pointer(self) -> Pointer:
        stored = self._store.get(_POINTER)
        if stored and stored.get("format") not in (1, FORMAT):
            raise FormatVersionError(
                f"The bookshelf has format version {stored.get('format')}, and this release "
                f"reads versions up to {FORMAT}. Run `indexer shelves build`."
            )
        return _upgraded(stored)

    def _change(self, updates: Callable[[Pointer], Pointer]) -> Pointer:
        """Set the fields that `updates` gives, atomically, and give the new pointer."""
        pointer: Pointer = self._store.update(
            _POINTER, lambda stored: (old := _upgraded(stored)) | updates(old)
        )
        return pointer

    def _write(self, folder: str, data: bytes) -> None:
        starts = range(0, len(data), _CHUNK)
        for number, start in enumerate(starts):
            chunk = b64encode(data[start : start + _CHUNK]).decode()
            self._store.put(f"{folder}/{number:05}", {"of": len(starts), "data": chunk})

    def _read(self, folder: str, part: str) -> bytes | None:
        """Give None if the part was replaced meanwhile."""
        chunks = [chunk for _, chunk in self._store.items(f"{folder}/")]
        if chunks and len(chunks) == chunks[0]["of"]:
            return b"".join(b64decode(chunk["data"]) for chunk in chunks)
        if _folder(self._pointer(), part) == folder:
            raise IndexerError("The stored bookshelf is incomplete. Run `indexer shelves build`.")
        return None


def build_id(cells: list[Cell], model: bytes) -> str:
    """Give the same id for the same training, so that a repeated build has nothing to rewrite."""
    return xxh3_64_hexdigest(_packed(cells) + model)[:8]


def _folder(pointer: Pointer, part: str) -> str:
    return str(pointer["revised"].get(part, f"{pointer['current']}/{part}"))


def _packed(cells: Iterable[Cell]) -> bytes:
    return orjson.dumps([cell.to_row() for cell in cells])


def _upgraded(stored: Pointer | None) -> Pointer:
    """Give the pointer in today's format. One of an unknown format counts as empty."""
    if stored and stored.get("format") == 1:
        current, staged = stored["current"], stored["staged"]
        staged = None if staged == current else staged
        return _EMPTY | {"current": current, "staged": staged, "is_counted": False}
    return _EMPTY | stored if stored and stored.get("format") == FORMAT else _EMPTY
