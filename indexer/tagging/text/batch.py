"""The body text of many documents as flat arrays with one item for each token."""

from collections.abc import Sequence
from dataclasses import dataclass

from indexer.arrays import Bools, Floats, Ints, ranges
from indexer.documents.tree import Document
from indexer.language.classes import WordClass
from indexer.language.word_classes import Forms
from indexer.segments import Segments
from indexer.tagging.text.terms import DocumentTerms


@dataclass(slots=True)
class TextBatch:
    """Documents of one language. A token is known by its index in the whole batch.

    A document's written tokens come first, and then its implied ones: the long forms of its
    abbreviations and surnames, and the parts of its compounds. Each block and each implied phrase
    ends in a BREAK token, so no phrase runs into the next one or into the next document.
    """

    lang: str
    by_document: Segments  # of the tokens
    terms: DocumentTerms

    # For each document:
    documents: Sequence[Document]
    lengths: Ints  # in written tokens
    conditions: Floats  # what a feature's weight depends on: 1, length from -1 to 1, not English

    # For each block. A document's first block is its title, even if that is empty.
    blocks: Segments  # by document
    block_starts: Ints  # in the document's text

    # For each token:
    numbers: Ints  # its index in `spellings`
    forms: Forms  # its row of the vocabulary's table
    term: Ints  # its row of `terms`
    block: Ints
    implied: Bools
    origin: Ints  # the written token that it is, or that implies it
    is_short_form: Bools  # an abbreviation or surname, whose long form is implied
    classes: Ints
    verb_odds: Floats
    breaks: Bools  # it cannot continue a noun phrase
    running: Bools  # not in a heading or at a sentence's start, so a capital means something
    in_heading: Bools
    in_title: Bools
    in_prose: Bools  # near function words, unlike a menu, an address or a table
    theme: Ints  # numbered through the batch
    # Function words since its theme began: a position that tables and address lines don't add to.
    depth: Ints
    extent: Ints  # the depth at which its theme ends

    spellings: list[str]

    def tokens(self, starts: Ints, lengths: Ints) -> list[tuple[str, ...]]:
        """Give the tokens of each span, as they are written."""
        numbers, ends = self.numbers[ranges(starts, lengths)].tolist(), lengths.cumsum().tolist()
        tokens = tuple(map(self.spellings.__getitem__, numbers))
        return [tokens[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    def continues_name(self, tokens: Ints) -> Bools:
        """Mark the tokens that a tied number or dot follows: "IL" in "IL-6" names nothing."""
        following = self.forms.take(tokens + 1, mode="clip")
        is_number = following["word_class"] == int(WordClass.NUM)
        marked: Bools = following["tied"] & ~following["stop"] & (is_number | ~following["word"])
        return marked
