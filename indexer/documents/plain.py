"""Plain text: finding paragraphs and headings, whether or not the lines are hard-wrapped."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from indexer.documents.builder import Piece, assemble
from indexer.documents.characters import clean, one_line
from indexer.documents.headings import follows, heading_number, named_heading, section_role
from indexer.documents.slices import slices
from indexer.documents.tree import Document

_SENTENCE_ENDS = frozenset('.!?:"”“’»«)')
_RULE_MARKS = "=-~*_#─═ "
_LONGEST_HEADING = 90
_WIDEST_WRAP = 130
_DIVISION = re.compile(
    r"(?:Chapter|CHAPTER|Part|PART|Appendix|APPENDIX|Kapitel|Teil|Anhang) "
    r"(?:\d{1,3}|[IVXL]{1,6}|[A-Z])(?:$|[.:]| [A-ZÄÖÜ–—-])"
)
# Words with the little punctuation that headings have: no formula, address or citation.
_WORDING = re.compile(r"[\"“„'(]?[^\W\d_][\w ,:'’\"“”„()/&?!+–—-]*(?:\.\w[\w ,()-]*)?")
_THREE_LETTERS = re.compile(r"[^\W\d_]{3}")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def parse_text(text: str, title: str = "") -> Document:
    """Read text as it stands. Line breaks inside a paragraph are kept; indentation is not."""
    document = read_text(slices(text))
    document.title = one_line(title)
    return document


def read_text(texts: Iterable[str]) -> Document:
    """`parse_text` for a text that comes in slices. A slice's end also ends a paragraph."""
    return assemble(chain.from_iterable(map(_LineReader().pieces, texts)), "text")


class _LineReader:
    def __init__(self) -> None:
        self.last_number: tuple[int, ...] = ()
        self.in_references = False

    def pieces(self, text: str) -> Iterator[Piece]:
        """Yield the paragraphs and headings of the text's next slice."""
        # Blank lines at both ends give every line of text its neighbours.
        self.raw = ["", *clean(text).split("\n"), "", "", ""]
        self.lines = [line.strip() for line in self.raw]
        lengths = sorted(filter(None, map(len, self.lines))) or [0]
        self.width = lengths[len(lengths) * 4 // 5]
        paragraph: list[str] = []
        for at, line in enumerate(self.lines):
            heading = None
            if line and line[0] in _RULE_MARKS and _is_rule(line):
                line = ""
            elif line and not line[0].islower():
                heading, line = self._heading(at, opens=not paragraph)
            if paragraph and (heading or not line or self._starts_paragraph(at)):
                yield Piece("paragraph", "\n".join(paragraph))
                paragraph = []
            if heading:
                self.in_references = section_role(heading.text) == "references"
                yield heading
            if line:
                paragraph.append(line)

    def _starts_paragraph(self, at: int) -> bool:
        before, line = self.lines[at - 1], self.lines[at]
        if before[-1] not in _SENTENCE_ENDS or line[0].islower():
            return False
        if len(before) > _WIDEST_WRAP or self._indent(at) > self._indent(at - 1):
            return True
        # A wrapped line ends early only where its paragraph does.
        next_word = len(line.partition(" ")[0])
        return before[-1] not in ":)" and len(before) + next_word < 0.8 * self.width

    def _indent(self, at: int) -> int:
        return self.raw[at].find(self.lines[at][0])

    def _heading(self, at: int, opens: bool) -> tuple[Piece | None, str]:
        """Give the heading that the line holds, if any, and what is left of the line."""
        line = self.lines[at]
        if len(line) <= _LONGEST_HEADING and (level := self._level(at, opens)):
            self.last_number = heading_number(line) or self.last_number
            return Piece("heading", " ".join(line.split()), level), ""
        if line[0] in "AKRBL" and (named := named_heading(line)) and named[1]:
            return Piece("heading", named[0], 1), named[1]
        return None, line

    def _level(self, at: int, opens: bool) -> int:
        before, line, after = self.lines[at - 1 : at + 2]
        number = heading_number(line)
        if opens and _is_rule(after) and abs(len(after) - len(line)) <= max(3, len(line) // 2):
            return len(number or ()) or (1 if after[0] in "=#*═" else 2)
        if section_role(line):
            # "... are listed in the\nAppendix." is the end of a sentence.
            wrapped = not opens and line[-1] == "." and before[-1] not in _SENTENCE_ENDS
            return 0 if wrapped or after[:1].islower() else len(number or ()) or 1
        alone = opens and not after
        if line[-1] in ".,;" or (after[:1].islower() and number is None):
            return 0
        if number is not None:
            return (len(number) or 1) if self._is_numbered(at, number, alone) else 0
        if not opens and before[-1] not in _SENTENCE_ENDS:
            return 0
        if _DIVISION.match(line) and (alone or len(line) < 0.7 * self.width):
            return 0 if _DIVISION.match(after) else 1
        if self.in_references or line[-1] == ":" or not _is_wording(line):
            return 0
        following = after or self.lines[at + 2] or self.lines[at + 3]
        if line.isupper():
            return 1 if len(following) > 30 and not following.isupper() else 0
        if alone and line[0].isupper() and line[-1] not in _SENTENCE_ENDS and "," not in line:
            is_short = len(line) <= 60 and len(following) > max(50, len(line))
            return len(self.last_number) + 1 if is_short else 0
        return 0

    def _is_numbered(self, at: int, number: tuple[int, ...], alone: bool) -> bool:
        """Tell a numbered heading from a list item, a citation or a line opening with a figure."""
        before, line, after = self.lines[at - 1 : at + 2]
        wording = line.split(None, 1)[1]
        if not _is_wording(wording) or line[-1] == ":" or (wording[0].islower() and not alone):
            return False
        if self.in_references and (not alone or "," in line or _YEAR.search(line)):
            return False
        neighbours = (before or self.lines[max(at - 2, 0)], after or self.lines[at + 2])
        for other in map(heading_number, neighbours):
            if other is not None and len(other) == len(number):
                return False
        if alone:
            return len(number) > 1 or not number or number <= (1,) or self._is_next(number)
        if not number:
            return line.isupper()
        is_set_off = len(number) > 1 or line.isupper() or not after[:1].islower()
        return is_set_off and self._is_next(number) and heading_number(after) != number

    def _is_next(self, number: tuple[int, ...]) -> bool:
        return follows(number, self.last_number)


def _is_rule(line: str) -> bool:
    return len(line) >= 3 and not line.strip(_RULE_MARKS)


def _is_wording(text: str) -> bool:
    return bool(_WORDING.fullmatch(text) and _THREE_LETTERS.search(text)) and text.count(" ") < 14
