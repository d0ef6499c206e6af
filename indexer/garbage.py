"""Python's cycle collector, which finds almost nothing here and would take a tenth of a run."""

import gc

_NEW_OBJECTS = 250_000  # more than the imports and one batch of records make


def collect_seldom() -> None:
    """For our own processes only: a program that imports this package keeps its settings."""
    gc.set_threshold(_NEW_OBJECTS)
