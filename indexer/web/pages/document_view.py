"""What the page of a document shows, whether the document is stored or being tried out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Depends, Query

from indexer.store.entry import Entry
from indexer.tagging.result import Explanation, Tagging
from indexer.web.pages.addresses import Address
from indexer.web.pages.explanations import shrinking_queries
from indexer.web.pages.graph import draw
from indexer.web.pages.paging import PageNumber, Paging
from indexer.web.pages.text_parts import TextPart

SIMILAR_DOCUMENTS = 6


@dataclass(frozen=True, slots=True)
class ViewOptions:
    view: Literal["text", "graph", "rounds", "subjects"] = "text"
    part: PageNumber = 1
    at: Annotated[int | None, Query(ge=0)] = None  # a character of the text, to open it there
    chain: Annotated[int, Query(ge=0)] = 0  # from 1; 0 lights none
    edit: bool = False


Viewing = Annotated[ViewOptions, Depends()]


def view_of(
    entry: Entry, base: Address, options: ViewOptions, explained: Callable[[], Tagging]
) -> dict[str, Any]:
    """The text's view does not call `explained`, so it never waits for that."""
    tagging = entry.tagging if options.view == "text" else explained()
    picked = options.chain if options.chain <= len(tagging.chains) else 0
    words = tagging.chains[picked - 1].words if picked else []
    reading = TextPart(entry.document, options.part, options.at, words)
    here = base.set(
        view=None if options.view == "text" else options.view,
        part=reading.number if reading.number > 1 else None,
        chain=picked or None,
        edit=1 if options.edit else None,
    )
    explanation = tagging.explanation or Explanation()
    return {
        "entry": entry,
        "here": here,
        "own_address": here,
        "view": options.view,
        "chains": tagging.chains,
        "picked": picked,
        "reading": reading,
        "parts": Paging(here, reading.number, reading.count, 1, "part"),
        "drawing": draw(tagging) if options.view == "graph" else None,
        "queries": shrinking_queries(explanation),
        "reasons": explanation.subjects,
        "category_sources": explanation.category_sources,
    }
