"""A document as outside programs see it: with its labels after corrections."""

import re

from indexer.labels.label import Label
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def subjects(entry: Entry, schemes: Schemes) -> list[Label]:
    """Give the labels as a catalogue lists them: those of controlled schemes first."""
    places = {scheme.name: place for place, scheme in enumerate(schemes)}
    return sorted(
        entry.meaning.labels,
        key=lambda x: (not schemes[x.scheme].is_controlled, places.get(x.scheme, len(places))),
    )


def xml_text(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)
