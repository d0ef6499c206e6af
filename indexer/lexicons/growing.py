"""One round: learn the lexicons' themes from a corpus, and give themes to its other terms."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from indexer.arrays import Bools, Floats, Ints, best_first
from indexer.language.keys import word_key
from indexer.language.vocabulary import name_keys
from indexer.lexicons import calibration
from indexer.lexicons.candidates import candidate_terms
from indexer.lexicons.corpus import Corpus
from indexer.lexicons.evidence import Evidence, stump_features
from indexer.lexicons.learners import Examples, boosting_scores, ridge_scores
from indexer.lexicons.settings import LexiconSettings
from indexer.lexicons.terms import Citation, Lexicon, Proposal, Seed, term_key
from indexer.lexicons.usage import Usage
from indexer.wiki.knowledge_base import KnowledgeBase

MIN_SEEDS = 3
OPEN_THRESHOLD = 0.5
# Most nouns have no theme, so a sample of them serves as faint examples of none.
_BACKGROUND, _BACKGROUND_WEIGHT = 800, 0.15
# Their weight in all when scores become probabilities, as a share of the seeds'.
_OPEN_BACKGROUND, _LISTED_BACKGROUND = 0.5, 0.05
_LEAST_RATIO = 0.3  # of seeds to that sample: with very few seeds, even more nouns have no theme
_PROPOSAL_WEIGHT = 0.4
_LEAST_LIMIT = 25
_LEAST_THRESHOLD, _SCORE_FLOOR, _MAX_SCORES = 0.1, 0.05, 5
_NAMES_WANTED = 0.2  # with this share of capitalised seeds, the lexicons are to hold names


@dataclass(slots=True)
class Round:
    corpus: str
    lang: str
    documents: int
    wiki: str | None = None
    other_languages: dict[str, int] = field(default_factory=dict)  # documents left out
    share_read: float = 1.0
    candidates: int = 0
    threshold: float | None = None
    proposals: list[Proposal] = field(default_factory=list)  # best first; all listed terms
    seeds: list[Seed] = field(default_factory=list)  # the most difficult first
    missing_seeds: list[str] = field(default_factory=list)
    missing_terms: list[str] = field(default_factory=list)
    small_themes: dict[str, int] = field(default_factory=dict)  # not grown; their usable seeds


def grow_round(
    lexicon: Lexicon,
    corpus: Corpus,
    name: str,
    kb: KnowledgeBase | None,
    listed: Sequence[str] | None,
    settings: LexiconSettings,
) -> tuple[Round, dict[str, Citation]]:
    """Give the round's results, and the sources of their examples by `term_key`.

    `listed` terms replace the corpus's own candidates. The lexicon is not changed.
    """
    kb = kb if settings.learner == "ridge" else None
    terms = _RoundTerms(lexicon, corpus, kb, listed)
    result = Round(name, corpus.lang, corpus.documents, kb.name if kb else None, corpus.left_out)
    result.share_read, result.candidates = corpus.share_read, len(terms.asked)
    absent = terms.usage.passage_counts == 0
    result.missing_seeds = [terms.texts[x] for x in terms.given if absent[x] and terms.themes[x]]
    result.missing_terms = [terms.texts[row] for row in terms.asked if absent[row]]
    sizes = Counter(theme for row in terms.usable_given for theme in terms.themes[row])
    named = sorted({theme for row in terms.given for theme in terms.themes[row]})
    result.small_themes = {theme: sizes[theme] for theme in named if sizes[theme] < MIN_SEEDS}
    if not (themes := [theme for theme in named if sizes[theme] >= MIN_SEEDS]):
        return result, {}
    chances, threshold = _learn(terms, themes, kb, settings)
    result.threshold = threshold
    result.seeds = _rated_seeds(terms, themes, chances)
    passed = chances[terms.asked] >= threshold
    if listed is None or settings.limit:
        limits = [settings.limit or max(_LEAST_LIMIT, sizes[theme]) for theme in themes]
        passed &= (-chances[terms.asked]).argsort(0, kind="stable").argsort(0) < limits
    shown = passed.any(1) | (listed is not None)
    result.proposals = _proposals(terms, terms.asked[shown], themes, chances, passed[shown], name)
    return result, terms.sources


class _RoundTerms:
    """All terms of a round in one list, and the rows of each kind."""

    def __init__(
        self,
        lexicon: Lexicon,
        corpus: Corpus,
        kb: KnowledgeBase | None,
        listed: Sequence[str] | None,
    ) -> None:
        self.is_open = listed is None
        self.sources: dict[str, Citation] = {}  # of the examples given so far
        asked = {term_key(term): term for term in listed or ()}
        given = [key for key in lexicon.term_keys() if lexicon.is_given(key)]
        carried = [
            key
            for key, proposal in sorted(lexicon.proposals.items())
            if proposal.lang == corpus.lang and key not in asked and not lexicon.is_given(key)
        ]
        self.keys = given + carried
        self.themes = [lexicon.given_themes(key) for key in given]
        self.themes += [lexicon.proposals[key].themes for key in carried]
        known = [lexicon.spelling(key) for key in self.keys]
        fresh = [term for key, term in sorted(asked.items()) if not lexicon.is_given(key)]
        nouns = _other_nouns(corpus, kb, known, fresh)
        # By their hashes, so that a decision on one noun does not change the others' draw.
        drawn = np.array(list(map(word_key, nouns)), np.uint64).argsort()
        drawn = drawn[: max(_BACKGROUND, len(lexicon.seeds) // 3)]
        if not self.is_open:
            nouns, drawn = [nouns[row] for row in drawn], np.arange(len(drawn))
        self.texts = known + fresh + nouns
        self.themes += [[]] * (len(fresh) + len(nouns))
        self.usage = Usage(corpus, self.texts)
        self.usable = self.usage.passage_counts > 0
        for row in (~self.usable).nonzero()[0] if kb else ():
            self.usable[row] = bool(kb and kb.senses(self.texts[row]))
        self.given = np.arange(len(given))
        self.usable_given = self.given[self.usable[self.given]]
        is_seed = np.array([given[row] in lexicon.seeds for row in self.usable_given], bool)
        if sum(bool(self.themes[row]) for row in self.usable_given[is_seed]) < MIN_SEEDS:
            is_seed[:] = True
        self.seeds, self.reviewed = self.usable_given[is_seed], self.usable_given[~is_seed]
        self.carried = len(given) + self.usable[len(given) : len(known)].nonzero()[0]
        self.asked = len(known) + np.arange(len(nouns) if self.is_open else len(fresh))
        self.background = len(known) + len(fresh) + drawn
        # A listed plural must not bring back what was rejected in the singular.
        decided = {name_keys(x.term, corpus.lang)[1]: x for x in lexicon.decisions.values()}
        self.inflections = {
            row: decision
            for row, term in enumerate(fresh, len(known))
            if (decision := decided.get(name_keys(term, corpus.lang)[1]))
        }

    def examples(self, rows: Ints) -> list[str]:
        found = self.usage.examples(rows)
        for row, (_, source) in zip(rows.tolist(), found, strict=True):
            if source:
                self.sources[term_key(self.texts[row])] = source
        return [example.sentence for example in found]

    def labels(self, rows: Ints, themes: list[str]) -> Bools:
        columns = {theme: column for column, theme in enumerate(themes)}
        labels = np.zeros((len(rows), len(themes)), bool)
        for place, row in enumerate(rows.tolist()):
            labels[place, [columns[x] for x in self.themes[row] if x in columns]] = True
        return labels


def _other_nouns(
    corpus: Corpus, kb: KnowledgeBase | None, known: list[str], listed: list[str]
) -> list[str]:
    """Give the corpus's candidates, less these terms and their inflections."""
    names = sum(term.istitle() for term in known) > _NAMES_WANTED * len(known)
    taken = {name_keys(term, corpus.lang)[1] for term in known + listed}
    nouns = candidate_terms(corpus, kb, with_names=names)
    return [noun for noun in nouns if name_keys(noun, corpus.lang)[1] not in taken]


def _learn(
    terms: _RoundTerms, themes: list[str], kb: KnowledgeBase | None, settings: LexiconSettings
) -> tuple[Floats, float]:
    """Give each term's probability for each theme, and the threshold for proposing."""
    kinds = (terms.seeds, terms.background, terms.reviewed, terms.carried)
    rows, counts = np.concatenate(kinds), list(map(len, kinds))
    weights = np.repeat([1.0, _BACKGROUND_WEIGHT, 1.0, _PROPOSAL_WEIGHT], counts)
    examples = Examples(rows, terms.labels(rows, themes), weights)
    traits: list[Floats] = []
    if settings.learner == "ridge":
        evidence = Evidence(terms.usage, kb)
        learn, traits = partial(ridge_scores, evidence), evidence.traits
    else:
        rounds, committee = settings.rounds, settings.committee
        learn = partial(
            boosting_scores, stump_features(terms.usage), rounds=rounds, committee=committee
        )
    # Proposals, reviewed or not, were chosen for their scores, and reviews raise the scores of
    # their themes. A curve from scores to probabilities that was fitted to them would put all other
    # themes under the threshold. So it is fitted to what the seeds alone teach.
    unbiased = examples.part(np.arange(len(rows)) < counts[0] + counts[1])
    scores = reference = learn(examples)
    if len(terms.reviewed):
        reference = learn(unbiased)
        scores = (scores + reference) / 2  # the curve would make the reviewed themes too sure
    share = _OPEN_BACKGROUND if terms.is_open else _LISTED_BACKGROUND
    background = share * max(_LEAST_RATIO, counts[0] / max(1, counts[1]))
    rows, labels, weights = unbiased.rows, unbiased.labels, np.repeat([1.0, background], counts[:2])
    chances = calibration.probabilities(reference, rows, labels, weights, traits, scores)
    chances[~terms.usable] = 0
    for row, decision in terms.inflections.items():
        chances[row] *= [decision.allows(theme) for theme in themes]
    if settings.threshold is not None:
        return chances, settings.threshold
    if terms.is_open:
        return chances, OPEN_THRESHOLD
    return chances, calibration.best_threshold(chances[rows], labels, weights)


def _rated_seeds(terms: _RoundTerms, themes: list[str], chances: Floats) -> list[Seed]:
    """Rate every term that people gave, but for those whose themes are all too small to learn."""
    rows, corpus = terms.usable_given, terms.usage.corpus
    labels = terms.labels(rows, themes)
    rated = labels.any(1) | np.array([not terms.themes[row] for row in rows], bool)
    rows, labels = rows[rated], labels[rated]
    difficulties, examples = calibration.difficulties(chances[rows], labels), terms.examples(rows)
    seeds = []
    for place in best_first(difficulties).tolist():
        row, best = rows[place], chances[rows[place]].argmax()
        preferred = not labels[place, best] and chances[row, best] >= _LEAST_THRESHOLD
        seeds.append(
            Seed(
                terms.texts[row],
                terms.themes[row],
                [corpus.lang] if examples[place] else [],
                examples[place],
                round(float(difficulties[place]), 4),
                themes[best] if preferred else None,
            )
        )
    return seeds


def _proposals(
    terms: _RoundTerms, rows: Ints, themes: list[str], chances: Floats, passed: Bools, name: str
) -> list[Proposal]:
    examples, lang = terms.examples(rows), terms.usage.corpus.lang
    proposals = []
    for place in best_first(chances[rows].max(1)).tolist():
        own = chances[rows[place]]
        order = best_first(own).tolist()
        scores = {
            themes[x]: round(float(own[x]), 3)
            for rank, x in enumerate(order)
            if passed[place, x] or (rank < _MAX_SCORES and own[x] >= _SCORE_FLOOR)
        }
        found = [themes[x] for x in order if passed[place, x]]
        term = terms.texts[rows[place]]
        proposals.append(Proposal(term, found, scores, lang, examples[place], name))
    return proposals
