"""The `theme` facet: a document has the themes whose terms it uses most."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from indexer.arrays import Floats, best_first
from indexer.batches import batches
from indexer.documents.tree import Document
from indexer.engine.queries import EVERYTHING, Bool, Phrase, Query
from indexer.language.detection import UNKNOWN
from indexer.language.search_terms import ANALYSES, terms_for
from indexer.language.tokens import TOKEN
from indexer.language.vocabulary import BREAK, token_forms
from indexer.language.word_classes import VERB, classify
from indexer.lexicons.matching import TermMatcher
from indexer.lexicons.terms import Lexicon
from indexer.progress import OnProgress, no_progress, tracked
from indexer.segments import Segments, distinct_ids
from indexer.store.collection import Collection
from indexer.store.entry import Entry

_MAX_THEMES = 3
_SHARE_OF_BEST = 0.5
_REPEAT_POWER = 0.6  # three terms say more than one term three times
_DOUBT_DISCOUNT = 0.7  # a seed that the corpus uses in another sense is weak evidence
# The evidence needed: this much for 300 words, and for other lengths by the same power.
_NEEDED, _USUAL_WORDS, _LEAST_NEEDED = 2.4, 300, 0.7
_BATCH, _BATCH_CHARACTERS = 2000, 200_000
_MAX_PHRASES = 100


class ThemeAssigner:
    """Sets the themes of entries. It can be sent to a worker."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._members = []
        for key in lexicon.term_keys():
            seed = lexicon.seeds.get(key) if key not in lexicon.decisions else None
            trust = 1 - _DOUBT_DISCOUNT * ((seed.difficulty or 0) if seed else 0)
            self._members += [(x, x.score * trust) for x in lexicon.members_for(key)]
        self._themes = sorted({member.theme for member, _ in self._members})
        self._tables: dict[str, tuple[TermMatcher, Floats]] = {}

    def __call__(self, entries: list[Entry]) -> None:
        for entry, themes in zip(entries, self.themes_of(entries), strict=True):
            entry.set_themes(themes)

    def themes_of(self, entries: Sequence[Entry]) -> list[list[str]]:
        """Give each entry's themes, the strongest first."""
        found: list[list[str]] = [[] for _ in entries]
        for lang in {entry.tagging.lang for entry in entries} if self._themes else ():
            if not len(self._table(lang)[0].keys):  # the lexicons have no term in this language
                continue
            rows = [row for row, entry in enumerate(entries) if entry.tagging.lang == lang]
            documents = [entries[row].document for row in rows]
            for row, themes in zip(rows, self._in_language(documents, lang), strict=True):
                found[row] = themes
        return found

    def _in_language(self, documents: list[Document], lang: str) -> Iterator[list[str]]:
        matcher, weights = self._table(lang)
        tokens = [TOKEN.findall(f"{it.title} . {it.text} {BREAK}") for it in documents]
        texts = Segments.of_sizes(np.array(list(map(len, tokens))))
        forms = token_forms(list(chain.from_iterable(tokens)), lang)
        terms, starts, lengths = matcher.find(forms["base"])
        # As a verb or a function word, a single word is seldom the term: "to store", "are".
        is_verb = classify(forms, lang, texts.offsets[:-1])[0] == VERB
        kept = (lengths > 1) | ~(is_verb | (forms["stop"] & ~forms["upper"]))[starts]
        by_text, used, rows = distinct_ids(texts.owner[starts[kept]], terms[kept], texts.count)
        strengths = np.bincount(rows) ** _REPEAT_POWER
        needed = _NEEDED * (texts.sum(forms["word"]) / _USUAL_WORDS) ** _REPEAT_POWER
        for span, least in zip(by_text.spans, needed.tolist(), strict=True):
            evidence = strengths[span] @ weights[used[span]]
            floor = max(least, _LEAST_NEEDED, _SHARE_OF_BEST * evidence.max())
            best = best_first(evidence, _MAX_THEMES)
            yield [self._themes[x] for x in best if evidence[x] >= floor]

    def _table(self, lang: str) -> tuple[TermMatcher, Floats]:
        if lang not in self._tables:
            own = [(x, weight) for x, weight in self._members if x.lang in ("", UNKNOWN, lang)]
            matcher = TermMatcher([member.term for member, _ in own], lang)
            weights = np.zeros((len(matcher.keys), len(self._themes)), np.float32)
            columns = {theme: column for column, theme in enumerate(self._themes)}
            for row, (member, weight) in zip(matcher.rows, own, strict=True):
                cell = row, columns[member.theme]
                weights[cell] = max(weight, weights[cell])
            self._tables[lang] = matcher, weights
        return self._tables[lang]


def write_themes(
    collection: Collection,
    lexicon: Lexicon,
    terms: Sequence[str] | None = None,
    report: OnProgress = no_progress,
) -> int:
    """Bring the facet in step, for the documents with these terms or for all. Count the changed."""
    if not collection.exists():
        return 0
    assigner, changed = ThemeAssigner(lexicon), 0

    def change(entry: Entry) -> Entry:
        indexed_at, themes = chosen[entry.id]
        is_same_text = entry.indexed_at == indexed_at
        entry.set_themes(themes if is_same_text else assigner.themes_of([entry])[0])
        return entry

    query = EVERYTHING if terms is None else documents_using(terms)
    entries = tracked(collection.scan(query), "Assigning themes", collection.count(query), report)
    found = (
        (entry.id, (entry.indexed_at, themes))
        for batch in batches(entries, _BATCH, lambda it: len(it.document.text), _BATCH_CHARACTERS)
        for entry, themes in zip(batch, assigner.themes_of(batch), strict=True)
        if themes != entry.themes
    )
    for batch in batches(found, _BATCH):
        chosen = dict(batch)
        collection.rewrite(chosen, change)
        changed += len(chosen)
    return changed


def documents_using(terms: Sequence[str]) -> Query:
    """Match the documents that have one of these terms, and perhaps others."""
    if len(terms) > _MAX_PHRASES:
        return EVERYTHING
    phrases = {terms_for(analysis).of_text(term) for term in terms for analysis in ANALYSES}
    if len(phrases) > _MAX_PHRASES * 5:  # a server takes only so many clauses
        return EVERYTHING
    return Bool(should=[Phrase("words", phrase.split()) for phrase in sorted(phrases)])
