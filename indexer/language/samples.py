"""A long text's sample, which bounds the work on it."""


def evenly_sampled(text: str, pieces: int, length: int) -> str:
    """Give a text whole or, if it is longer than they are, evenly spaced pieces of it."""
    step = len(text) // pieces
    if step <= length:
        return text
    return " ".join(text[start : start + length] for start in range(0, len(text), step))
