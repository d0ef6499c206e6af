"""Taking rejected labels out of a tagging's chains, outline, concepts and explanation."""

from dataclasses import replace

from indexer.labels.tags import TAG, tag_id
from indexer.labels.wikipedia import ARTICLE
from indexer.store.effective_labels import EffectiveLabels
from indexer.tagging.result import Chain, Explanation, QueryRound, Tagging


def without_rejected(tagging: Tagging, labels: EffectiveLabels) -> Tagging:
    """Give a copy of a document's tagging in which none of its rejected labels is named."""
    rejected = _RejectedNames(labels, tagging)
    if not rejected:
        return tagging
    chains = {chain.label: _chain(chain, rejected) for chain in tagging.chains}
    return replace(
        tagging,
        chains=[chain for chain in chains.values() if chain.terms],
        sections=[
            replace(section, label=None) if section.label in rejected else section
            for section in tagging.sections
        ],
        concepts={title: x for title, x in tagging.concepts.items() if title not in rejected},
        explanation=tagging.explanation and _explanation(tagging.explanation, chains, rejected),
    )


class _RejectedNames:
    """A name that was rejected as one kind of label stays if the document has it as another."""

    def __init__(self, labels: EffectiveLabels, tagging: Tagging) -> None:
        rejected = labels.rejected
        self.ids = {label.id for label in rejected}
        self.tags = {label.id for label in rejected if label.scheme == TAG}
        articles = [tag.article for tag in tagging.tags if tag_id(tag.text) in self.tags]
        names = [*(label.name for label in rejected), *filter(None, articles)]
        self._exact = {label.name for label in rejected if label.scheme == ARTICLE}
        self._keys = set(map(_key, names)).difference(_key(x.name) for x in labels.labels)

    def __bool__(self) -> bool:
        return bool(self.ids)

    def __contains__(self, name: str | None) -> bool:
        return name is not None and (name in self._exact or _key(name) in self._keys)


def _key(name: str) -> str:
    return tag_id(name.partition(" (")[0])


def _chain(chain: Chain, rejected: _RejectedNames) -> Chain:
    terms = [term for term in chain.terms if term not in rejected]
    words = [word for word in chain.words if word not in rejected]
    return Chain(terms[0] if terms else "", chain.weight, terms, words)


def _explanation(
    explanation: Explanation, chains: dict[str, Chain], rejected: _RejectedNames
) -> Explanation:
    def renamed(label: str) -> str:
        return chains[label].label if label in chains else "" if label in rejected else label

    rounds: list[QueryRound] = []
    for old in explanation.rounds:
        tags = [x for x in old.tags if x not in rejected and tag_id(x) not in rejected.tags]
        best = None if old.best_article in rejected else old.best_article
        new = replace(old, chain=renamed(old.chain), tags=tags, best_article=best)
        if rounds and (rounds[-1].chain, rounds[-1].tags) == (new.chain, tags):
            rounds.pop()  # it differed from this round by a rejected tag alone
        rounds += [new] if tags else []
    return replace(
        explanation,
        rounds=rounds,
        unmatched_chains=list(map(renamed, explanation.unmatched_chains)),
        category_sources={
            category: [title for title in articles if title not in rejected]
            for category, articles in explanation.category_sources.items()
            if category not in rejected
        },
        subjects=[it for it in explanation.subjects if it.uri not in rejected.ids],
        edges=[x for x in explanation.edges if x[0] not in rejected and x[1] not in rejected],
    )
