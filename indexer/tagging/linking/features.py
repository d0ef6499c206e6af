"""Features of each named concept, for the probability that an editor would link it."""

import numpy as np

from indexer.arrays import Bools, Floats, group_max, group_sum
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.linking.chains import Chains
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch


def concept_features(
    text: TextBatch, concepts: Concepts, chains: Chains, phrases: Phrases, as_tags: Floats
) -> Features:
    """Give the features of each named concept. `as_tags` holds the phrases' probabilities."""
    count, at = len(concepts.ids), concepts.mention_starts

    def mean(of_mentions: Floats | Bools) -> Floats:
        return group_sum(concepts.mention_concept, of_mentions, count) / mentions

    mentions = np.bincount(concepts.mention_concept, minlength=count)
    names = phrases.concept >= 0
    last = at + concepts.mention_lengths - 1
    cuts_phrase = ~text.breaks[at] | ~text.breaks[last + 1]
    capital = text.forms["capital"]
    return {
        "frequency": np.log1p(concepts.counts),
        "first position": np.log1p(concepts.depth),
        "in title": mean(text.in_title[at]) > 0,
        "link probability": np.sqrt(concepts.link_probability),
        "log link probability": np.log(concepts.link_probability),
        "commonness": concepts.commonness,
        "part of a word": mean(text.implied[at] & ~text.is_short_form[text.origin[at]]),
        "several words": mean(concepts.mention_lengths > 1),
        "capital share": mean(capital[last] & (text.terms.lower_share[text.term[last]] < 0.5)),
        "part of a longer name": mean(
            cuts_phrase & capital[at] & (capital[at - 1] | capital[last + 1])
        ),
        "part of a phrase": mean(cuts_phrase),
        "idf": mean(text.terms.idf[text.term[last]]),
        "in prose": np.log1p(mean(text.in_prose[at]) * mentions),
        "coherence": concepts.coherence,
        "salience": concepts.salience,
        "chain strength": chains.concept_strength,
        "tag": np.sqrt(group_max(phrases.concept[names], as_tags[names], count)),
    }
