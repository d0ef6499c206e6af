"""Completing the labels, authors and titles of a collection's documents."""

from collections.abc import Sequence

from indexer.engine.protocol import Index
from indexer.engine.queries import Bool, Facet, OneOf, Prefix, Query, Search
from indexer.labels.scheme import Scheme
from indexer.language.search_terms import NEUTRAL, plain_spelling, title_key, word_pieces
from indexer.language.text_terms import text_terms
from indexer.language.tokens import WORD
from indexer.search.facets.labels import ListFacet, list_facet
from indexer.search.facets.protocol import recount_among
from indexer.search.names import Names
from indexer.search.parsing import typed_keyword
from indexer.search.request import AUTHOR, TITLE
from indexer.search.results import Completion, FacetValue
from indexer.store.search_fields import SEPARATOR, completion_spelling, title_order
from indexer.store.word_fields import IN_AUTHORS, IN_TITLE

_CANDIDATES_PER_RESULT = 10
_MAX_WORDS = 12


def complete(
    index: Index,
    names: Names,
    prefix: str,
    kinds: Sequence[str] | None,
    limit: int,
    lang: str | None,
) -> list[Completion]:
    """Give what starts so, or has a word that does, the commonest first. None is all kinds."""
    if kinds is None:
        kinds = [*(scheme.name for scheme in names.schemes), AUTHOR, TITLE]
    schemes = [names.schemes.require(x) for x in dict.fromkeys(kinds) if x not in (AUTHOR, TITLE)]
    typed = typed_keyword(prefix)
    if not (spelling := completion_spelling(typed)):
        return []

    def order(found: Completion) -> tuple[bool, int]:
        return not title_order(found.label).startswith(title_order(typed)), -found.count

    labels = _labels(index, names, typed, spelling, schemes, limit, lang) if schemes else []
    words = [plain_spelling(x) for word in WORD.findall(typed) for x in word_pieces(word)]
    words = words[:_MAX_WORDS]
    authors = _authors(index, words, limit) if words and AUTHOR in kinds else []
    titles = _titles(index, typed, words, limit) if words and TITLE in kinds else []
    # Labels have far more documents, and would leave no room for the others.
    kept = [x for found in (authors, titles) for x in sorted(found, key=order)[: limit // 4]]
    rest = sorted((x for x in (*labels, *authors, *titles) if x not in kept), key=order)
    return sorted([*rest[: limit - len(kept)], *kept], key=order)


def _labels(
    index: Index,
    names: Names,
    typed: str,
    spelling: str,
    schemes: Sequence[Scheme],
    limit: int,
    lang: str | None,
) -> list[Completion]:
    tried = limit * _CANDIDATES_PER_RESULT
    stored = [value.split(SEPARATOR) for value, _ in index.complete("completions", spelling, tried)]
    asked: list[tuple[Scheme, ListFacet, Search]] = []
    # Of labels with equal counts, a controlled one is offered first.
    for scheme in sorted(schemes, key=lambda scheme: not scheme.is_controlled):
        ids = {id or start for start, name, id in stored if name == scheme.name}
        # A scheme also knows a label's synonyms, and its name in the reader's language.
        ids.update(x.id for code in scheme.languages for x in scheme.complete(typed, code, tried))
        if ids:  # a label may be stored under several spellings, so it is counted afresh
            facet = list_facet(scheme.name, names, lang, sorted(ids))
            hits = Bool(filter=[facet.having(sorted(ids))])
            search = Search(hits, 0, facets=facet.requests(limit), count=False)
            asked.append((scheme, facet, search))
    answers = index.search_many([search for *_, search in asked]) if asked else []
    found = []
    for (scheme, facet, search), results in zip(asked, answers, strict=True):
        for value in facet.values(results.facets, recount_among(index, search.query)):
            named = value if lang else _as_typed(value, scheme, names, spelling)
            found.append(Completion(scheme.name, named.value, named.label, value.count))
    return found


def _as_typed(value: FacetValue, scheme: Scheme, names: Names, spelling: str) -> FacetValue:
    """Name the label in the language that the reader is typing in."""
    id = names.ids(scheme.name, value.value)[0]
    others = (FacetValue(*names.describe(scheme.name, id, x), 0) for x in scheme.languages)
    return next((x for x in (value, *others) if spelling in completion_spelling(x.label)), value)


def _having(mark: str, words: list[str]) -> Query:
    """Match all of the words in any order, the last by its beginning."""
    whole = [OneOf("spellings", [mark + word]) for word in words[:-1]]
    return Bool(filter=[*whole, Prefix("spellings", mark + words[-1])])


def _authors(index: Index, words: list[str], limit: int) -> list[Completion]:
    """Count the authors of the documents that have these names, and leave out their co-authors."""
    counting = [Facet("authors", limit * _CANDIDATES_PER_RESULT * 3)]
    (counts,) = recount_among(index, _having(IN_AUTHORS, words))(counting)

    def fits(name: str) -> bool:
        own = text_terms(name, NEUTRAL).spellings.split()
        return {*own}.issuperset(words[:-1]) and any(x.startswith(words[-1]) for x in own)

    return [Completion(AUTHOR, name, name, count) for name, count in counts if fits(name)][:limit]


def _titles(index: Index, typed: str, words: list[str], limit: int) -> list[Completion]:
    having = _having(IN_TITLE, words)
    starting = Bool(filter=[having, Prefix("title_order", title_order(typed))])
    titles: dict[str, str] = {}
    for query in (starting, having):
        if len(titles) < limit:
            search = Search(query, limit, fields=["summary"], sort="title_order", count=False)
            found = (hit.record["summary"]["title"] for hit in index.search(search).hits)
            titles |= {title_key(title): title for title in map(typed_keyword, found)}
    counting = [Search(OneOf("exact_keys", [key]), 0) for key in titles]
    pairs = zip(titles.values(), index.search_many(counting) if titles else [], strict=True)
    return [Completion(TITLE, title, title, it.total) for title, it in pairs if it.total]
