"""Candidate categories and their features: their voters, their profiles and their names."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer.arrays import (
    Bools,
    Floats,
    Ints,
    Keys,
    find_sorted,
    group,
    group_max,
    group_sum,
    sort_with_order,
    take_or_zero,
)
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.scoring import Candidates, Features, Model
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.category_names import CategoryNames
from indexer.tagging.topics.effort import Efforts
from indexer.tagging.topics.hits import Hits, document_fit, page_features
from indexer.tagging.topics.names import NameMatcher
from indexer.tagging.topics.nominations import Nominations, Voters
from indexer.tagging.topics.sparse_rows import SparseRows
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.profiles import IDF_POWER, KINDS, LEVELS, link_weights

_BY_LIKENESS, _BY_VOTES, _HYPERNYMS = 32, 10, 12
_LINKERS = 60
_OPENING = 40  # tokens


@dataclass(slots=True)
class Votes:
    """One row for each voter of each candidate category, in the order of the candidates."""

    by_candidate: Segments
    voter: Ints  # its row of `Voters`
    is_direct: Bools  # and not through a narrower category


class _Nominees(NamedTuple):
    """One row for each category of each document, with pairs of such a row and a voter."""

    by_document: Segments
    ids: Ints
    nominee: Ints
    voter: Ints

    def subset(self, rows: Ints) -> "_Nominees":
        place = np.full(len(self.ids), -1)
        place[rows] = np.arange(len(rows))
        nominee, order = sort_with_order(place[self.nominee])
        kept = nominee >= 0
        by_document = self.by_document.subset(rows)
        return _Nominees(by_document, self.ids[rows], nominee[kept], self.voter[order[kept]])


class CategoryFinder:
    """Finds candidates among the `allowed` categories. Not thread-safe."""

    def __init__(self, kb: KnowledgeBase, allowed: Bools, model: Model) -> None:
        self._kb, self._nominations, self._model = kb, Nominations(kb, allowed), model
        self._profiles = {
            kind: SparseRows(
                kb.store.ragged(f"profiles.{kind}"),
                kb.store.array(f"profiles.{kind}.levels"),
                kb.concept_count if kind == "links" else len(kb.terms),
            )
            for kind in KINDS
        }
        self._coherence = kb.store.array("profiles.coherence")
        self._names = CategoryNames(kb)

    def find(
        self,
        text: TextBatch,
        concepts: Concepts,
        hits: Hits,
        voters: Voters,
        articles: Candidates,
        signatures: Keys,
        matcher: NameMatcher,
        efforts: Efforts,
    ) -> tuple[Candidates, Votes]:
        """Give the scored candidates, and their votes.

        `signatures` are those of the titles of the candidate `articles`.
        """
        kb, graph, terms = self._kb, self._kb.categories, text.terms
        early = _OPENING / (_OPENING + terms.position)
        words = np.log1p(terms.counts) * terms.idf**IDF_POWER * (1 + 3 * early)
        opening = terms.idf**IDF_POWER * early**2 / (early**2 + (1 - early) ** 2)
        links = link_weights(kb.inlink_counts[concepts.ids], kb.article_count)
        links *= np.sqrt(concepts.salience)

        direct, of_direct = self._shortlist(text, voters, words, efforts.nominated_categories)
        conditions = np.column_stack([text.conditions[:, :2], efforts.is_entry])
        if not len(direct.ids):
            none = Candidates(direct.by_document, direct.ids, {}, conditions, np.zeros(0))
            return none, Votes(Segments(direct.ids, 0), direct.voter, np.zeros(0, bool))
        by_document, ids, votes, below = self._with_hypernyms(text, direct, voters)
        likeness, broader = np.zeros(len(ids)), votes.by_candidate.sum(votes.is_direct) == 0
        likeness[~broader] = of_direct
        likeness[broader] = self._likeness(
            "words", by_document.subset(broader), ids[broader], terms.by_document, terms.ids, words
        )
        of_opening = self._likeness(
            "opening", by_document, ids, terms.by_document, terms.ids, opening
        )
        of_links = self._likeness(
            "links", by_document, ids, concepts.by_document, concepts.ids, links
        )
        fit = document_fit(text, by_document, graph.vectors, ids)
        sizes, coherence = graph.sizes[ids], np.sqrt(np.maximum(self._coherence[ids], 0))
        lead = by_document.share_of_sum(likeness**8, 1e-30)
        names = self._names.match(matcher, by_document, ids)
        main = articles.best(1)
        features: Features = {
            "likeness": likeness,
            "share of best likeness": by_document.share_of_max(likeness),
            "best likeness": by_document.max(likeness)[by_document.owner],
            "rank by likeness": np.log1p(by_document.ranks_by(likeness)),
            "abstract": ~graph.is_step[ids],
            "lead": lead**0.25,
            "opening likeness": by_document.share_of_max(of_opening),
            "link likeness": by_document.share_of_max(of_links),
            "no profile": likeness == 0,
            "size": np.log1p(np.minimum(sizes, 60)),
            "coherence": coherence,
            "likeness for its coherence": likeness / (coherence + 0.2),
            "linkers of the main article": np.sqrt(
                self._share_of_linkers(articles, main, by_document, ids)
            ),
            "fit": fit,
            "fit behind best": fit - by_document.max(fit)[by_document.owner],
            "narrower candidates": np.sqrt(below),
            "field": self._field_fit(text, by_document, ids),
        }
        as_article = _best_match(names.signatures, signatures, articles.probabilities)
        features["article of its name"] = np.sqrt(as_article)
        features |= self._namesake_features(text, by_document, ids, hits)
        features |= _vote_features(votes, voters, lead)
        features |= matcher.features(names) | self._names.features(text, by_document, names, lead)
        return self._model.score(by_document, ids, features, conditions), votes

    def _namesake_features(
        self, text: TextBatch, by_document: Segments, ids: Ints, hits: Hits
    ) -> Features:
        """A subject has an article of its name. A set, such as "Welsh poets", seldom has."""
        articles = self._nominations.main_articles(ids)
        has = articles >= 0
        found, articles = by_document.subset(has), articles[has]
        fit = document_fit(text, found, self._kb.concept_vectors, articles)
        of_articles = page_features(found, articles, np.maximum(fit, 0), hits, self._kb)
        row = np.where(has, has.cumsum() - 1, -1)
        features: Features = {f"namesake {k}": take_or_zero(v, row) for k, v in of_articles.items()}
        return features | {"has namesake": has}

    def _field_fit(self, text: TextBatch, by_document: Segments, ids: Ints) -> Floats:
        """Give how like its document the best top above each category is, up to 1."""
        graph = self._kb.categories
        fit = np.vecdot(text.terms.document_vectors[:, None], graph.top_profiles.vectors)
        fit /= np.maximum(fit.max(axis=1), 0.05)[:, None]
        index, rows = graph.paths.tops.select(ids)
        of_paths = fit[by_document.owner[index], graph.paths.tops.values[rows]]
        return group_max(index, of_paths * np.sqrt(graph.paths.strengths[rows]), len(ids))

    def _shortlist(
        self, text: TextBatch, voters: Voters, words: Floats, limits: Ints
    ) -> tuple[_Nominees, Floats]:
        """Keep the voters' categories that are most like the document, or have the best votes.

        Gives them in the order of their ids, with their likeness.
        """
        graph, terms = self._kb.categories, text.terms
        voter, voted = self._nominations.direct(voters)
        # A category of one or two articles has no profile. It is too narrow for a mere hit to
        # nominate, unless it has subcategories.
        eligible = self._profiles["words"].items.lengths(voted) + graph.children.lengths(voted) > 0
        eligible |= voters.accepted[voter] > 0
        voter, voted = voter[eligible], voted[eligible]
        owner = voters.by_document.owner[voter]
        found = _Nominees(*distinct_ids(owner, voted, len(text.documents)), voter)
        votes = group_sum(found.nominee, np.sqrt(voters.weights)[voter], len(found.ids))
        rows = np.sort(found.by_document.best(votes, limits))
        by_document, ids = found.by_document.subset(rows), found.ids[rows]
        likeness = self._likeness("words", by_document, ids, terms.by_document, terms.ids, words)
        kept = np.zeros(len(rows), bool)
        kept[by_document.best_positive(likeness, _BY_LIKENESS)] = True
        fit = document_fit(text, by_document.subset(~kept), graph.vectors, ids[~kept])
        promise = np.zeros(len(rows))
        promise[~kept] = votes[rows[~kept]] * np.maximum(fit, 0) ** 2
        kept[by_document.best_positive(promise, _BY_VOTES)] = True
        return found.subset(rows[kept]), likeness[kept]

    def _with_hypernyms(
        self, text: TextBatch, direct: _Nominees, voters: Voters
    ) -> tuple[Segments, Ints, Votes, Floats]:
        """Add the broader categories in which several nominees meet.

        Gives the candidates by document, their ids, their votes, and the share of the nominees'
        votes that lies below each.
        """
        count, graph = direct.by_document.count, self._kb.categories
        own_votes = Segments(direct.nominee, len(direct.ids))
        shares = direct.by_document.share_of_sum(own_votes.sum(voters.weights[direct.voter]), 1e-9)
        child, broader, strengths = self._nominations.broader(direct.ids)
        by_document, ids, row = distinct_ids(
            np.append(direct.by_document.owner, direct.by_document.owner[child]),
            np.append(direct.ids, broader),
            count,
        )
        own, above = row[: len(direct.ids)], row[len(direct.ids) :]
        below = group_sum(above, shares[child] * strengths, len(ids))
        new = np.bincount(above, minlength=len(ids)) > 1
        new[own] = False
        promise = np.zeros(len(ids))
        fit = document_fit(text, by_document.subset(new), graph.vectors, ids[new])
        promise[new] = np.sqrt(below[new]) * np.maximum(fit, 0)
        kept = np.zeros(len(ids), bool)
        kept[own] = kept[by_document.best_positive(promise, _HYPERNYMS)] = True
        child, above, place = child[kept[above]], above[kept[above]], kept.cumsum() - 1

        pair, at = own_votes.rows_of(child)
        candidate = place[np.append(own[direct.nominee], above[pair])]
        voter = np.append(direct.voter, direct.voter[at])
        first = group(id_pairs(candidate, voter))[1]
        by_candidate = Segments(candidate[first], int(kept.sum()))
        votes = Votes(by_candidate, voter[first], first < len(direct.voter))
        return by_document.subset(kept), ids[kept], votes, below[kept]

    def _share_of_linkers(
        self, articles: Candidates, rows: Ints, by_document: Segments, categories: Ints
    ) -> Floats:
        """Give the share of the articles linking to a document's article that each category has."""
        inlinks, of_article = self._kb.inlinks, self._kb.categories.of_article
        documents = articles.by_document.owner[rows]
        index, at = inlinks.select(articles.ids[rows], _LINKERS)
        linker, under = of_article.select(inlinks.values[at])
        theirs = np.sort(id_pairs(documents[index[linker]], of_article.values[under]))
        keys = id_pairs(by_document.owner, categories)
        linkers = np.bincount(documents[index], minlength=by_document.count)[by_document.owner]
        return (theirs.searchsorted(keys, "right") - theirs.searchsorted(keys)) / (linkers + 2)

    def _likeness(
        self,
        kind: str,
        by_document: Segments,
        categories: Ints,
        items: Segments,
        ids: Ints,
        weights: Floats,
    ) -> Floats:
        """Give the cosine of each category's profile and its document's weighted items."""
        weights = weights / np.sqrt(items.sum(weights * weights) + 1e-9)[items.owner]
        return self._profiles[kind].dot(by_document, categories, items, ids, weights) / LEVELS


def _vote_features(votes: Votes, voters: Voters, lead: Floats) -> Features:
    by_candidate, voter, direct = votes.by_candidate, votes.voter, votes.is_direct
    counts = by_candidate.sum(direct)
    # Categories that share voters with the likeliest ones are likely too.
    passed = (lead / (counts + 1))[by_candidate.owner] * direct
    company = by_candidate.sum(direct * (group_sum(voter, passed)[voter] - passed))
    reach, as_hit, accepted = voters.reach[voter], voters.as_hit[voter], voters.accepted[voter]
    filed = voters.category_counts[voter] + 1
    return {
        "votes": np.sqrt(by_candidate.sum(as_hit * direct)),
        "votes from below": np.sqrt(by_candidate.sum(as_hit)),
        "voters": np.log1p(counts),
        "total reach": np.log1p(by_candidate.sum(reach)),
        "accepted voter": by_candidate.max(accepted * direct),
        "split accepted voter": by_candidate.max(accepted * direct / np.sqrt(filed)),
        "best voter fit": by_candidate.max(voters.fit[voter] * direct),
        "company": np.sqrt(np.maximum(company, 0)),
    }


def _best_match(wanted: Keys, keys: Keys, values: Floats) -> Floats:
    """Give the largest of the values that each wanted key has, or 0."""
    number, first, _ = group(keys)
    return take_or_zero(group_max(number, values, len(first)), find_sorted(keys[first], wanted))
