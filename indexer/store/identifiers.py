"""What names one document: its id, its record's number, its ISBN or DOI, and its file's name."""

import re
from itertools import chain

from indexer.documents.identifiers import KINDS, identifiers_in
from indexer.documents.tree import Document
from indexer.language.search_terms import plain_spelling, short_key

# A shorter number among a query's words is taken for a number, and not for some record's id.
MIN_DISTINCTIVE = 8
_RESOLVERS = r"https?://(?:(?:dx\.)?doi\.org|hdl\.handle\.net|nbn-resolving\.(?:org|de))/"
_LEAD = re.compile(rf"^(?:{_RESOLVERS}|(?:{'|'.join(KINDS)})(?:-1[03])?[: ]\s*)+")
_STANDARD_NUMBER = re.compile(r"(?:[0-9][-‐‑– ]?){7,12}[0-9x]")
_FILE_NAME = re.compile(r"[^/\\]+\.\w{1,8}$")


def file_name(document_id: str, format: str) -> str:
    found = _FILE_NAME.search(document_id[-300:]) if format != "record" else None
    return found[0] if found else ""


def identifiers_of(document: Document) -> list[str]:
    """Give all but its id and its file's name."""
    # A record that an earlier release read has them only in its columns.
    cells = (identifiers_in(document.metadata[x], x) for x in KINDS if x in document.metadata)
    values = (x.partition(":")[2] for x in chain(document.identifiers, *cells))
    given = (document.record_id or "", *values)
    return list({identifier_key(x): x for x in given if x.strip() and x != document.id}.values())


def identifier_keys(document_id: str, format: str, others: list[str]) -> list[str]:
    name = file_name(document_id, format)
    names = (document_id, name, name.rpartition(".")[0], *others)
    return list(dict.fromkeys(map(identifier_key, filter(None, names))))


def identifier_key(text: str) -> str:
    """Give a key that is the same however an identifier is written, even an ISBN of 10 digits."""
    plain = _LEAD.sub("", plain_spelling(text.strip()))
    if _STANDARD_NUMBER.fullmatch(plain):
        plain = re.sub(r"\W", "", plain)
        if len(plain) == 10 and _is_isbn_10(plain):
            front = "978" + plain[:9]
            plain = front + str(-sum(int(x) * (1 + n % 2 * 2) for n, x in enumerate(front)) % 10)
    return short_key("\t" + plain)  # no title's key starts so


def _is_isbn_10(digits: str) -> bool:
    return sum(n * (10 if x == "x" else int(x)) for n, x in enumerate(digits, 1)) % 11 == 0
