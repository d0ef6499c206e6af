"""How long work tells a terminal or a page how far it is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
# Takes the phase's name, the documents done in it, and their total, or 0 if that is unknown.
OnProgress = Callable[[str, int, int], object]
_EVERY = 50


def no_progress(phase: str, done: int, total: int) -> None:
    pass


def tracked(items: Iterable[Item], phase: str, total: int, report: OnProgress) -> Iterator[Item]:
    """Pass the items through, and report their number now and then."""
    report(phase, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        if done % _EVERY == 0:
            report(phase, done, total)


@contextmanager
def progress_bar(is_shown: bool) -> Iterator[OnProgress]:
    """Give a reporter that draws on standard error, if that is a terminal."""
    if not is_shown:
        yield no_progress
        return
    from tqdm import tqdm

    with tqdm(leave=False, unit=" documents", disable=None) as bar:

        def report(phase: str, done: int, total: int) -> None:
            if not done:
                bar.set_description_str(phase, refresh=False)
                bar.reset(total or float("inf"))
            bar.update(done - bar.n)

        yield report
