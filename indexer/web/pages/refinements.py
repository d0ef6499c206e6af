"""A search's filters and facets as links."""

from dataclasses import dataclass
from itertools import zip_longest

from indexer.labels.schemes import Schemes
from indexer.search.request import COLUMN, SUBJECT
from indexer.search.results import FacetValue, SearchResult
from indexer.web.pages.addresses import Address
from indexer.web.pages.texts import Texts

_METADATA = ("shelf", "author", "year", "lang", "format")


def filter_names(schemes: Schemes) -> list[str]:
    """Give the parameters of an address that are filters, as in the API."""
    return [*(scheme.name for scheme in schemes), *_METADATA, SUBJECT, "column"]


@dataclass(frozen=True, slots=True)
class Choice:
    facet: str
    label: str
    link: Address
    count: int = 0
    has_children: bool = False


class Refinements:
    def __init__(
        self, address: Address, result: SearchResult, schemes: Schemes, texts: Texts
    ) -> None:
        self._schemes = schemes
        self._address, self._result, self._texts = address, result, texts

    def active(self) -> list[Choice]:
        """Each link removes one filter."""
        return [
            Choice(
                it.facet,
                self._label(it.facet, it.label),
                self._address.without(*_parameter(it.facet, it.value)),
            )
            for it in self._result.filters
        ]

    def trees(self) -> dict[str, list[Choice]]:
        """Give each tree that is in use, with the way down it. Each link goes back to that step."""
        trees = {}
        for name in (scheme.name for scheme in self._schemes if scheme.has_tree):
            path = [it for it in self._result.filters if it.facet == name]
            values = [it.value for it in path]
            if path or self._result.facets.get(name):
                trees[name] = [
                    Choice(name, it.label, self._address.set(**{name: values[:depth]}))
                    for depth, it in enumerate(path, 1)
                ]
        return trees

    def others(self) -> dict[str, list[Choice]]:
        """Give the facets besides the trees that could narrow the search."""
        lists = [scheme.name for scheme in self._schemes if not scheme.has_tree]
        columns = [name for name in self._result.facets if name.startswith(COLUMN)]
        facets = {name: self.choices(name) for name in (*lists, *_METADATA, *columns)}
        return {
            name: choices
            for name, choices in facets.items()
            if any(it.count < self._result.total or it.has_children for it in choices)
        }

    def choices(self, facet: str) -> list[Choice]:
        chosen = {it.label.lower() for it in self._result.filters if it.facet == facet}
        # A shelf's id holds its whole path, so it takes the place of the one above it.
        base = self._address.set(shelf=None) if facet == "shelf" else self._address
        values = (
            telling_tags(self._result, self._schemes)
            if facet == "tag"
            else self._result.facets.get(facet, [])
        )
        return [
            Choice(
                facet,
                self._label(facet, it.label),
                base.add(*_parameter(facet, it.value)),
                it.count,
                it.has_children,
            )
            for it in values
            if facet == "shelf" or it.label.lower() not in chosen
        ]

    def _label(self, facet: str, label: str) -> str:
        if facet == "lang":
            return self._texts.language(label)
        return self._texts.format(label) if facet == "format" else label


def telling_tags(result: SearchResult, schemes: Schemes) -> list[FacetValue]:
    """Of the tags that occur once, give the hits' leading ones, not the first in the alphabet."""
    counted, tag_id = result.facets.get("tag", []), schemes["tag"].plain_id
    tags = {tag_id(it.value): it for it in counted if it.count > 1}
    if len(tags) < len(counted):  # so every other tag occurs once
        for turn in zip_longest(*(hit.tags for hit in result.hits)):
            for tag in filter(None, turn):
                tags.setdefault(tag_id(tag), FacetValue(tag, tag, 1))
    return list(tags.values())[: len(counted)]


def _parameter(facet: str, value: str) -> tuple[str, str]:
    if facet.startswith(COLUMN):
        return "column", f"{facet.removeprefix(COLUMN)}={value}"
    return facet, value
