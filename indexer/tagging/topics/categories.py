"""Candidate categories and their features: their articles' votes, their profiles and names."""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Floats, Ints, group_sum
from indexer.segments import Segments, distinct_ids, id_pairs
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.category_names import CategoryNames
from indexer.tagging.topics.hits import Hits, document_fit
from indexer.tagging.topics.sparse_rows import SparseRows
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.profiles import IDF_POWER, KINDS, LEVELS, link_weights

NAMED_VOTERS, _NAMED_VOTE = 10, 0.1
_NOMINATED, _NOMINATED_IF_SHORT, _CONSIDERED = 400, 45, 40
_LINKERS = 60
_OPENING = 40  # tokens


@dataclass(slots=True)
class Voters:
    """The articles that nominate categories. An article may be there as a hit and as named."""

    document: Ints
    articles: Ints
    weights: Floats


@dataclass(slots=True)
class Votes:
    """One row for each voter of each candidate category."""

    candidate: Ints
    articles: Ints
    weights: Floats


def choose_voters(hits: Hits, named: Segments, articles: Ints, probabilities: Floats) -> Voters:
    """Let every hit vote, and the given named articles with less weight."""
    return Voters(
        np.concatenate([hits.by_document.owner, named.owner]),
        np.concatenate([hits.articles, articles]),
        np.concatenate([hits.votes, _NAMED_VOTE * probabilities]),
    )


class CategoryFinder:
    """Finds candidates among the `allowed` categories. Not thread-safe."""

    def __init__(self, kb: KnowledgeBase, allowed: Bools) -> None:
        self._kb, self._allowed = kb, allowed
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

    def candidates(
        self, text: TextBatch, concepts: Concepts, voters: Voters, main: tuple[Ints, Ints]
    ) -> tuple[Segments, Ints, Features, Votes]:
        """Give the candidates by document, their ids, their features and their votes.

        They are the voters' categories whose articles are most like the document. `main` holds
        pairs of a document and its likeliest named article.
        """
        kb, graph, terms = self._kb, self._kb.categories, text.terms
        voter, at = graph.of_article.select(voters.articles)
        voted = graph.of_article.values[at].astype(np.intp)
        eligible = self._allowed[voted] & (self._profiles["words"].items.lengths(voted) > 0)
        voter, voted = voter[eligible], voted[eligible]
        nominees, ids, nominee = distinct_ids(voters.document[voter], voted, len(text.documents))
        rows = nominees.best(
            group_sum(nominee, np.sqrt(voters.weights)[voter]),
            np.where(text.is_short, _NOMINATED_IF_SHORT, _NOMINATED),
        )
        early = _OPENING / (_OPENING + terms.position)
        words = np.log1p(terms.counts) * terms.idf**IDF_POWER * (1 + 3 * early)
        compared = nominees.subset(rows)
        likeness = self._likeness("words", compared, ids[rows], terms.by_document, terms.ids, words)
        kept = compared.best(likeness, _CONSIDERED)
        rows, likeness, by_document = rows[kept], likeness[kept], compared.subset(kept)
        candidate_of_nominee = np.full(len(ids), -1)
        candidate_of_nominee[rows] = np.arange(len(rows))
        ids, candidate = ids[rows], candidate_of_nominee[nominee]
        voter, candidate = voter[candidate >= 0], candidate[candidate >= 0]

        opening = terms.idf**IDF_POWER * early**2 / (early**2 + (1 - early) ** 2)
        links = link_weights(kb.inlink_counts[concepts.ids], kb.article_count)
        links *= np.sqrt(concepts.salience)
        fit = document_fit(text, by_document, graph.vectors, ids)
        sizes, coherence = graph.sizes[ids], np.sqrt(np.maximum(self._coherence[ids], 0))
        voter_counts = np.bincount(candidate, minlength=len(ids))
        lead = by_document.share_of_sum(likeness**8, 1e-30)
        # Categories that share voters with the likeliest ones are likely too.
        passed = (lead / (voter_counts + 1))[candidate]
        company = group_sum(candidate, group_sum(voter, passed)[voter] - passed, len(ids))
        features: Features = {
            "likeness": likeness,
            "share of best likeness": by_document.share_of_max(likeness),
            "rank by likeness": np.log1p(by_document.ranks),
            "opening likeness": by_document.share_of_max(
                self._likeness("opening", by_document, ids, terms.by_document, terms.ids, opening)
            ),
            "link likeness": by_document.share_of_max(
                self._likeness("links", by_document, ids, concepts.by_document, concepts.ids, links)
            ),
            "votes": np.sqrt(group_sum(candidate, voters.weights[voter], len(ids))),
            "voters": np.log1p(voter_counts),
            "share of members voting": voter_counts / (sizes + 2),
            "company": np.sqrt(company),
            "size": np.log1p(np.minimum(sizes, 60)),
            "coherence": coherence,
            "likeness for its coherence": likeness / (coherence + 0.2),
            "linkers of the main article": np.sqrt(self._share_of_linkers(*main, by_document, ids)),
            "fit": fit,
            "fit behind best": fit - by_document.max(fit)[by_document.owner],
        }
        features |= self._names.features(text, by_document, ids, lead)
        votes = Votes(candidate, voters.articles[voter], voters.weights[voter])
        return by_document, ids, features, votes

    def _share_of_linkers(
        self, documents: Ints, articles: Ints, by_document: Segments, categories: Ints
    ) -> Floats:
        """Give the share of the articles linking to a document's article that each category has."""
        inlinks, of_article = self._kb.inlinks, self._kb.categories.of_article
        index, at = inlinks.select(articles, _LINKERS)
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
