"""What a collection's encoder adds to a search: more candidates, and a say in their order.

The first WINDOW hits and the encoder's candidates are ordered anew, whatever page is asked for. All
other full matches follow as the engine ranks them. So no hit is on two pages, and none is lost.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from indexer.arrays import Floats
from indexer.encoder import terms
from indexer.encoder.fusion import MIN_LIKENESS, NEAR_MISS_WORDS, fused_scores
from indexer.encoder.model import encoder_for_search
from indexer.encoder.vectors import Vectors, vectors_by
from indexer.encoder.version import EncoderVersion
from indexer.engine.protocol import Index
from indexer.engine.queries import ID_KEY, Bool, OneOf, Query, Search, id_key
from indexer.search.matching import Match, clause_count
from indexer.search.ranking import EXACT_BONUS, WINDOW, Place
from indexer.search.request import SearchRequest
from indexer.search.retrieval import Found

CANDIDATES, MAX_NEAR_MISSES = 100, 20
_QUERY_CHARACTERS = 2000
_KEPT_DOCUMENTS = 50_000
_MAX_CLAUSES = 1000  # as a server allows


@dataclass(slots=True)
class Wanted:
    """One search, as the encoder's part needs it."""

    vector: Floats
    match: Match
    near: Query | None  # scores the documents that have a part of the query
    filters: list[Query]  # all that a candidate must fulfil


def first_hits(request: SearchRequest) -> SearchRequest:
    """Give the request whose answer `ByMeaning.fuse` takes."""
    return replace(request, offset=0, limit=WINDOW)


class ByMeaning:
    """Threads may share it. A reader to whom the text is closed meets only the titles' vectors."""

    def __init__(self, index: Index, encoder: EncoderVersion) -> None:
        self._index, self._encoder = index, encoder
        # By a document's key and time of indexing, so that none is out of date.
        self._kept: dict[tuple[int, int], Vectors | None] = {}

    def of_query(self, text: str) -> Floats | None:
        model = encoder_for_search(self._encoder) if any(map(str.isalpha, text)) else None
        return model.queries([text[:_QUERY_CHARACTERS]])[0] if model else None

    def of_document(self, stored: str, full_text: bool) -> Floats | None:
        """This needs no model."""
        vectors = vectors_by(self._encoder, stored)
        vector = vectors and (vectors.whole() if full_text else vectors.unit()[0])
        return vector if vector is not None and vector.any() else None

    def fuse(self, request: SearchRequest, found: Found, scored: Query, wanted: Wanted) -> None:
        """Turn the answer to `first_hits` into that to the request. `scored` has its filters."""
        places, versions = self._candidates(request, found, wanted)
        vectors = self._vectors([(place.key, versions.get(place.key, 0)) for place in places])
        first = self._ordered(places, len(found.places), vectors, wanted.vector, request.full_text)
        found.places, found.start = first, 0
        needed = request.offset + request.limit - len(first)
        if needed > 0 and found.total > sum(not place.partial for place in first):
            skipped = max(0, request.offset - len(first))
            others = Bool(must=[scored], must_not=[OneOf(ID_KEY, [place.key for place in first])])
            rest = self._index.search(
                Search(others, needed - skipped, skipped, count=False, columns=[ID_KEY])
            )
            pairs = zip(rest.columns[0], rest.scores, strict=True)
            later = [Place(key, min(score, first[-1].score)) for key, score in pairs]
            found.places, found.start = (later, request.offset) if skipped else (first + later, 0)
        found.near_misses = sum(place.partial for place in first)

    def _candidates(
        self, request: SearchRequest, found: Found, wanted: Wanted
    ) -> tuple[list[Place], dict[int, int]]:
        """Give the hits and then the new candidates, scored by words, and each one's version."""
        field = terms.TEXT_TERMS if request.full_text else terms.TITLE_TERMS
        near = Bool(must=[terms.near(wanted.vector, field)], filter=wanted.filters)
        if clause_count(near) > _MAX_CLAUSES:  # conditions so many leave little to be found
            near = Bool(filter=[OneOf("id", [])])
        nearest = self._index.search(Search(near, CANDIDATES, count=False, columns=[ID_KEY]))
        known = dict.fromkeys(place.key for place in found.places)
        new = [key for key in nearest.columns[0] if key not in known]
        keys, among_new = [*known, *new], [OneOf(ID_KEY, new)]
        searches = [Search(OneOf(ID_KEY, keys), len(keys), columns=[ID_KEY, "recency"])] + [
            Search(Bool(must=[query], filter=among_new), len(new), count=False, columns=[ID_KEY])
            for query in (wanted.match.scored, wanted.near or OneOf("id", []))
        ]
        versions, *scored = self._index.search_many(searches)
        full, part = (dict(zip(it.columns[0], it.scores, strict=True)) for it in scored)
        scores = part | full
        added = [Place(x, scores.get(x, 0.0) % EXACT_BONUS, partial=x not in full) for x in new]
        return found.places + added, dict(zip(*versions.columns, strict=True))

    def _vectors(self, versions: Sequence[tuple[int, int]]) -> list[Vectors | None]:
        if len(kept := self._kept) > _KEPT_DOCUMENTS:
            kept = self._kept = {}
        if missing := dict(it for it in versions if it not in kept):
            search = Search(OneOf(ID_KEY, list(missing)), len(missing), fields=["vectors"])
            for hit in self._index.search(search).hits:
                key, stored = id_key(hit.id), hit.record.get("vectors", "")
                kept[key, missing[key]] = vectors_by(self._encoder, stored)
        return [kept.get(it) for it in versions]

    def _ordered(
        self,
        places: list[Place],
        by_words: int,
        vectors: list[Vectors | None],
        query: Floats,
        full_text: bool,
    ) -> list[Place]:
        """Of the candidates after the first `by_words`, a near miss must be close to stay."""
        if not places:
            return []
        nearest = np.zeros((len(places), len(query)), np.float32)
        starts = [0] * len(places)
        for row, own in enumerate(vectors):
            if own:
                nearest[row], starts[row] = own.nearest(query, full_text)
        likeness = self._encoder.likeness(nearest @ query)
        words = np.array([it.score * (NEAR_MISS_WORDS if it.partial else 1) for it in places])
        is_close, is_exact = likeness >= MIN_LIKENESS, np.array([it.exact for it in places])
        scores = fused_scores(words, query, nearest)
        scores[is_exact] += 2
        ordered, room = [], MAX_NEAR_MISSES
        for row in np.argsort(-scores, kind="stable").tolist():
            place = places[row]._replace(score=float(scores[row]))
            if place.partial and row >= by_words:
                if not (room and is_close[row]):
                    continue
                room -= 1
            ordered.append(place._replace(close_at=starts[row]) if is_close[row] else place)
        return ordered
