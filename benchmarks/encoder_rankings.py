"""The rankings that the encoder's second stage is fitted on, each from a model that never saw it.

They are kept in the data folder for as long as the tagger stays the same.
"""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.fitting import ABOUTNESS, JUDGED, Record, as_document, records_of
from benchmarks.subjects import FOLDER, SETTINGS, records, write
from benchmarks.tagging import DEFAULTS, FOLDS, fold_models, tagger
from indexer.api.training import train_vocabulary
from indexer.api.vocabularies import load_vocabulary
from indexer.api.workspace import Workspace
from indexer.locations import data_home
from indexer.tagging.version import tagger_fingerprint

SUBJECT_RECORDS = 1000


def _kept(name: str, make: Callable[[], list[Record]]) -> list[Record]:
    path = data_home() / f"benchmark-rankings-{name}-{tagger_fingerprint().split()[-1]}.json"
    if not path.exists():
        path.write_text(json.dumps(make()), "utf-8")
    return json.loads(path.read_text("utf-8"))


def wiki_rankings() -> list[Record]:
    """Give each judged record with its `set`, and in `found` its articles and categories."""

    def make() -> list[Record]:
        judged = [it | {"set": name} for name in (ABOUTNESS, JUDGED) for it in records_of(name)]
        for fold, models in enumerate(fold_models(DEFAULTS, ("articles", "categories"))):
            own = [it for it in judged if it["number"] % FOLDS == fold]
            taggings = tagger(DEFAULTS, models).tag_many(map(as_document, own))
            for record, tagging in zip(own, taggings, strict=True):
                found = {"articles": tagging.articles, "categories": tagging.categories}
                record["found"] = {
                    kind: [[it.title, it.weight] for it in labels] for kind, labels in found.items()
                }
        return judged

    return _kept("wiki", make)


def subject_rankings(name: str) -> list[Record]:
    """Give a setting's first test records, with [name, weight, URI] of each subject in `found`."""

    def make() -> list[Record]:
        setting = SETTINGS[name]
        test = records(setting, "test")[:SUBJECT_RECORDS]
        with tempfile.TemporaryDirectory() as home:
            load_vocabulary(FOLDER / setting.vocabulary, "v", lang=setting.lang, home=home)
            if train := records(setting, "train"):
                train_vocabulary("v", write(Path(home) / "train.jsonl", train), home=home, jobs=1)
            found = Workspace(home).vocabulary("v").suggest(list(map(as_document, test)))
        for number, (record, labels) in enumerate(zip(test, found, strict=True)):
            rows = [[it.name, it.probability, it.uri] for it in labels]
            record |= {"number": number, "found": {"subjects": rows}}
        return test

    return _kept(name, make)
