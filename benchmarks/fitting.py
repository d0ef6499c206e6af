"""Fit the weights of tags, concepts, articles and categories on the gold sets.

    python -m benchmarks.fitting [tags] [concepts] [articles] [categories]

Rewrites the named models, or all, in indexer/tagging/weights.json. `benchmarks.tagging`
cross-validates with the same code.
"""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.boosting import fit_trees
from benchmarks.data import gold, scorer
from indexer.documents.plain import parse_text
from indexer.documents.tree import Document
from indexer.tagging.analysis import Analysis
from indexer.tagging.scoring import RERANKED, WEIGHTS_FILE, make_models, tree_inputs
from indexer.tagging.tagger import Tagger, document_batches
from indexer.wiki.knowledge_base import KnowledgeBase

Record = dict[str, Any]
Weights = dict[str, dict[str, list[float]]]

ABOUTNESS = "aboutness/mixed"
JUDGED = "judged"  # benchmarks/judged.jsonl: model-labelled, on documents of the other sets

# Each task's sets, with the weight that each has in the fit.
SETS = {
    "tags": {
        "keyphrases/duc2001": 1.0,
        "keyphrases/inspec": 1.0,
        "keyphrases/semeval2010": 1.0,
        "keyphrases/citeulike180": 1.0,
        "keyphrases/tibsid-de": 2.0,
    },
    "concepts": {
        "linking/aquaint": 1.0,
        "linking/msnbc": 1.0,
        "linking/n3-news100-de": 0.4,  # the German sample has a fifth of its titles
        "linking/iitb": 0.4,  # it links nearly every noun
    },
    # For these two the weight is that of each candidate, since the result is to be calibrated.
    "articles": {ABOUTNESS: 1.0, JUDGED: 0.5, "linking/tibsid-de": 0.2, "linking/wiki20": 5.0},
    "categories": {ABOUTNESS: 1.0, JUDGED: 0.6, "categories/enwiki-withheld": 1.2},
}
# How much the weights may grow: plain, with the text's length, and with the third condition.
# That is "not English", but for categories "opens as an encyclopaedia's entry".
FREEDOM = {
    "tags": (1.0, 0.5, 1.0),
    "concepts": (0.3, 0.15, 0.0),
    "articles": (0.28, 0.14, 0.11),
    "categories": (0.17, 0.03, 0.3),
}
# An article that two teams in five chose is taken to be acceptable.
ACCEPTABLE_SHARE = 0.4
WITH_TREES = ("tags",)
NEGATIVES_PER_DOCUMENT = 250


class Example(NamedTuple):
    """One document's candidates."""

    names: list[str]
    features: np.ndarray  # a row for each candidate, a column for each name
    conditions: np.ndarray
    wanted: np.ndarray  # from 0 to 1
    number: int  # its place in its gold set


@cache
def records_of(name: str) -> list[Record]:
    """Read a gold set or JUDGED. Each record gets its `number`."""
    if name != JUDGED:
        return [record | {"number": number} for number, record in enumerate(gold(name))]
    lines = Path(__file__).with_name("judged.jsonl").read_text("utf-8").splitlines()
    by_id = cache(lambda name: {record["id"]: record for record in records_of(name)})
    return [by_id(it["set"])[it["id"]] | it for it in map(json.loads, lines)]


def as_document(record: Record) -> Document:
    document = parse_text(record["text"], record.get("title", ""))
    document.id, document.lang = record["id"], record.get("lang")
    return document


def _wanted_tags(record: Record, phrases: list[tuple[str, ...]]) -> list[float]:
    stems, lang = scorer().stems, record["lang"]
    wanted = {stems(phrase, lang) for phrase in record["keyphrases"]}
    of_token = cache(lambda token: stems(token, lang))
    return [" ".join(filter(None, map(of_token, tokens))) in wanted for tokens in phrases]


def _agreement(titles: Iterable[str], teams: list[list[str]]) -> list[float]:
    """Give the share of the teams that chose each title."""
    plain = scorer().plain
    chosen = [set(plain(team)) for team in teams]
    return [sum(title in team for team in chosen) / len(chosen) for title in plain(titles)]


def _wanted(
    task: str, record: Record, ids: np.ndarray, analysis: Analysis, kb: KnowledgeBase
) -> list[float]:
    """Give the gold label, from 0 to 1, of each of one record's candidates."""
    if task == "tags":
        phrases = analysis.phrases
        return _wanted_tags(record, analysis.text.tokens(phrases.starts[ids], phrases.lengths[ids]))
    titles = map(kb.categories.title if task == "categories" else kb.title, ids)
    if "accepted" in record:
        stems = partial(scorer().stems, lang=record["lang"])
        accepted = set(map(stems, record["accepted"][task]))
        return [stems(title) in accepted for title in titles]
    if "annotators" in record:
        return [min(1, it / ACCEPTABLE_SHARE) for it in _agreement(titles, record["annotators"])]
    return _agreement(titles, [record["categories" if task == "categories" else "articles"]])


def _examples(
    task: str, records: list[Record], tagger: Tagger, kb: KnowledgeBase
) -> Iterator[Example]:
    pending = iter(records)
    for batch in document_batches(map(as_document, records)):
        analysis = tagger.analyse(batch, kb.lang)
        found = analysis.candidates[task]
        table = np.array(list(found.features.values()), np.float32).T
        for span, conditions in zip(found.by_document.spans, found.conditions, strict=True):
            record = next(pending)
            wanted = np.array(_wanted(task, record, found.ids[span], analysis, kb), float)
            yield Example(list(found.features), table[span], conditions, wanted, record["number"])


def collect(task: str, tagger: Tagger, wikis: dict[str, KnowledgeBase]) -> dict[str, list[Example]]:
    """Give an example for each record of each of the task's sets."""
    languages = ["en"] if task == "categories" else wikis  # the German sample has next to none
    return {
        name: [
            example
            for lang in languages
            for example in _examples(
                task, [it for it in records_of(name) if it["lang"] == lang], tagger, wikis[lang]
            )
        ]
        for name in SETS[task]
    }


def _rows(example: Example, random: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Give features, labels and weights. Frequent phrases are kept and the rest are sampled."""
    wanted = example.wanted
    chance = np.ones(len(wanted))
    if len(wanted) > NEGATIVES_PER_DOCUMENT:
        frequency = np.exp(example.features[:, example.names.index("frequency")])
        chance = np.minimum(1, NEGATIVES_PER_DOCUMENT * frequency / frequency.sum())
    positive = np.flatnonzero(wanted)
    negative = np.flatnonzero((random.random(len(wanted)) < chance) & (wanted < 1))
    features = example.features[np.concatenate([positive, negative])]
    labels = np.arange(len(features)) < len(positive)
    weights = np.concatenate([wanted[positive], ((1 - wanted) / chance)[negative]])
    return features, labels, weights


def fit(
    task: str, examples: dict[str, list[Example]], use: Callable[[int], bool] = lambda _: True
) -> dict[str, list[float]]:
    """Fit on the documents whose number within their set `use` accepts.

    Where ABOUTNESS is among the sets, it alone decides how likely a label is. Every other set is
    stricter or laxer, so it has a bias of its own, which is dropped.
    """
    random = np.random.default_rng(0)
    parts, calibrated = [], ABOUTNESS in examples
    biased = [name for name in examples if calibrated and name != ABOUTNESS]
    for name, in_set in examples.items():
        for example in in_set:
            if use(example.number) and len(example.wanted):
                features, labels, weights = _rows(example, random)
                if not calibrated:  # each set and each document counts alike
                    weights *= 100 / len(in_set) / (example.wanted.sum() + 3)
                conditions = np.tile(example.conditions, (len(labels), 1))
                biases = np.tile([name == it for it in biased], (len(labels), 1))
                parts.append((features, labels, weights * SETS[task][name], conditions, biases))
    features, labels, weights, conditions, biases = map(np.concatenate, zip(*parts, strict=True))
    mean, spread = features.mean(0), features.std(0) + 0.02
    standard = np.column_stack([np.full(len(labels), 10), (features - mean) / spread])
    freedom = np.array(FREEDOM[task])
    free = np.flatnonzero(freedom)
    design = standard[:, :, None] * (conditions * freedom)[:, None, free]
    model = LogisticRegression(C=1.0, fit_intercept=False, solver="newton-cholesky")
    model.fit(np.column_stack([design.reshape(len(labels), -1), biases]), labels, weights)
    fitted = np.zeros((standard.shape[1], len(freedom)))
    fitted[:, free] = model.coef_[0, : design[0].size].reshape(-1, len(free)) * freedom[free]
    fitted[1:] /= spread[:, None]
    fitted[0] = 10 * fitted[0] - mean @ fitted[1:]
    names = ["bias", *next(iter(examples.values()))[0].names]
    linear = dict(zip(names, fitted.round(3).tolist(), strict=True))
    return linear | _trees(task, examples, use, fitted) if task in WITH_TREES else linear


def _trees(
    task: str, examples: dict[str, list[Example]], use: Callable[[int], bool], linear: np.ndarray
) -> dict[str, list[float]]:
    parts = []
    for name, in_set in examples.items():
        for example in (it for it in in_set if use(it.number)):
            own = linear @ example.conditions
            odds = example.features @ own[1:] + own[0]
            rows = np.argsort(-odds)[:RERANKED]
            ranks, conditions = np.arange(len(rows)), np.tile(example.conditions, (len(rows), 1))
            table = tree_inputs(example.features[rows].T, odds[rows], ranks, conditions).T
            share = SETS[task][name] / len(in_set) / (example.wanted.sum() + 3)
            parts.append((table, odds[rows], example.wanted[rows], np.full(len(rows), share)))
    return fit_trees(*map(np.concatenate, zip(*parts, strict=True)))


def main(tasks: list[str]) -> None:
    from benchmarks.tagging import sample_wikis

    if unknown := set(tasks) - set(SETS):
        sys.exit(f"There is no model {unknown.pop()}. The models are: {', '.join(SETS)}.")
    wikis, engine = sample_wikis()
    weights: Weights = json.loads(WEIGHTS_FILE.read_text())
    # In the order of SETS, as each task's features use the one before.
    for task in sorted(tasks or SETS, key=list(SETS).index):
        tagger = Tagger(list(wikis.values()), engine, models=make_models(weights))
        weights[task] = fit(task, collect(task, tagger, wikis))
    one_line_each = re.sub(r"\s+(?=[-\d\]])", " ", json.dumps(weights, indent=2))
    WEIGHTS_FILE.write_text(one_line_each + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
