"""The logical structure that every format is read into.

A document is one text and a list of blocks that point into it. That form is cheap to store and to
send between processes; `Document.outline` nests it into sections.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

BlockKind = Literal["heading", "paragraph", "table", "footnote", "image", "code"]
BLOCK_SEPARATOR = "\n\n"


class Block(NamedTuple):
    """A span of the text. An image's span is its caption, which may be empty."""

    kind: BlockKind
    start: int
    end: int
    level: int = 0  # of a heading, from 1
    page: int | None = None


@dataclass(slots=True)
class Section:
    heading: Block | None
    blocks: list[Block] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)


class GivenSubject(NamedTuple):
    """A subject that a record came with. A table's cell is a `label`, unless it is a URI."""

    label: str = ""  # may be a notation, where the record does not tell them apart
    uri: str = ""  # or a control number such as "(DE-588)4074693-8"
    source: str = ""  # the vocabulary's code, as in MARC's $2


@dataclass(slots=True)
class Document:
    id: str = ""
    title: str = ""
    text: str = ""
    blocks: list[Block] = field(default_factory=list)
    format: str = "text"
    # Set only where a record or catalogue states it. A file's own claim is often its template's.
    lang: str | None = None
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    record_id: str | None = None
    url: str | None = None
    identifiers: list[str] = field(default_factory=list)  # as "doi:10.1000/x" or "isbn:978…"
    subjects: list[GivenSubject] = field(default_factory=list)
    metadata: dict[str, str] = field(default_factory=dict)
    facets: dict[str, list[str]] = field(default_factory=dict)
    pages_needing_ocr: list[int] = field(default_factory=list)
    # The record as it came, from `MarcRecord.to_text`. It may hold private fields.
    marc: str = field(default="", repr=False)
    # Set by tagging with an encoder, and kept so that the next tagging need not encode it again.
    vectors: str = field(default="", repr=False, compare=False)
    line: int | None = field(default=None, compare=False)  # a record's line or number in its file

    def text_of(self, block: Block) -> str:
        return self.text[block.start : block.end]

    def outline(self) -> Section:
        """Nest the blocks by heading level, under a root that has no heading."""
        root = Section(None)
        open_sections = [(0, root)]
        for block in self.blocks:
            if block.kind != "heading":
                open_sections[-1][1].blocks.append(block)
                continue
            while len(open_sections) > 1 and open_sections[-1][0] >= block.level:
                open_sections.pop()
            section = Section(block)
            open_sections[-1][1].children.append(section)
            open_sections.append((block.level, section))
        return root


class Failure(NamedTuple):
    """A file, folder or record that could not be read, and why."""

    id: str
    reason: str
    line: int | None = None  # set when one record failed, and the rest of its file was read
    record_id: str | None = None  # where the failed record's id could be read


class Deletion(NamedTuple):
    """A source's notice that it no longer has a record."""

    id: str
