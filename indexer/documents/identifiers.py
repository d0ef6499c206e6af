"""Standard identifiers in one spelling, such as "doi:10.1000/x" or "isbn:9783161484100"."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"|]+")
# The value of each kind, in a cell that is known to hold that kind.
_VALUES = {
    "isbn": re.compile(r"(?<![\d-])(?:97[89][- ]?)?(?:\d[- ]?){9}[\dX](?![\d-])", re.IGNORECASE),
    "issn": re.compile(r"(?<![\d-])\d{4}-?\d{3}[\dX](?![\d-])", re.IGNORECASE),
    "urn": re.compile(r"(?<=urn:)[^\s;|]+", re.IGNORECASE),
    "handle": re.compile(r"(?<![\w.])\d[\d.]*/[^\s;|]+"),
    "arxiv": re.compile(r"\d{4}\.\d{4,5}|[a-z-]+/\d{7}"),
    "lccn": re.compile(r"[a-z]{0,3} ?\d[\d-]{5,}"),
    "pmid": re.compile(r"(?<![\d.])[1-9]\d*"),
    "oclc": re.compile(r"(?<![\d.])[1-9]\d*"),
}
KINDS = ("doi", *_VALUES)
_NAMED_KIND = re.compile(
    r"(?P<doi>^10\.\d{4,9}/|\bdoi\b)|(?P<isbn>isbn|^97[89][\d-]{10,14}$)|(?P<issn>issn)"
    r"|(?P<urn>\burn:)|(?P<handle>\bhdl\b|/handle/)|(?P<arxiv>arxiv)|(?P<pmid>\bpmid\b)",
    re.IGNORECASE,
)


def identifiers_in(value: str, kind: str = "") -> list[str]:
    """Give the identifiers of this kind in a value. With no kind, the value must show its own."""
    if not kind:
        named = [found.lastgroup or "" for found in _NAMED_KIND.finditer(value)]
        if not named:
            return []
        kind = named[-1] if named[0] == "urn" else named[0]  # as in "urn:isbn:…"
    if kind == "doi":
        text = unquote(value.replace("&", " ")) if "://" in value else value
        return [f"doi:{doi}" for doi in dois_in(text)]
    found = _VALUES[kind].findall(value)
    if kind in ("isbn", "issn", "lccn"):
        found = [it.replace("-", "").replace(" ", "").replace("x", "X") for it in found]
    return [f"issn:{it[:4]}-{it[4:]}" if kind == "issn" else f"{kind}:{it}" for it in found]


def dois_in(text: str) -> list[str]:
    """Give them in lower case, without the punctuation of the sentence around them."""
    dois = []
    for doi in _DOI.findall(text):
        doi = doi.partition("?")[0].rstrip(".,;:]}>'”’")
        dois.append((doi[:-1] if doi.count(")") > doi.count("(") else doi).lower())
    return dois
