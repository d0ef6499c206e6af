"""Menus, advertisements and address lines: runs of short lines that the prose never takes up."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from indexer.documents.slices import slices
from indexer.documents.tree import Block, Document

_LINE = re.compile(r"[^\n|•·»]+")
_WORD_START = re.compile(r"\b\w{4,5}")  # enough of a word to match its inflections
_SENTENCE_END = re.compile(r"\w\w[\"'”’)]?[.?][\"'”’)]?(?:\s|$)")
_LINE_CHARACTERS, _LEAST_LINES = 90, 4
_LEAST_PROSE, _LEAST_PROSE_SHARE = 500, 0.5  # a poem or a slide show is all short lines
_LEAST_TAKEN_UP = 0.6


def without_menus(document: Document, blocks: list[Block]) -> list[Block]:
    """Keep, of such a run, only the lines whose words recur in the prose, as a title's do."""
    runs = [
        (is_list, list(run)) for is_list, run in groupby(blocks, lambda b: _is_lines(document, b))
    ]
    menus = {
        number
        for number, (is_list, run) in enumerate(runs)
        if is_list and any(islice(_lines(document, run), _LEAST_LINES - 1, None))
    }
    if not menus:
        return blocks
    prose = " ".join(document.text_of(b) for is_list, run in runs if not is_list for b in run)
    if len(prose) < max(_LEAST_PROSE, _LEAST_PROSE_SHARE * sum(b.end - b.start for b in blocks)):
        return blocks
    # Finding the words of each distinct chunk is several times quicker than of the whole prose.
    chunks = (" ".join(set(text.split())) for text in slices(prose))
    known = {word for text in chunks for word in _WORD_START.findall(text.lower())}
    kept = []
    for number, (_, run) in enumerate(runs):
        kept += _taken_up(document, _lines(document, run), known) if number in menus else run
    return kept


def _is_lines(document: Document, block: Block) -> bool:
    text, start, end = document.text, block.start, block.end
    if end - start <= _LINE_CHARACTERS:
        return text[end - 1 : end] != "."
    lines = 1 + sum(text.count(mark, start, end) for mark in "\n|•·»")
    if end - start > lines * _LINE_CHARACTERS / 2:
        return False
    return 10 * len(_SENTENCE_END.findall(text, start, end)) < lines


def _lines(document: Document, blocks: list[Block]) -> Iterator[tuple[Block, int]]:
    """Give each line, with the start of the block that it is in."""
    for block in blocks:
        for line in _LINE.finditer(document.text, block.start, block.end):
            yield block._replace(start=line.start(), end=line.end()), block.start


def _taken_up(
    document: Document, lines: Iterable[tuple[Block, int]], known: set[str]
) -> list[Block]:
    kept: list[Block] = []
    last_kept = None
    for number, (line, block_start) in enumerate(lines):
        words = _WORD_START.findall(document.text_of(line).lower())
        recurring = sum(word in known for word in words)
        wrapped = last_kept == (number - 1, block_start)
        if recurring < (1 if wrapped else 2) or recurring < _LEAST_TAKEN_UP * len(words):
            continue
        kept.append(line._replace(start=kept.pop().start) if wrapped else line)
        last_kept = number, block_start
    return kept
