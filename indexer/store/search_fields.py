"""The fields of a record that search matches, filters and counts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from indexer.engine.queries import Record, Value
from indexer.labels.label import keyword
from indexer.labels.wikipedia import ARTICLE
from indexer.language.keys import word_key
from indexer.language.search_terms import (
    bare_spelling,
    plain_spelling,
    short_key,
    title_key,
)
from indexer.store.effective_labels import EffectiveLabels
from indexer.store.entry import Entry
from indexer.store.identifiers import identifier_keys, identifiers_of
from indexer.store.sketches import sketch_columns
from indexer.store.word_fields import word_fields

SEPARATOR = "\t"  # between the parts of a keyword; `keyword` leaves none inside a part
PATH_SEPARATOR = " > "
REJECTED = "rejected"  # as the scheme of a `concept_term`
EDGES, DECISIONS = "label_edges", "decisions"
_MAX_COMPLETION, _MAX_TITLE_ORDER = 300, 60
_TIME_BITS = 44  # for milliseconds since 1970
_WORD = re.compile(r"\w+")
_MAX_CONCEPT_REPEATS = 5


class LabelFields(NamedTuple):
    """Where a record holds one scheme's labels."""

    ids: str  # for filters and facets
    names: str  # for Kibana, as is the next
    tree: str = ""  # what the names of the path fields start with
    spellings: str = ""  # if only the documents know the names: those, and `ids` holds numbers
    prefix: str = ""  # of each value in `ids`

    def value(self, id: str) -> str:
        return self.prefix + id


class ConceptWeights(NamedTuple):
    """What a document is about, by `concept_term`."""

    of_text: dict[str, float]
    of_labels: dict[str, float]  # these do not give away the text


# Every document has many of these labels, and a field of their own is quicker to count.
_OWN_FIELDS = {
    "tag": LabelFields("tag_ids", "tags", spellings="tag_spellings"),
    "article": LabelFields("article_ids", "articles"),
    "category": LabelFields("category_ids", "categories", tree="category"),
    "theme": LabelFields("theme_ids", "theme"),
}


def fields_of(scheme: str) -> LabelFields:
    own = _OWN_FIELDS.get(scheme)
    return own or LabelFields("subject_ids", "subjects", "subject", prefix=scheme + SEPARATOR)


def concept_term(scheme: str, id: str) -> str:
    """Give the term by which a label is scored."""
    return short_key(scheme + id)[:12]


def id_number(id: str) -> int:
    """Give an id as a number. Tags are very many, and numbers are far quicker to count."""
    return word_key(id) >> 16


def spelling_prefix(number: int) -> str:
    return f"{number:012x}{SEPARATOR}"


def edge_prefix(scheme: str, parent: str) -> str:
    """Give what the values in EDGES for a label's children start with. Tops have the parent ""."""
    return scheme + SEPARATOR + parent + SEPARATOR


def search_fields(entry: Entry, concepts: ConceptWeights) -> Record:
    document, labels = entry.document, entry.meaning
    rejected = {concept_term(REJECTED, label.id): 0.0 for label in labels.rejected}
    year = document.year if document.year and abs(document.year) < 10_000 else None
    recency, has_title = round(entry.indexed_at * 1000), bool(document.title.strip())
    keys = identifier_keys(document.id, document.format, identifiers_of(document))
    return {
        **word_fields(entry),
        "concepts": _repeated(concepts.of_text),
        "label_concepts": _repeated(concepts.of_labels | rejected),
        "exact_keys": [title_key(document.title), *keys] if has_title else keys,
        **sketch_columns(labels.sketch),
        "recency": recency,
        DECISIONS: decisions_digest(entry),
        # By year, and within a year by the time of indexing. Documents with no year are lowest.
        "year_order": (year + 10_000 if year else 0) << _TIME_BITS | recency,
        "title_order": title_order(document.title) or None,
        "lang": keyword(entry.tagging.lang),
        "format": keyword(document.format),
        "authors": _keywords(document.authors),
        "year": year,
        "columns": [
            keyword(name) + SEPARATOR + value
            for name, values in document.facets.items()
            for value in _keywords(values)
        ],
        **grouped(_facet_values(labels)),
    }


def decisions_digest(entry: Entry) -> int | None:
    """Sum up what a vocabulary can learn from a document, so that changes are found unread.

    It is above 0 if a person has decided on a subject, and below if the record only came with some.
    """
    labels, given = entry.meaning, entry.document.subjects
    chosen = [x for x in labels.labels if x.origin not in ("suggested", "catalogued")]
    decided = [[(x.scheme, x.id) for x in it if x.id == x.uri] for it in (chosen, labels.rejected)]
    if not (given or any(decided)):
        return None
    facts = repr((entry.id, entry.source.get("hash"), list(map(tuple, given)), decided))
    return (word_key(facts) >> 12 | 1) * (1 if any(decided) else -1)


def title_order(title: str) -> str:
    """Give what titles are sorted by: their words, with no case or accents."""
    return " ".join(_WORD.findall(bare_spelling(keyword(title))))[:_MAX_TITLE_ORDER]


def concept_weights(labels: EffectiveLabels) -> ConceptWeights:
    of_labels = {
        concept_term(label.scheme, label.id): label.probability
        for label in labels.labels
        if not fields_of(label.scheme).spellings
    }
    named = {concept_term(ARTICLE, id): weight for id, weight in labels.concepts.items()}
    return ConceptWeights(named | of_labels, of_labels)


def completion_spelling(text: str) -> str:
    return plain_spelling(keyword(text))[:_MAX_COMPLETION]


def grouped(values: Iterable[tuple[str, Value]]) -> dict[str, list[Value]]:
    """Give the distinct values of each field, in order."""
    fields: dict[str, list[Value]] = {}
    for field, value in dict.fromkeys(values):
        fields.setdefault(field, []).append(value)
    return fields


def _facet_values(labels: EffectiveLabels) -> Iterator[tuple[str, Value]]:
    # A label that the rest of the document outvotes has no path, but a filter still finds it.
    for label in (*labels.labels, *(step for path in labels.paths for step in path)):
        fields = fields_of(label.scheme)
        if fields.spellings:
            yield fields.ids, (number := id_number(label.id))
            yield fields.spellings, spelling_prefix(number) + keyword(label.name)
        else:
            yield fields.ids, fields.value(label.id)
        yield from (("completions", value) for value in _completions(*label[:3]))
    for path in labels.paths:
        scheme, fields = path[0].scheme, fields_of(path[0].scheme)
        for parent, child in pairwise(["", *(step.id for step in path)]):
            yield EDGES, edge_prefix(scheme, parent) + child
            if parent:  # marks it as having a child, so that counting it tells that as well
                yield fields.ids, fields.value(parent) + SEPARATOR


@lru_cache(20_000)
def _completions(scheme: str, id: str, name: str) -> tuple[str, ...]:
    """A name is completed from its beginning and from that of its last word, with any accents.

    An id that only repeats the beginning, as most tags' do, is left out.
    """
    spellings = (plain_spelling(keyword(name)), bare_spelling(keyword(name)))
    starts = (x for it in spellings for x in (it, it.rpartition(" ")[2].lstrip("(")))
    return tuple(
        SEPARATOR.join((x[:_MAX_COMPLETION], scheme, "" if id == x else id))
        for x in dict.fromkeys(starts)
    )


def _repeated(weights: Mapping[str, float]) -> str:
    """BM25 knows no weights but a term's frequency. The root spreads small probabilities."""
    return "".join(
        f"{term} " * max(1, round(weight**0.5 * _MAX_CONCEPT_REPEATS))
        for term, weight in weights.items()
    )


def _keywords(values: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(keyword, values))))
