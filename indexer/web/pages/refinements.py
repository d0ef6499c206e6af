"""A search's filters, facets and orders as links."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import zip_longest

from indexer.labels.schemes import Schemes
from indexer.search.request import COLUMN, MAX_FACET_VALUES, SUBJECT, TITLE, SearchRequest, Sort
from indexer.search.results import FacetValue, SearchResult
from indexer.web.pages.addresses import Address
from indexer.web.pages.texts import Texts

LISTED = 30  # values of a facet, until a reader asks for all
_METADATA = ("shelf", "author", "year", "lang", "format")


def filter_names(schemes: Schemes) -> list[str]:
    """Give the parameters of an address that are filters, as in the API."""
    return [*(scheme.name for scheme in schemes), *_METADATA, SUBJECT, TITLE, "column"]


def default_sort(query: str) -> Sort:
    return "relevance" if query.strip() else "year"


def year_range(first: str, last: str) -> str:
    """Give the filter for two years, either of which may be empty."""
    return first if first == last else f"{first}–{last}"


@dataclass(frozen=True, slots=True)
class Choice:
    facet: str
    label: str
    link: Address
    count: int = 0
    has_children: bool = False
    is_chosen: bool = False


class Refinements:
    def __init__(
        self,
        address: Address,
        request: SearchRequest,
        result: SearchResult,
        schemes: Schemes,
        texts: Texts,
        shelf_address: Callable[[str], str],
    ) -> None:
        self._shelf_address = shelf_address
        self._schemes, self._request = schemes, request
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
        for name in (scheme.name for scheme in self._schemes.in_review_order() if scheme.has_tree):
            path = [it for it in self._result.filters if it.facet == name]
            values = [it.value for it in path]
            if path or self._result.facets.get(name):
                trees[name] = [
                    Choice(
                        name,
                        self._label(name, it.label),
                        self._address.set(**{name: values[:depth]}),
                    )
                    for depth, it in enumerate(path, 1)
                ]
        return trees

    def others(self) -> dict[str, list[Choice]]:
        """Give the facets besides the trees that could narrow the search."""
        lists = [scheme.name for scheme in self._schemes.in_review_order() if not scheme.has_tree]
        columns = [name for name in self._result.facets if name.startswith(COLUMN)]
        facets = {name: self.choices(name) for name in (*lists, *_METADATA, *columns)}
        return {
            name: choices
            for name, choices in facets.items()
            if any(it.count != self._result.total or it.has_children for it in choices)
            or (name in self._request.filters and choices[1:])
        }

    def sorted_by(self, sort: Sort) -> tuple[Address, bool]:
        """Give the link to an order, and whether it is the present one."""
        is_default = sort == default_sort(self._request.query)
        return self._address.set(sort=None if is_default else sort), sort == self._request.sort

    def is_whole(self, facet: str) -> bool:
        """Tell whether the reader asked for all of a facet's values."""
        return facet != "year" and facet in self._request.facet_sizes

    def is_cut(self, facet: str) -> bool:
        """Tell whether a facet has values that `choices` leaves out."""
        limit = MAX_FACET_VALUES - 1 if facet in self._request.facet_sizes else LISTED
        return facet != "shelf" and len(self._result.facets.get(facet, ())) > limit

    def year_form(self) -> tuple[Address, str, str]:
        """Give what the form for a range of years keeps, and its first and last year."""
        chosen = self._address.values("year")
        first, dash, last = chosen[0].replace("-", "–").partition("–") if chosen else ("", "", "")
        return self._address.set(year=None), *((first, last) if dash else ("", ""))

    def choices(self, facet: str) -> list[Choice]:
        """A chosen label is left out. A chosen value of metadata stays, and its link removes it."""
        chosen = {it.label.lower(): it.value for it in self._result.filters if it.facet == facet}
        # A shelf's id holds its whole path, so it takes the place of the one above it.
        base = self._address.set(shelf=None) if facet == "shelf" else self._address
        values = self._result.facets.get(facet, [])
        if facet == "shelf":
            chosen = {}
            values = [replace(it, value=self._shelf_address(it.value)) for it in values]
        elif facet == "year":
            values = sorted(values, key=lambda it: -int(it.value))
            # A year takes the place of a range, which might already include it.
            base = base.set(year=[x for x in base.values("year") if x.isdecimal()])
        elif not self.is_whole(facet):
            values = (telling_tags(self._result, self._schemes) if facet == "tag" else values)[
                :LISTED
            ]
        choices = []
        for it in values:
            active = chosen.get(it.label.lower())
            if active is None or facet not in self._schemes:
                change = base.add if active is None else base.without
                link = change(*_parameter(facet, active or it.value))
                label = self._label(facet, it.label)
                choices.append(Choice(facet, label, link, it.count, it.has_children, bool(active)))
        return choices

    def _label(self, facet: str, label: str) -> str:
        if facet == "lang":
            return self._texts.language(label)
        if facet in ("category", "shelf"):
            return self._texts.label(label)
        return self._texts.format(label) if facet == "format" else label


def telling_tags(result: SearchResult, schemes: Schemes) -> list[FacetValue]:
    """Of the tags that occur once, give the hits' leading ones, not the first in the alphabet."""
    counted, tag_id = result.facets.get("tag", []), schemes["tag"].plain_id
    tags = {tag_id(it.value): it for it in counted if it.count > 1}
    if len(tags) < len(counted):  # so every other tag occurs once
        for turn in zip_longest(*(hit.tags for hit in result.hits if not hit.partial)):
            for tag in filter(None, turn):
                tags.setdefault(tag_id(tag), FacetValue(tag, tag, 1))
    return list(tags.values())[: len(counted)]


def _parameter(facet: str, value: str) -> tuple[str, str]:
    if facet.startswith(COLUMN):
        return "column", f"{facet.removeprefix(COLUMN)}={value}"
    return facet, value
