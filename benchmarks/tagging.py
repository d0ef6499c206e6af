"""Tagging quality, cross-validated, beside YAKE.

    python -m benchmarks.tagging [quality] [communities] [claims] [speed] [book]

No record is scored with weights that were fitted on it: each set is cut into folds by position,
and each fold is tagged with weights fitted on the other folds of all sets.
"""

import compileall
import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import fmean, median

import indexer
from benchmarks.data import WIKIS, command_seconds, gold, run_peer, scorer
from benchmarks.fitting import SETS, Record, as_document, collect, fit
from indexer.api.wikis import resolve_wiki
from indexer.engine.opening import open_engine
from indexer.engine.protocol import Engine
from indexer.locations import data_home
from indexer.tagging.scoring import WEIGHTS_FILE, Model, make_models
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.tagger import Tagger
from indexer.wiki.knowledge_base import KnowledgeBase

FOLDS = 5
DEFAULTS = TaggingSettings()
FIGURES = {
    "keyphrases/duc2001": ("tags", 10),
    "keyphrases/inspec": ("tags", 10),
    "keyphrases/semeval2010": ("tags", 10),
    "keyphrases/citeulike180": ("tags", 10),
    "keyphrases/tibsid-de": ("tags", 5),
    "linking/wiki20": ("consistency", 5),
    "linking/tibsid-de": ("articles", 5),
    "linking/aquaint": ("articles", 10),
    "linking/msnbc": ("articles", 10),
    "linking/iitb": ("articles", 10),
    "linking/n3-news100-de": ("articles", 10),
    "categories/enwiki-withheld": ("categories", 5),
}
# For each set, the best of 1 to 3 words, a window of 1 or 2, and a dedup_lim of 0.7, 0.9 or 1.
YAKE_SETTINGS = {
    "keyphrases/duc2001": {"n": 3, "dedup_lim": 0.7},
    "keyphrases/inspec": {"n": 3},
    "keyphrases/semeval2010": {"n": 2},
    "keyphrases/citeulike180": {"n": 1, "window_size": 2},
    "keyphrases/tibsid-de": {"n": 1},
}
SPEED_SETS = {
    "papers": "keyphrases/semeval2010",
    "news": "topics/bbc",
    "catalogue records": "subjects/gnd-test",
}
MENUS = """Home|News|Sport|Weather|Travel|Jobs|Property|Dating|Sign in|Register|Contact us|About us
|Privacy policy|Cookie settings|Terms and conditions|Site map|Most read|Share on Facebook|Podcasts
|Follow us on Twitter|Subscribe to our newsletter|Download the app|Gift cards|Crossword|Horoscopes
|Save 40% on running shoes this weekend only|Compare car insurance quotes and save money today
|Cheap flights to Paris, Rome and Madrid|Get a credit card with no annual fee|Advertisement
|Book your hotel now and pay later|Lose weight fast with this simple diet plan|Back to top
|Play online poker and win big prizes|Free delivery on laptops, phones and tablets|Video|Photos
|Find the perfect gift for someone special.|Why pay more for your broadband?|Start your trial now!
|Refinance your mortgage at record low rates|Meet singles in your area|Recipes|Fashion|Help"""


@cache
def sample_wikis() -> tuple[dict[str, KnowledgeBase], Engine]:
    return {lang: resolve_wiki(str(path)) for lang, path in WIKIS.items()}, open_engine(data_home())


def tagger(settings: TaggingSettings = DEFAULTS, models: dict[str, Model] | None = None) -> Tagger:
    wikis, engine = sample_wikis()
    return Tagger(list(wikis.values()), engine, settings, models)


@cache
def fold_models(settings: TaggingSettings, tasks: tuple[str, ...]) -> list[dict[str, Model]]:
    """Fit the models of `tasks` under these settings, once without each fold."""
    weights = json.loads(WEIGHTS_FILE.read_text())
    folds = [dict(weights) for _ in range(FOLDS)]
    for task in tasks:
        examples = collect(task, tagger(settings, make_models(weights)), sample_wikis()[0])
        if settings != DEFAULTS:  # the next task's features use this one's weights
            weights[task] = fit(task, examples)
        for number, fold in enumerate(folds):
            fold[task] = fit(task, examples, lambda n, left_out=number: n % FOLDS != left_out)
    return list(map(make_models, folds))


def cross_tagged(
    records: list[Record],
    settings: TaggingSettings = DEFAULTS,
    folds: list[dict[str, Model]] | None = None,
) -> list[Record]:
    """Give a whole gold set's full rankings."""
    return [
        tagging.to_json()
        for fold, models in enumerate(folds or fold_models(settings, tuple(SETS)))
        for tagging in tagger(settings, models).tag_many(map(as_document, records[fold::FOLDS]))
    ]


def score(name: str, predicted: list[Record]) -> float:
    task, k = FIGURES[name]
    if name in SETS["concepts"]:  # these sets reward every name
        predicted = [it | {"articles": [{"title": x} for x in it["concepts"]]} for it in predicted]
    return 100 * scorer().TASKS[task](gold(name), predicted, k)


def yake(name: str, records: list[Record]) -> list[Record]:
    """Give YAKE's keywords for these records, with its best settings for the set `name`."""
    lines = "\n".join(map(json.dumps, records))
    found = run_peer("run_yake", lines, json.dumps(YAKE_SETTINGS[name]))
    return list(map(json.loads, found.splitlines()))


def quality() -> None:
    for name, (task, k) in FIGURES.items():
        peer = f"  YAKE {score(name, yake(name, gold(name))):.1f}" if task == "tags" else ""
        print(f"{name:28} {task}@{k}: {score(name, cross_tagged(gold(name))):.1f}{peer}")


def communities() -> None:
    """With the shipped weights, on the sets of news."""
    names = ("keyphrases/duc2001", "linking/aquaint", "linking/msnbc")
    for method in ("leiden", "girvan-newman"):
        chosen, started = tagger(replace(DEFAULTS, communities=method)), time.process_time()
        found = {name: chosen.tag_many(map(as_document, gold(name))) for name in names}
        seconds = time.process_time() - started
        scores = (score(name, [it.to_json() for it in found[name]]) for name in names)
        print(f"{method:14}", *(f"{it:.1f}" for it in scores), f"in {seconds:.1f} CPU s")


def _with_noise(record: Record, chance: random.Random) -> Record:
    """Put menu and advertising lines, 30% of the text's length, before, inside and after it."""
    lines, noise = record["text"].split("\n"), []
    while sum(len(line.split()) for line in noise) < 0.3 * len(record["text"].split()):
        noise.append(chance.choice(MENUS.replace("\n", "").split("|")))
    third, middle = len(noise) // 3, len(lines) // 2
    parts = [*noise[:third], "\n".join(lines[:middle]), *noise[third : 2 * third]]
    return record | {"text": "\n\n".join([*parts, "\n".join(lines[middle:]), *noise[2 * third :]])}


def _both_found(pairs: list[tuple[Record, Record]], predicted: list[Record]) -> float:
    """A tag comes from a source if its words are in that text and not in the other."""
    tags = {result["id"]: [tag["text"] for tag in result["tags"][:10]] for result in predicted}
    found = []
    for pair in pairs:
        texts = [f" {scorer().stems(record['text'], 'en')} " for record in pair]
        stems = [f" {scorer().stems(tag, 'en')} " for tag in tags[pair[0]["id"]]]
        found.append(
            {(True, False), (False, True)} <= {(s in texts[0], s in texts[1]) for s in stems}
        )
    return 100 * fmean(found)


def claims() -> None:
    name, chance = "keyphrases/duc2001", random.Random(0)
    records = gold(name)
    pairs = [(a, chance.choice([b for b in records if b is not a])) for a in records]
    joined = [a | {"text": f"{a['text']}\n\n{b['text']}"} for a, b in pairs]
    noisy = [_with_noise(record, chance) for record in records]
    for label, run in (("indexer", cross_tagged), ("YAKE", partial(yake, name))):
        print(
            f"{label:8} both themes in the top ten: {_both_found(pairs, run(joined)):.0f}%;",
            f"F1 clean {score(name, run(records)):.1f}, with noise {score(name, run(noisy)):.1f}",
        )


def speed() -> None:
    """Whole commands with default settings, from English records in JSON Lines to JSON Lines."""
    compileall.compile_dir(indexer.__path__[0], quiet=1)  # as pip has done for YAKE
    for kind, name in SPEED_SETS.items():
        records = [
            {key: record[key] for key in ("id", "lang", "title", "text")}
            for record in gold(name)
            if record["lang"] == "en"
        ]
        lines = "\n".join(map(json.dumps, records))
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "records.jsonl")).write_text(lines, "utf-8")
            command = [sys.executable, "-m", "indexer", "tag", path, "--json", "--jobs", "1"]
            command += ["--wiki", WIKIS["en"]]
            tag = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
            # The median leaves out a first run that builds the knowledge base.
            ours = median(command_seconds(tag) for _ in range(3))
        theirs = command_seconds(partial(run_peer, "run_yake", lines, "{}"))
        print(
            f"{len(records):5,} {kind:18} {ours:.2f} CPU s; YAKE {theirs:.2f};",
            f"{theirs / ours:.1f} times as fast",
        )


def book() -> None:
    papers = gold("keyphrases/semeval2010")
    words, warm = " ".join(record["text"] for record in papers).split(), tagger()
    warm.tag(as_document(papers[0]))
    for count in (80_000, 800_000):
        text = "\n\n".join(" ".join(words[at : at + 100]) + "." for at in range(0, count, 100))
        started = time.process_time()
        warm.tag(as_document({"id": "book", "text": text}))
        print(f"one document of {count:,} words: {time.process_time() - started:.2f} CPU s")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (quality, communities, claims, speed, book)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
