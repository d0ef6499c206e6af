"""The features of each candidate phrase. Each is one array with an item for each phrase."""

import numpy as np

from indexer.arrays import Bools, Floats, group_max, group_min, group_sum, ranges, take_or_zero
from indexer.language.classes import Ending, WordClass
from indexer.language.word_classes import ADJ, NOUN
from indexer.tagging.keyphrases.candidates import Phrases
from indexer.tagging.linking.chains import Chains
from indexer.tagging.linking.senses import Concepts
from indexer.tagging.scoring import Features
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.terms import count_scale
from indexer.wiki.knowledge_base import KnowledgeBase

_OPENING = 120  # function words: about an abstract's worth


def phrase_features(
    text: TextBatch, phrases: Phrases, concepts: Concepts, chains: Chains, kb: KnowledgeBase
) -> Features:
    return (
        _use_in_text(text, phrases)
        | _words(text, phrases, concepts, chains)
        | _in_wiki(phrases, concepts, chains, kb)
    )


def _use_in_text(text: TextBatch, phrases: Phrases) -> Features:
    """Features of where and how often the phrase occurs."""
    at, counts, count = phrases.occurrence_starts, phrases.counts, len(phrases.keys)
    depth = text.depth[at]
    first = group_min(phrases.phrase, depth, count)
    last = group_max(phrases.phrase, depth.astype(float), count)
    whole = phrases.total(phrases.whole)
    implied, source = text.implied[at], text.origin[at]
    written = phrases.total(~implied)
    extent = text.extent[phrases.starts] + 1
    running = text.running[at]
    before = text.classes[at - 1]
    several = phrases.lengths > 1
    frequency = np.log(counts)
    document_ends = text.by_document.offsets[1:][text.by_document.owner[at]]
    ends_source = text.origin[np.minimum(at + 2, document_ends - 1)] != source
    in_title = phrases.total(text.in_title[at]) > 0
    longest = group_max(phrases.phrase, phrases.longer_count.astype(float), count)
    sentence = text.forms["sentence_end"].cumsum()
    title_starts = text.by_document.offsets[text.by_document.owner[at]]
    in_main_title = text.in_title[at] & (sentence[source] == sentence[title_starts])
    return {
        "frequency": frequency,
        "frequency squared": frequency**2,
        "frequency of a phrase": frequency * several,
        "once": counts == 1,
        "whole frequency": np.log1p(whole),
        "whole share": whole / counts,
        "ever whole": whole > 0,
        "opens share": phrases.total(phrases.opens) / counts,
        "closes share": phrases.total(phrases.closes) / counts,
        "share in names": phrases.total(phrases.in_name) / counts,
        "share in one longer": longest / counts * (longest > 1),
        "implied share": 1 - written / counts,
        "implied by adjective": phrases.total(implied & (text.classes[source] == ADJ)) / counts,
        "implied last": phrases.total(implied & ends_source) / counts,
        "never written": written == 0,
        "short form": phrases.total(text.is_short_form[at] & ~several[phrases.phrase]) / counts,
        "first position": np.log1p(first),
        "first share": np.minimum(first / extent, 1),
        "spread": np.minimum((last - first) / extent, 1),
        "opening frequency": np.log1p(phrases.total(depth < _OPENING)),
        "in title": in_title,
        "written in title": phrases.total(text.in_title[at] & ~implied) > 0,
        "implied by whole phrase": np.log1p(phrases.total(implied & text.breaks[source])),
        "in main title": phrases.total(in_main_title) > 0,
        "whole in title": phrases.total(text.in_title[at] & phrases.whole) > 0,
        "in headings": np.log1p(phrases.total(text.in_heading[at])),
        "capital share": phrases.total(text.forms["capital"][at] & running) / counts,
        "after determiner": phrases.total(before == int(WordClass.DET)) / counts,
        "after preposition": phrases.total(before == int(WordClass.ADP)) / counts,
        "in prose": phrases.total(text.in_prose[at]) / counts,
        "title position": np.where(in_title, 1 / (1 + first), 0),
        "never in a sentence": phrases.total(running) == 0,
    }


def _words(text: TextBatch, phrases: Phrases, concepts: Concepts, chains: Chains) -> Features:
    """Features of the phrase's words."""
    terms, forms = text.terms, text.forms
    starts, lengths = phrases.starts, phrases.lengths
    last = starts + lengths - 1
    tokens, offsets = ranges(starts, lengths), lengths.cumsum() - lengths
    phrase = np.arange(len(starts)).repeat(lengths)
    term, head, front = text.term[tokens], text.term[last], text.term[starts]

    def total(values: Floats | Bools) -> Floats:
        return group_sum(phrase, values, len(starts))

    def largest(values: Floats) -> Floats:
        found: Floats = values[offsets]
        np.maximum.at(found, phrase, values)
        return found

    fit, topical = terms.fit, terms.topical
    frequency = np.log1p(terms.counts) * terms.is_stem
    weights = terms.by_document.share_of_max(terms.weights)
    in_title = np.zeros(len(fit), bool)
    in_title[text.term[text.in_title]] = True
    chain_strength = group_max(
        text.term[concepts.mention_starts],
        chains.concept_strength[concepts.mention_concept],
        len(fit),
    )
    after_common = forms["capital"] & text.running & ~forms["tied"] & ~text.breaks
    after_common[1:] &= ~forms["capital"][:-1] & (text.classes[:-1] == NOUN)
    words = lengths - total(forms["tied"][tokens])
    return {
        "two words": words == 2,
        "three words": words == 3,
        "more words": words > 3,
        "hyphenated": words < lengths,
        "function words": total(~terms.is_stem[term]) > 0,
        "adjective first": text.classes[starts] == ADJ,
        "adjective last": text.classes[last] == ADJ,
        "participle first": forms["ending"][starts] == int(Ending.PAST),
        "gerund last": forms["ending"][last] == int(Ending.ING),
        "plural": forms["ending"][last] == int(Ending.S),
        "vague first": forms["vague"][starts] & (lengths > 1),
        "vague last": forms["vague"][last],
        "all vague": total(forms["vague"][tokens]) == lengths,
        "field": forms["field"][last],
        "letters": np.log(total(forms["letters"][tokens])),
        "broken": phrases.is_broken,
        "name after noun": total(after_common[tokens]) > after_common[starts],
        "topical": total(topical[term]) / lengths,
        "acronym": forms["upper"][last],
        "verb odds": np.maximum(largest(text.verb_odds[tokens]), -4),
        "idf": total(terms.idf[term]) / lengths,
        "least idf": -largest(-terms.idf[term]),
        "head idf": terms.idf[head],
        "first idf": terms.idf[front],
        "unknown word": total(terms.ids[term] < 0) / lengths,
        "residual idf": total(terms.residual_idf[term]) / lengths,
        "head residual idf": terms.residual_idf[head],
        "first residual idf": terms.residual_idf[front],
        "entropy": total(terms.entropy[term]) / lengths,
        "lower share": total(terms.lower_share[term]) / lengths,
        "word frequency": total(frequency[term]) / lengths,
        "head frequency": frequency[head],
        "least word frequency": -largest(-frequency[term]),
        "best word weight": largest(weights[term]),
        "word weight": total(weights[term]) / lengths,
        "title words": total(in_title[term]) / lengths,
        "word fit": total(fit[term]) / lengths,
        "head fit": fit[head],
        "word chain strength": total(chain_strength[term]) / lengths,
    }


def _in_wiki(phrases: Phrases, concepts: Concepts, chains: Chains, kb: KnowledgeBase) -> Features:
    """Features of the phrase as a name in the wiki, and of the concept that it names."""
    names, concept = kb.base_names, phrases.concept
    rows = names.find(phrases.keys)
    is_name = rows >= 0
    scale = count_scale(kb)

    def of_concept(values: Floats) -> Floats:
        return take_or_zero(values, concept)

    return {
        "name": is_name,
        "name of several words": is_name & (phrases.lengths > 1),
        "article title": is_name & names.is_title[rows],
        "link probability": is_name * np.sqrt(names.link_probability[rows]),
        "links": is_name * np.log1p(scale * names.link_articles[rows]),
        "linked in lower case": is_name * names.lower_share[rows],
        "phrase in wiki": np.log1p(scale * kb.phrases.article_frequency(phrases.keys)),
        "concept": concept >= 0,
        "salience": of_concept(concepts.salience),
        "concept fit": of_concept(concepts.fit),
        "coherence": of_concept(concepts.coherence),
        "chain strength": of_concept(chains.concept_strength),
    }
