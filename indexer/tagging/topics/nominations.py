"""Who may nominate categories, and which: the hits that hold, and the accepted articles."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from indexer.arrays import Bools, Floats, Ints, group, group_max
from indexer.labels.wikipedia import ArticleScheme
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.scoring import Candidates
from indexer.tagging.topics.hits import Hits
from indexer.wiki.categories.graph import CategoryGraph
from indexer.wiki.knowledge_base import KnowledgeBase

_ACCEPTED_VOTE = 0.15
_PARENTS, _LEVELS = 5, 8
_CACHED = 20_000


@dataclass(slots=True)
class Voters:
    """One row for each article that nominates categories, in the order of the ids."""

    by_document: Segments
    articles: Ints
    reach: Floats  # as a hit; 0 if it holds in no round
    as_hit: Floats  # its votes
    accepted: Floats  # its probability as an article of the document; 0 under the cut
    fit: Floats
    category_counts: Ints

    @property
    def weights(self) -> Floats:
        return self.as_hit + _ACCEPTED_VOTE * self.accepted


def choose_voters(hits: Hits, articles: Candidates, limit: int, kb: KnowledgeBase) -> Voters:
    """Take the hits, all of which hold, and up to `limit` accepted articles."""
    accepted = articles.best(limit)
    accepted = accepted[articles.probabilities[accepted] >= ArticleScheme.cut]
    by_document, ids, row = distinct_ids(
        np.append(hits.by_document.owner, articles.by_document.owner[accepted]),
        np.append(hits.articles, articles.ids[accepted]),
        hits.by_document.count,
    )
    of_hits, of_accepted = np.split(row, [len(hits.articles)])
    reach, as_hit, probabilities, fit = np.zeros((4, len(ids)))
    probabilities[of_accepted] = articles.probabilities[accepted]
    fit[of_accepted] = articles.features["fit"][accepted]
    reach[of_hits], as_hit[of_hits], fit[of_hits] = hits.reach, hits.votes, hits.fit
    counts = kb.categories.of_article.lengths(ids)
    return Voters(by_document, ids, reach, as_hit, probabilities, fit, counts)


class Nominations:
    def __init__(self, kb: KnowledgeBase, allowed: Bools) -> None:
        self._kb, self._allowed = kb, allowed
        self._namesake = lru_cache(_CACHED)(self._find_namesake)
        self._main_article = lru_cache(_CACHED)(self._find_main_article)

    def direct(self, voters: Voters) -> tuple[Ints, Ints]:
        """Give pairs of a voter and a category: its own, and an accepted article's namesake."""
        of_article = self._kb.categories.of_article
        voter, at = of_article.select(voters.articles)
        accepted = voters.accepted.nonzero()[0]
        namesakes = np.array(list(map(self._namesake, voters.articles[accepted].tolist())), np.intp)
        voter = np.append(voter, accepted[namesakes >= 0])
        ids = np.append(of_article.values[at], namesakes[namesakes >= 0])
        rows = group(id_pairs(voter, ids))[1]
        rows = rows[self._allowed[ids[rows]]]
        return voter[rows], ids[rows]

    def broader(self, categories: Ints) -> tuple[Ints, Ints, Floats]:
        """Give pairs of an index in `categories` and a hypernym, with the strength of their tie."""
        graph = self._kb.categories
        child, ids, strengths = _hypernyms(graph, categories)
        pair, rows, _ = group(id_pairs(child, ids))
        strengths = group_max(pair, strengths, len(rows))
        child, ids = child[rows], ids[rows]
        kept = self._allowed[ids] & (ids != graph.other)
        kept &= graph.is_step[ids] | (graph.parents.lengths(ids) == 0)
        return child[kept], ids[kept], strengths[kept]

    def main_articles(self, categories: Ints) -> Ints:
        """Give the article that has each category's name, or -1."""
        return np.fromiter(map(self._main_article, categories.tolist()), np.intp, len(categories))

    def _find_main_article(self, category: int) -> int:
        title = self._kb.categories.title(category)
        singulars = (title.removesuffix("s"), title.removesuffix("ies") + "y")
        names = (title, *singulars) if self._kb.lang == "en" and title[-1] == "s" else (title,)
        return next((it for it in map(self._kb.concept, names) if it is not None), -1)

    def _find_namesake(self, article: int) -> int:
        title = self._kb.title(article)
        # English categories that hold things of a kind are named in the plural.
        plurals = (title + "s", title + "es", title.removesuffix("y") + "ies")
        names = (title, *plurals) if self._kb.lang == "en" else (title,)
        return next((it for it in map(self._kb.categories.find, names) if it is not None), -1)


def _hypernyms(graph: CategoryGraph, categories: Ints) -> tuple[Ints, Ints, Floats]:
    """Give the parents, and the steps of the paths to the tops."""
    paths = graph.paths
    child, at = graph.parents.select(categories, _PARENTS)
    found: list[tuple[Ints, Ints, Floats]] = [(child, graph.parents.values[at], np.ones(len(at)))]
    child, rows = paths.tops.select(categories)
    strengths = paths.strengths[rows]
    for _ in range(_LEVELS):
        kept = (rows := paths.previous[rows]) >= 0
        child, rows, strengths = child[kept], rows[kept], strengths[kept]
        found.append((child, paths.categories[rows], strengths))
    child, ids, strengths = map(np.concatenate, zip(*found, strict=True))
    return child, ids.astype(np.intp), strengths
