"""The format version of a collection's stored data, and reading what earlier releases stored.

Each step works on JSON alone, so that it serves records, withdrawn documents and backups alike.
"""

from typing import Any

from indexer.engine.protocol import unknown_format
from indexer.labels.label import LEAST_WEIGHT, Label, Origin
from indexer.labels.scheme import Scheme
from indexer.labels.tags import TAG, TagScheme, tag_id
from indexer.labels.wikipedia import ARTICLE, CATEGORY, ArticleScheme, CategoryScheme, page_id
from indexer.wiki.categories.table import OTHER

FORMAT = 2
Json = dict[str, Any]


def check_format(found: object, place: str) -> int:
    """Give a stored format version, if this release can read it. Raises FormatVersionError."""
    if found not in range(1, FORMAT + 1) or not isinstance(found, int):
        raise unknown_format(place, found, FORMAT)
    return found


def upgraded_entry(stored: Json) -> Json:
    """Give an entry's fields in the current format, without the version."""
    entry = dict(stored)
    found = check_format(entry.pop("format", 1), "A stored document")
    for step in _ENTRY_STEPS[found - 1 :]:
        entry = step(entry)
    return entry


def upgraded_settings(stored: Json, found: int) -> Json:
    """Format 1 stored its defaults too. Those that have changed since give way to the new ones."""
    former = {"enough_articles": 5, "max_query_tags": 20} if found == 1 else {}
    return {name: it for name, it in stored.items() if name not in former or it != former[name]}


def _entry_from_1(entry: Json) -> Json:
    """Format 1 had a list for each kind of label, paths of bare titles, and no cut."""
    old = _squared(entry["meaning"])

    def origin(scheme: str, name: str) -> Origin:
        return "added" if name in old["added"].get(scheme, ()) else "suggested"

    def page(scheme: str, it: Json) -> Label:
        title, item = it["title"], it["wikidata"]
        id, how = page_id(title, item), origin(scheme, title)
        return Label(scheme, id, title, it["weight"], it["url"], item, origin=how)

    def tag(it: Json) -> Label:
        text, links = it["text"], {name: it[name] for name in ("article", "category") if it[name]}
        return Label(TAG, tag_id(text), text, it["weight"], origin=origin(TAG, text), links=links)

    def rejected(it: Json) -> Label:
        title = it["title"]
        id = tag_id(title) if it["kind"] == "tag" else page_id(title, it["wikidata"])
        return Label(it["kind"], id, title)

    categories = _shown(CategoryScheme, [page(CATEGORY, it) for it in old["categories"]])
    paths = _paths_to({label.name for label in categories}, old["paths"])
    labels = [
        *_shown(TagScheme, list(map(tag, old["tags"]))),
        *categories,
        *_shown(ArticleScheme, [page(ARTICLE, it) for it in old["articles"]]),
        *(Label("theme", theme, theme) for theme in entry["themes"]),
    ]
    meaning = {name: old[name] for name in ("concepts", "synonyms", "sketch")} | {
        "labels": labels,
        "rejected": [rejected(it) for it in entry["corrections"] if it["action"] == "reject"],
        "paths": [
            [("category", page_id(title, old["path_ids"].get(title)), title) for title in path]
            for path in paths
        ],
    }
    return entry | {"meaning": meaning, "tagging": _squared(entry["tagging"])}


def _squared(holder: Json) -> Json:
    """Format 1 stored the square roots of the probabilities of labels and concepts."""

    def square(root: float) -> float:
        return max(round(root * root, 4), LEAST_WEIGHT)

    lists = {
        name: [it | {"weight": square(it["weight"])} for it in holder[name]]
        for name in ("tags", "articles", "categories")
    }
    return holder | lists | {"concepts": {id: square(x) for id, x in holder["concepts"].items()}}


def _shown(scheme: type[Scheme], labels: list[Label]) -> list[Label]:
    """Apply a scheme's default cut. What a person added has the weight 1, and so stays."""
    least = scheme.least_shown + sum(label.origin == "added" for label in labels)
    return [x for rank, x in enumerate(labels) if x.probability >= scheme.cut or rank < least]


def _paths_to(titles: set[str], paths: list[list[str]]) -> list[list[str]]:
    """Keep the paths that end in these categories. Of another, its top stays as a broad facet."""
    kept = [path for path in paths if path[-1] in titles]
    tops = dict.fromkeys(path[0] for path in paths)
    return kept + [[top] for top in tops if top != OTHER and all(top != it[0] for it in kept)]


_ENTRY_STEPS = [_entry_from_1]
