"""The relatedness of terms and titles."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from indexer.api.context import Context
from indexer.api.workspace import DEFAULT_COLLECTION, StrPath, Workspace
from indexer.wiki.relatedness import related


def related_pairs(
    pairs: Iterable[tuple[str, str]],
    wikis: StrPath | Sequence[StrPath] | None = None,
    *,
    collection: str = DEFAULT_COLLECTION,
    url: str | None = None,
    home: StrPath | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> Iterator[dict[str, Any]]:
    """Score each pair from 0 to 1, in the first knowledge base that has both as names.

    After those given come the collection's; by default, then the largest of each language.
    """
    with Workspace(home, url) as workspace:
        context = Context(workspace, collection, wikis, jobs, progress)
        bases = context.collection.schemes(context.choice.for_reading()).wikis.all()
    for a, b in pairs:
        kb = bases[0]
        if len(bases) > 1:
            kb = max(bases, key=lambda kb: bool(kb.senses(a)) + bool(kb.senses(b)))
        yield {"a": a, "b": b, "score": round(related(kb, a, b), 6), "wiki": kb.name}


def read_pairs(path: Path) -> list[tuple[str, str]]:
    from indexer.documents.tables import read_table

    return [(row.text("a"), row.text("b")) for row in read_table(path, required=["a", "b"])]
