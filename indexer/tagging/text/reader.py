"""Turning documents into a TextBatch."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Bools, Floats, Ints, ranges
from indexer.documents.tree import Block, Document
from indexer.language.vocabulary import BREAK, Vocabulary, thread_vocabulary
from indexer.language.word_classes import classify, phrase_breaks, sentence_starts
from indexer.segments import Segments
from indexer.tagging.text.batch import TextBatch
from indexer.tagging.text.cleaning import cleaned
from indexer.tagging.text.german_roots import GermanRoots
from indexer.tagging.text.other_languages import in_other_language
from indexer.tagging.text.recasing import Recaser
from indexer.tagging.text.short_forms import Expansions, WrittenTokens, abbreviations, surnames
from indexer.tagging.text.terms import count_terms
from indexer.tagging.text.themes import find_themes
from indexer.wiki.knowledge_base import KnowledgeBase

_TITLE = Block("heading", 0, 0)
_MAX_TITLE_TOKENS = 30
_NEAR = 8


class BatchReader:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb, self._recaser = kb, Recaser(kb)
        self._german_roots = GermanRoots(kb) if kb.lang == "de" else None

    def read(self, documents: Sequence[Document], bodies: Sequence[list[Block]]) -> TextBatch:
        """Read each document's title and the blocks that `bodies` gives for it."""
        kb, vocabulary = self._kb, thread_vocabulary(self._kb.lang)
        all_blocks = [block for body in bodies for block in (_TITLE, *body)]
        blocks = Segments.of_sizes(np.array([len(body) + 1 for body in bodies]))
        scanned = vocabulary.scan_many(
            f"{cleaned(text, kb.lang)} {BREAK}"
            for document, body in zip(documents, bodies, strict=True)
            for text in (document.title, *map(document.text_of, body))
        )
        block_sizes = scanned.offsets[1:] - scanned.offsets[:-1]
        block = np.arange(len(all_blocks)).repeat(block_sizes)
        tokens = Segments(blocks.owner[block], len(documents))
        written = self._written(tokens, scanned.values, block, vocabulary)
        long_forms, parts = self._expansions(written)
        by_document, numbers, source, implied = _with_implied(
            written, Expansions.joined(long_forms, parts), vocabulary
        )
        forms = vocabulary.table.take(numbers)
        if self._german_roots:
            self._german_roots.uninflect(numbers, forms, vocabulary)
        position = (~implied).nonzero()[0]
        origin = position[source]
        is_short_form = np.zeros(len(numbers), bool)
        is_short_form[position[long_forms.sources]] = True
        classes, verb_odds = classify(forms, kb.lang, by_document.offsets[:-1])
        term, terms = count_terms(kb, by_document, forms["term"], origin, implied)
        block = block[source]
        in_heading = np.array([it.kind == "heading" for it in all_blocks])[block]
        function_words = written.forms["stop"].cumsum()
        themes = find_themes(written.by_document, function_words, term[position], terms)
        title_ends = _title_ends(documents, blocks, scanned.offsets)
        lengths = written.by_document.sizes
        return TextBatch(
            lang=kb.lang,
            by_document=by_document,
            terms=terms,
            documents=documents,
            lengths=lengths,
            conditions=_conditions(lengths, kb.lang),
            blocks=blocks,
            block_starts=np.array([it.start for it in all_blocks]),
            numbers=numbers,
            forms=forms,
            term=term,
            block=block,
            implied=implied,
            origin=origin,
            is_short_form=is_short_form,
            classes=classes,
            verb_odds=verb_odds,
            breaks=phrase_breaks(forms, classes, kb.lang),
            running=~(sentence_starts(forms) | in_heading),
            in_heading=in_heading,
            in_title=source < title_ends.repeat(by_document.sizes),
            in_prose=_near_function_words(written.by_document, function_words)[source],
            theme=themes.number[source],
            depth=themes.depth[source],
            extent=themes.extent[source],
            spellings=vocabulary.forms,
        )

    def _written(
        self, tokens: Segments, scanned: Ints, block: Ints, vocabulary: Vocabulary
    ) -> WrittenTokens:
        """Give the tokens in their usual case, with a BREAK for each one in another language."""
        forms = vocabulary.table.take(scanned)
        numbers = self._recaser.recased(scanned, forms, block, vocabulary)
        numbers[in_other_language(forms, tokens.owner)] = vocabulary.number([BREAK])
        changed = (numbers != scanned).nonzero()[0]
        forms[changed] = vocabulary.table[numbers[changed]]
        return WrittenTokens(tokens, numbers, forms, vocabulary)

    def _expansions(self, written: WrittenTokens) -> tuple[Expansions, Expansions]:
        """Give the long forms of short forms, and the parts of compounds."""
        if self._german_roots:
            return abbreviations(written), self._german_roots.expansions(written)
        long_forms = Expansions.joined(abbreviations(written), surnames(written, self._kb))
        return long_forms, Expansions.none()


def _with_implied(
    written: WrittenTokens, expansions: Expansions, vocabulary: Vocabulary
) -> tuple[Segments, Ints, Ints, Bools]:
    """Put each document's implied phrases after its written tokens.

    Gives the segments of all tokens and, for each: its number, its index or that of its source
    among the written ones, and whether it is implied.
    """
    count, sizes = len(written.numbers), expansions.lengths + 1
    added = vocabulary.number([BREAK]).repeat(sizes.sum())
    added[ranges(sizes.cumsum() - sizes, expansions.lengths)] = expansions.numbers
    source = np.concatenate([np.arange(count), expansions.sources.repeat(sizes)])
    owner = written.by_document.owner[source]
    order = owner.argsort(kind="stable")
    numbers = np.concatenate([written.numbers, added])[order]
    return Segments(owner[order], written.by_document.count), numbers, source[order], order >= count


def _title_ends(documents: Sequence[Document], blocks: Segments, block_offsets: Ints) -> Ints:
    """Give the written token at which each title ends. With none, a short first block is one."""
    first = blocks.offsets[:-1]
    starts, second_ends = block_offsets[first], block_offsets[first + np.minimum(blocks.sizes, 2)]
    guessed = np.where(second_ends - starts < _MAX_TITLE_TOKENS, second_ends, starts)
    return np.where([bool(it.title) for it in documents], block_offsets[first + 1], guessed)


def _conditions(lengths: Ints, lang: str) -> Floats:
    conditions = np.ones((len(lengths), 3))
    conditions[:, 1] = (np.log(lengths / 1000) / 2).clip(-1, 1)
    conditions[:, 2] = lang != "en"
    return conditions


def _near_function_words(by_document: Segments, running_total: Ints) -> Bools:
    at, offsets, sizes = np.arange(len(running_total)), by_document.offsets, by_document.sizes
    before = np.maximum(at - _NEAR, offsets[:-1].repeat(sizes))
    after = np.minimum(at + _NEAR, (offsets[1:] - 1).repeat(sizes))
    near: Bools = running_total[after] - running_total[before] > 1
    return near
