"""Cutting a very long text into slices, so that no step needs memory for all of it at once."""

from collections.abc import Iterable, Iterator

MAX_WHOLE = 4_000_000  # characters, or bytes of a file: a book of some 1,500 pages
SLICE = 500_000
# The best place for a cut first: between paragraphs, sentences, lines and words.
_BOUNDARIES = ("\n\n", "\n\r\n", ".\n", ".\r\n", "\n", "\r", ". ", "。", " ")


def slice_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cover `text[start:end]` with spans of at most SLICE characters."""
    while end - start > SLICE:
        found = (
            at + len(mark)
            for mark in _BOUNDARIES
            if (at := text.rfind(mark, start + SLICE // 2, start + SLICE)) >= 0
        )
        cut = next(found, start + SLICE)
        yield start, cut
        start = cut
    yield start, end


def slices(text: str) -> Iterable[str]:
    """Give the text whole, or in slices if it has over MAX_WHOLE characters."""
    if len(text) <= MAX_WHOLE:
        return [text]
    return (text[start:end] for start, end in slice_spans(text, 0, len(text)))


def recut(chunks: Iterable[str]) -> Iterator[str]:
    """Turn chunks that end anywhere into slices that end at a boundary."""
    rest = ""
    for chunk in chunks:
        text = rest + chunk
        *complete, rest = (text[start:end] for start, end in slice_spans(text, 0, len(text)))
        yield from complete
    yield rest
