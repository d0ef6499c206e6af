"""A vocabulary's subjects: nDCG@5, CPU time and memory of whole commands, beside Annif.

python -m benchmarks.subjects [SETTING...] [--only ours|annif]

Annif runs if INDEXER_ANNIF names its command (benchmarks/peers/requirements-annif.txt). On all the
GND records it runs only with `--only annif`.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.commands import Cost, cost_of
from benchmarks.data import SHARED, gold, scorer

FOLDER = SHARED / "gold" / "subjects"
MLLM_RECORDS = 2500


class Setting(NamedTuple):
    vocabulary: str
    lang: str
    corpus: str
    column: str
    records: int | None  # the first so many are trained on


SETTINGS = {
    "gnd-untrained": Setting("gnd.tsv", "de", "gnd", "subjects", 0),
    "gnd-5000": Setting("gnd.tsv", "de", "gnd", "subjects", 5000),
    "fields": Setting("tib-classes.csv", "de", "gnd", "classes", 5000),
    "ykl": Setting("ykl-skos.ttl", "fi", "ykl", "subjects", None),
    "gnd-all": Setting("gnd.tsv", "de", "gnd", "subjects", None),
}
PROJECTS = """
[DEFAULT]
language={lang}
vocab=v
analyzer=snowball({stemmer})
limit=100
[omikuji]
backend=omikuji
cluster_balanced=False
cluster_k=100
max_depth=3
ngram=2
min_df=2
[mllm]
backend=mllm
[ensemble]
backend=ensemble
sources={sources}
"""


def run(words: list[object], folder: Path, output: str = "log", **variables: str) -> Cost:
    with (folder / output).open("wb") as out, (folder / "errors").open("wb") as errors:
        process = subprocess.Popen(
            list(map(str, words)), cwd=folder, env=os.environ | variables, stdout=out, stderr=errors
        )
    return cost_of(process, folder / "errors")


def records(setting: Setting, part: str) -> list[dict]:
    rows = gold(f"subjects/{setting.corpus}-{part}")[: setting.records if part == "train" else None]
    return [
        {name: row[name] for name in ("id", "lang", "title", "text") if name in row}
        | {"subjects": row[setting.column]}
        for row in rows
    ]


def write(path: Path, rows: list[dict]) -> Path:
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return path


def read(path: Path) -> list[dict]:
    return list(map(json.loads, path.read_bytes().splitlines()))


def report(name: str, ndcg: float, learning: list[Cost], suggesting: Cost, count: int) -> None:
    print(
        f"  {name:24} nDCG@5 {100 * ndcg:4.1f}; load and train "
        f"{sum(cost.seconds for cost in learning):.1f} s, "
        f"{max(cost.megabytes for cost in learning):.0f} MB; "
        f"suggest {count / suggesting.seconds:.0f} records/s",
        flush=True,
    )


def ours(setting: Setting, folder: Path, train: list[dict], test: list[dict]) -> None:
    def indexer(*words: object, output: str = "log") -> Cost:
        command = [sys.executable, "-m", "indexer", *words, "--jobs", 1]
        return run(command, folder, output, INDEXER_HOME=str(folder / "home"))

    vocabulary = FOLDER / setting.vocabulary
    learning = [indexer("vocab", "load", vocabulary, "--name", "v", "--lang", setting.lang)]
    if train:
        learning.append(indexer("train", "v", write(folder / "train.jsonl", train)))
    unlabelled = [{name: row[name] for name in row if name != "subjects"} for row in test]
    texts = write(folder / "test.jsonl", unlabelled)
    cost = indexer("suggest", "v", texts, "--min-weight", 0, "--json", output="found")
    ndcg = scorer().subjects(test, read(folder / "found"))
    report("topic-indexer", ndcg, learning, cost, len(test))
    one = write(folder / "one.jsonl", unlabelled[:1])
    print(f"  {'':24} one record {min(indexer('suggest', 'v', one) for _ in range(3))[0]:.2f} s")


def annif(setting: Setting, folder: Path, train: list[dict], test: list[dict]) -> None:
    """The ensemble's weights are chosen on the scored records, which favours Annif."""
    (punkt := folder / "nltk" / "tokenizers" / "punkt_tab" / "english").mkdir(parents=True)
    for name in ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab"):
        (punkt / name).touch()

    def command(*words: object, share: float = 0.5) -> Cost:
        stemmer = {"de": "german", "fi": "finnish"}[setting.lang]
        sources = f"omikuji:{share},mllm:{1 - share}"
        projects = PROJECTS.format(lang=setting.lang, stemmer=stemmer, sources=sources)
        (folder / "projects.cfg").write_text(projects)
        return run([os.environ["INDEXER_ANNIF"], *words], folder, NLTK_DATA=str(folder / "nltk"))

    def corpus(name: str, rows: list[dict]) -> Path:
        documents = [
            {
                "text": f"{row.get('title', '')}\n{row['text']}".strip(),
                "subjects": [{"uri": uri} for uri in row["subjects"]],
            }
            for row in rows
        ]
        return write(folder / f"annif-{name}.jsonl", documents)

    def suggest(project: str, limit: int, share: float = 0.5) -> tuple[Cost, list[Counter]]:
        output = folder / f"{project}.jsonl"
        cost = command("index", project, texts, "-l", limit, "-I", "-O", output, share=share)
        found = (row["results"] for row in read(output))
        return cost, [Counter({it["uri"]: it["score"] for it in results}) for results in found]

    def ndcg(scores: list[Counter]) -> float:
        found = [
            {"id": row["id"], "subjects": [{"uri": uri} for uri, _ in it.most_common(5)]}
            for row, it in zip(test, scores, strict=True)
        ]
        return scorer().subjects(test, found)

    def mean(share: float) -> list[Counter]:
        return [
            Counter({uri: share * a[uri] + (1 - share) * b[uri] for uri in a | b})
            for a, b in zip(scores["omikuji"], scores["mllm"], strict=True)
        ]

    test = [row for row in test if row["subjects"]]
    train, texts = [row for row in train if row["subjects"]], corpus("test", test)
    load = command("load-vocab", "v", FOLDER / setting.vocabulary, "--language", setting.lang)
    learning, scores = [load], {}
    for project, rows in (("omikuji", train), ("mllm", train[:MLLM_RECORDS])):
        learning.append(command("train", project, corpus(project, rows), "--jobs", 1))
        cost, scores[project] = suggest(project, 100)
        report(f"Annif {project}", ndcg(scores[project]), [load, learning[-1]], cost, len(test))
    share = max((tenths / 10 for tenths in range(1, 10)), key=lambda it: ndcg(mean(it)))
    cost, found = suggest("ensemble", 10, share)
    report(f"Annif ensemble at {share}", ndcg(found), learning, cost, len(test))


def large_vocabulary(folder: Path, count: int = 500_000) -> None:
    """Load made-up SKOS whose labels are new compounds and phrases of the GND's."""
    labels = [line.split("\t")[1] for line in (FOLDER / "gnd.tsv").read_text("utf-8").splitlines()]
    rng = random.Random(0)
    with (folder / "large.ttl").open("w", encoding="utf-8") as file:
        file.write("@prefix : <https://example.org/> .\n")
        file.write("@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n")
        for number in range(count):
            a, b, c, d = rng.sample(labels, 4)
            label, one, other = (json.dumps(it) for it in (a + b.lower(), f"{a} {c}", f"{b}, {d}"))
            file.write(
                f":{number} a s:Concept ; s:inScheme :all ; s:prefLabel {label}@de ; "
                f"s:altLabel {one}@de, {other}@de ; s:broader :{number // 10} ; "
                f"s:related :{rng.randrange(count)} .\n"
            )
    command, home = [sys.executable, "-m", "indexer"], str(folder / "home")
    cost = run([*command, "vocab", "load", "large.ttl", "--name", "v"], folder, INDEXER_HOME=home)
    print(f"  {count:,} concepts: load {cost.seconds:.1f} s, {cost.megabytes:.0f} MB", flush=True)
    for size in (1, 1000):
        texts = write(folder / "test.jsonl", records(SETTINGS["gnd-all"], "test")[:size])
        cost = run([*command, "suggest", "v", texts], folder, INDEXER_HOME=home)
        print(f"  suggest for {size}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("settings", nargs="*", default=[*SETTINGS, "large"])
    parser.add_argument("--only", choices=["ours", "annif"])
    given = parser.parse_args()
    for name in given.settings:
        print(name, flush=True)
        if name == "large":
            with tempfile.TemporaryDirectory() as folder:
                large_vocabulary(Path(folder))
            continue
        setting = SETTINGS[name]
        train, test = records(setting, "train"), records(setting, "test")
        with tempfile.TemporaryDirectory() as folder:
            if given.only != "annif":
                ours(setting, Path(folder), train, test)
            is_wanted = given.only == "annif" or not (given.only or name == "gnd-all")
            if train and is_wanted and os.environ.get("INDEXER_ANNIF"):
                annif(setting, Path(folder), train, test)


if __name__ == "__main__":
    main()
