"""Telling a document's body text from its front and back matter.

Title pages, declarations, thanks, contents and reference lists stay searchable, but would give
every thesis the same tags.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import takewhile

from indexer.batches import batches
from indexer.documents.covers import is_cover_sheet
from indexer.documents.headings import TITLE_PAGE, section_role
from indexer.documents.menus import without_menus
from indexer.documents.slices import MAX_WHOLE
from indexer.documents.tree import BLOCK_SEPARATOR, Block, Document
from indexer.language.detection import detect_language
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD

_KINDS: dict[str | None, str] = {
    "contents": "list",
    "references": "list",
    "index": "list",
    "acknowledgements": "note",
    "formalities": "note",
}
_BOILERPLATE = re.compile(
    r"i (?:hereby )?(?:declare|certify|confirm) that|(?:i|we) (?:would like|wish|want) to thank"
    r"|permission to make digital or hard copies"
    r"|^.{0,150}(?:all rights reserved|alle rechte vorbehalten)"
    r"|hiermit (?:erkläre|versichere) ich|ich (?:erkläre|versichere) (?:hiermit|an eides)"
    r"|mein (?:\w+ )?dank gilt"
)
_CONTENTS_LINE = re.compile(r"(?:\. ?){4}\s*\w{1,5}$|^\d[\d.]* .{3,90}\s\d{1,3}$", re.MULTILINE)
_YEAR = re.compile(r"\b(?:19|20)\d\d")
# Where headings are missed, these bounds keep a "Contents" from swallowing the book.
_NOTE_CHARACTERS, _TITLE_PAGE_CHARACTERS, _PROSE_CHARACTERS = 6000, 3000, 400
_FRONT_CHARACTERS, _BOILERPLATE_CHARACTERS, _SENTENCE_CHARACTERS = 20_000, 1200, 100
_LINE_CHARACTERS, _SHORT_CHARACTERS = 200, 300
_SAMPLED_BLOCKS, _SAMPLED_CHARACTERS = 1000, 2000  # for the language of a very long text
_COMMON_WORD = 5.0  # the familiarity of a word that one article in seventy has


def body_blocks(document: Document) -> list[Block]:
    """Give the blocks of the body text; if there are none, all blocks but code."""
    blocks = [block for block in document.blocks if block.kind != "code"]
    work = _after_title_page(document, _after_cover_sheet(document, blocks))
    inside = list(_outside_apparatus(document, work))
    stretches = batches(inside, len(inside), lambda block: block.end - block.start, MAX_WHOLE)
    return [block for stretch in stretches for block in without_menus(document, stretch)] or blocks


def language_of(
    document: Document,
    likely: tuple[str, ...] = (),
    familiarity: Callable[[str, str], float] | None = None,
    blocks: list[Block] | None = None,
) -> str:
    """Give the stated language, or that of the body text: references are often in another.

    A title may have no function word to go by. Then `familiarity(text, lang)` says which of the
    `likely` languages knows its words best. `blocks` are the body blocks, if already found.
    """
    if document.lang:
        return document.lang
    blocks = body_blocks(document) if blocks is None else blocks
    if len(document.text) > MAX_WHOLE:
        spread = (blocks or document.blocks)[:: len(blocks) // _SAMPLED_BLOCKS + 1]
        blocks = [b._replace(end=min(b.end, b.start + _SAMPLED_CHARACTERS)) for b in spread]
    text = BLOCK_SEPARATOR.join(map(document.text_of, blocks)) or document.text
    if is_short := len(text) <= _SHORT_CHARACTERS:
        text = f"{document.title}\n{text}"
        if familiarity:
            likely = tuple(sorted(likely, key=lambda lang: -familiarity(text, lang)))
    if not familiarity:
        return detect_language(text, likely)
    by_title = partial(familiarity, document.title)
    found = detect_language(
        text, likely, (lambda *both: max(both, key=by_title)) if document.title else None
    )
    is_doubtful = is_short and bool(likely) and found not in likely
    return likely[0] if is_doubtful and _is_loan(text, found, likely[0], familiarity) else found


def _is_loan(text: str, found: str, likely: str, familiarity: Callable[[str, str], float]) -> bool:
    """Tell whether one foreign function word stands among common words: "Web ad explosion"."""
    words = [word for word in WORD.findall(text.lower()) if word not in stop_words(likely)]
    others = [word for word in words if word not in stop_words(found)]
    if len(words) - len(others) != 1 or not others:
        return False
    return 2 * sum(familiarity(word, likely) >= _COMMON_WORD for word in others) > len(others)


def _after_cover_sheet(document: Document, blocks: list[Block]) -> list[Block]:
    first = list(takewhile(lambda block: block.page == 1, blocks))
    is_cover = 0 < len(first) < len(blocks) and is_cover_sheet(map(document.text_of, first))
    return blocks[len(first) :] if is_cover else blocks


def _after_title_page(document: Document, blocks: list[Block]) -> list[Block]:
    is_short = len(document.text) < 2 * _TITLE_PAGE_CHARACTERS
    if is_short and len(blocks) < 3:
        return blocks
    marks = list(TITLE_PAGE.finditer(document.text[:_TITLE_PAGE_CHARACTERS].lower()))
    if not marks:
        return blocks
    if is_short:  # it has little to spare, so only an unmistakable run of short lines goes
        lines = [block for block in blocks if block.start < marks[-1].end()]
        is_page = len(marks) > 1 and all(b.end - b.start <= _LINE_CHARACTERS for b in lines)
        return blocks[len(lines) :] if is_page else blocks
    for number, block in enumerate(blocks):
        long = block.end - block.start > _PROSE_CHARACTERS
        begins = long or _apparatus_kind(document, block)
        if (block.start > marks[-1].end() and begins) or block.end > 2 * _TITLE_PAGE_CHARACTERS:
            return blocks[number:]
    return blocks


def _apparatus_kind(document: Document, block: Block) -> str | None:
    short = block.end - block.start < 60
    return _KINDS.get(section_role(document.text_of(block))) if short else None


def _outside_apparatus(document: Document, blocks: list[Block]) -> Iterator[Block]:
    kind, opened = None, Block("heading", 0, 0)
    for block in blocks:
        if new_kind := _apparatus_kind(document, block):
            kind, opened = new_kind, block
            continue
        if _is_boilerplate(document, block):
            continue
        if kind and _closes(document, kind, opened, block):
            kind = None
        if not kind:
            yield block


def _closes(document: Document, kind: str, opened: Block, block: Block) -> bool:
    if block.kind == "heading":
        return kind == "note" or not opened.level or block.level <= opened.level
    if kind == "note":
        return block.end - opened.end > _NOTE_CHARACTERS
    text = document.text_of(block)
    sentence = len(text) > _SENTENCE_CHARACTERS and text[-1] in ".!?" and not _YEAR.search(text)
    return (sentence and 2 * opened.start < len(document.text)) or _is_prose(text)


def _is_prose(text: str) -> bool:
    """Tell a long paragraph from a run of references, which has a year every few lines."""
    return len(text) > _PROSE_CHARACTERS and len(_YEAR.findall(text)) * 1000 < len(text)


def _is_boilerplate(document: Document, block: Block) -> bool:
    if _FRONT_CHARACTERS < block.start < len(document.text) - _FRONT_CHARACTERS // 4:
        return False
    text = document.text_of(block)
    if len(text) < _BOILERPLATE_CHARACTERS < len(document.text) // 3 and _BOILERPLATE.search(
        text.lower()
    ):
        return True
    return text[-1:].isdigit() and 2 * len(_CONTENTS_LINE.findall(text)) > text.count("\n")
