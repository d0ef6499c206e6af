"""Inferring parents where a dump lacks much of the category graph."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from indexer.arrays import Bools, Floats, Ints, Ragged, find_sorted
from indexer.matrices import Sparse
from indexer.wiki.categories.edges import Edges
from indexer.wiki.categories.table import CategoryTable
from indexer.wiki.categories.top_profiles import as_matrix
from indexer.wiki.categories.topics import likeness, take_rows
from indexer.wiki.categories.tree import TopProfiles
from indexer.wiki.concepts import ConceptTables
from indexer.wiki.kinds import LinkType
from indexer.wiki.titles import normal_title
from indexer.wiki.vectors import Matrix, unit
from indexer.wiki.vectors_building import blocks, term_matrix

_MEMBERS = 12  # that speak for a category
_MAX_TOPS, _NEAR_BEST, _LIKE_TOP = 3, 0.6, 0.3
_MAX_WORDS = 5  # in the name of a parent
_LIKE_BY_NAME, _LIKE_BY_LINKS = 0.4, 0.5
_LINKING_SHARE, _LINKING_ARTICLES = 0.4, 2
_NAME_BONUS, _LINK_BONUS = 0.25, 0.1
_COMMON_NOUN = 0.5  # the share of links to a field that are written in lower case


def likely_tops(kb: ConceptTables, table: CategoryTable, profiles: TopProfiles) -> Matrix:
    """Say how well each category fits each top, from 0 to 1. Only its best few are above 0."""
    places = find_sorted(profiles.terms, np.arange(len(kb.terms), dtype=profiles.terms.dtype))
    places[places < 0] = len(profiles.terms)
    weights = np.pad(profiles.weights.astype(np.float32), ((0, 1), (0, 0)))
    parts = []
    for block in blocks(table.count):
        members = take_rows(table.members, block, _MEMBERS)
        articles, columns = np.unique(members.values, return_inverse=True)
        by_article = unit(term_matrix(kb, articles, places, len(weights)) @ weights)
        by_members = as_matrix(Ragged(members.offsets, columns), len(articles)) @ by_article
        names = take_rows(table.name_terms, block)
        by_name = as_matrix(Ragged(names.offsets, places[names.values]), len(weights)) @ weights
        by_vector = table.vectors.rows(block) @ profiles.vectors.T
        fit = (unit(by_members) + unit(by_name) / 2 + unit(by_vector)) / 2.5
        best = np.sort(fit, axis=1)
        least = np.maximum(best[:, -_MAX_TOPS:][:, :1], _NEAR_BEST * best[:, -1:])
        parts.append(fit * (fit >= least.clip(min=_LIKE_TOP)))
    return np.concatenate(parts)


def broader_categories(
    kb: ConceptTables, table: CategoryTable, orphans: Ints, eligible: Bools, fit: Matrix
) -> Edges:
    """Give each orphan at most one eligible parent, which fits the orphan's best top too."""
    titles = list(table.titles)
    named = _by_name(titles, orphans)
    edges = named + _by_links(kb, table, titles, orphans, eligible, named)
    is_named = np.arange(len(edges.child)) < len(named.child)
    alike = likeness(table.vectors, edges)
    sound = alike >= np.where(is_named, _LIKE_BY_NAME, _LIKE_BY_LINKS)
    agree = fit[edges.parent, fit.argmax(axis=1)[edges.child]] > 0
    sound &= eligible[edges.parent] & (agree | (fit.max(axis=1)[edges.child] == 0))
    scores = alike + np.where(is_named, _NAME_BONUS, _LINK_BONUS)
    order = np.flatnonzero(sound)[(-scores[sound]).argsort(kind="stable")]
    best = order[np.unique(edges.child[order], return_index=True)[1]]
    return edges[best][is_named[best] | ~edges[best].on_cycle()]


def _by_name(titles: list[str], orphans: Ints) -> Edges:
    """Pair "Rock singers" with "Singers", and "Rivers of Spain" with "Rivers"."""
    numbers = {title: number for number, title in enumerate(titles)}
    pairs = [
        (orphan, numbers[name])
        for orphan in orphans.tolist()
        for name in _shorter_names(titles[orphan])
        if name in numbers
    ]
    return Edges(len(titles), *np.array(pairs, np.int32).reshape(-1, 2).T)


def _shorter_names(title: str) -> Iterator[str]:
    """Give runs of a title's words, but no part of a proper name, and no place at its end."""
    words = title.split()
    for start, word in enumerate(words):
        if start and not word.islower():
            continue
        for end in range(start + 1, min(start + _MAX_WORDS, len(words)) + 1):
            if end - start < len(words) and not (end < len(words) and words[end][0].isupper()):
                yield normal_title(" ".join(words[start:end]))


def _by_links(
    kb: ConceptTables,
    table: CategoryTable,
    titles: list[str],
    orphans: Ints,
    eligible: Bools,
    named: Edges,
) -> Edges:
    """Pair "English footballers" with "Association football", to which its articles' leads link.

    The parent must be a field, which is a well-known common noun, and the child must not be one.
    """
    concepts = (kb.concept(title) for title in titles)
    own = np.array([-1 if concept is None else concept for concept in concepts])
    inlinks = kb.inlink_counts[own] * (own >= 0)
    is_field = (inlinks > 0) & _common_nouns(kb)[own]
    fields, orphans = np.flatnonzero(is_field & eligible), orphans[~is_field[orphans]]
    counts = sparse.vstack(
        [_lead_links(kb, table, block, own[fields]) for block in blocks(table.count)], "csr"
    )
    voters = np.minimum(table.sizes, _MEMBERS)
    # The articles of "Premier League players" also speak for "Premier League".
    pooled = named.downward()[orphans]
    cells = (counts[orphans] + pooled @ counts).tocoo()
    least = np.maximum(_LINKING_SHARE * (voters[orphans] + pooled @ voters), _LINKING_ARTICLES)
    edges = Edges(table.count, orphans[cells.row], fields[cells.col])
    return edges[
        (cells.data >= least[cells.row]) & (inlinks[edges.parent] > table.sizes[edges.child])
    ]


def _lead_links(kb: ConceptTables, table: CategoryTable, categories: Ints, targets: Ints) -> Sparse:
    """Count, by category and target, the articles that link there in their lead."""
    members = take_rows(table.members, categories, _MEMBERS)
    articles, columns = np.unique(members.values, return_inverse=True)
    links = as_matrix(take_rows(kb.links, articles), kb.concept_count)
    links.data *= kb.link_types[kb.links.select(articles)[1]] == LinkType.LEAD
    return as_matrix(Ragged(members.offsets, columns), len(articles)) @ links[:, targets]


def _common_nouns(kb: ConceptTables) -> Bools:
    """Mark the concepts that are mostly linked in lower case."""
    names = kb.base_names
    lower: Floats = names.lower_share.repeat(np.diff(names.senses.offsets))
    uses = np.bincount(names.senses.values, names.sense_counts, kb.concept_count)
    in_lower = np.bincount(names.senses.values, names.sense_counts * lower, kb.concept_count)
    common: Bools = in_lower > _COMMON_NOUN * uses
    return common
