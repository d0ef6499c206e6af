"""A document's text for reading: cut into parts, so that a book opens as fast as a leaflet."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from indexer.documents.tree import Block, Document
from indexer.spans import pieces
from indexer.tagging.result import SectionTopic

PART_LENGTH = 24_000  # characters: about ten printed pages
_MAX_OUTLINE = 200


@dataclass(frozen=True, slots=True)
class Passage:
    block: Block
    text: str
    new_page: int | None  # the printed page that starts here
    is_target: bool


class TextPart:
    """One part of the text: the one that holds the character `at`, or else the one numbered so."""

    def __init__(self, document: Document, part: int, at: int | None, words: Sequence[str]) -> None:
        self._document, self._at, self._pattern = document, at, _any_of(words)
        self._parts = _parts(document)
        self._starts = [blocks[0].start if blocks else 0 for blocks in self._parts]
        self.count = len(self._parts)
        self.number = min(part, self.count) if at is None else self.part_of(at)
        self._blocks = self._parts[self.number - 1]

    def part_of(self, position: int) -> int:
        return max(1, bisect_right(self._starts, position))

    def passages(self) -> Iterator[Passage]:
        page, at = None, self._at
        target = next((it for it in self._blocks if at is not None and at < it.end), None)
        for block in self._blocks:
            text = self._document.text_of(block)
            # The page has the title as its own heading.
            if block.start or text != self._document.title:
                yield Passage(
                    block, text, None if block.page == page else block.page, block is target
                )
                page = block.page

    def runs(self, text: str) -> Iterator[tuple[str, bool]]:
        """Cut a text into runs, each with whether it is one of the words to light up."""
        found = self._pattern.finditer(text) if self._pattern else ()
        return pieces(text, [match.span() for match in found])

    def next_mention(self) -> int | None:
        """Find the words in a later part."""
        if not self._pattern or self.number == self.count:
            return None
        match = self._pattern.search(self._document.text, self._starts[self.number])
        return match.start() if match else None

    def outline(self, sections: Sequence[SectionTopic]) -> list[SectionTopic]:
        """Of a very long outline give the upper levels and this part's, or else the nearest."""
        shown = [it for it in sections if it.heading and (it.start or it.heading != self._title)]
        for level in range(6, 0, -1):
            if len(shown) <= _MAX_OUTLINE:
                return shown
            shown = [x for x in shown if x.level <= level or self.part_of(x.start) == self.number]
        here = bisect_right([it.start for it in shown], self._starts[self.number - 1])
        return shown[max(0, here - _MAX_OUTLINE // 2) :][:_MAX_OUTLINE]

    @property
    def _title(self) -> str:
        return self._document.title


def _any_of(words: Sequence[str]) -> re.Pattern[str] | None:
    longest_first = sorted(filter(str.strip, words), key=len, reverse=True)
    choices = "|".join(r"\s+".join(map(re.escape, word.split())) for word in longest_first)
    return re.compile(rf"(?<!\w)(?:{choices})(?!\w)") if choices else None


def _parts(document: Document) -> list[list[Block]]:
    """A part ends early at a heading, and never just after one."""
    parts: list[list[Block]] = [[]]
    for block in _bounded_blocks(document):
        part = parts[-1]
        length = block.start - part[0].start if part else 0
        limit = PART_LENGTH * 3 // 4 if block.kind == "heading" else PART_LENGTH
        if length > limit and (part[-1].kind != "heading" or length > 2 * PART_LENGTH):
            parts.append([])
        parts[-1].append(block)
    return parts


def _bounded_blocks(document: Document) -> Iterator[Block]:
    """A file with no blank line is one block, however long. Cut such a one between words."""
    for block in document.blocks:
        while block.end - block.start > PART_LENGTH:
            limit = block.start + PART_LENGTH
            cut = document.text.rfind(" ", limit - PART_LENGTH // 10, limit) + 1 or limit
            yield block._replace(end=cut)
            block = block._replace(start=cut)
        if block.end > block.start:
            yield block
