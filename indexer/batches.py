"""Cutting a stream into lists that are small both in number and in bytes."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

WRITE_COUNT = 2000  # larger commits leave the engine less to merge, but take more memory
WRITE_BYTES = 8_000_000


def batches(
    items: Iterable[Item],
    count: int = 1000,
    size_of: Callable[[Item], int] = lambda _: 0,
    size: int = WRITE_BYTES,
) -> Iterator[list[Item]]:
    """Give lists of at most `count` items and `size` in all. A larger item is a list by itself."""
    batch: list[Item] = []
    total = 0
    for item in items:
        item_size = size_of(item)
        if batch and total + item_size > size:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += item_size
        if len(batch) >= count or total >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
