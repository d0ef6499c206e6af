"""How many of the articles and categories shown are accepted, cross-validated.

    python -m benchmarks.aboutness [quality] [threshold] [stages]

The folds are those of `benchmarks.tagging`. The tags' weights are the shipped ones.
"""

import sys
from dataclasses import replace
from statistics import fmean

import numpy as np

from benchmarks.data import gold, scorer
from benchmarks.fitting import ABOUTNESS, SETS, Record
from benchmarks.tagging import DEFAULTS, cross_tagged, fold_models, score
from indexer.labels.wikipedia import ArticleScheme, CategoryScheme
from indexer.tagging.settings import TaggingSettings

CUTS = {"articles": ArticleScheme.cut, "categories": CategoryScheme.cut}
# For each kind of label, the accepted ones a document at which settings are compared.
WANTED = {("en", "articles"): 2.8, ("en", "categories"): 1.4, ("de", "articles"): 1.0}
RANKINGS = ("linking/tibsid-de", "linking/wiki20", "categories/enwiki-withheld")
STAGES = {
    "defaults": DEFAULTS,
    "no chains": replace(DEFAULTS, chains=False),
    "no communities": replace(DEFAULTS, communities="none"),
    "no shrinking: one round": replace(DEFAULTS, min_query_tags=DEFAULTS.max_query_tags),
    "no threshold": replace(DEFAULTS, article_threshold=0.001, enough_articles=1000),
    "no queries": replace(DEFAULTS, shrinking=False),
    "only hits nominate": replace(DEFAULTS, linked_categories=False),
}


def tagged(
    name: str, settings: TaggingSettings = DEFAULTS, fitted_for: TaggingSettings | None = None
) -> list[Record]:
    folds = fold_models(fitted_for or settings, ("concepts", "articles", "categories"))
    return cross_tagged(gold(name), settings, folds)


def shown(predicted: list[Record]) -> list[Record]:
    return [
        it | {field: [x for x in it[field] if x["weight"] >= cut] for field, cut in CUTS.items()}
        for it in predicted
    ]


def judged(predicted: list[Record], lang: str, field: str) -> np.ndarray:
    """Give a row for each label, the heaviest first: its weight, and 1 if it is accepted."""
    stems, by_id, rows = scorer().stems, {it["id"]: it for it in predicted}, []
    for record in gold(ABOUTNESS):
        if record["lang"] == lang:
            accepted = {stems(title, lang) for title in record["accepted"][field]}
            labels = by_id[record["id"]][field]
            rows += [(it["weight"], stems(it["title"], lang) in accepted) for it in labels]
    return np.array(sorted(rows, key=lambda row: -row[0])).reshape(-1, 2)


def quality() -> None:
    predicted = tagged(ABOUTNESS)
    for name, figure in scorer().aboutness(gold(ABOUTNESS), shown(predicted)).items():
        print(f"{name:28} {figure:.2f}")
    for lang, field in WANTED:
        rows = judged(predicted, lang, field)
        by_weight = [rows[(5 * rows[:, 0]).clip(0, 4).astype(int) == n] for n in range(5)]
        by_count = np.array_split(rows[rows[:, 0] >= CUTS[field]][::-1], 5)
        for kind, fifths in (("the scale", by_weight), ("those shown", by_count)):
            pairs = (
                "{:.0f}:{:.0f} ({})".format(*100 * it.mean(0), len(it)) for it in fifths if len(it)
            )
            print(f"{lang} {field}, weight:accepted in each fifth of {kind}:", *pairs)
    for name in (*RANKINGS, *SETS["concepts"]):
        print(f"{name:28} {score(name, tagged(name)):.1f}")


def threshold() -> None:
    """With the weights of the default settings, as a user would have them."""
    for value in (0.3, 0.8, 0.99):
        predicted = shown(tagged(ABOUTNESS, replace(DEFAULTS, article_threshold=value), DEFAULTS))
        rows = judged(predicted, "en", "categories")
        print(f"threshold {value}: {len(rows)} categories, {100 * rows[:, 1].mean():.0f}% accepted")


def _share_at(predicted: list[Record], lang: str, field: str) -> str:
    """Give the share accepted, at the cut that yields the WANTED number."""
    accepted = judged(predicted, lang, field)[:, 1].cumsum()
    wanted = WANTED[lang, field] * sum(it["lang"] == lang for it in predicted)
    count = accepted.searchsorted(wanted) + 1
    return f"{100 * wanted / count:.1f}" if count <= len(accepted) else "out of reach"


def stages() -> None:
    """The weights are fitted anew for each setting, so that no stage is credited for free."""
    for label, settings in STAGES.items():
        predicted = tagged(ABOUTNESS, settings)
        shares = [f"{lang} {field} {_share_at(predicted, lang, field)}" for lang, field in WANTED]
        withheld = score(RANKINGS[-1], tagged(RANKINGS[-1], settings))
        concepts = fmean(score(name, tagged(name, settings)) for name in SETS["concepts"])
        print(
            f"{label:24}", *shares, f"withheld {withheld:.1f}", f"concepts {concepts:.1f}", sep="  "
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (quality, threshold, stages)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()
