"""Tagging a text that is too long for memory: part by part, with the results merged."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeVar

from indexer.batches import batches
from indexer.documents.slices import SLICE, slice_spans
from indexer.documents.tree import Block, Document
from indexer.language.tokens import TOKEN
from indexer.language.vocabulary import name_keys
from indexer.tagging.result import Chain, Explanation, SectionTopic, Tag, Tagging, WikiLabel

# A text is tagged whole up to both limits, which is about 800,000 words.
MAX_TOKENS, MAX_CHARACTERS = 1_000_000, 8_000_000

Item = TypeVar("Item", Tag, WikiLabel, Chain)


class Part(NamedTuple):
    """A stretch of a document. It has the whole's text and title, and its own headings."""

    document: Document
    body: list[Block]

    @property
    def size(self) -> int:
        return sum(block.end - block.start for block in self.body)


def is_too_long(document: Document) -> bool:
    text = document.text
    if len(text) <= MAX_TOKENS:
        return False
    return len(text) > MAX_CHARACTERS or any(islice(TOKEN.finditer(text), MAX_TOKENS, None))


def split_document(document: Document, body: list[Block]) -> Iterator[Part]:
    """Yield parts that hold all of `body` and all headings, each with at most a slice of text."""
    blocks = (
        block._replace(start=start, end=end)
        for block in body
        for start, end in slice_spans(document.text, block.start, block.end)
    )
    stretches = list(batches(blocks, SLICE, lambda block: block.end - block.start, SLICE)) or [[]]
    headings = [block for block in document.blocks if block.kind == "heading"]
    starts = [heading.start for heading in headings]
    cuts = [0, *(bisect_left(starts, it[0].start) for it in stretches[1:]), len(headings)]
    for stretch, first, last in zip(stretches, cuts, cuts[1:], strict=False):
        yield Part(replace(document, blocks=headings[first:last]), stretch)


def merge_taggings(parts: Sequence[Part], taggings: Sequence[Tagging]) -> Tagging:
    """Give the tagging of the whole from those of its parts, which count by their sizes.

    No list is longer than the longest of a part.
    """
    sizes = [part.size + 1 for part in parts]
    lang = taggings[0].lang
    concepts = [[WikiLabel(title, "", x) for title, x in it.concepts.items()] for it in taggings]
    whole = replace(
        taggings[0],
        tags=_merged([it.tags for it in taggings], sizes, lambda tag: name_keys(tag.text, lang)[1]),
        articles=_merged([it.articles for it in taggings], sizes, lambda label: label.title),
        categories=_merged([it.categories for it in taggings], sizes, lambda label: label.title),
        chains=_merged([it.chains for it in taggings], sizes, lambda chain: chain.label),
        concepts={it.title: it.weight for it in _merged(concepts, sizes, lambda it: it.title)},
        sections=_sections(parts, taggings),
        topicality=round(_mean([it.topicality for it in taggings], sizes), 4),
    )
    kept = {label.title for label in whole.categories}
    for tag in whole.tags:
        tag.category = tag.category if tag.category in kept else None
    if whole.explanation:
        whole.explanation = _explanation(whole, [it.explanation for it in taggings])
    return whole


def _mean(values: Iterable[float], sizes: Sequence[int]) -> float:
    return sum(value * size for value, size in zip(values, sizes, strict=True)) / sum(sizes)


def _merged(
    lists: list[list[Item]], sizes: list[int], key: Callable[[Item], Hashable]
) -> list[Item]:
    """Rank items by their mean weight over the parts.

    Weights are then scaled so that the best item has what a part's best item has on average.
    """
    totals: dict[Hashable, float] = {}
    strongest: dict[Hashable, Item] = {}
    for items, size in zip(lists, sizes, strict=True):
        for item in items:
            name = key(item)
            totals[name] = totals.get(name, 0.0) + item.weight * size
            if name not in strongest or item.weight > strongest[name].weight:
                strongest[name] = item
    if not totals:
        return []
    ranked = sorted(totals, key=lambda name: -totals[name])[: max(map(len, lists))]
    filled = [size for items, size in zip(lists, sizes, strict=True) if items]
    scale = _mean([items[0].weight for items in lists if items], filled) / (totals[ranked[0]] or 1)
    return [replace(strongest[name], weight=round(totals[name] * scale, 4)) for name in ranked]


def _sections(parts: Sequence[Part], taggings: Sequence[Tagging]) -> list[SectionTopic]:
    """A section that runs through several parts gets the label that covers most of its text."""
    sections: dict[int, SectionTopic] = {}
    covered: dict[int, Counter[str]] = {}
    for part, tagging in zip(parts, taggings, strict=True):
        first, last = (part.body[0].start, part.body[-1].end) if part.body else (0, 0)
        ends = [*(section.start for section in tagging.sections[1:]), last]
        for section, end in zip(tagging.sections, ends, strict=False):
            # What comes before a later part's first heading is reported as starting at 0.
            start = section.start or next(reversed(sections), 0)
            sections.setdefault(start, section)
            if section.label:
                covered.setdefault(start, Counter())[section.label] += end - max(start, first)
    return [
        replace(section, label=covered[start].most_common(1)[0][0] if start in covered else None)
        for start, section in sections.items()
    ]


def _explanation(whole: Tagging, of_parts: list[Explanation | None]) -> Explanation:
    """Explain each kept chain and category by the first part that has it."""
    merged = Explanation()
    chains = {chain.label for chain in whole.chains} or {""}
    terms = {term for chain in whole.chains for term in chain.terms}
    edges: dict[frozenset[str], tuple[str, str, float]] = {}
    sources: dict[str, list[str]] = {}
    for part in filter(None, of_parts):
        merged.rounds += [it for it in part.rounds if it.chain in chains]
        merged.unmatched_chains += [chain for chain in part.unmatched_chains if chain in chains]
        chains -= {it.chain for it in part.rounds}
        sources = part.category_sources | sources
        edges |= {frozenset(edge[:2]): edge for edge in part.edges if terms.issuperset(edge[:2])}
    merged.category_sources = {label.title: sources[label.title] for label in whole.categories}
    merged.edges = list(edges.values())
    return merged
