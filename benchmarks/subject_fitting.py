"""Fit the trees that serve a vocabulary with no training, or with few records.

python -m benchmarks.subject_fitting

They learn from training records alone, of a thesaurus and of two classifications. Build the two
sample knowledge bases first, and raise CODE_VERSION in indexer/subjects/installed.py afterwards.
"""

import json
import sys

import numpy as np

from benchmarks.subjects import FOLDER, SETTINGS, records
from indexer.api.wikis import default_wikis
from indexer.documents.tree import Document
from indexer.subjects import editions
from indexer.subjects.candidates import untrained_sources
from indexer.subjects.files import read_concepts
from indexer.subjects.name_index import put_name_index
from indexer.subjects.texts import text_of
from indexer.subjects.training import Corpus, Example, Ranked, joined
from indexer.subjects.tree_fitting import fit_trees
from indexer.subjects.trees import shipped_path
from indexer.subjects.wikipedia import tie_to_articles

RECORDS = 5000
FEW = (20, 20, 40, 60, 100, 150, 250, 500, 900)


def ranked(name: str, wikis: list, first: int) -> tuple[Ranked, Ranked]:
    """Give candidates with no training, and from trainings on few records."""
    setting = SETTINGS[name]
    concepts = read_concepts(FOLDER / setting.vocabulary)
    lang = editions.settle_languages(concepts, setting.lang, None)
    tie_to_articles(concepts, wikis)
    vocabulary = editions.build_vocabulary(name, concepts, lang, None)
    put_name_index(vocabulary)
    examples = [
        Example(
            text_of(Document("", row.get("title", ""), row["text"], lang=row["lang"]), [lang]),
            found,
        )
        for row in records(setting._replace(records=first + RECORDS), "train")[first:]
        if (found := list(set(map(vocabulary.by_uri, row["subjects"])) - {None}))
    ]
    untrained = Corpus(vocabulary, examples).ranked(
        untrained_sources(vocabulary), np.arange(len(examples))
    )
    starts = np.cumsum([0, *FEW])
    few = [
        Corpus(vocabulary, examples[a : a + n]).cross_ranked()
        for a, n in zip(starts, FEW, strict=False)
    ]
    return untrained, joined(few)


def main() -> None:
    wikis = default_wikis()
    if {kb.lang for kb in wikis} != {"en", "de"}:
        sys.exit("It needs the English and the German knowledge base, and no other.")
    sets = [("gnd-all", [], 0), ("gnd-all", wikis, RECORDS), ("ykl", [], 0), ("fields", [], 0)]
    found = zip(*(ranked(*it) for it in sets), strict=True)
    for name, parts in zip(("untrained", "few_records"), found, strict=True):
        every = joined(parts)
        trees = fit_trees(every.features, every.is_right)
        shipped_path(name).write_text(json.dumps(trees.to_json(), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
