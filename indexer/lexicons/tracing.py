"""Finding which documents hold the examples whose source was not recorded."""

import re
from collections.abc import Callable, Iterable

from indexer.lexicons.terms import COLLECTION, OWN, Citation, Lexicon
from indexer.store.collection import Collection
from indexer.store.entry import Entry
from indexer.store.steps import version_of

_WORD = re.compile(r"\w+")


def quotes(entry: Entry, example: str) -> bool:
    return _bare(example) in _flat_text(entry)


def untraced(lexicon: Lexicon) -> dict[str, str]:
    """Give the examples that have no source, by `term_key`."""
    keys = (key for key in (*lexicon.seeds, *lexicon.proposals) if key not in lexicon.sources)
    return {key: item.example for key in keys if (item := lexicon.quoted(key)) and item.example}


def trace(
    examples: dict[str, str], entries: Iterable[Entry], collection: str
) -> dict[str, Citation]:
    """Give the first of these documents that holds each example, by the examples' keys."""
    by_longest_word: dict[str, list[tuple[str, str]]] = {}
    for key, example in examples.items():
        word = max(_WORD.findall(example), key=len, default="")
        by_longest_word.setdefault(word, []).append((key, _bare(example)))
    found: dict[str, Citation] = {}
    for entry in entries if examples else ():
        text = _flat_text(entry)
        for word in by_longest_word.keys() & (match[0] for match in _WORD.finditer(text)):
            for key, example in by_longest_word[word]:
                if key not in found and example in text:
                    found[key] = Citation(collection, entry.id, version_of(entry))
        if len(found) == len(examples):
            break
    return found


def migrate(lexicon: Lexicon, own: Collection, other: Callable[[str], Collection | None]) -> None:
    """Give sources to a lexicon of format 1. What quotes a document that is gone gets a dead one.

    That is known for a corpus that was a collection. Files count as the collection's own if it
    holds half of their examples; otherwise they are outside it, and their examples stay.
    """
    examples = untraced(lexicon)
    lexicon.sources = trace(examples, own.scan(), OWN)
    corpora: dict[str, list[str]] = {}
    for key, proposal in lexicon.proposals.items():
        if proposal.example:
            corpora.setdefault(proposal.corpus, []).append(key)
    seeds = [key for key in examples if key in lexicon.seeds]
    seeds_home = OWN if _is_mostly_traced(lexicon, seeds) else None
    for corpus, keys in corpora.items():
        name = corpus.removeprefix(COLLECTION) if corpus.startswith(COLLECTION) else None
        if name and name != own.name and (collection := other(name)):
            wanted = {key: examples[key] for key in keys + seeds}
            lexicon.sources |= trace(wanted, collection.scan(), name)
        elif name == own.name or _is_mostly_traced(lexicon, keys, seeds * (len(corpora) == 1)):
            name = OWN
        else:
            continue
        _mark_gone(lexicon, keys, name)
        seeds_home = name
    if seeds_home is not None:
        _mark_gone(lexicon, seeds, seeds_home)
    lexicon.has_sources = True


def _is_mostly_traced(lexicon: Lexicon, *groups: list[str]) -> bool:
    keys = [key for group in groups for key in group]
    return 2 * sum(key in lexicon.sources for key in keys) >= len(keys) > 0


def _mark_gone(lexicon: Lexicon, keys: list[str], collection: str) -> None:
    for key in keys:
        lexicon.sources.setdefault(key, Citation(collection, "", 0))


def _bare(example: str) -> str:
    return example.removeprefix("…").removesuffix("…").strip()


def _flat_text(entry: Entry) -> str:
    return " ".join(f"{entry.document.title} {entry.document.text}".split())
