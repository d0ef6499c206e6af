"""The tables of names: what each can mean, how commonly, and how often it is a link."""

from typing import NamedTuple

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Keys
from indexer.language.keys import extend_keys
from indexer.wiki.building.batch import Batch
from indexer.wiki.building.tally import Rows, first_of_each, ranks, runs, summed, table
from indexer.wiki.kinds import NameFlag
from indexer.wiki.store import Store

NAME_TABLES = ("exact_names", "base_names")
MAX_SENSES = 20
SENSE = np.dtype(
    [
        ("key", np.uint64),
        ("item", np.int32),  # the concept
        ("links", np.int32),  # articles that link to it with the name
        ("articles", np.int32),  # the same, but an article counts for one sense of a name only
        ("prose", np.int32),
        ("lower", np.int32),
        ("flags", np.uint8),
    ]
)
# As how many links a title counts, and any weaker reason for a sense.
_TITLE_LINKS, _OTHER_LINKS = 1.0, 0.25
# As how many articles the first guess at a link probability counts.
_GUESS_ARTICLES = 2.0
_TITLE_GUESS = 0.3


class NamedConcepts(NamedTuple):
    """Names that stand for concepts. `links` and the parallel `targets` choose a batch's links."""

    links: Ints
    targets: Ints
    names: Ints
    concepts: Ints
    flags: Ints


def sense_rows(batch: Batch, keys: Keys, mentions: NamedConcepts) -> Rows:
    """Count the senses of the batch's names, under their exact or their base keys."""
    links, targets = mentions.links, mentions.targets
    by_article = extend_keys(keys[batch.link_names[links]], batch.link_pages[links].astype("u8"))
    distinct = first_of_each(extend_keys(by_article, targets.astype(np.uint64)))
    distinct.sort()
    links, names = links[distinct], batch.link_names[links[distinct]]
    prose = batch.link_in_prose[links]
    lower = prose & batch.name_is_lower[names]
    linked = table(
        SENSE, key=keys[names], item=targets[distinct], links=1, prose=prose, lower=lower
    )
    linked["articles"][first_of_each(by_article[distinct])] = 1
    named = table(SENSE, key=keys[mentions.names], item=mentions.concepts, flags=mentions.flags)
    rows = np.concatenate([linked, named])
    return summed(rows[rows["key"] != 0])


def write_senses(store: Store, scratch: Store, name: str, rows: Rows) -> None:
    """Append names to a table. Their keys are above all those so far."""
    titled = rows["flags"] & (NameFlag.TITLE | NameFlag.REDIRECT) > 0
    weights = rows["links"] + np.where(titled, _TITLE_LINKS, _OTHER_LINKS * (rows["flags"] > 0))
    order = _by_name_and_weight(rows, weights)
    rows, weights = rows.take(order), weights[order]
    starts, lengths = runs(rows["key"])
    kept = ranks(rows["key"]) < MAX_SENSES
    commonness = weights / np.add.reduceat(weights, starts).repeat(lengths)
    articles, prose, lower = (
        np.add.reduceat(rows[column], starts) for column in ("articles", "prose", "lower")
    )
    flags = np.bitwise_or.reduceat(rows["flags"], starts)
    store.append(f"{name}.keys", rows["key"][starts])
    store.append(f"{name}.link_articles", articles.astype(np.int32))
    store.append(f"{name}.lower_share", (lower / np.maximum(prose, 1)).astype(np.float32))
    store.append(f"{name}.is_title", flags & ~np.uint8(NameFlag.LISTED) > 0)
    store.append_rows(f"{name}.senses", np.minimum(lengths, MAX_SENSES), rows["item"][kept])
    store.append(f"{name}.sense_counts", rows["links"][kept])
    store.append(f"{name}.commonness", commonness[kept].astype(np.float32))
    scratch.append(f"{name}.flags", rows["flags"][starts])  # of the commonest sense


def _by_name_and_weight(rows: Rows, weights: Floats) -> Ints:
    order = rows["key"].argsort()
    _, lengths = runs(rows["key"][order])
    places = (lengths > 1).repeat(lengths)  # most names have one sense, and need no second sort
    ambiguous = order[places]
    order[places] = ambiguous[
        np.lexsort((rows["item"][ambiguous], -weights[ambiguous], rows["key"][ambiguous]))
    ]
    return order


class Occurrences(NamedTuple):
    """For some rows of a table, in how many articles the name occurs."""

    rows: Ints
    counts: Ints  # three columns: in prose, as a link in prose, unlinked in prose that has links


def count_occurrences(
    found: tuple[Ints, Ints], linked: tuple[Ints, Ints], has_prose_links: Bools
) -> Occurrences:
    """Each argument pair gives rows and pages: of names found in prose, and of its anchors."""
    rows, pages = map(np.concatenate, zip(linked, found, strict=True))
    is_plain = np.arange(len(rows)) >= len(linked[0])
    marked = np.sort((rows.astype(np.int64) << 32 | pages << 1 | is_plain)[rows >= 0])
    marked = marked[runs(marked >> 1)[0]]  # a link sorts before the same name's plain use
    is_plain = marked & 1 > 0
    passed_over = is_plain & has_prose_links[(marked & 0xFFFFFFFF) >> 1]
    starts, lengths = runs(marked >> 32)
    counts = [np.add.reduceat(flags, starts, dtype=np.int32) for flags in (~is_plain, passed_over)]
    return Occurrences(marked[starts] >> 32, np.stack([lengths.astype(np.int32), *counts], 1))


def write_link_probability(store: Store, name: str, counts: Ints) -> None:
    """Of the articles that have links in their prose and hold the name, the share that link it.

    Where there are few of those, the estimate leans on a guess from all links and all texts.
    """
    in_prose, linked, passed_over = counts.T
    links = store.array(f"{name}.link_articles").astype(np.float32)
    titled = np.float32(_TITLE_GUESS) * store.array(f"{name}.is_title")
    guess = (links + titled) / (links + (in_prose - linked).astype(np.float32) + _GUESS_ARTICLES)
    seen = (linked + passed_over).astype(np.float32)
    probability = (linked.astype(np.float32) + _GUESS_ARTICLES * guess) / (seen + _GUESS_ARTICLES)
    store.save(f"{name}.text_articles", in_prose)
    store.save(f"{name}.link_probability", probability)
