"""Turning the concepts of a file into the tables of a `Vocabulary`."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from indexer.arrays import Ints, Ragged
from indexer.errors import UsageError
from indexer.language.keys import word_key
from indexer.subjects.concepts import Concept, Kind, Name
from indexer.subjects.tables import Tables
from indexer.subjects.vocabulary import Edition, Vocabulary, local_id, name_key, uri_key
from indexer.subjects.words import Spellings, short_keys
from indexer.wiki.store import Strings, offsets_of
from indexer.wiki.titles import alphabetical_order

# MARC's source codes, by what the URIs hold.
_CODES = {
    "d-nb.info/gnd/": "gnd", "id.loc.gov/authorities/subjects/": "lcsh",
    "id.nlm.nih.gov/mesh/": "mesh", "yso.fi/onto/yso/": "yso", "zbw.eu/stw/": "stw",
    "urn:nbn:fi:au:ykl:": "ykl", "dewey.info/": "ddc", "id.worldcat.org/fast/": "fast",
    "vocab.getty.edu/aat/": "aat", "aims.fao.org/aos/agrovoc/": "agrovoc",
}  # fmt: skip
_MAX_NAME = 300


def settle_languages(concepts: list[Concept], lang: str | None, earlier: str | None) -> str:
    """Give every name a language, and each concept one preferred label in each. Give the main one.

    `lang` is the user's, and `earlier` that of the edition before.
    """
    counts = Counter(x.lang for it in concepts for x in it.names if x.kind == Kind.PREFERRED)
    unstated = counts.pop("", 0)
    commonest = max(sorted(counts), key=counts.__getitem__, default=None)
    fallback = lang or earlier or (commonest if counts.total() > unstated else None)
    if not fallback:
        raise UsageError("The labels state no language. Name it with --lang, as in `--lang de`.")
    counts[fallback] += unstated
    for concept in concepts:
        names: dict[tuple[str, str], Name] = {}
        preferred = set()
        for name in sorted(concept.names, key=lambda name: name.kind):
            if not name.lang or len(name.text) > _MAX_NAME:
                name = Name(name.kind, name.lang or fallback, name.text[:_MAX_NAME])
            if name.kind == Kind.PREFERRED and name.lang in preferred:
                name = name._replace(kind=Kind.ALTERNATIVE)
            preferred.add(name.lang)
            names.setdefault((name.lang, name.text), name)
        concept.names = list(names.values())
    if (lang or earlier) and counts[fallback]:
        return fallback
    # Translations often cover every label, while the synonyms are in the original language.
    every = Counter(name.lang for it in concepts for name in it.names)
    return max(sorted(+counts), key=every.__getitem__)


def following(earlier: Vocabulary, concepts: list[Concept]) -> list[Concept]:
    """Put concepts in the earlier edition's order. Those that it alone has become deprecated."""
    new = {uri_key(concept.uri): concept for concept in concepts}
    kept = []
    for number, uri in enumerate(earlier.uris):
        concept = new.pop(uri_key(uri), None) or Concept(uri, is_deprecated=True)
        if concept.is_deprecated:
            concept.names = concept.names or list(earlier.names(number))
            if not concept.replaced_by and (current := earlier.current[number]) not in (-1, number):
                concept.replaced_by = (earlier.uris[current],)
        kept.append(concept)
    return [*kept, *new.values()]


def build_vocabulary(name: str, concepts: list[Concept], lang: str, code: str | None) -> Vocabulary:
    """`concepts` have settled languages, of which `lang` is the main one."""
    numbers = {concept.uri: number for number, concept in enumerate(concepts)}
    current = [_successor(it, concepts, numbers) for it in range(len(concepts))]
    tables = Tables(current=np.array(current, np.int32))
    tables.put("uris", Strings.of(it.uri for it in concepts))
    tables.put("notations", notations := Strings.of(it.notation for it in concepts))
    tables["notations.order"] = alphabetical_order(notations)
    for concept in concepts:  # what was below a concept that is gone moves up
        gone = [numbers[x] for x in concept.broader if x in numbers and current[numbers[x]] < 0]
        concept.broader += tuple(uri for number in gone for uri in concepts[number].broader)
    for relation in ("broader", "related"):
        lists = [
            sorted({current[numbers[x]] for x in getattr(it, relation) if x in numbers} - {-1, own})
            for own, it in enumerate(concepts)
        ]
        tables.put(relation, _ragged(lists))
    _put_index(tables, "by_uri", (uri_key(it.uri) for it in concepts))
    _put_index(tables, "by_local_id", (word_key(local_id(it.uri)) for it in concepts))
    _put_index(tables, "by_notation", (name_key(x.notation) if x.notation else 0 for x in concepts))
    tables["inlinks"] = np.array([it.inlinks for it in concepts], np.int32)
    stems = Spellings([stem for concept in concepts for stem in concept.context]).keys
    lengths = np.array([len(concept.context) for concept in concepts])
    tables.put("context", Ragged(offsets_of(lengths), short_keys(stems)))
    languages, name_languages = _put_names(tables, concepts, lang)
    live = [it for it in concepts if not it.is_deprecated]
    middle = live[len(live) // 2].uri.lower()
    edition = Edition(
        languages,
        name_languages,
        code or next((code for part, code in _CODES.items() if part in middle), name),
        is_classification=2 * sum(bool(it.notation) for it in live) > len(live),
        concepts=len(live),
        deprecated=len(concepts) - len(live),
        tied=sum(it.inlinks >= 0 for it in live),
    )
    return Vocabulary(name, edition, tables)


def _successor(number: int, concepts: list[Concept], numbers: dict[str, int]) -> int:
    """A concept that was split has none: only a person can tell which part a record is about."""
    for _ in range(20):
        if not concepts[number].is_deprecated:
            return number
        known = [numbers[uri] for uri in concepts[number].replaced_by if uri in numbers]
        if len(known) != 1:
            break
        number = known[0]
    return -1


def _put_names(tables: Tables, concepts: list[Concept], main: str) -> tuple[list[str], list[str]]:
    names = [name for concept in concepts for name in concept.names]
    preferred = {name.lang for name in names if name.kind == Kind.PREFERRED}
    languages = [main, *sorted(preferred - {main})]
    name_languages = [*languages, *sorted({name.lang for name in names} - {*languages})]
    numbers = {lang: number for number, lang in enumerate(name_languages)}
    counts = np.array([len(it.names) for it in concepts])
    tables.put("names", texts := Strings.of(name.text for name in names))
    tables["names.order"] = alphabetical_order(texts)
    tables["names.first"] = first = offsets_of(counts)
    tables["names.kinds"] = kinds = np.array([name.kind for name in names], np.int8)
    tables["names.languages"] = spoken = np.array([numbers[it.lang] for it in names], np.int16)
    _put_index(tables, "by_name", (name_key(name.text) for name in names))
    owners = np.arange(len(concepts)).repeat(counts)
    fallback = np.where(counts > 0, first[:-1], -1).astype(np.int32)
    for number, lang in enumerate(languages):
        rows = ((kinds == Kind.PREFERRED) & (spoken == number)).nonzero()[0]
        tables[f"preferred.{lang}"] = chosen = fallback.copy() if number else fallback
        chosen[owners[rows]] = rows
    return languages, name_languages


def _put_index(tables: Tables, name: str, keys: Iterable[int]) -> None:
    array = np.fromiter(keys, np.uint64)
    order = array.argsort(kind="stable")
    tables[f"{name}.keys"], tables[f"{name}.rows"] = array[order], order.astype(np.int32)


def _ragged(lists: Sequence[Sequence[int]]) -> Ragged:
    lengths: Ints = np.fromiter(map(len, lists), np.int64, len(lists))
    return Ragged(offsets_of(lengths), np.array([x for row in lists for x in row], np.int32))
