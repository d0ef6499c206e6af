"""From the categories of a dump to those that describe articles, and their tops."""

import numpy as np

from indexer.arrays import Bools, Ints, Ragged
from indexer.wiki.categories import names
from indexer.wiki.categories.cleaning import final_targets, find_maintenance
from indexer.wiki.categories.edges import Edges, ragged_by_row
from indexer.wiki.categories.raw import RawCategories
from indexer.wiki.categories.roots import find_tops, known_roots
from indexer.wiki.categories.table import OTHER, Lookup, title_key
from indexer.wiki.concepts import ConceptTables
from indexer.wiki.store import Strings, offsets_of
from indexer.wiki.titles import alphabetical_order
from indexer.wiki.vectors_building import NameTerms, blocks

MAX_MEMBERS = 500
# In any language, a category that directly holds this much is a fact like "Living people".
_CROWD_SHARE, _CROWD_SIZE = 0.02, 5000


def build_categories(kb: ConceptTables, raw: RawCategories) -> None:
    """Write the clean categories, their articles, their parents as written, and the tops."""
    titles = list(raw.titles)
    targets = final_targets(raw.redirects)
    written = Edges.of(raw.parents)
    written = written[raw.redirects[written.child] < 0]
    edges = Edges(len(titles), written.child, targets[written.parent]).distinct()
    articles, used = _memberships(kb, raw.of_article, targets)
    sizes = np.bincount(used, minlength=len(titles))
    has_article = _has_own_article(kb, titles, articles, used)

    roots = known_roots(titles, raw.wikidata, edges)
    kept = ~find_maintenance(titles, raw.marks, edges, has_article, roots) & (raw.redirects < 0)
    subjects = _subjects(kb, titles, edges, has_article, sizes)
    edges = edges.among(kept)
    tops, above = find_tops(edges, sizes * kept, roots)
    tops = tops[subjects[tops]]
    kept &= ~above & np.array([title != OTHER for title in titles], bool)
    tops = tops[kept[tops]]
    edges = edges.among(kept)
    # A branch with no articles stays only under a top. Others hold users, files or templates.
    holds_articles = np.isfinite(edges.reversed().depths(np.flatnonzero(sizes)))
    kept &= holds_articles | np.isfinite(edges.depths(tops))

    rows = np.flatnonzero(kept)
    numbers = (kept.cumsum() - 1).astype(np.int32)
    edges = edges.among(kept)
    count = len(rows) + 1
    _save_names(kb, [titles[row] for row in rows.tolist()] + [OTHER], raw.url_prefix)
    _save_members(kb, articles[kept[used]], numbers[used[kept[used]]], count)
    save = kb.store.save
    save(
        "categories.written_parents",
        ragged_by_row(numbers[edges.child], numbers[edges.parent], count),
    )
    save("categories.tops", np.append(numbers[tops], [count - 1]).astype(np.int32))
    save("categories.is_subject", np.append(subjects[rows], False))
    items = np.append(raw.wikidata[rows], [0]).astype(np.uint32)
    save("categories.wikidata", items)
    Lookup.save(kb.store, "by_item", items.astype(np.uint64))


def _memberships(kb: ConceptTables, of_article: Ragged, targets: Ints) -> tuple[Ints, Ints]:
    """Give each pair of an article and a category once, in written order."""
    articles, categories = [], []
    for block in blocks(kb.concept_count):
        block = block[~kb.is_portal[block]]
        owners, at = of_article.select(block)
        used = targets[of_article.values[at]]
        first = np.sort(np.unique(owners * len(targets) + used, return_index=True)[1])
        articles.append(block[owners[first]].astype(np.int32))
        categories.append(used[first])
    return np.concatenate(articles), np.concatenate(categories)


def _has_own_article(kb: ConceptTables, titles: list[str], articles: Ints, used: Ints) -> Bools:
    """Mark the categories that hold an article of their own name."""
    numbers = {title: number for number, title in enumerate(titles)}
    namesakes = np.full(kb.concept_count, -1, np.int32)
    filed = np.unique(articles)
    namesakes[filed] = [numbers.get(kb.title(article), -1) for article in filed.tolist()]
    marked = np.zeros(len(titles), bool)
    marked[used[namesakes[articles] == used]] = True
    return marked


def _subjects(
    kb: ConceptTables, titles: list[str], edges: Edges, has_article: Bools, sizes: Ints
) -> Bools:
    pairs = zip(titles, has_article.tolist(), strict=True)
    subjects = np.array([names.names_subject(title, kb.lang, own) for title, own in pairs], bool)
    of_facts = [number for number, title in enumerate(titles) if title in names.FACT_PARENTS]
    subjects[edges.child[np.isin(edges.parent, of_facts)]] = False
    subjects[sizes > max(_CROWD_SHARE * kb.article_count, _CROWD_SIZE)] = False
    return subjects


def _save_names(kb: ConceptTables, titles: list[str], url_prefix: str) -> None:
    strings = Strings.of(titles)
    kb.store.save("categories.titles", strings)
    kb.store.save("categories.titles.order", alphabetical_order(strings))
    Lookup.save(kb.store, "by_title", np.fromiter(map(title_key, titles), np.uint64, len(titles)))
    kb.store.save("categories.url_prefix", Strings.of([url_prefix]))
    name_terms = NameTerms(kb)
    terms = [name_terms(titles[block[0] : block[-1] + 1]) for block in blocks(len(titles))]
    offsets = offsets_of(np.concatenate([np.diff(part.offsets) for part in terms]))
    values = np.concatenate([part.values for part in terms])
    kb.store.save("categories.name_terms", Ragged(offsets, values))


def _save_members(kb: ConceptTables, articles: Ints, categories: Ints, count: int) -> None:
    offsets = offsets_of(np.bincount(articles, minlength=kb.concept_count))
    kb.store.save("categories.of_article", Ragged(offsets, categories))
    order = (-kb.inlink_counts[articles].astype(np.int32)).argsort(kind="stable")
    members = ragged_by_row(categories[order], articles[order], count)
    sizes = np.diff(members.offsets)
    at = members.select(np.arange(count), MAX_MEMBERS)[1]
    capped = Ragged(offsets_of(np.minimum(sizes, MAX_MEMBERS)), members.values[at])
    kb.store.save("categories.members", capped)
    kb.store.save("categories.sizes", sizes.astype(np.int32))
