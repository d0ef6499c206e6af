"""Broad facets on the BBC's news: with the sample's category graph, and with a dense, cyclic one.

    python -m benchmarks.categories

A document counts as found if any of its facet paths holds the top category, as in a filter.
"""

import shutil
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.data import gold
from benchmarks.fitting import as_document
from benchmarks.tagging import sample_wikis, tagger
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import WikiSet
from indexer.store.entry import Entry
from indexer.wiki.categories.edges import Edges
from indexer.wiki.categories.placing import build_facets
from indexer.wiki.knowledge_base import KnowledgeBase

SECTIONS = {"Sports": "sport", "Politics": "politics", "Business": "business", "Technology": "tech"}
TURNED_SHARE = 0.2


def tangled(kb: KnowledgeBase, folder: Path) -> KnowledgeBase:
    """Copy the knowledge base, give each category three random parents, and close cycles."""
    copy = KnowledgeBase(shutil.copytree(kb.path, folder / "tangled"))
    count, random = kb.categories.count, np.random.default_rng(0)
    edges = Edges.of(kb.store.ragged("categories.written_parents"))
    children = np.arange(kb.categories.other)
    edges += (
        edges.reversed()[random.random(len(edges.child)) < TURNED_SHARE]
        + Edges(count, children.repeat(2), random.choice(children, 2 * len(children)))
        + Edges(count, children, random.choice(edges.parent, len(children)))
    )
    copy.store.save("categories.written_parents", edges.distinct().parent_lists())
    build_facets(copy)
    return KnowledgeBase(copy.path)


def subject_share(kb: KnowledgeBase) -> float:
    """Give the share of the gold categories in the sample that count as subjects."""
    titles = [title for r in gold("categories/enwiki-withheld") for title in r["categories"]]
    found = [number for number in map(kb.categories.find, titles) if number is not None]
    return float(kb.categories.is_subject[found].mean())


def main() -> None:
    kb, records = sample_wikis()[0]["en"], gold("topics/bbc")
    print(f"gold categories that are subjects: {subject_share(kb):.3f}")
    documents = list(map(as_document, records))
    entries = list(map(Entry, documents, tagger().tag_many(documents)))
    with tempfile.TemporaryDirectory() as folder:
        for name, wiki in (("sample", kb), ("dense and cyclic", tangled(kb, Path(folder)))):
            schemes = Schemes(WikiSet(["en"], {"en": wiki}.__getitem__))
            for entry in entries:
                entry.relabel(schemes, None)
            paths = [entry.describe()["category_paths"] for entry in entries]
            for top, section in SECTIONS.items():
                found = np.array([any(top in path for path in own) for own in paths])
                wanted = np.array([record["labels"][0] == section for record in records])
                precision, recall = wanted[found].mean(), found[wanted].mean()
                print(f"{name:17} {top:11} precision {precision:.2f}  recall {recall:.2f}")


if __name__ == "__main__":
    main()
