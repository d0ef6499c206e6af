"""Settings of the allocator and the garbage collector that make bulk work quicker."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 250_000  # more than the imports and one batch of records make


def keep_freed_memory() -> None:
    """Make glibc reuse freed arrays, which saves a tenth of the time of a run of batches.

    It hands large blocks back to the system, to be faulted in again page by page, unless they are
    smaller than one that was freed before (mallopt(3), M_MMAP_THRESHOLD).
    """
    import numpy as np

    np.empty(30 << 20, np.uint8)


def collect_seldom() -> None:
    """Search for cycles less often. This is for our own processes, not for a caller's."""
    gc.set_threshold(_NEW_OBJECTS)


@contextmanager
def gc_paused() -> Iterator[None]:
    """Suspend the search for cycles, for work that makes millions of objects and no cycle."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
