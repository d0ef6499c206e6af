"""Marked stretches of a text."""

from collections.abc import Iterator

Span = tuple[int, int]  # start and end, in Unicode code points


def pieces(text: str, highlights: list[Span]) -> Iterator[tuple[str, bool]]:
    """Cut a text into runs, each with whether it is highlighted."""
    done = 0
    for start, end in highlights:
        if start > done:
            yield text[done:start], False
        yield text[start:end], True
        done = end
    if done < len(text):
        yield text[done:], False
