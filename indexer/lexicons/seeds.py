"""Checking and merging seeds, and taking them from Wikipedia's categories."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from indexer.arrays import best_first
from indexer.errors import NotFoundError, UsageError
from indexer.language.keys import MAX_NAME_TOKENS
from indexer.language.tokens import TOKEN, WORD
from indexer.lexicons.candidates import as_in_prose
from indexer.lexicons.seed_files import Pairs
from indexer.lexicons.terms import Seed, term_key, tidy
from indexer.wiki.knowledge_base import KnowledgeBase

MAX_TERMS = 200_000
_MAX_CHARACTERS = 200
_CATEGORY_DEPTH, _CATEGORY_SEEDS = 2, 200
_MIN_COMMONNESS = 0.5


def merge_seeds(pairs: Pairs) -> dict[str, Seed]:
    """Join a term's rows. Themes that differ only in typing are one, in the commonest spelling."""
    check_count(pairs, "seeds")
    spellings: dict[str, str] = {}
    for theme, _ in Counter(tidy(x) for _, themes in pairs for x in themes).most_common():
        spellings.setdefault(_theme_key(theme), theme)
    seeds: dict[str, Seed] = {}
    for term, themes in pairs:
        seed = seeds.setdefault(term_key(term), Seed(tidy(term), []))
        named = [theme for cell in themes if cell.strip() for theme in _themes_in(cell, spellings)]
        seed.themes[:] = sorted({*seed.themes, *named})
    return seeds


def _theme_key(theme: str) -> str:
    return unicodedata.normalize("NFKC", term_key(theme)).rstrip(".")


def _themes_in(cell: str, spellings: dict[str, str]) -> list[str]:
    """A comma separates themes only if each part is a theme elsewhere."""
    parts = [_theme_key(part) for part in cell.split(",")]
    known = all(part in spellings for part in parts)
    return [spellings[key] for key in (parts if known else [_theme_key(cell)])]


def check_count(terms: Sequence[object], what: str) -> None:
    if len(terms) > MAX_TERMS:
        raise UsageError(f"There are {len(terms):,} {what}, and the limit is {MAX_TERMS:,}.")


def can_be_found(term: str) -> bool:
    fits = len(term) <= _MAX_CHARACTERS and len(TOKEN.findall(term)) <= MAX_NAME_TOKENS
    return fits and bool(WORD.search(term))


def category_seeds(wikis: Iterable[KnowledgeBase], wanted: str) -> Pairs:
    """Give a category's articles as seeds. `wanted` is "THEME=Category", or the category alone."""
    theme, _, title = (part.strip() for part in wanted.rpartition("="))
    title = title.removeprefix("Category:").removeprefix("Kategorie:")
    near: list[str] = []
    for kb in wikis:
        graph = kb.categories
        if (category := graph.find(title)) is not None:
            return [(name, [theme or graph.title(category)]) for name in _names(kb, category)]
        near += map(graph.title, graph.complete(title[:4], 5))
    hint = f" Some that start alike: {', '.join(near)}." if near else ""
    raise NotFoundError(f"No knowledge base has the category {title!r}.{hint}")


def _names(kb: KnowledgeBase, category: int) -> list[str]:
    """Give the most linked articles in and just below a category, if their names mean them."""
    graph = kb.categories
    level = family = np.array([category])
    for _ in range(_CATEGORY_DEPTH):
        level = graph.children.values[graph.children.select(level)[1]]
        family = np.append(family, level)
    family = np.intersect1d(family, np.append(graph.descendants(category), [category]))
    articles = np.unique(graph.members.values[graph.members.select(family)[1]])
    names = []
    for article in articles[best_first(kb.inlink_counts[articles] + 0.0, 2 * _CATEGORY_SEEDS)]:
        name = kb.title(article).partition(" (")[0]
        if dict(kb.senses(name)).get(article, 0) >= _MIN_COMMONNESS and can_be_found(name):
            names.append(as_in_prose(kb, name))
    return names[:_CATEGORY_SEEDS]
