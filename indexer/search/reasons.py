"""Why a document is a hit, where the words of its title and text do not tell."""

from collections.abc import Sequence
from dataclasses import replace

from indexer.engine.queries import Record
from indexer.language.search_terms import NEUTRAL, analysis_of, title_key
from indexer.search.occurrences import Haystack
from indexer.search.query_terms import Word
from indexer.search.results import Hit, ReasonKind
from indexer.store.identifiers import file_name, identifier_key

MAX_TOLD = 5  # labels or names in one reason

Reasons = dict[ReasonKind, list[str]]


def exact_reasons(hit: Hit, summary: Record, query: str) -> Reasons:
    """Tell whether the whole query is the hit's title or its identifier."""
    if title_key(hit.title) == title_key(query):
        return {"title": [hit.title]}
    return {"identifier": _identifiers(hit, summary, [query])}


def metadata_reasons(hit: Hit, summary: Record, missing: list[Word]) -> Reasons:
    """Tell which labels, authors or identifiers hold the words that a title and text lack."""

    def sought_in(field: str) -> list[Word]:
        return [word for word in missing if word.field in ("", field)]

    analysis = analysis_of(hit.lang)
    spellings = [x for word in sought_in("subject") for x in (word, *word.variants)]
    as_names = [replace(x, terms=Word.of(x.text, NEUTRAL).terms) for x in sought_in("author")]
    numbers = [x.text for x in sought_in("id") if x.field or not x.text.isalpha()]
    name = file_name(hit.id, hit.format)
    is_in_name = _lines_holding(name.replace("_", " "), sought_in(""), analysis)
    return {
        "label": _lines_holding(summary["labels"], spellings, analysis),
        "author": _lines_holding("\n".join(hit.authors), as_names, NEUTRAL),
        "identifier": [name] if is_in_name else _identifiers(hit, summary, numbers),
    }


def _identifiers(hit: Hit, summary: Record, typed: Sequence[str]) -> list[str]:
    name, keys = file_name(hit.id, hit.format), set(map(identifier_key, typed))
    own = (*summary["identifiers"], hit.id, name, name.rpartition(".")[0]) if keys else ()
    return [value for value in own if value and identifier_key(value) in keys][:1]


def _lines_holding(lines: str, words: list[Word], analysis: str) -> list[str]:
    words = [word for word in words if word.terms]
    places = Haystack(lines, analysis).places(words, 2) if words and lines else {}
    starts = sorted(start for spans in places.values() for start, _ in spans)
    found = (lines[lines.rfind("\n", 0, start) + 1 :].partition("\n")[0] for start in starts)
    return list(dict.fromkeys(found))[:MAX_TOLD]
