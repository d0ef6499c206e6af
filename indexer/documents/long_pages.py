"""Cutting a web page that is too large for one tree into small pages."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape

from lxml import etree

from indexer.documents.limits import MAX_NESTING
from indexer.documents.markup import BLOCK_TAGS, SKIPPED_TAGS, too_deep
from indexer.documents.slices import SLICE

_DROPPED = SKIPPED_TAGS | {"nav", "aside", "footer"}
_CUT_BEFORE = (BLOCK_TAGS - {"td", "th"}) | {"pre", "h1", "h2", "h3", "h4", "h5", "h6"}


def small_pages(texts: Iterable[str]) -> Iterator[str]:
    """Turn the slices of one page into well-formed pages of about a slice each.

    Each opens the elements that the one before left open. Navigation, side bars, footers and
    all attributes but an image's `alt` are dropped.
    """
    writer = _PageWriter()
    parser = etree.HTMLParser(target=writer, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    for text in texts:
        parser.feed(text.encode(errors="replace"))
        yield from writer.pages
        writer.pages.clear()
    parser.close()
    yield from writer.pages


class _PageWriter:
    """A target of lxml's parser, which gives it balanced start and end events."""

    def __init__(self) -> None:
        self.pages: list[str] = []
        self._markup: list[str] = []
        self._size = 0
        self._open: list[str] = []
        self._dropped_depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._dropped_depth or tag in _DROPPED:
            self._dropped_depth += 1
            return
        if len(self._open) >= MAX_NESTING:
            raise too_deep()
        if self._size > (SLICE if tag in _CUT_BEFORE else 2 * SLICE):
            self.close()
        self._open.append(tag)
        self._write(
            f'<img alt="{escape(attributes.get("alt", ""))}">' if tag == "img" else f"<{tag}>"
        )

    def end(self, tag: str) -> None:
        if self._dropped_depth:
            self._dropped_depth -= 1
        elif self._open and self._open.pop() != "br":  # "</br>" is read as another line break
            self._write(f"</{tag}>")

    def data(self, text: str) -> None:
        if self._dropped_depth:
            return
        if self._size > 2 * SLICE:
            word, space, text = text.partition(" ")
            self._write(escape(word, False))
            if space or self._size > 3 * SLICE:
                self.close()
        self._write(escape(text, False))

    def close(self) -> None:
        self.pages.append("".join(self._markup))
        self._markup, self._size = [f"<{tag}>" for tag in self._open], 0

    def _write(self, markup: str) -> None:
        self._markup.append(markup)
        self._size += len(markup)
