"""Lexicons: F1 and speed beside scikit-learn, an open run's precision, and finding wrong seeds.

python -m benchmarks.lexicons [quality] [peers] [wrong-seeds]
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.data import WIKIS, gold, run_peer, scorer
from benchmarks.search import write_lines
from indexer.api.wikis import resolve_wiki
from indexer.lexicons import calibration
from indexer.lexicons.corpus import Corpus, Text
from indexer.lexicons.evidence import Evidence
from indexer.lexicons.growing import grow_round
from indexer.lexicons.learners import FOLDS, Examples, boosting_scores, ridge_scores
from indexer.lexicons.seeds import merged
from indexer.lexicons.settings import LEARNERS, LexiconSettings
from indexer.lexicons.terms import Lexicon
from indexer.lexicons.usage import Usage

SEEDS, TEST = gold("lexicon/domains-seeds"), gold("lexicon/domains-test")
THEMES = sorted({theme for seed in SEEDS for theme in seed["themes"]})
ROUNDS, WRONG_SHARE, TRIALS = 100, 0.05, 3


@cache
def corpus() -> Corpus:
    return Corpus(Text(x["lang"], x["title"], x["text"]) for x in gold("topics/20newsgroups"))


def grow(*arguments: object) -> tuple[list[dict], float]:
    """Run the command on the seeds and the corpus, and give its lines and its seconds."""
    with tempfile.TemporaryDirectory() as name:
        folder, texts = Path(name), gold("topics/20newsgroups")
        seeds = write_lines(folder / "seeds.jsonl", SEEDS, ("term", "themes"))
        news = write_lines(folder / "corpus.jsonl", texts, ("id", "lang", "title", "text"))
        write_lines(folder / "terms.jsonl", TEST, ("term",))
        words = ["lexicon", "grow", seeds, "--corpus", news, "--wiki", WIKIS["en"], *arguments]
        words += ["--collection", "benchmark-lexicons", "--dry-run", "--json"]
        started = time.perf_counter()
        printed = subprocess.check_output(
            [sys.executable, "-m", "indexer", *map(str, words)],
            cwd=folder,
            stderr=subprocess.DEVNULL,
        )
    return list(map(json.loads, printed.splitlines())), time.perf_counter() - started


def quality() -> None:
    for learner in LEARNERS:
        found, seconds = grow("--terms", "terms.jsonl", "--learner", learner)
        print(f"{learner}: micro F1 {100 * scorer().lexicon(TEST, found):.1f}, {seconds:.0f} s")
    found, seconds = grow()
    wanted = {record["term"]: record["themes"] for record in TEST}
    judged = [
        x in wanted[line["term"]]
        for line in found
        if line["term"] in wanted
        for x in line["themes"]
    ]
    print(
        f"an open run: {len(found)} terms in {seconds:.0f} s; "
        f"precision {100 * np.mean(judged):.0f} on the {len(judged)} entries that the gold covers"
    )


def f1(decisions: np.ndarray) -> float:
    found = [
        {"term": record["term"], "themes": [THEMES[x] for x in np.flatnonzero(row)]}
        for record, row in zip(TEST, decisions, strict=True)
    ]
    return 100 * scorer().lexicon(TEST, found)


def peers() -> None:
    """Each learner beside peers that have the same evidence, and are thresholded as it is."""
    usage = Usage(corpus(), [record["term"] for record in SEEDS + TEST])
    bags, rows, ones = usage.bags, np.arange(len(SEEDS)), np.ones(len(SEEDS))
    labels = np.array([[theme in seed["themes"] for theme in THEMES] for seed in SEEDS])
    examples, evidence = Examples(rows, labels, ones), Evidence(usage, resolve_wiki(WIKIS["en"]))

    def best_f1(tries: list, traits: list) -> str:
        """A peer also gets its own threshold of 0, and the best of its settings on the test."""
        found = []
        for scores in map(np.array, tries):
            chances = calibration.probabilities(scores, rows, labels, ones, traits)
            threshold = calibration.best_threshold(chances[rows], labels, ones)
            found += [f1(chances[len(rows) :] >= threshold), f1(scores[len(rows) :] > 0.0)]
        return f"{found[0] if tries[0] is ours else max(found):.1f}"

    with tempfile.TemporaryDirectory() as folder:
        np.savez(
            path := Path(folder, "terms.npz"),
            **{"indices": bags.indices, "indptr": bags.indptr, "shape": bags.shape},
            **{"labels": labels, "folds": examples.folds(FOLDS), "rounds": ROUNDS},
            kernel=evidence.kernel(np.arange(bags.shape[0]))[:, rows],
        )
        peer = json.loads(run_peer("run_term_classifiers", "", path))
    started = time.process_time()
    ours = boosting_scores(bags, examples, ROUNDS, LexiconSettings().committee)
    seconds = time.process_time() - started
    print(
        f"on bags of documents alone: our boosting {best_f1([ours], [])}, scikit-learn's AdaBoost "
        f"{best_f1(peer['adaboost'], [])}, its linear SVM {best_f1(peer['linear'], [])}\n"
        f"{FOLDS} times {ROUNDS} rounds: {seconds:.1f} CPU s, scikit-learn {peer['seconds']:.1f}"
    )
    ours = ridge_scores(evidence, examples)
    print(
        f"on all of our evidence: our ridge {best_f1([ours], evidence.traits)}, "
        f"scikit-learn's SVM with the same kernel {best_f1(peer['kernel'], evidence.traits)}"
    )


def wrong_seeds() -> None:
    kb = resolve_wiki(WIKIS["en"])
    for learner in LEARNERS:
        shares = []
        for trial in range(TRIALS):
            rng, seeds = random.Random(trial), {x["term"]: x["themes"] for x in SEEDS}
            spoilt = rng.sample(sorted(seeds), round(WRONG_SHARE * len(seeds)))
            for term in spoilt:
                seeds[term] = [rng.choice([x for x in THEMES if x not in seeds[term]])]
            lexicon = Lexicon(merged(list(seeds.items())))
            ranked = grow_round(lexicon, corpus(), "", kb, [], LexiconSettings(learner))[0].seeds
            hardest = {seed.term for seed in ranked[: len(seeds) // 10]}
            shares.append(f"{100 * len(hardest.intersection(spoilt)) / len(spoilt):.0f}%")
        print(f"{learner}: wrong seeds in the top tenth by difficulty: {', '.join(shares)}")


if __name__ == "__main__":
    threadpool_limits(1)  # waiting threads would count as CPU time
    parts = {"quality": quality, "peers": peers, "wrong-seeds": wrong_seeds}
    for part in sys.argv[1:] or parts:
        parts[part]()
