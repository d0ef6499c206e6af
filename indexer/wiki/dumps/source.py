"""The files that one knowledge base is built from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from indexer.errors import NotFoundError, UsageError
from indexer.wiki.dumps.export import Site, kept_share, read_site

TABLES = ("page_props", "categorylinks", "linktarget")
_ENDINGS = re.compile(r"(?:\.xml)?(?:-p\d+p\d+)?(?:\.(?:bz2|gz|xz))?$", re.IGNORECASE)
_WIKIMEDIA_TAIL = re.compile(r"-(?:pages-(?:articles|meta-current).*|p\d+p\d+)$")
_DATE = re.compile(r"-(?:\d{8}|\d{4}-\d\d-\d\d|latest)$")


@dataclass(frozen=True, slots=True)
class DumpFiles:
    parts: list[Path]
    tables: dict[str, Path]  # SQL dumps, by the names in TABLES
    site: Site
    stamp: str  # changes when any of the files does

    @classmethod
    def of(cls, paths: Sequence[Path], page_props: Path | None = None) -> "DumpFiles":
        """Take the parts of a dump in any order. The tables may be among them, or beside them."""
        for path in (*paths, *filter(None, [page_props])):
            if not path.is_file():
                cause = "is not a file" if path.exists() else "does not exist"
                raise NotFoundError(f"{path} {cause}.")
        given = sorted({_absolute(path) for path in paths}, key=_natural_order)
        parts = [path for path in given if ".sql" not in map(str.lower, path.suffixes)]
        named = {(_table_name(path), path) for path in given if path not in parts}
        if page_props:
            named.add(("page_props", _absolute(page_props)))
        if not parts or len(dict(named)) < len(named):
            raise UsageError(
                f"Name the XML files of one dump, and at most one file each of {', '.join(TABLES)}."
            )
        sites = [read_site(part) for part in parts]
        for part, site in zip(parts, sites, strict=True):
            if (site.database, site.lang) != (sites[0].database, sites[0].lang):
                raise UsageError(f"{parts[0]} and {part} are of different wikis. Build each alone.")
        found = ((name, dict(named).get(name) or _table_beside(parts[0], name)) for name in TABLES)
        tables = {name: path for name, path in found if path}
        return cls(parts, tables, sites[0], _stamp([*parts, *tables.values()]))

    def __str__(self) -> str:
        others = len(self.parts) - 1
        return f"{self.parts[0]} with {others} more" if others else str(self.parts[0])

    @property
    def files(self) -> list[Path]:
        return [*self.parts, *self.tables.values()]

    @property
    def size(self) -> int:
        return sum(part.stat().st_size for part in self.parts)

    def kept_size(self) -> int:
        """Estimate how much of `size` is in pages that a build keeps, from each part's start."""
        return round(sum(part.stat().st_size * kept_share(part, self.site) for part in self.parts))

    @property
    def compressed(self) -> bool:
        return self.parts[0].suffix.lower() in (".bz2", ".gz", ".xz")

    @property
    def default_name(self) -> str:
        """Give "dewiki" for "dewiki-20260101-pages-articles.xml.bz2"."""
        name = re.sub(r"[^a-z0-9_]+", "-", _DATE.sub("", _stem(self.parts[0])).lower())
        return name.strip("-_")[:60] or "wiki"


def _absolute(path: Path) -> Path:
    """Keep the file's own name even if it is a link, since the default name comes from it."""
    return path.parent.resolve() / path.name


def _stem(dump: Path) -> str:
    return _WIKIMEDIA_TAIL.sub("", _ENDINGS.sub("", dump.name, count=1))


def _table_name(path: Path) -> str:
    return next((name for name in TABLES if name in path.name.lower()), "page_props")


def _table_beside(dump: Path, name: str) -> Path | None:
    candidates = (dump.with_name(f"{_stem(dump)}-{name}.sql{end}") for end in (".gz", ""))
    return next(filter(Path.is_file, candidates), None)


def _natural_order(path: Path) -> list[str]:
    return [piece.zfill(20) for piece in re.split(r"(\d+)", f"{path.name} {path.parent}")]


def _stamp(files: list[Path]) -> str:
    facts = [
        (path.resolve().as_uri(), path.stat().st_size, path.stat().st_mtime_ns) for path in files
    ]
    return xxh3_64_hexdigest(repr(facts).encode())
