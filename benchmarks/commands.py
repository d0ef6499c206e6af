"""Running whole `indexer` commands, of this code and of an earlier release, and what they cost.

INDEXER_RELEASE names that release's command, and INDEXER_RELEASE_HOME a data folder in which it has
built both sample knowledge bases. Without them it is left out.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import WIKIS
from indexer.api import build_wiki, open_library
from indexer.locations import data_home

INDEXER = (sys.executable, "-m", "indexer")


class Cost(NamedTuple):
    seconds: float  # of CPU, with the workers'
    megabytes: float  # the peak resident size, with mapped files; never under its starter's

    def __str__(self) -> str:
        return f"{self.seconds:.1f} CPU s, {self.megabytes:.0f} MB"


def cost_of(process: subprocess.Popen[bytes], errors: Path | None = None) -> Cost:
    """Wait for a command to end. If it fails, so does the benchmark, quoting its `errors` file."""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(errors.read_text()[-2000:] if errors else f"Failed: {process.args}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


class Release(NamedTuple):
    name: str
    command: Sequence[str]
    home: Path

    def run(self, *arguments: object, jobs: Sequence[str] = ("--jobs", "1")) -> Cost:
        """Run it in one process. A command that never starts more takes no `jobs`."""
        command = [*self.command, *map(str, arguments), *jobs]
        variables = os.environ | {"INDEXER_HOME": str(self.home)}
        silent = subprocess.DEVNULL
        return cost_of(subprocess.Popen(command, env=variables, stdout=silent, stderr=silent))


def releases() -> list[Release]:
    found = [Release("this code", INDEXER, data_home())]
    if command := os.environ.get("INDEXER_RELEASE"):
        found.append(Release("the release", [command], Path(os.environ["INDEXER_RELEASE_HOME"])))
    return found


def install_wikis() -> None:
    with open_library() as library:
        installed = library.wikis()
    for lang in WIKIS.keys() - installed.keys():
        build_wiki(WIKIS[lang])


def stored_bytes(home: Path, collection: str) -> int:
    """Give what a collection takes in the embedded engine; 0 on a server."""
    if os.environ.get("INDEXER_URL"):
        return 0
    parts = (it for it in home.glob("engine/*") if it.stem.endswith(f"-{collection}"))
    return sum(it.stat().st_size for part in parts for it in (part, *part.glob("*")))
