"""Choosing a document's title between what its file claims and what its first page shows."""

import re
from itertools import dropwhile

from indexer.documents.characters import one_line
from indexer.documents.headings import TITLE_PAGE, heading_number, section_role
from indexer.documents.limits import MAX_TITLE
from indexer.documents.tree import Block, Document

_JUNK = re.compile(
    r"""
    .*\.(?:docx?|dot[xm]?|rtf|pdf|odt|txt|tex|dvi|e?ps|exe|indd|qx[dp]|fm|p65|pmd|wpd|pptx?|xlsx?
        |html?|xml|tiff?|jpe?g|png|tmp|book|pages|cdr)
    | microsoft\ (?:word|powerpoint)\b.* | [a-z]:\\.* | /\S+/.* | (?:https?|file|doi):.*
    | \W*(?:untitled|unbenannt|unknown|no\ title|ohne\ titel|kein\ titel|title|titel|document
        |dokument|layout|slide|folie|print|scan|scanned\ document|normal|none|template|vorlage
        |new\ document|paper\ title.*|insert\ title.*)(?:\ document|\ dokument)?[\W\d]*
    | (?-i:[a-z\d-]+) | \S*_\S* | \S*\d{4}\S* | .*\b\d+\.\.\d+
    """,
    re.IGNORECASE | re.VERBOSE,
)
_KIND_OF_WORK = re.compile(
    r"(?:bachelor|master|magister|diplom|doktor|haus|seminar|studien|abschluss)-?arbeit"
    r"|(?:(?:bachelor|master|doctoral|diploma|inaugural|ph\.? ?d\.?)(?:['’]?s)?[ -]*)?"
    r"(?:thesis|dissertation)|habilitationsschrift",
    re.IGNORECASE,
)
_INSTITUTION = re.compile(
    r"(?:\S+ ){0,3}\S*(?:universität|hochschule|fakultät|fachbereich|institut|lehrstuhl"
    r"|studiengang|university|college|faculty|department|institute|school of)\b",
    re.IGNORECASE,
)
_MASTHEAD = re.compile(
    r"(?:\S+ ){0,4}(?:journal|proceedings|transactions|zeitschrift|annals|bulletin)(?: (?:of|on|für"
    r"|fur|for|de[rs]?)(?: \S+){1,8})?|(?:\S+ ){1,3}(?:letters|quarterly|repository|online|archive)"
    r"|(?:(?:original|research|review|short|regular|full|working|discussion) )*(?:article|paper"
    r"|research|review|communication|letter|editorial)s?(?: series)?(?: (?:no\.? )?[\d/-]+)?"
    r"|open access|original(?:arbeit|beitrag)|(?:\S+ ){1,4}(?:limited|ltd|inc|gmbh)\.?",
    re.IGNORECASE,
)
SOURCE_LINE = re.compile(
    r"(?i)\b(?:vol(?:ume)?|band|jg|jahrgang|heft|issue)\b\.? ?\d|\bissn\b|journal homepage"
    r"|\d \((?:19|20)\d\d\)[ ,:]+[a-z]?\d|\((?:19|20)\d\d\),? \d+[:,(]|\bpages \d+[-–]\d"
    r"|(?:19|20)\d\d[;,] ?\d+ ?[:,(]|\bproceedings\b|\d[:,] ?\d+[-–]\d+,? \(?(?:19|20)\d\d"
)
_WORD = re.compile(r"[^\W\d_]{3,}")
_LONGEST_SHOWN = 200
_OPENING = 20_000
_TITLE_PAGE_CHARACTERS = 1500


def choose_title(document: Document, claimed: str = "", shown: str | None = "") -> str:
    """Prefer the claimed title, unless it is junk or a template's that the text does not echo.

    With no `shown` title the opening line serves, unless `shown` is None.
    """
    claimed = one_line(claimed)[:MAX_TITLE]
    has_none = shown is not None and is_junk(shown)
    shown = _opening_title(document) if has_none else one_line(shown or "")
    if is_junk(claimed) or (shown and _MASTHEAD.fullmatch(claimed)):
        return shown
    opening = document.text[:_OPENING].lower()
    words = _WORD.findall(claimed.lower())
    is_echoed = 2 * sum(word in opening for word in words) >= len(words)
    return claimed if is_echoed or not shown else shown


def is_junk(title: str) -> bool:
    says_nothing = _JUNK.fullmatch(title) or _KIND_OF_WORK.fullmatch(title.strip())
    return bool(says_nothing) or not any(map(str.isalpha, title))


def is_masthead(text: str) -> bool:
    """Tell what stands above a title: a journal, an institution, or the kind of work."""
    is_institution = len(text.split()) <= 6 and _INSTITUTION.match(text)
    return bool(is_institution or _MASTHEAD.fullmatch(text) or _KIND_OF_WORK.fullmatch(text))


def _opening_title(document: Document) -> str:
    """Take a heading or a short line that opens the text."""
    blocks = [block for block in document.blocks[:20] if block.kind in ("heading", "paragraph")]
    if TITLE_PAGE.search(document.text[:_TITLE_PAGE_CHARACTERS].lower()):
        blocks = [block for block in blocks if not _is_formality(document, block)]
    blocks = list(dropwhile(lambda block: _is_above_title(document, block), blocks))
    for block in blocks[:3]:
        text = document.text_of(block)
        if len(text) > _LONGEST_SHOWN or section_role(text) or heading_number(text):
            break
        if block.kind == "heading":
            return text
        if not is_junk(text):
            return "" if text[-1] in ".,;:" or text.count("\n") > 2 else " ".join(text.split())
    return ""


def _is_above_title(document: Document, block: Block) -> bool:
    """Tell a paper's citation or download stamp. A title has fewer numbers."""
    text = document.text[block.start : min(block.end, block.start + _LONGEST_SHOWN + 1)]
    is_citation = SOURCE_LINE.search(text) and len(re.findall(r"\d+", text)) > 2
    is_kind = text.isupper() and _MASTHEAD.fullmatch(text)
    is_stamp = text.startswith("Downloaded from")
    return len(text) <= _LONGEST_SHOWN and bool(is_citation or is_kind or is_stamp)


def _is_formality(document: Document, block: Block) -> bool:
    """Tell the lines that stand above the title on a thesis's first page."""
    text = one_line(document.text_of(block))
    return len(text) <= _LONGEST_SHOWN and bool(
        _INSTITUTION.match(text) or _KIND_OF_WORK.fullmatch(text) or TITLE_PAGE.search(text.lower())
    )
