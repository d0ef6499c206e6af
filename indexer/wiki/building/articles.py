"""The third pass: with all names and terms known, describe each article and spot the names."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from indexer.arrays import Bools, Ints
from indexer.language.keys import extend_keys
from indexer.wiki.building import texts
from indexer.wiki.building.batch import Batch, BatchRef
from indexer.wiki.building.key_filter import KeyFilter
from indexer.wiki.building.names import (
    NAME_TABLES,
    Occurrences,
    count_occurrences,
    write_link_probability,
)
from indexer.wiki.building.pages import PageLookup
from indexer.wiki.building.tally import Rows, Tally, count_pairs, ranks, runs, scrambled
from indexer.wiki.building.terms import PHRASE, PHRASE_SAMPLE, phrase_rows, write_phrases
from indexer.wiki.kinds import PageKind
from indexer.wiki.spotting import find_longer_names
from indexer.wiki.store import Store
from indexer.wiki.tables import KeyTable

MAX_ARTICLE_TERMS = 300


@dataclass(frozen=True, slots=True)
class TermLists:
    lengths: Ints
    terms: Ints
    counts: Ints

    def append_to(self, store: Store, name: str, counts_name: str) -> None:
        store.append_rows(name, self.lengths, self.terms.astype(np.int32))
        store.append(counts_name, np.minimum(self.counts, 255).astype(np.uint8))


@dataclass(frozen=True, slots=True)
class Description:
    articles: TermLists  # a row for each of the batch's concepts
    sections: TermLists
    section_concepts: Ints
    occurrences: list[Occurrences]  # for each table of names
    phrases: Rows
    stems: texts.Spellings
    synonyms: texts.Spellings


class BatchDescriber:
    def __init__(self, store: Store, scratch: Store) -> None:
        self.exact_names, self.base_names = (KeyTable(store, name) for name in NAME_TABLES)
        self.name_prefixes = KeyTable(store, "name_prefixes", suffix="")
        self._filter = KeyFilter(scratch.array("name_filter"))
        self._pages = PageLookup(store, scratch)
        self._terms = KeyTable(store, "terms")
        self._idf = store.array("terms.idf")
        self._frequencies = store.array("terms.article_frequency")
        self._lengths = store.array("article_lengths")
        self._in_sample = scratch.array("in_phrase_sample")
        self._possible_synonyms = scratch.array("possible_synonyms")

    def __call__(self, ref: BatchRef) -> Description:
        batch = Batch.load(ref.path)
        ref.path.unlink()
        kinds, concepts = self._pages.kinds[ref.pages], self._pages.concepts[ref.pages]
        has_text = (kinds == PageKind.ARTICLE) & (self._lengths[concepts] > 0)
        form_terms = self._terms.find(batch.forms["term"])
        sizes = np.diff(batch.sections.offsets)
        sections: Ints = np.arange(len(sizes)).repeat(sizes)
        terms = form_terms[batch.sections.values]
        counted = (terms >= 0) & has_text[batch.section_pages][sections]
        sections, terms = sections[counted], terms[counted]
        pooled = self._pooled(batch.section_pages[sections], terms, kinds <= PageKind.PORTAL)
        sections, terms, counts = count_pairs(sections, terms)
        starts, lengths = runs(sections)
        keys = batch.name_keys()
        name_rows = [self.exact_names.find(keys.exact), self.base_names.find(keys.base)]
        synonyms = name_rows[0].copy()
        known = (synonyms >= 0).nonzero()[0]
        synonyms[known[~self._possible_synonyms[synonyms[known]]]] = -1
        return Description(
            pooled,
            TermLists(lengths, terms, counts),
            concepts[batch.section_pages[sections[starts]]],
            self._occurrences(batch, has_text, name_rows),
            phrase_rows(batch, has_text & self._in_sample[concepts]),
            texts.spellings(self._terms.find(batch.stem_keys), batch.stems),
            texts.spellings(synonyms, batch.name_texts),
        )

    def _pooled(self, pages: Ints, terms: Ints, is_concept: Bools) -> TermLists:
        pages, terms, counts = count_pairs(pages, terms)
        frequencies = self._frequencies[terms]
        # A term that few articles hold is rare, but also seldom asked for.
        weights = np.sqrt(counts) * self._idf[terms] * frequencies / (frequencies + 1)
        # Whole numbers sort alike on every processor, and so give the same content hash.
        order = ((pages << 32) - (weights * 256).astype(np.int64)).argsort(kind="stable")
        order = order[ranks(pages) < MAX_ARTICLE_TERMS]
        lengths = np.bincount(pages[order], minlength=len(is_concept))
        return TermLists(lengths[is_concept], terms[order], counts[order])

    def _occurrences(self, batch: Batch, has_text: Bools, rows: list[Ints]) -> list[Occurrences]:
        pages = batch.token_pages()
        counted = has_text[pages]
        match_pages, *match_rows = self._names_in(
            batch, pages[counted], batch.sections.values[counted]
        )
        links = batch.link_in_prose & has_text[batch.link_pages]
        link_pages, anchors = batch.link_pages[links], batch.link_names[links]
        has_links = np.bincount(link_pages, minlength=len(has_text)) > 0
        return [
            count_occurrences((found, match_pages), (named[anchors], link_pages), has_links)
            for found, named in zip(match_rows, rows, strict=True)
        ]

    def _names_in(self, batch: Batch, pages: Ints, forms: Ints) -> list[Ints]:
        """Give the page, exact row and base row of each name in the tokens, at least once."""
        words = {column: np.ascontiguousarray(batch.forms[column]) for column in ("exact", "base")}
        # Names of one word are looked up once for each form.
        base_rows = self.base_names.find(words["base"])
        exact_rows = np.where(base_rows >= 0, self.exact_names.find(words["exact"]), -1)
        is_name = (base_rows >= 0).take(forms)
        single_pages, singles, _ = count_pairs(pages[is_name], forms[is_name])
        # Most pairs of words start no name, and the filter knows that without a search.
        tokens = {column: keys.take(forms) for column, keys in words.items()}
        pairs = extend_keys(tokens["base"][:-1], tokens["base"][1:])
        longer = find_longer_names(self, tokens, self._filter.may_hold(pairs).nonzero()[0])
        return [
            np.concatenate([single_pages, pages[longer.starts]]),
            np.concatenate([exact_rows[singles], longer.exact_rows]),
            np.concatenate([base_rows[singles], longer.base_rows]),
        ]


def prepare_descriptions(store: Store, scratch: Store) -> None:
    """Write what the describers need beside the knowledge base's own tables."""
    has_text = store.array("article_lengths") > 0
    share = PHRASE_SAMPLE / max(has_text.sum(), 1)
    scratch.save(
        "in_phrase_sample", has_text & (scrambled(np.arange(len(has_text))) < share * 2**32)
    )
    names = KeyFilter.of(store.array("base_names.keys"), store.array("name_prefixes"))
    scratch.save("name_filter", names.bits)
    scratch.save("possible_synonyms", texts.possible_synonyms(store, scratch))


def write_descriptions(store: Store, scratch: Store, batches: Iterable[Description]) -> None:
    occurrences = [np.zeros((len(KeyTable(store, name)), 3), np.int32) for name in NAME_TABLES]
    phrases = Tally(scratch.path / "phrases", PHRASE)
    term_count = len(KeyTable(store, "terms"))
    stems = texts.SpellingCollector(scratch, "stems", term_count)
    synonyms = texts.SpellingCollector(scratch, "synonyms", len(occurrences[0]))
    for described in batches:
        described.articles.append_to(store, "article_terms", "article_term_counts")
        described.sections.append_to(store, "section_terms", "section_term_counts")
        store.append("section_concepts", described.section_concepts)
        for totals, (rows, counts) in zip(occurrences, described.occurrences, strict=True):
            totals[rows] += counts
        phrases.add(described.phrases)
        stems.add(*described.stems)
        synonyms.add(*described.synonyms)
    for name in NAME_TABLES:
        write_link_probability(store, name, occurrences.pop(0))
    article_count = np.count_nonzero(store.array("article_lengths"))
    write_phrases(store, phrases, article_count / max(scratch.array("in_phrase_sample").sum(), 1))
    store.save("terms.texts", stems.texts(np.arange(term_count)))
    texts.write_synonyms(store, scratch, synonyms)
