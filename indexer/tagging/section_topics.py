"""A topic label for each section, so that a reader can track topics through a long text."""

import numpy as np

from indexer.arrays import group_sum, ranges, sort_with_order
from indexer.documents.tree import Block, Document
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.analysis import Analysis
from indexer.tagging.result import SectionTopic

_IN_HEADING = 3.0
_LEAST_SCORE = 0.003  # a stray name, in no chain, is not a topic


def section_topics(analysis: Analysis, titles: list[str]) -> list[list[SectionTopic]]:
    """Give each document's sections, with the concept that each is about more than the others.

    `titles` are those of the analysis's concepts.
    """
    text, concepts = analysis.text, analysis.concepts
    of_documents = list(map(_headings, text.documents))
    by_document = Segments.of_sizes(np.array(list(map(len, of_documents))))
    headings = [heading for own in of_documents for heading in own]
    at = concepts.mention_starts
    block_keys = id_pairs(text.blocks.owner, text.block_starts)
    places, order = sort_with_order(block_keys[text.block[at]])
    at, concept = at[order], concepts.mention_concept[order]
    starts = id_pairs(by_document.owner, np.array([heading.start for heading in headings]))
    bounds = np.append(places.searchsorted(starts), len(at))
    first, last = bounds[:-1], bounds[1:].copy()
    for number in (first == last).nonzero()[0].tolist():
        # A chapter with no text of its own is about what its sections are.
        end = int(by_document.offsets[by_document.owner[number] + 1])
        last[number] = bounds[_after_subsections(headings, number, end)]

    weights = np.where(text.in_heading[at], _IN_HEADING, 1.0)
    mentions = ranges(first, last - first)
    by_section, named, row = distinct_ids(
        np.arange(len(headings)).repeat(last - first), concept[mentions], len(headings)
    )
    counts, totals = group_sum(row, weights[mentions]), group_sum(concept, weights)[named]
    worth = analysis.concept_probabilities * (0.3 + analysis.chains.concept_strength)
    scores = worth[named] * np.log1p(counts) * np.sqrt(counts / (totals + 1e-9))
    best = by_section.argmax(scores)
    best = best[scores[best] > _LEAST_SCORE]
    labels = dict(zip(by_section.owner[best].tolist(), named[best].tolist(), strict=True))
    topics = [
        SectionTopic(
            text.documents[document].text_of(heading),
            titles[labels[number]] if number in labels else None,
            heading.start,
            heading.level,
        )
        for number, (document, heading) in enumerate(
            zip(by_document.owner.tolist(), headings, strict=True)
        )
    ]
    return by_document.split(topics)


def _headings(document: Document) -> list[Block]:
    """Give the document's headings, after an empty one if it does not start with one."""
    headings = [block for block in document.blocks if block.kind == "heading"]
    return headings if headings and not headings[0].start else [Block("heading", 0, 0), *headings]


def _after_subsections(headings: list[Block], number: int, limit: int) -> int:
    end = number + 1
    while end < limit and 0 < headings[number].level < headings[end].level:
        end += 1
    return end
