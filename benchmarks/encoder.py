"""What an encoder adds to search and labels, and what it costs.

    python -m benchmarks.encoder [search] [labels] [cost] [fit]

`fit` rewrites indexer/encoder/weights.json. All parts but `cost` keep their vectors for the next
run. The models are downloaded if need be.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.aboutness import CUTS
from benchmarks.data import WIKIS, command_seconds, gold, scorer
from benchmarks.encoder_cache import cache_vectors
from benchmarks.encoder_rankings import subject_rankings, wiki_rankings
from benchmarks.fitting import ABOUTNESS, Record, as_document
from benchmarks.search import RANKING_SETS, write_lines
from benchmarks.tagging import FOLDS
from indexer.api.library import open_library
from indexer.encoder.model import choose_encoder
from indexer.encoder.reweighing import LEAST_WEIGHT, SUBJECTS, Reweigher, reweighed
from indexer.encoder.vectors import encode_documents
from indexer.encoder.version import WEIGHTS_FILE
from indexer.locations import data_home
from indexer.search.request import SearchRequest
from indexer.search.searcher import Searcher

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COLUMNS = ("id", "title", "text", "lang")
# For each kind of label, the accepted ones a document at which the share is given too.
WANTED = {("en", "articles"): 3.2, ("en", "categories"): 1.7, ("de", "articles"): 1.0}
COST_RECORDS = 500


class Example(NamedTuple):
    encoder: str
    record: Record
    ranking: list[tuple[str, float]]
    features: dict[str, np.ndarray]
    is_right: list[bool]


def search() -> None:
    """By words is on the same collection, so with the labels that the encoder weighed."""
    for name, documents in RANKING_SETS.items():
        library = open_library(f"benchmark-encoder-{name}", wikis=[*WIKIS.values()], jobs=1)
        if not library.collection.exists():
            with tempfile.TemporaryDirectory() as folder:
                path = write_lines(Path(folder) / "all.jsonl", gold(documents), COLUMNS)
                library.index(path, encoder=MULTILINGUAL if name == "tibsid" else ENGLISH)
        queries, scores = gold(f"search/{name}.queries"), []
        for run in (library.search, Searcher(library.collection.index, library.schemes()).search):
            results = (run(SearchRequest(it["text"], operators=False, facets=())) for it in queries)
            found = [x.to_json() | {"id": it["id"]} for it, x in zip(queries, results, strict=True)]
            scores.append(100 * scorer().search(queries, found))
        print(f"{name}: nDCG@10 {scores[0]:.1f}, by words {scores[1]:.1f}", flush=True)


def examples(kind: str, encoder: str, records: list[Record]) -> Iterator[Example]:
    version, stems = choose_encoder(encoder), cache(scorer().stems)
    rankings = [[(row[0], row[1]) for row in it["found"][kind]] for it in records]
    vectors = encode_documents(version, list(map(as_document, records)))
    tables = Reweigher(version).features(vectors, rankings)
    for record, ranking, features in zip(records, rankings, tables, strict=True):
        if kind == SUBJECTS:
            is_right = [row[2] in record["subjects"] for row in record["found"][kind]]
        else:
            accepted = {stems(title, record["lang"]) for title in record["accepted"][kind]}
            is_right = [stems(name, record["lang"]) in accepted for name, _ in ranking]
        yield Example(encoder, record, ranking, features, is_right)


def training_examples(kind: str) -> list[Example]:
    """One model serves all encoders, so it learns from both."""
    if kind == SUBJECTS:
        return list(examples(kind, MULTILINGUAL, subject_rankings("gnd-5000")))
    english = [it for it in wiki_rankings() if it["lang"] == "en"]
    every = wiki_rankings() if kind == "articles" else english  # German has next to no categories
    return [*examples(kind, ENGLISH, english), *examples(kind, MULTILINGUAL, every)]


def fitted(given: list[Example]) -> dict[str, float]:
    """A set that was judged otherwise than ABOUTNESS has a bias of its own, which is dropped."""
    rows, is_right = [], []
    for it in (it for it in given if it.features):
        is_other = it.record.get("set", ABOUTNESS) != ABOUTNESS
        rows.append(np.array([*it.features.values(), it.features["bias"] * is_other]).T)
        is_right += [
            x for x, (_, p) in zip(it.is_right, it.ranking, strict=True) if p >= LEAST_WEIGHT
        ]
        names = list(it.features)
    model = LogisticRegression(C=10, fit_intercept=False, solver="newton-cholesky")
    weights = model.fit(np.concatenate(rows), is_right).coef_[0, :-1]
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit() -> None:
    weights = {kind: fitted(training_examples(kind)) for kind in (*CUTS, SUBJECTS)}
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")


def labels() -> None:
    for kind in (*CUTS, SUBJECTS):
        given, groups = training_examples(kind), defaultdict(list)
        models = [
            fitted([it for it in given if it.record["number"] % FOLDS != fold])
            for fold in range(FOLDS)
        ]
        for it in given:
            if it.record.get("set", ABOUTNESS) == ABOUTNESS:
                groups[it.encoder, "gnd-5000" if kind == SUBJECTS else it.record["lang"]].append(it)
        if kind == SUBJECTS:  # a vocabulary that the model has not seen
            groups[MULTILINGUAL, "fields"] += examples(
                kind, MULTILINGUAL, subject_rankings("fields")
            )
        for (encoder, name), group in groups.items():
            print(f"{name} {kind}, {len(group)} documents, {encoder}")
            before = [[weight for _, weight in it.ranking] for it in group]
            after = [
                reweighed(kind, models[it.record["number"] % FOLDS], it.ranking, it.features)
                for it in group
            ]
            for title, weights in (("without", before), ("with", after)):
                print(f"  {title:8}", _figures(kind, name, group, weights))


def _figures(kind: str, lang: str, group: list[Example], weights: list[list[float]]) -> str:
    pairs = zip(group, weights, strict=True)
    rows = np.array(
        sorted(
            (x for it, own in pairs for x in zip(own, it.is_right, strict=True)),
            key=lambda x: -x[0],
        )
    )
    fifths = (rows[(5 * rows[:, 0]).clip(0, 4).astype(int) == n] for n in range(5))
    calibration = " ".join("{:.0f}:{:.0f}".format(*100 * it.mean(0)) for it in fifths if len(it))
    if kind == SUBJECTS:
        found = []
        for it, own in zip(group, weights, strict=True):
            subjects = [{"uri": it.record["found"][kind][n][2]} for n in np.argsort(own)[::-1]]
            found.append({"id": it.record["id"], "subjects": subjects})
        ndcg = scorer().subjects([it.record for it in group], found)
        return f"nDCG@5 {100 * ndcg:.1f}; weight:accepted {calibration}"
    shown, wanted = rows[rows[:, 0] >= CUTS[kind], 1], WANTED[lang, kind]
    needed = rows[:, 1].cumsum().searchsorted(wanted * len(group)) + 1
    share = f"{100 * rows[:needed, 1].mean():.1f}%" if needed <= len(rows) else "out of reach"
    return (
        f"{100 * shown.mean():.1f}% accepted at {shown.sum() / len(group):.2f} a document, "
        f"{share} at {wanted}; weight:accepted {calibration}"
    )


def cost() -> None:
    """Whole commands in one process, on the embedded engine."""
    wikis = [word for path in WIKIS.values() for word in ("--wiki", path)]
    queries = [it["text"] for it in gold("search/tibsid.queries")[:60]]
    with tempfile.TemporaryDirectory() as folder:
        records = gold(RANKING_SETS["tibsid"])[:COST_RECORDS]
        path = write_lines(Path(folder) / "all.jsonl", records, COLUMNS)
        for encoder in (None, ENGLISH, MULTILINGUAL):
            library = open_library("benchmark-encoder-cost")
            library.drop()

            def seconds(*words: object, name: str = library.collection.name) -> float:
                command = [sys.executable, "-m", "indexer", *words, "--collection", name]
                quietly = {"check": True, "capture_output": True}
                return command_seconds(lambda: subprocess.run(list(map(str, command)), **quietly))

            chosen = ["--encoder", encoder] if encoder else []
            indexing = seconds("index", path, "--jobs", 1, *wikis, *chosen)
            files = (data_home() / "engine" / f"documents-{library.collection.name}").rglob("*")
            size, times = sum(it.stat().st_size for it in files), []
            for query in queries:
                start = time.process_time()
                library.search(query)
                times.append(1000 * (time.process_time() - start))
            once = seconds("search", queries[0])
            print(
                f"{encoder}: index {indexing:.1f} s, {size / COST_RECORDS / 1000:.1f} kB a record; "
                f"search {median(times):.1f} ms, as a command {once:.1f} s",
                flush=True,
            )
            library.drop()


if __name__ == "__main__":
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    if not find_spec("sentence_transformers"):
        print("Not measured: it needs the extra `encoder`.")
        sys.exit()
    asked = sys.argv[1:] or ["cost", "search", "labels"]
    if "cost" in asked:  # first, as it must not meet the cache
        cost()
    cache_vectors()
    for part in (part for part in asked if part != "cost"):
        {"search": search, "labels": labels, "fit": fit}[part]()
