"""Whether a new document is an earlier one, of which only a fingerprint may be left."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from indexer.engine.queries import Search, Terms
from indexer.language.search_terms import analysis_of
from indexer.language.text_terms import text_terms
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.fingerprints import (
    NARROW,
    SHORT_WORDS,
    TITLE_WORDS,
    WIDE,
    Fingerprint,
    HashedText,
)
from indexer.store.withdrawals import hashed_text

_ABSTRACT_WORDS = 40  # under so many words, a few changed ones may make another work
_TEMPLATE_USES = 3  # a text that so many different documents contain is a template
_MAX_CANDIDATES = 8
_MAX_SHARERS = 64  # of one run; a text made from a template is found by its own runs
_NEIGHBOURS, _QUERY_TERMS, _QUERY_CHARACTERS = 8, 150, 20_000

Candidate = tuple[str, Fingerprint]  # with its document's id


class Verdict(IntEnum):
    DIFFERENT = 0
    UNCERTAIN = 1
    SAME = 2


def compare(
    old: Fingerprint, new: HashedText, is_gone: bool, neighbours: Sequence[HashedText] = ()
) -> Verdict:
    """`is_gone` says that the new document may replace the old one, since that has left its source.

    A catalogue lists many works that differ in little, so for a record it must have left just now.
    `neighbours` are other documents like the new one. What they share with the old one is
    boilerplate and counts for nothing. With none and with `is_gone`, the verdict is the highest.
    """
    has_two_ids = old.kind == new.kind == "identified"
    if old.digest == new.digest:
        if not has_two_ids or (is_gone and old.words >= TITLE_WORDS):
            return Verdict.SAME
        return Verdict.UNCERTAIN if is_gone or old.words >= TITLE_WORDS else Verdict.DIFFERENT
    others = [it for it in neighbours if it.digest != new.digest]
    verdict = _by_runs(old, new, is_gone, others)
    if has_two_ids:
        return min(verdict, Verdict.UNCERTAIN)
    telling_keys = set(old.keys).difference(*(it.keys for it in others))
    new_keys = new.earlier_titles.union(new.keys) if _is_bare_title(old) else new.keys
    if is_gone and not telling_keys.isdisjoint(new_keys):  # a record that was rewritten
        return max(verdict, Verdict.UNCERTAIN)
    return verdict


def _is_bare_title(old: Fingerprint) -> bool:
    return old.kind == "record" and old.words < TITLE_WORDS


def _by_runs(old: Fingerprint, new: HashedText, is_gone: bool, others: list[HashedText]) -> Verdict:
    found = new.contains(old)
    lacking = [(it, ~it.contains(old)) for it in others]
    versions = {it.digest for it, runs in lacking if not runs.any()}
    # How much is kept of the old text, or of what tells it from a neighbour.
    kept = min([found.mean(), *(found[runs].mean() for _, runs in lacking if runs.any())])
    explained = found.mean() * old.words / max(1, new.words)  # how much of the new text is old
    is_record = (old.kind, new.kind) != ("file", "file")
    if len(versions - {old.digest}) >= _TEMPLATE_USES or kept < 0.4 or explained < 0.25:
        return Verdict.DIFFERENT
    if not is_gone and is_record:
        is_close = old.words >= _ABSTRACT_WORDS and min(kept, explained) >= 0.8
        return Verdict.UNCERTAIN if is_close else Verdict.DIFFERENT
    if old.kind == new.kind == "identified" and (kept < 0.8 or old.words < TITLE_WORDS):
        return Verdict.DIFFERENT
    if not is_gone and old.words < TITLE_WORDS:
        return Verdict.DIFFERENT
    needed = 0.8 if is_gone else 0.95
    is_sure = kept >= needed and explained >= 0.5 and old.words >= TITLE_WORDS and not versions
    return Verdict.SAME if is_sure else Verdict.UNCERTAIN


class FingerprintIndex:
    """Finds the fingerprints that a text resembles, in about the same time however many."""

    def __init__(self, fingerprints: Sequence[Candidate]) -> None:
        self._fingerprints = fingerprints
        self._by_digest: defaultdict[str, list[int]] = defaultdict(list)
        for number, (_, it) in enumerate(fingerprints):
            for digest in (it.digest, *it.keys):
                self._by_digest[digest].append(number)
        self._has_bare_titles = any(_is_bare_title(it) for _, it in fingerprints)
        self._runs = {}
        for width in (NARROW, WIDE):
            own = {n: it.hashes for n, (_, it) in enumerate(fingerprints) if it.width == width}
            if own:
                hashes = np.concatenate(list(own.values()))
                numbers = np.repeat(np.fromiter(own, np.int32), list(map(len, own.values())))
                order = hashes.argsort(kind="stable")
                self._runs[width] = hashes[order], numbers[order]

    def __len__(self) -> int:
        return len(self._fingerprints)

    def candidates(self, text: HashedText) -> list[Candidate]:
        """Give those of which `compare` may say that they are not different."""
        earlier = filter(self._by_digest.get, text.earlier_titles) if self._has_bare_titles else ()
        digests = (text.digest, *text.keys, *sorted(earlier))
        same = (self._by_digest.get(digest, ()) for digest in digests)
        numbers = [number for some in same for number in some[:_MAX_CANDIDATES]]
        for width in self._runs:
            if width == WIDE or text.words < 4 * SHORT_WORDS:
                numbers += self._sharing_runs(text, width)
        found = (self._fingerprints[number] for number in dict.fromkeys(numbers))
        return [(id, it) for id, it in found if compare(it, text, is_gone=True)]

    def _sharing_runs(self, text: HashedText, width: int) -> list[int]:
        """Give the numbers of those that share the most runs with it, counting rare runs more."""
        (hashes, numbers), wanted = self._runs[width], text.distinct_runs(width)
        starts = hashes.searchsorted(wanted)
        counts = hashes.searchsorted(wanted, "right") - starts
        if not counts.any():
            return []
        taken = counts.clip(max=_MAX_SHARERS)
        places = np.arange(taken.sum()) + np.repeat(starts - (taken.cumsum() - taken), taken)
        sharers, which = np.unique(numbers[places], return_inverse=True)
        scores = np.bincount(which, 1 / np.repeat(counts, taken))
        return list(map(int, sharers[np.argsort(-scores, kind="stable")[:_MAX_CANDIDATES]]))


def neighbours_of(entry: Entry, collection: Collection) -> dict[str, HashedText]:
    """Give by id the stored documents whose words are most like the entry's."""
    document = entry.document
    text = f"{document.title}\n{document.text[:_QUERY_CHARACTERS]}"
    terms = list(dict.fromkeys(text_terms(text, analysis_of(entry.tagging.lang)).terms.split()))
    terms = terms[:: 1 + len(terms) // _QUERY_TERMS]
    search = Search(Terms("words", terms, [1.0] * len(terms)), _NEIGHBOURS, count=False)
    ids = [hit.id for hit in collection.index.search(search).hits] if terms else []
    return {id: hashed_text(found) for id, found in collection.get(ids).items()}
