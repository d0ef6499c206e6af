"""A label of any scheme, and a person's correction of one."""

import unicodedata
from dataclasses import dataclass
from typing import Literal, NamedTuple

# A person has "accepted" a suggestion or "added" a label; a record came with "catalogued" ones.
Origin = Literal["suggested", "accepted", "added", "catalogued"]
LEAST_WEIGHT = 0.0001  # weights have four decimals, and none is 0
_MAX_KEYWORD = 300


class Label(NamedTuple):
    scheme: str
    id: str  # unique in its scheme, and the same in every language where the scheme can tell
    name: str
    probability: float = 1.0  # that a cataloguer accepts it
    uri: str = ""
    wikidata: str | None = None
    notation: str | None = None
    origin: Origin = "suggested"
    links: dict[str, str] | None = None  # by scheme, the name of the label that it stands for there

    @property
    def address(self) -> str:
        """Give what finds it as a filter or in a correction. Names in a vocabulary may be equal."""
        return self.id if self.id == self.uri else self.name


# Labels of one scheme, from a top down to a label of the document.
Path = list[Label]


@dataclass(frozen=True, slots=True)
class Correction:
    """A person's decision on one label of the scheme `kind`. Of two, the later one holds."""

    kind: str
    action: Literal["add", "accept", "reject"]
    title: str
    wikidata: str | None = None
    uri: str | None = None


def keyword(text: str) -> str:
    """Give a name as the index holds it: on one line, in one Unicode form, of bounded length."""
    return " ".join(unicodedata.normalize("NFC", text[:_MAX_KEYWORD]).split())
