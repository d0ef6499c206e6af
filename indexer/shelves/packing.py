"""A trained bookshelf as bytes: NumPy's own archive, which holds no pickle."""

import io
from dataclasses import fields
from typing import Any

import numpy as np

from indexer.shelves.bookshelf import Bookshelf
from indexer.shelves.hierarchy import Map
from indexer.shelves.space import Space


def pack(bookshelf: Bookshelf) -> bytes:
    arrays: dict[str, Any] = {x.name: getattr(bookshelf.space, x.name) for x in fields(Space)}
    grids = [grid.prototypes for grid in bookshelf.maps.values()]
    arrays |= {
        "cells": np.array(list(bookshelf.maps), "S"),
        "shapes": np.array([grid.shape[:2] for grid in grids], np.int32),
        "prototypes": np.concatenate([grid.reshape(-1, grid.shape[2]) for grid in grids]),
        "least_fit": np.array(bookshelf.least_fit),
        "used": np.concatenate([grid.used for grid in bookshelf.maps.values()]),
    }
    archive = io.BytesIO()
    np.savez(archive, **{name: _floats_as(array, np.float16) for name, array in arrays.items()})
    return archive.getvalue()


def unpack(data: bytes) -> Bookshelf:
    with np.load(io.BytesIO(data), allow_pickle=False) as archive:
        arrays = {name: _floats_as(archive[name], np.float32) for name in archive}
    arrays.setdefault("document_counts", np.ones(len(arrays["keys"]), np.int32))  # format 1
    maps, start = {}, 0
    for cell, (rows, columns) in zip(arrays["cells"], arrays["shapes"].tolist(), strict=True):
        units = slice(start, start := start + rows * columns)
        prototypes = arrays["prototypes"][units].reshape(rows, columns, -1)
        maps[cell.decode()] = Map(prototypes, arrays["used"][units])
    space = Space(**{x.name: arrays[x.name] for x in fields(Space)})
    return Bookshelf(space, maps, float(arrays.get("least_fit", 0)))


def _floats_as(array: Any, dtype: type) -> Any:
    return array.astype(dtype) if array.dtype.kind == "f" else array
