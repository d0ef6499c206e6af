"""How related two concepts or terms are, from 0 to 1 (Grineva, Grinev and Lizorkin 2009).

The paper's evidence is links, weighted by type: between the two, and to or from shared neighbours.
Small wikis have few links, so shared categories and the articles' words count too.
"""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints, distinct
from indexer.language.compounds import split_compound
from indexer.language.keys import word_key
from indexer.language.stopwords import stop_words
from indexer.language.tokens import WORD, fold, is_term, stem
from indexer.segments import Segments, Squares
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.neighbours import direct_links, shared_neighbours
from indexer.wiki.titles import without_qualifier
from indexer.wiki.vectors import Matrix, lengths

# Each kind of evidence alone can give this much. They add up as independent chances do.
_BY_TOPIC, _BY_NEIGHBOURS, _BY_LINK = 0.9, 0.55, 0.15
_TOPICAL_LENGTH = 0.35  # a shorter vector is that of a hub, or of a page that is barely known
_SENSES = 3


def relatedness_matrix(kb: KnowledgeBase, concepts: Ints) -> Matrix:
    """Give the relatedness of every pair of these concepts."""
    concepts = np.asarray(concepts, np.intp)
    each = distinct(concepts)
    squares = Squares(Segments(np.zeros(len(each), np.intp), 1))
    [scores] = squares.matrices(relations(kb, each, squares)[0])
    np.fill_diagonal(scores, 1)
    places = each.searchsorted(concepts)
    return scores[places].take(places, axis=1)


def relations(kb: KnowledgeBase, concepts: Ints, squares: Squares) -> tuple[Floats, Ints]:
    """Give the relatedness and the network distance of the pairs within many sets of concepts.

    Each set is sorted and distinct, and the results have a value for each cell of `squares`.
    Distances: 1 linked either way, 2 a neighbour or category in common, 3 farther. A concept
    has 0 of both with itself.
    """
    linked, shared = direct_links(kb, concepts, squares), shared_neighbours(kb, concepts, squares)
    unrelated = 1 - _BY_TOPIC * _topical(kb, concepts, squares)
    unrelated *= 1 - _BY_NEIGHBOURS * np.sqrt(shared)
    unrelated *= 1 - _BY_LINK * linked
    scores = 1 - unrelated
    distances = np.int8(3) - np.maximum((shared > 0).view(np.int8), (linked > 0) * np.int8(2))
    each = np.arange(len(concepts))
    diagonal = squares.cells(each, each)
    scores[diagonal] = distances[diagonal] = 0
    return scores, distances


def _topical(kb: KnowledgeBase, concepts: Ints, squares: Squares) -> Floats:
    vectors = kb.concept_vectors.scaled_rows(concepts)
    vectors /= np.maximum(lengths(vectors), _TOPICAL_LENGTH)[:, None]
    cosines = np.empty(squares.cell_count, np.float32)
    for span, matrix in zip(squares.rows.spans, squares.matrices(cosines), strict=True):
        np.matmul(vectors[span], vectors[span].T, out=matrix)
    cosines.clip(0, 1, out=cosines)
    cosines *= np.sqrt(cosines)  # chance likeness is slight, and this makes it slighter
    return cosines


@dataclass(frozen=True, slots=True)
class _NameSenses:
    """The concepts that a name may mean, and the vectors of its words."""

    concepts: Ints
    shares: Floats
    vector: Matrix
    uses: Floats  # of unit length, over the sampled articles


def related(kb: KnowledgeBase, a: str, b: str) -> float:
    """Give the relatedness of two titles or terms; 0 if the wiki does not know one of them."""
    first, second = _senses_of(kb, a), _senses_of(kb, b)
    evidence = []
    if len(first.concepts) and len(second.concepts):
        if first.concepts[0] == second.concepts[0]:
            return 1.0
        matrix = relatedness_matrix(kb, np.append(first.concepts, second.concepts))
        pairs = matrix[: len(first.concepts), len(first.concepts) :]
        evidence.append((pairs * np.sqrt(np.outer(first.shares, second.shares))).max())
    if first.vector.any() and second.vector.any():
        # Weak likeness below zero still orders pairs, so it is flattened and not cut off.
        evidence.append(((1 + first.vector @ second.vector) / 2) ** 4)
    if first.uses.any() and second.uses.any():
        evidence.append(np.sqrt(first.uses @ second.uses))
    return min(float(np.mean(evidence)), 1.0) if evidence else 0.0


def _senses_of(kb: KnowledgeBase, name: str) -> _NameSenses:
    """Give a title's own article, or any other name's commonest senses."""
    titled = kb.concept(name)
    senses = kb.senses(name)[:_SENSES]
    if titled is not None and (not name.islower() or not senses):
        senses = [(titled, 1.0)]
    concepts = np.array([concept for concept, _ in senses], np.intp)
    shares = np.array([share for _, share in senses])
    terms = _terms(kb, without_qualifier(name))
    vector = kb.term_vectors.direction(terms, kb.terms.idf[terms] + 1e-3)
    if len(concepts) and (name.endswith(")") or not vector.any()):
        # The words of "Mercury (planet)" would bring the metal along.
        return _NameSenses(concepts, shares, kb.concept_vectors.rows(concepts)[0], np.zeros(1))
    return _NameSenses(concepts, shares, vector, kb.term_vectors.uses.of_all(terms))


def _terms(kb: KnowledgeBase, name: str) -> Ints:
    """Give the ids of the name's terms, or none if one of them is unknown."""

    def find(word: str) -> int:
        return kb.terms.row(word_key(stem(word, kb.lang)))

    ids: list[int] = []
    for word in map(fold, WORD.findall(name)):
        if is_term(word, stop_words(kb.lang)):
            is_compound = kb.lang == "de" and find(word) < 0
            ids += map(
                find, split_compound(word, lambda x: find(x) >= 0) if is_compound else [word]
            )
    return np.array([] if -1 in ids else ids, np.intp)
