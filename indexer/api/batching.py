"""Running a labeller over a stream of documents, in batches, and in workers if there are many."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from indexer.batches import batches
from indexer.documents.tree import Document, Failure

Result = TypeVar("Result")
Labeller = Callable[[list[Document]], Iterable[Result]]  # gives one result for each document

_BATCHES_WORTH_WORKERS = 5  # fewer are done before a worker has started


def label_in_batches(
    items: Iterable[Document | Failure],
    start: Callable[[], Labeller[Result]],
    jobs: int | None,
    max_documents: int,
    max_characters: int,
) -> Iterator[Result | Failure]:
    """Give each document's result, and each failure as it came, in order.

    Each process calls `start` once. The documents of a batch whose worker dies become failures.
    """
    pending = batches(items, max_documents, _characters, max_characters)
    first = list(islice(pending, _BATCHES_WORTH_WORKERS))
    if len(first) < _BATCHES_WORTH_WORKERS:
        yield from chain.from_iterable(map(_passing_failures(start), first))
        return
    from indexer.workers import Lost, Workers

    with Workers(partial(_passing_failures, start), jobs) as workers:
        for batch, results in workers.map(chain(first, pending)):
            if isinstance(results, Lost):
                results = [
                    it if isinstance(it, Failure) else Failure(it.id, results.reason)
                    for it in batch
                ]
            yield from results


def _characters(item: Document | Failure) -> int:
    return len(item.text) if isinstance(item, Document) else 0


def _passing_failures(
    start: Callable[[], Labeller[Result]],
) -> Callable[[list[Document | Failure]], list[Result | Failure]]:
    label = start()

    def run(batch: list[Document | Failure]) -> list[Result | Failure]:
        results = iter(label([it for it in batch if isinstance(it, Document)]))
        return [next(results) if isinstance(it, Document) else it for it in batch]

    return run
