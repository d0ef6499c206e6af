"""A document as outside programs see it: with its labels after corrections."""

import re

from indexer.labels.label import Label
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def best_first(entry: Entry, schemes: Schemes) -> list[Label]:
    """Give the labels of controlled schemes, then the others: people's first, then by weight."""
    free = {scheme.name for scheme in schemes if not scheme.is_controlled}
    return sorted(
        entry.meaning.labels,
        key=lambda x: (x.scheme in free, x.origin == "suggested", -x.probability),
    )


def xml_text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
