"""Adding a document's labels to a MARC record, with no heading twice."""

from indexer.documents.bibliographic.marc import PROCESS, MarcRecord, data_field
from indexer.documents.bibliographic.marc_fields import heading_subjects, is_heading, subfields
from indexer.exports.view import best_first
from indexer.labels.label import Label
from indexer.labels.schemes import Schemes
from indexer.store.entry import Entry

_CACHED = 100_000


# A field, its text in lower case, and keys of which any makes another heading the same one.
_Heading = tuple[str, str, tuple[str, ...]]


class Headings:
    def __init__(self, schemes: Schemes) -> None:
        self._schemes = schemes
        self._known: dict[tuple[str, str, str, str], _Heading] = {}
        # A heading of the library's own vocabulary is wanted even beside another that reads alike.
        self._vocabularies = {scheme.name for scheme in schemes.others if scheme.is_controlled}

    def add_to(self, record: MarcRecord, entry: Entry) -> None:
        """Each heading that the machine made is linked by $8 to a field 883 that says so."""
        has_original, lang = bool(entry.document.marc), entry.tagging.lang
        texts, keys = _existing(record) if has_original else (set(), set())
        number, day = record.last_link() if has_original else 0, f"{entry.indexed_time:%Y%m%d}"
        headings, provenance = [], []
        for label in best_first(entry, self._schemes):
            scheme, origin = label.scheme, label.origin
            if has_original and origin == "catalogued":
                continue
            key = lang, scheme, label.id, label.name
            field, text, own_keys = self._known.get(key) or self._make(key, label)
            is_suggested = origin == "suggested"
            is_wanted = scheme in self._vocabularies or not (is_suggested or field[:3] == "653")
            if (text in texts and not is_wanted) or not keys.isdisjoint(own_keys):
                continue
            texts.add(text)
            keys.update(own_keys)
            if is_suggested:
                link = f"\x1f8{(number := number + 1)}\\p"
                field = f"{field[:5]}{link}{field[5:]}"
                provenance.append(
                    f"8830 {link}\x1fa{PROCESS}\x1fc{label.probability:.3f}\x1fd{day}"
                )
            headings.append(field)
        _insert(record.fields, [field for field in headings if field < "6"], "099")
        _insert(record.fields, [field for field in headings if field > "6"], "699")
        _insert(record.fields, provenance, "883")

    def _make(self, key: tuple[str, str, str, str], label: Label) -> _Heading:
        heading = self._schemes[label.scheme].marc_heading(label, key[0])
        values = dict(heading.subfields)
        text = values.get("a", "").lower().rstrip(".")
        keys: tuple[str, ...] = (f"{values.get('2', '')}\t{text}",)
        if address := values.get("0"):
            keys += (address.partition("://")[2] or address,)
            if label.scheme in self._vocabularies:
                keys += (f"){address.rpartition('/')[2]}",)
        if len(self._known) == _CACHED:
            self._known.clear()
        made = self._known[key] = data_field(*heading), text, keys
        return made


def _existing(record: MarcRecord) -> tuple[set[str], set[str]]:
    """Give the texts and keys of the record's own headings."""
    texts, keys = set(), set()
    for field in filter(is_heading, record.fields):
        for subject in heading_subjects(field):
            texts.add((text := subject.label.lower().rstrip(".")).partition("--")[0])
            keys.add(f"{subject.source}\t{text}")
        # A control number such as "(DE-588)4013221-3" is what its URI ends with.
        for value in subfields("0")(field):
            keys.add(value.partition("://")[2] or value[value.find(")") :])
    return texts, keys


def _insert(fields: list[str], new: list[str], tag: str) -> None:
    """Go after the fields of the same hundred up to this tag. A record may be in any order."""
    if new:
        same = [at for at, it in enumerate(fields, 1) if it[0] == tag[0] and it[:3] <= tag]
        later = (at for at, field in enumerate(fields) if field[:3] > tag)
        at = same[-1] if same else next(later, len(fields))
        fields[at:at] = new
