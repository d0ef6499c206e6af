"""Broad facets on catalogue records and news: with the sample's category graph, and a dense one.

    python -m benchmarks.categories [fit]

A document counts as found if one of its facet paths starts at the top category.
`fit` prints the weights of wiki/categories/fields.py, and what they score on unseen fields.
"""

import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.data import gold, scorer
from benchmarks.fitting import as_document
from benchmarks.tagging import sample_wikis, tagger
from indexer.batches import batches
from indexer.labels.scheme import Evidence
from indexer.labels.schemes import Schemes
from indexer.labels.wikipedia import WikiSet
from indexer.store.effective_labels import text_to_weigh
from indexer.store.entry import Entry, relabel_all
from indexer.wiki.categories.edges import Edges
from indexer.wiki.categories.facets import LIKELY_TOP
from indexer.wiki.categories.tree import TREE
from indexer.wiki.knowledge_base import KnowledgeBase
from indexer.wiki.term_weights import TermWeights

SECTIONS = {"Sports": "sport", "Politics": "politics", "Business": "business", "Technology": "tech"}
TURNED_SHARE = 0.2
NEWS = 0.4  # how much a section of the news counts in the fit, beside a field of the catalogue
RARITY = 0.7  # how much more the records of a small field count in the fit
Record = dict[str, Any]


def tangled(kb: KnowledgeBase, folder: Path) -> KnowledgeBase:
    """Copy the knowledge base, give each category three random parents, and close cycles."""
    copied = shutil.copytree(kb.path, folder / "tangled", ignore=shutil.ignore_patterns(TREE))
    count, random = kb.categories.count, np.random.default_rng(0)
    edges = Edges.of(kb.store.ragged("categories.written_parents"))
    children = np.arange(kb.categories.other)
    edges += (
        edges.reversed()[random.random(len(edges.child)) < TURNED_SHARE]
        + Edges(count, children.repeat(2), random.choice(children, 2 * len(children)))
        + Edges(count, children, random.choice(edges.parent, len(children)))
    )
    copy = KnowledgeBase(copied)
    copy.store.save("categories.written_parents", edges.distinct().parent_lists())
    return copy


def subject_share(kb: KnowledgeBase) -> float:
    """Give the share of the gold categories in the sample that count as subjects."""
    titles = [title for r in gold("categories/enwiki-withheld") for title in r["categories"]]
    found = [number for number in map(kb.categories.find, titles) if number is not None]
    return float(kb.categories.is_subject[found].mean())


def tagged(records: list[Record]) -> list[Entry]:
    documents = list(map(as_document, records))
    return list(map(Entry, documents, tagger().tag_many(documents)))


def tops_of(entries: list[Entry], kb: KnowledgeBase) -> list[set[str]]:
    schemes = Schemes(WikiSet(["en"], {"en": kb}.__getitem__))
    entries = [replace(entry) for entry in entries]
    relabel_all(entries, schemes, None)
    return [{path[0].name for path in entry.meaning.paths_of("category")} for entry in entries]


def macro_f1(records: list[Record], tops: list[set[str]]) -> float:
    found = [{"id": r["id"], "fields": own} for r, own in zip(records, tops, strict=True)]
    return 100 * float(scorer().fields(records, found))


def quality(kb: KnowledgeBase) -> None:
    print(f"gold categories that are subjects: {subject_share(kb):.3f}")
    records, news = gold("topics/tibsid-fields"), gold("topics/bbc")
    tagged_records, tagged_news = tagged(records), tagged(news)
    with tempfile.TemporaryDirectory() as folder:
        for name, wiki in (("sample", kb), ("dense and cyclic", tangled(kb, Path(folder)))):
            figure = macro_f1(records, tops_of(tagged_records, wiki))
            print(f"{name:17} TIB-SID     macro F1 {figure:.1f}")
            tops = tops_of(tagged_news, wiki)
            for top, section in SECTIONS.items():
                found = np.array([top in own for own in tops])
                wanted = np.array([record["labels"][0] == section for record in news])
                precision, recall = wanted[found].mean(), found[wanted].mean()
                print(f"{name:17} {top:11} precision {precision:.2f}  recall {recall:.2f}")


class Field(NamedTuple):
    features: Any  # by document, kind of evidence and top
    top: int
    wanted: Any  # by document
    importance: float = 1.0


def fit(kb: KnowledgeBase) -> None:
    records, news = gold("topics/tibsid-fields"), gold("topics/bbc")
    features = Schemes(WikiSet(["en"], {"en": kb}.__getitem__)).categories.field_features
    of_records, of_news = (
        np.vstack([features(kb, _evidence(it, kb)) for it in batches(tagged(some))])
        for some in (records, news)
    )
    names = list(map(kb.categories.title, kb.categories.tops))
    fields = [
        Field(of_records, names.index(name), np.array([name in r["fields"] for r in records]))
        for name in sorted({name for record in records for name in record["fields"]})
    ]
    sections = [
        Field(of_news, names.index(name), np.array([section in r["labels"] for r in news]), NEWS)
        for name, section in SECTIONS.items()
    ]
    *weights, best_top, bias = _regression(fields + sections).round(2).tolist()
    print(f"WEIGHTS {weights}  BEST_TOP {best_top}  BIAS {bias}")
    tops: list[set[str]] = [set() for _ in records]
    for field in fields:
        *weights, best_top, bias = _regression([it for it in fields + sections if it is not field])
        scores, name = np.array(weights) @ of_records, names[field.top]
        columns = [field.top, names.index("Business")] if name == "Economy" else [field.top]
        odds = np.exp(scores[:, columns].max(axis=1) + best_top * scores.max(axis=1) + bias)
        for row in np.flatnonzero(odds / (1 + odds) >= LIKELY_TOP):
            tops[row].add(name)
    print(f"each field by weights fitted on the others: macro F1 {macro_f1(records, tops):.1f}")


def _evidence(entries: list[Entry], kb: KnowledgeBase) -> Evidence:
    texts = [text_to_weigh(it.document) for it in entries]
    titles, labels = [it.document.title for it in entries], list(map(Entry.suggestions, entries))
    return Evidence(titles, TermWeights(texts, "en", kb), labels)


def _regression(fields: list[Field]) -> Any:
    """Give the rows' weights, that of the best top's score, which depends on them, and the bias."""
    from sklearn.linear_model import LogisticRegression

    labels = np.concatenate([it.wanted for it in fields])
    shares = np.concatenate(
        [np.full(len(it.wanted), it.importance / it.wanted.sum() ** RARITY) for it in fields]
    )
    weights = np.ones(fields[0].features.shape[1] + 1)
    for _ in range(3):
        rows = np.vstack(
            [
                np.column_stack([features[:, :, top], (weights[:-1] @ features).max(axis=1)])
                for features, top, *_ in fields
            ]
        )
        model = LogisticRegression(C=20).fit(rows, labels, shares / shares.mean())
        weights = model.coef_[0]
    return np.append(weights, model.intercept_)


def main() -> None:
    (fit if sys.argv[1:] == ["fit"] else quality)(sample_wikis()[0]["en"])


if __name__ == "__main__":
    main()
