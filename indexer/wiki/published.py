"""Finding a wiki's newest finished dump, in either of the two layouts that Wikimedia publishes.

    classic  {wiki}/{YYYYMMDD}/: one file of articles, SQL tables, and their SHA-1 sums
    export   other/mediawiki_content_current/{wiki}/{YYYY-MM-DD}/xml/bzip2/: parts, SHA256SUMS

A run's folder appears days before its files do. A file is finished once its checksum is listed,
and a mirror may list it before it has copied it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from indexer.errors import NotFoundError
from indexer.wiki.mirror import Mirror

# A classic dump has no talk pages, so it is the smaller download, and its page_props match it.
# It is deprecated, though: once it falls this far behind, the export takes over.
CLASSIC_MAY_LAG = timedelta(days=45)
EXPORT_KEPT_SHARE = 0.5  # the rest are talk pages, user pages and the like

_DATED_LINK = re.compile(r"""href=["'](?:[^"']*/)?(\d{4}-?\d\d-?\d\d)/?["']""", re.IGNORECASE)
# Names become local files, so one with a folder in it is no match.
_CHECKSUM_LINE = re.compile(r"^([0-9a-fA-F]{40,64}) [ *]?(?:\./)?(\w[\w.-]*)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class PublishedFile:
    folder: str
    name: str
    size: int
    algorithm: str
    checksum: str


@dataclass(frozen=True)
class PublishedDump:
    day: date
    parts: list[PublishedFile]
    page_props: PublishedFile | None
    category_links: list[PublishedFile]  # categorylinks and linktarget, or neither
    kept_share: float = 1.0  # of the parts' size, compared with a dump of articles


def newest_dump(mirror: Mirror, wiki: str) -> PublishedDump:
    classic, newest_props = _newest_classic(mirror, wiki)
    for day, folder in _runs(mirror, f"other/mediawiki_content_current/{wiki}"):
        if classic and day - classic.day <= CLASSIC_MAY_LAG:
            break
        if parts := _export_parts(mirror, f"{folder}/xml/bzip2"):
            # Exports have no page_props. Page ids are stable, so another run's will do.
            return PublishedDump(day, parts, newest_props, [], EXPORT_KEPT_SHARE)
    if classic is None:
        raise NotFoundError(
            f"{mirror.address} has no finished dump of {wiki}. "
            "Check the Wikipedia's code (simple, en, de, ...) and any --mirror."
        )
    return classic


def _newest_classic(mirror: Mirror, wiki: str) -> tuple[PublishedDump | None, PublishedFile | None]:
    """Give the newest finished dump, and the newest page_props of any run since."""
    newest_props = None
    for day, folder in _runs(mirror, wiki):
        stem = f"{wiki}-{day:%Y%m%d}"
        sums = _checksums(mirror, f"{folder}/{stem}-sha1sums.txt")
        props, articles = (
            _published(mirror, folder, f"{stem}-{ending}", "sha1", sums)
            for ending in ("page_props.sql.gz", "pages-articles-multistream.xml.bz2")
        )
        newest_props = newest_props or props
        if articles:
            names = (f"{stem}-{table}.sql.gz" for table in ("categorylinks", "linktarget"))
            links = [it for name in names if (it := _published(mirror, folder, name, "sha1", sums))]
            both = links if len(links) == 2 else []
            return PublishedDump(day, [articles], props or newest_props, both), newest_props
    return None, newest_props


def _export_parts(mirror: Mirror, folder: str) -> list[PublishedFile]:
    """Give every part in the order of its pages, or none if one is missing."""
    sums = _checksums(mirror, f"{folder}/SHA256SUMS")
    names = [name for name in sums if name.endswith(".xml.bz2")]
    parts = []
    for name in sorted(names, key=lambda name: [int(n) for n in re.findall(r"\d+", name)]):
        part = _published(mirror, folder, name, "sha256", sums)
        if part is None:
            return []
        parts.append(part)
    return parts


def _runs(mirror: Mirror, folder: str) -> Iterator[tuple[date, str]]:
    """List the dated folders in a folder, newest first."""
    for name in sorted(set(_DATED_LINK.findall(mirror.text(f"{folder}/"))), reverse=True):
        try:
            day = date.fromisoformat(name)
        except ValueError:
            continue
        yield day, f"{folder}/{name}"


def _checksums(mirror: Mirror, path: str) -> dict[str, str]:
    return {name: digest.lower() for digest, name in _CHECKSUM_LINE.findall(mirror.text(path))}


def _published(
    mirror: Mirror, folder: str, name: str, algorithm: str, sums: dict[str, str]
) -> PublishedFile | None:
    size = mirror.size(f"{folder}/{name}") if name in sums else None
    return PublishedFile(folder, name, size, algorithm, sums[name]) if size else None
