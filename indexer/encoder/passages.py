"""The parts of a document that are encoded. A model reads only the beginning of each."""

from bisect import bisect_left, bisect_right

from indexer.documents.body import body_blocks
from indexer.documents.tree import Block, Document

MAX_PASSAGES = 8
_STRETCH = 3000  # characters of body text for each passage
_LENGTH = 1500  # characters; about as many as a model reads


def passages_of(document: Document) -> list[tuple[int, str]]:
    """Give each passage's start in the text, and its words. The first opens with the title.

    A long body is cut into equal stretches. Each gives one passage, from its first heading if it
    has one in its first half.
    """
    body = body_blocks(document)
    texts = list(map(document.text_of, body))
    offsets = [0]
    for text in texts:
        offsets.append(offsets[-1] + len(text) + 1)
    whole, title = " ".join(texts), document.title.strip()
    opening = (
        whole if whole.startswith(title) else f"{title}. {whole[:_LENGTH]}" if whole else title
    )
    passages = [(body[0].start if body else 0, opening[:_LENGTH])]
    count = min(MAX_PASSAGES, len(whole) // _STRETCH)
    for number in range(1, count):
        low, half = number * len(whole) // count, len(whole) // count // 2
        offset = _passage_start(whole, body, offsets, low, low + half)
        row = bisect_right(offsets, offset) - 1
        passages.append((body[row].start + offset - offsets[row], whole[offset : offset + _LENGTH]))
    return passages


def _passage_start(whole: str, body: list[Block], offsets: list[int], low: int, high: int) -> int:
    """Prefer a heading to a paragraph, and that to a word."""
    rows = range(bisect_left(offsets, low), bisect_left(offsets, high))
    starts = [offsets[row] for row in rows if body[row].kind == "heading"]
    starts += [offsets[row] for row in rows[:1]]
    return starts[0] if starts else max(low, whole.find(" ", low, high) + 1)
