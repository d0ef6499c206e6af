"""The articles that a document may be about, and their features.

They are its likeliest named concepts, the meanings of its best phrases, the best hits of its
queries, and what those hits link to.
"""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints, Keys, find_sorted, group, take_or_zero
from indexer.segments import Segments, distinct_ids, hash_pairs, id_pairs
from indexer.tagging.blocklist import Blocklist
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.linking.key_concepts import KeyConcepts
from indexer.tagging.scoring import Candidates, Features, Model
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.topics.hits import Hits, page_features
from indexer.tagging.topics.names import NameMatcher
from indexer.tagging.topics.titles import TitleReader
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.vectors import lengths, unit

_NAMED, _HITS, _TARGETS = 14, 5, 5
_MORE_IF_LONG = 2  # times as many of those for a paper or a book


@dataclass(slots=True)
class ArticleSources:
    """The tables that candidates come from."""

    named: Candidates  # scored as links
    key_concepts: KeyConcepts
    phrases: Phrases
    as_tags: Floats  # the phrases' probabilities
    hits: Hits


class ArticleFinder:
    def __init__(self, kb: KnowledgeBase, blocked: Blocklist, model: Model) -> None:
        self._kb, self._blocked, self._model = kb, blocked, model
        self._titles = TitleReader(kb)

    def find(
        self, text: TextBatch, sources: ArticleSources, matcher: NameMatcher
    ) -> tuple[Candidates, Keys]:
        """Give the scored candidates, and the signatures of their titles, as in `Names`."""
        kb, named, hits = self._kb, sources.named, sources.hits
        by_document, ids = self._gather(
            sources, np.where(text.conditions[:, 1] > 0.3, _MORE_IF_LONG, 1)
        )
        concept = named.find(by_document.owner, ids)
        features: Features = {
            name: take_or_zero(it, concept) for name, it in named.features.items()
        }
        vectors = kb.concept_vectors.scaled_rows(ids)
        features["topical"] = lengths(vectors)
        fit = by_document.dot(unit(vectors, out=vectors), text.terms.document_vectors)
        features |= page_features(by_document, ids, np.maximum(fit, 0), hits, kb)
        as_link = take_or_zero(named.probabilities, concept)
        features |= {
            "named": concept >= 0,
            "link": np.sqrt(as_link),
            "share of best link": by_document.share_of_max(as_link),
            "share of most mentions": by_document.share_of_max(np.expm1(features["frequency"])),
        }
        features |= _phrase_features(text, sources, by_document, ids)
        *parts, spellings = self._titles.read(ids)
        titles, qualifiers = (matcher.match(by_document, *it) for it in parts)
        features |= matcher.features(titles)
        has_qualifier = qualifiers.by_name.sizes > 0
        features |= {
            # Makes up for the title's missing words where the text says "cellphone".
            "synonym": features["phrase"] * (features["name in text"] == 0),
            "qualifier": has_qualifier,
            "missing qualifier": has_qualifier & (qualifiers.mean(qualifiers.term >= 0) == 0),
            "qualifier fit": qualifiers.mean(qualifiers.fit),
        }
        promise = as_link + features["phrase"] ** 2 + 0.3 * features["name in title"]
        features |= _company(by_document, vectors, promise)
        scored = self._model.score(by_document, ids, features, text.conditions)
        # Of "Regression test" and "Regression testing", one is enough.
        order = by_document.best(scored.probabilities)
        distinct = order[group(hash_pairs(by_document.owner, spellings[order]))[1]]
        scored.probabilities *= np.bincount(distinct, minlength=len(ids))
        return scored, titles.signatures

    def _gather(self, sources: ArticleSources, room: Ints) -> tuple[Segments, Ints]:
        named, key, hits = sources.named, sources.key_concepts, sources.hits
        likely, best = named.best(_NAMED * room), hits.by_document.best(hits.votes, _HITS)
        linked = hits.by_linker.best(hits.target_shares, _TARGETS * room)
        owners = np.concatenate(
            [
                named.by_document.owner[likely],
                key.by_document.owner,
                hits.by_document.owner[best],
                hits.by_linker.owner[linked],
            ]
        )
        ids = np.concatenate(
            [named.ids[likely], key.ids, hits.articles[best], hits.targets[linked]]
        )
        allowed = self._blocked.allows_articles(ids)
        return distinct_ids(owners[allowed], ids[allowed], named.by_document.count)[:2]


def _company(by_document: Segments, vectors: Floats, promise: Floats) -> Features:
    """Compare each candidate with its document's other promising ones."""
    weights = by_document.share_of_sum(promise**2, 1e-9).astype(np.float32)
    centres = np.array([weights[span] @ vectors[span] for span in by_document.spans])
    others = by_document.dot(vectors, centres) - weights * vectors.any(axis=1)
    return {
        "like the others": others / (1.05 - weights),
        "share of promise": np.sqrt(weights),
    }


def _phrase_features(
    text: TextBatch, sources: ArticleSources, by_document: Segments, ids: Ints
) -> Features:
    """Give the features of the likeliest phrase that means each candidate; 0 if none does."""
    key, phrases = sources.key_concepts, sources.phrases
    rows, starts, at = key.phrase, phrases.starts[key.phrase], phrases.occurrence_starts
    as_tags, counts = sources.as_tags[rows], phrases.counts[rows]
    of_phrases = {
        "has phrase": np.ones(len(rows)),
        "phrase": np.sqrt(as_tags),
        "share of best phrase": key.by_document.share_of_max(as_tags),
        "phrase frequency": np.log1p(counts),
        "whole phrase": phrases.total(phrases.whole)[rows] / counts,
        "head of phrases": phrases.total(phrases.closes)[rows] / counts,
        "whole phrase in title": phrases.total(phrases.whole & text.in_title[at])[rows] > 0,
        "early phrase": 1 / (1 + text.depth[starts] / 10),
        "written phrase": 1 - phrases.total(text.implied[at])[rows] / counts,
        "phrase commonness": key.commonness,
        "phrase link probability": np.sqrt(key.link_probability),
    }
    _, first, _ = group(keys := id_pairs(key.by_document.owner, key.ids))
    row = np.append(first, -1)[find_sorted(keys[first], id_pairs(by_document.owner, ids))]
    return {name: take_or_zero(values, row) for name, values in of_phrases.items()}
