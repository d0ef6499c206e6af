"""The `theme` facet: a document has the themes whose terms it uses most."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Floats, best_first
from indexer.batches import batches
from indexer.engine.queries import EVERYTHING, Bool, Phrase, Query
from indexer.language.search_terms import ANALYSES, terms_for
from indexer.language.tokens import TOKEN
from indexer.language.vocabulary import token_forms
from indexer.language.word_classes import VERB, classify
from indexer.lexicons.matching import TermMatcher
from indexer.lexicons.terms import Lexicon
from indexer.progress import OnProgress, no_progress, tracked
from indexer.store.collection import Collection
from indexer.store.entry import Entry

_MAX_THEMES = 3
_SHARE_OF_BEST = 0.5
_REPEAT_POWER = 0.6  # three terms say more than one term three times
_DOUBT_DISCOUNT = 0.7  # a seed that the corpus uses in another sense is weak evidence
# The evidence needed: this much for 300 words, and for other lengths by the same power.
_NEEDED, _USUAL_WORDS, _LEAST_NEEDED = 2.4, 300, 0.7
_BATCH = 2000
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
        for entry in entries:
            entry.set_themes(self.themes_of(entry))

    def themes_of(self, entry: Entry) -> list[str]:
        if not self._themes:
            return []
        lang, document = entry.tagging.lang, entry.document
        matcher, weights = self._table(lang)
        forms = token_forms(TOKEN.findall(f"{document.title} . {document.text}"), lang)
        terms, starts, lengths = matcher.find(forms["base"])
        # As a verb or a function word, a single word is seldom the term: "to store", "are".
        misread = (classify(forms, lang)[0] == VERB) | (forms["stop"] & ~forms["upper"])
        used, counts = np.unique(terms[(lengths > 1) | ~misread[starts]], return_counts=True)
        evidence = counts**_REPEAT_POWER @ weights[used]
        needed = _NEEDED * (forms["word"].sum() / _USUAL_WORDS) ** _REPEAT_POWER
        floor = max(needed, _LEAST_NEEDED, _SHARE_OF_BEST * evidence.max())
        return [self._themes[x] for x in best_first(evidence, _MAX_THEMES) if evidence[x] >= floor]

    def _table(self, lang: str) -> tuple[TermMatcher, Floats]:
        if lang not in self._tables:
            own = [(x, weight) for x, weight in self._members if x.lang in ("", "und", lang)]
            matcher = TermMatcher([member.term for member, _ in own], lang)
            weights = np.zeros((len(matcher.keys), len(self._themes)), np.float32)
            columns = {theme: column for column, theme in enumerate(self._themes)}
            for row, (member, weight) in zip(matcher.rows, own, strict=True):
                weights[row, columns[member.theme]] = max(
                    weight, weights[row, columns[member.theme]]
                )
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
        entry.set_themes(themes if entry.indexed_at == indexed_at else assigner.themes_of(entry))
        return entry

    query = EVERYTHING if terms is None else documents_using(terms)
    entries = tracked(collection.scan(query), "Assigning themes", collection.count(query), report)
    found = (
        (entry.id, (entry.indexed_at, themes))
        for entry in entries
        if (themes := assigner.themes_of(entry)) != entry.themes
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
