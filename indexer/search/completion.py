"""Completing the labels that a collection's documents carry."""

from collections.abc import Sequence

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, Search
from indexer.labels.scheme import Scheme
from indexer.search.facets.labels import ListFacet
from indexer.search.facets.protocol import recount_among
from indexer.search.names import Names
from indexer.search.parsing import typed_keyword
from indexer.search.results import Completion, FacetValue
from indexer.store.search_fields import SEPARATOR, completion_spelling

_CANDIDATES_PER_RESULT = 10


def complete(
    index: Index, names: Names, prefix: str, schemes: Sequence[Scheme], limit: int, lang: str | None
) -> list[Completion]:
    """Give these schemes' labels that start so, or whose last word does, the commonest first."""
    typed = typed_keyword(prefix)
    if not (spelling := completion_spelling(typed)):
        return []
    tried = limit * _CANDIDATES_PER_RESULT
    stored = [value.split(SEPARATOR) for value, _ in index.complete("completions", spelling, tried)]
    asked: list[tuple[Scheme, ListFacet, Search]] = []
    # Of labels with equal counts, a controlled one is offered first.
    for scheme in sorted(schemes, key=lambda scheme: not scheme.is_controlled):
        ids = {id for _, name, id in stored if name == scheme.name}
        # A scheme also knows a label's synonyms, and its name in the reader's language.
        ids.update(x.id for code in scheme.languages for x in scheme.complete(typed, code, tried))
        if ids:  # a label may be stored under several spellings, so it is counted afresh
            facet = ListFacet(scheme.name, names, lang, sorted(ids))
            hits = Bool(filter=[facet.having(sorted(ids))])
            search = Search(hits, 0, facets=facet.requests(len(ids)), count=False)
            asked.append((scheme, facet, search))
    answers = index.search_many([search for *_, search in asked]) if asked else []
    found = []
    for (scheme, facet, search), results in zip(asked, answers, strict=True):
        for value in facet.values(results.facets, recount_among(index, search.query)):
            named = value if lang else _as_typed(value, scheme, names, spelling)
            found.append(Completion(scheme.name, named.value, named.label, value.count))
    found.sort(key=lambda x: (not completion_spelling(x.label).startswith(spelling), -x.count))
    return found[:limit]


def _as_typed(value: FacetValue, scheme: Scheme, names: Names, spelling: str) -> FacetValue:
    """Name the label in the language that the reader is typing in."""
    id = names.ids(scheme.name, value.value)[0]
    others = (FacetValue(*names.describe(scheme.name, id, x), 0) for x in scheme.languages)
    return next((x for x in (value, *others) if spelling in completion_spelling(x.label)), value)
