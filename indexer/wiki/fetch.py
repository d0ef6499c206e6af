"""Downloading a Wikipedia. A file gets its real name only when its checksum is right."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from indexer import disk
from indexer.errors import IndexerError, UsageError
from indexer.files import file_lock

if TYPE_CHECKING:
    from indexer.wiki.mirror import Mirror
    from indexer.wiki.published import PublishedFile

DEFAULT_MIRROR = "https://dumps.wikimedia.org"

_CODE = re.compile(r"simple|[a-z]{2,3}(-[a-z]{1,9}){0,2}")
_DOWNLOADS = (
    ".xml.bz2",
    ".part",
    "-page_props.sql.gz",
    "-categorylinks.sql.gz",
    "-linktarget.sql.gz",
)


@dataclass(frozen=True)
class FetchedDump:
    parts: list[Path]
    page_props: Path | None
    category_links: list[Path]
    date: str


def is_wiki_code(value: str) -> bool:
    """Whether it has the shape of a Wikipedia's code: simple, en, nds, zh-min-nan."""
    return _CODE.fullmatch(value) is not None


def fetch_dump(
    code: str,
    folder: Path,
    *,
    mirror: str = DEFAULT_MIRROR,
    notify: Callable[[str], None],
    before_download: Callable[[int], None] | None = None,
    progress: bool = True,
) -> FetchedDump:
    """Bring the newest finished dump and its tables into `folder`/{code}wiki.

    It first checks that the disk can take the download and the build that follows.
    `before_download` is given the size of what a build keeps, and may refuse it by raising.
    """
    from indexer.wiki.mirror import Mirror
    from indexer.wiki.published import newest_dump

    if not is_wiki_code(code):
        raise UsageError(f"{code!r} is not a Wikipedia's code, such as simple, en or de.")
    wiki = code.replace("-", "_") + "wiki"
    folder = folder / wiki
    with closing(Mirror(mirror, notify)) as server:
        dump = newest_dump(server, wiki)
        files = [*dump.parts, *filter(None, [dump.page_props]), *dump.category_links]
        total = disk.format_size(sum(file.size for file in files))
        notify(f"Fetching {wiki} of {dump.day} ({total}) from {server.address}.")
        if dump.page_props is None:
            notify("No page_props are there, so concepts will not match across languages.")
        kept_bytes = round(dump.kept_share * sum(part.size for part in dump.parts))
        with _download_lock(folder, notify):
            needed = _bytes_missing(files, folder) + disk.build_space(kept_bytes)
            disk.require_space(folder, needed, f"Fetching and building {wiki}", notify)
            if before_download:
                before_download(kept_bytes)
            for file in files:
                _fetch_file(server, file, folder, progress)
            _drop_earlier_runs(folder, wiki, files)
    page_props = folder / dump.page_props.name if dump.page_props else None
    parts, links = ([folder / it.name for it in some] for some in (dump.parts, dump.category_links))
    return FetchedDump(parts, page_props, links, str(dump.day))


@contextmanager
def _download_lock(folder: Path, notify: Callable[[str], None]) -> Iterator[None]:
    waiting = f"Waiting for another download into {folder}."
    try:
        with file_lock(folder / ".lock", lambda: notify(waiting)):
            yield
    except OSError as error:
        raise IndexerError(f"Cannot download into {folder}: {error.strerror}.") from error


def _bytes_missing(files: list["PublishedFile"], folder: Path) -> int:
    paths = [path for file in files for path in (folder / file.name, _partial(file, folder))]
    held = sum(path.stat().st_size for path in paths if path.exists())
    return max(0, sum(file.size for file in files) - held)


def _fetch_file(server: "Mirror", file: "PublishedFile", folder: Path, progress: bool) -> None:
    target, partial = folder / file.name, _partial(file, folder)
    if target.exists() and _is_intact(target, file):
        return
    target.unlink(missing_ok=True)
    # Bytes from an earlier run may be the damaged ones, so a resumed file gets a fresh try.
    for _ in range(2 if partial.exists() else 1):
        _download(server, file, partial, progress)
        if _is_intact(partial, file):
            partial.replace(target)
            return
        partial.unlink()
    raise IndexerError(
        f"{file.name} from {server.address} does not match its published checksum, and was "
        "discarded. Run the command again, or try another --mirror."
    )


def _download(server: "Mirror", file: "PublishedFile", partial: Path, progress: bool) -> None:
    from tqdm import tqdm

    with tqdm(
        desc=file.name,
        total=file.size,
        initial=partial.stat().st_size if partial.exists() else 0,
        unit="B",
        unit_scale=True,
        leave=False,
        disable=None if progress else True,
    ) as bar:

        def advance(held: int) -> None:
            bar.update(held - bar.n)

        server.download(f"{file.folder}/{file.name}", file.size, partial, advance)


def _partial(file: "PublishedFile", folder: Path) -> Path:
    return folder / f"{file.name}.part"


def _is_intact(path: Path, file: "PublishedFile") -> bool:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, file.algorithm).hexdigest() == file.checksum


def _drop_earlier_runs(folder: Path, wiki: str, files: list["PublishedFile"]) -> None:
    current = {file.name for file in files}
    for path in folder.glob(f"{wiki}-[0-9]*"):
        if path.name not in current and path.name.endswith(_DOWNLOADS):
            path.unlink()
