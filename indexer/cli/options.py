"""Options that several commands share, and the decorator that gives a command groups of them."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from indexer.errors import UsageError
from indexer.locations import DEFAULT_COLLECTION
from indexer.search.request import SearchRequest

if TYPE_CHECKING:
    from indexer.api.library import Library
    from indexer.documents.options import ReadOptions

Command = Callable[..., None]


def option(name: str, metavar: str, help: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=help, **more)


Collection = Annotated[str, option("--collection", "NAME", "The collection.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Settings = Annotated[Path | None, option("--settings", "FILE", "Tagging settings, in TOML.")]
MinWeight = Annotated[
    float | None,
    option("--min-weight", "P", "Show labels from this weight up; 0 shows all.", min=0, max=1),
]
Vocabs = Annotated[
    list[str] | None, option("--vocab", "NAME", "Add a vocabulary's subjects. Repeatable.")
]
Metadata = Annotated[
    Path | None,
    option("--metadata", "FILE", "A catalogue, joined to the files by its path column."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: standard output.")
]
Paths = Annotated[
    list[Path], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")
]
Filters = Annotated[
    list[str] | None,
    option("--filter", "NAME=VALUE", "Only those with a facet's value. Repeatable."),
]
_WIKI_HELP = "A built name, a dump's path or a Wikipedia's code; built on first use. Repeatable."
_URL_HELP = "An Elasticsearch or OpenSearch server. Default: INDEXER_URL, else embedded."


@dataclass(frozen=True, slots=True)
class Common:
    """Every command takes these, so that a script may always pass them."""

    collection: Collection = DEFAULT_COLLECTION
    wikis: Annotated[list[str] | None, option("--wiki", "WIKI", _WIKI_HELP)] = None
    url: Annotated[str | None, option("--url", "URL", _URL_HELP)] = None
    jobs: Annotated[int | None, option("--jobs", "N", "Processes. Default: all cores.", min=1)] = (
        None
    )
    as_json: Json = False

    def open(self) -> "Library":
        from indexer.api.library import open_library

        return open_library(
            self.collection, wikis=self.wikis, url=self.url, jobs=self.jobs, progress=True
        )

    def keywords(self) -> dict[str, Any]:
        """Give them as the API's functions that need no open collection take them."""
        values = {name: getattr(self, name) for name in ("collection", "wikis", "url", "jobs")}
        return values | {"progress": True}


@dataclass(frozen=True, slots=True)
class Columns:
    """Which columns of a table hold what."""

    id_column: Annotated[str | None, option("--id-column", "NAME", "The column of record ids.")] = (
        None
    )
    title_column: Annotated[
        str | None, option("--title-column", "NAME", "The column of titles.")
    ] = None
    text_columns: Annotated[
        list[str] | None, option("--text-column", "NAME", "A column of text. Repeatable.")
    ] = None
    author_column: Annotated[
        str | None, option("--author-column", "NAME", "The column of authors.")
    ] = None
    year_column: Annotated[str | None, option("--year-column", "NAME", "The column of years.")] = (
        None
    )
    url_column: Annotated[str | None, option("--url-column", "NAME", "The column of URLs.")] = None
    subject_columns: Annotated[
        list[str] | None, option("--subject-column", "NAME", "A column of subjects. Repeatable.")
    ] = None
    facet_columns: Annotated[
        list[str] | None, option("--facet-column", "NAME", "A column to filter by. Repeatable.")
    ] = None

    def read_options(self) -> "ReadOptions":
        from indexer.documents.options import ReadOptions

        chosen = {name: value for name in self.__slots__ if (value := getattr(self, name))}
        return ReadOptions.from_json(chosen)


def search_request(query: str, pairs: Sequence[str]) -> SearchRequest:
    """`pairs` are the values of --filter."""
    return SearchRequest(query, values_by_name(pairs, "--filter", "year=1990-1999"))


def values_by_name(pairs: Sequence[str], option: str, example: str) -> dict[str, list[str]]:
    """Group the values of a repeated option that takes NAME=VALUE. Raises UsageError."""
    values: dict[str, list[str]] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise UsageError(f"{option} takes NAME=VALUE, such as {example}, not {pair!r}.")
        values.setdefault(name.strip(), []).append(value)
    return values


def given(**values: object) -> dict[str, Any]:
    """Give the options that are not None, so that the others keep the API's defaults."""
    return {name: value for name, value in values.items() if value is not None}


def grouped(*unused: str) -> Callable[[Command], Command]:
    """Give a command the fields of each of its dataclass parameters as options.

    The `unused` fields are accepted and ignored, and left out of the help.
    """

    def decorate(command: Command) -> Command:
        own = inspect.signature(command).parameters
        groups = {
            name: (it.annotation, inspect.signature(it.annotation).parameters)
            for name, it in own.items()
            if isinstance(it.annotation, type) and is_dataclass(it.annotation)
        }

        @wraps(command)
        def run(**values: Any) -> None:
            for name, (group, fields) in groups.items():
                own_values = {field: values.pop(field) for field in fields}
                values[name] = group(**{x: own_values[x] for x in fields if x not in unused})
            command(**values)

        parameters = [it for name, it in own.items() if name not in groups] + [
            _hidden(it) if name in unused else it
            for _, fields in groups.values()
            for name, it in fields.items()
        ]
        named = [it.replace(kind=it.KEYWORD_ONLY) for it in parameters]
        run.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
        run.__annotations__ = {it.name: it.annotation for it in named}
        return run

    return decorate


def _hidden(parameter: inspect.Parameter) -> inspect.Parameter:
    kind, shown = get_args(parameter.annotation)
    return parameter.replace(annotation=Annotated[kind, typer.Option(shown.default, hidden=True)])
