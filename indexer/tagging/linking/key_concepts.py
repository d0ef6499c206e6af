"""What a document's likeliest phrases mean, even those that the wiki's editors seldom link.

"School" is hardly ever a link, and "mechanism design" may stand only inside a longer name. Neither
is then a named concept, but either may be what the document is about.
"""

from dataclasses import dataclass

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.segments import Segments
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.linking.mentions import Mentions
from indexer.tagging.linking.senses import FIT_WEIGHT, Concepts, senses_of
from indexer.tagging.text.batch import TextBatch
from indexer.wiki.knowledge_base import KnowledgeBase

_PHRASES, _IN_TITLE = 14, 0.2


@dataclass(slots=True)
class KeyConcepts:
    """One row for each phrase that has a meaning, a document's likeliest first."""

    by_document: Segments
    phrase: Ints  # its row of `Phrases`
    ids: Ints
    commonness: Floats
    link_probability: Floats


def find_key_concepts(
    text: TextBatch,
    phrases: Phrases,
    as_tags: Floats,
    mentions: Mentions,
    concepts: Concepts,
    kb: KnowledgeBase,
) -> KeyConcepts:
    """A phrase that names a concept keeps that sense. `as_tags` are the phrases' probabilities."""
    match = mentions.matches.find(phrases.starts, phrases.lengths)
    promise = (as_tags + _IN_TITLE * text.in_title[phrases.starts]) * (as_tags > 0)
    rows = phrases.by_document.best_positive(promise * (match >= 0), _PHRASES)
    match, named = match[rows], phrases.concept[rows]
    senses = senses_of(mentions.matches.table_rows[match], kb)
    by_phrase = senses.by_name
    documents = phrases.by_document.subset(rows[by_phrase.owner])
    fit = kb.concept_vectors.cosines(senses.ids, text.terms.document_vectors, documents.owner)
    is_settled = senses.ids == np.append(concepts.ids, -1)[named[by_phrase.owner]]
    chosen = by_phrase.argmax(np.log(senses.commonness) + FIT_WEIGHT * fit + 100 * is_settled)
    kept = by_phrase.owner[chosen]
    return KeyConcepts(
        by_document=documents.subset(chosen),
        phrase=rows[kept],
        ids=senses.ids[chosen].astype(np.intp),
        commonness=senses.commonness[chosen],
        link_probability=mentions.matches.link_probability[match[kept]],
    )
