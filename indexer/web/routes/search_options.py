"""A search's options, from a JSON body or from a query string."""

from functools import cache
from typing import Any, TypeVar, get_origin

from fastapi.exceptions import RequestValidationError
from pydantic import ConfigDict, Field, ValidationError
from starlette.requests import Request

from indexer.search.request import COLUMN, MAX_FACET_VALUES, Sort
from indexer.web.routes.common import Body, Text, with_example

MAX_HITS = 1000  # in one answer
Values = list[Text]


class Options(Body):
    """A vocabulary's name is a filter too. Any other unknown name is refused."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Values] = Field(init=False)

    category: Values = Field(
        default_factory=list, description="The category facet lists the last one's children."
    )
    tag: Values = Field(default_factory=list)
    article: Values = Field(default_factory=list)
    lang: Values = Field(default_factory=list)
    format: Values = Field(default_factory=list)
    author: Values = Field(default_factory=list)
    title: Values = Field(default_factory=list, description="A whole title.")
    year: Values = Field(default_factory=list, description="A year, or a range such as 1990-1999.")
    shelf: Values = Field(default_factory=list, description="A cell's id or label.")
    theme: Values = Field(default_factory=list)
    subject: Values = Field(default_factory=list, description="A URI or label, of any vocabulary.")
    column: Values = Field(
        default_factory=list, description="NAME=VALUE, for the facet `column:NAME`."
    )
    sort: Sort = Field("relevance", description="By `year`, the newest come first.")
    limit: int = Field(10, ge=0, le=MAX_HITS)
    offset: int = Field(0, ge=0, le=10**9)
    facets: Values | None = Field(None, description="Those to count; empty for none.")
    facet_size: int = Field(10, ge=1, le=MAX_FACET_VALUES)
    reader_lang: Text | None = Field(None, description="The language of labels, such as de.")

    def keywords(self) -> dict[str, Any]:
        """Give them as the fields of a SearchRequest."""
        lists = ((name, value) for name, value in self if name not in ("facets", "column"))
        filters = {name: values for name, values in lists if values and isinstance(values, list)}
        for pair in self.column:
            name, _, value = pair.partition("=")
            filters.setdefault(COLUMN + name, []).append(value)
        plain = ("sort", "limit", "offset", "facet_size", "reader_lang")
        chosen = {} if self.facets is None else {"facets": list(filter(None, self.facets))}
        return {"filters": filters, **{name: getattr(self, name) for name in plain}, **chosen}


class SearchOptions(Options):
    model_config = with_example(q="climate change", lang=["en"])

    q: Text = Field("", description="Any string. An empty one lists all documents.")
    operators: bool = Field(
        True, description='Whether "quotes", -minus, AND, title: and so on count.'
    )


class LikeText(Options):
    model_config = with_example(text="Warmer seas melt the ice, and the coasts are flooded.")

    text: Text


Model = TypeVar("Model", bound=Options)


@cache
def _single_valued(model: type[Options]) -> set[str]:
    fields = (SearchOptions.model_fields | model.model_fields).items()
    return {
        name for name, it in fields if name != "facets" and get_origin(it.annotation) is not list
    }


def from_query(model: type[Model], request: Request) -> Model:
    """Read only what was sent: FastAPI's way, visiting every parameter, is far slower."""
    given: dict[str, Any] = {}
    single = _single_valued(model)
    for name, value in request.query_params.multi_items():
        given[name] = value if name in single else [*given.get(name, ()), value]
    try:
        return model.model_validate(given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def as_parameters(model: type[Options]) -> dict[str, Any]:
    """Describe for OpenAPI what `from_query` reads."""
    parameters = []
    for name, schema in model.model_json_schema()["properties"].items():
        described = {"description": schema["description"]} if "description" in schema else {}
        never_null = schema.get("anyOf", [schema])[0]
        parameters.append({"name": name, "in": "query", "schema": never_null, **described})
    return {"parameters": sorted(parameters, key=lambda it: it["name"] != "q")}
