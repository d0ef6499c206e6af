"""The words and the similar records behind a text's subjects."""

from collections.abc import Iterator, Sequence

import numpy as np

from indexer.arrays import Floats, Ints, best_first, find_sorted, group_sum
from indexer.subjects.candidates import batches_of
from indexer.subjects.matching import find_names
from indexer.subjects.model import Model
from indexer.subjects.pairs import concepts_of
from indexer.subjects.suggester import Suggester
from indexer.subjects.terms import stem_terms
from indexer.subjects.texts import Batch, Text
from indexer.subjects.vocabulary import Vocabulary

_WORDS, _RECORDS = 6, 3
_LEAST_SHARE = 0.2  # of the most telling word's weight


def explain(
    suggester: Suggester, text: Text, concepts: Sequence[int]
) -> Iterator[tuple[list[str], list[str]]]:
    """Give each concept's words, those of its names first, and its similar records."""
    vocabulary, model = suggester.vocabulary, suggester.model
    [(_, batch)] = batches_of(vocabulary, [text])
    names, similar = _names(vocabulary, batch), list(_similar(suggester, batch))
    for concept in concepts:
        words: dict[str, str] = {}
        for word in (*names.get(concept, ()), *(_telling(model, batch, concept) if model else ())):
            words.setdefault(word.lower(), word)
        records = dict.fromkeys(title for title, concepts in similar if concept in concepts)
        yield list(words.values())[:_WORDS], list(records)[:_RECORDS]


def _spelled(batch: Batch, forms: Ints) -> str:
    return " ".join(batch.words.spelled[form] for form in forms).replace(" -", "-").lstrip("-")


def _names(vocabulary: Vocabulary, batch: Batch) -> dict[int, list[str]]:
    matches, tables = find_names(vocabulary, batch), vocabulary.tables
    is_close = matches.gaps == 0
    firsts = matches.words - is_close * tables["patterns.anchors"][matches.patterns]
    sizes = np.where(is_close, tables.ragged("patterns").lengths(matches.patterns), 1)
    found: dict[int, list[str]] = {}
    for row in best_first(matches.shares + is_close).tolist():
        words = _spelled(batch, batch.forms[firsts[row] : firsts[row] + sizes[row]])
        found.setdefault(int(concepts_of(matches.pairs[row])), []).append(words)
    return found


def _telling(model: Model, batch: Batch, concept: int) -> list[str]:
    """Give the words that add most to the likeness with the concept's training records."""
    terms, weights = model.profiles.shared_terms(model.vectors(batch), concept)
    rows = find_sorted(
        terms, find_sorted(model.tables["terms"], stem_terms(batch.words.stems.keys))
    )
    forms = (rows >= 0).nonzero()[0]
    forms = forms[np.unique(rows[forms], return_index=True)[1]]
    scores: Floats = group_sum(forms, weights[rows[forms]], len(rows))
    best = best_first(scores, _WORDS)
    return [_spelled(batch, it[None]) for it in best if scores[it] > _LEAST_SHARE * scores.max()]


def _similar(suggester: Suggester, batch: Batch) -> Iterator[tuple[str, list[int]]]:
    if feedback := suggester.feedback():
        _, documents, likeness = feedback.nearest(batch)
        for row in documents[best_first(likeness)].tolist():
            yield feedback.ids[row], feedback.current(feedback.accepted[row]).tolist()
    if model := suggester.model:
        _, records, cosines = model.neighbours.nearest(batch)
        titles, ids = (model.tables.strings(f"records.{it}") for it in ("titles", "ids"))
        for row in records[best_first(cosines)].tolist():
            concepts = suggester.vocabulary.current[model.neighbours.subjects[row]]
            yield titles[row] or ids[row], concepts.tolist()
