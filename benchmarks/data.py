"""The research data that measurements run on, and the scorer that comes with it."""

import importlib.util
import json
import lzma
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

SHARED = Path(os.environ.get("INDEXER_SHARED", Path(__file__).parents[2] / "shared"))
WIKIS = {
    lang: SHARED / "wiki" / f"{lang}wiki-sample-pages-articles-multistream.xml.bz2"
    for lang in ("en", "de")
}


def gold(name: str) -> list[dict[str, Any]]:
    """Read a set such as "topics/bbc"."""
    with lzma.open(SHARED / "gold" / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def scorer() -> ModuleType:
    spec = importlib.util.spec_from_file_location("score", SHARED / "score.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def command_seconds(work: Callable[[], object]) -> float:
    """Give the CPU time of the processes that `work` starts and waits for."""
    before = os.times()
    work()
    return sum(os.times()[2:4]) - sum(before[2:4])


def peer_python() -> Path:
    """The interpreter of the environment that holds benchmarks/peers/requirements.txt."""
    if not (python := os.environ.get("INDEXER_PEER_PYTHON")):
        sys.exit("Set INDEXER_PEER_PYTHON to the peers' interpreter; see docs/figures.md.")
    return Path(python)


def run_peer(script: str, given: str = "", *arguments: object) -> str:
    """Run benchmarks/peers/SCRIPT.py on this input, and give what it printed."""
    path = Path(__file__).with_name("peers") / f"{script}.py"
    command = [peer_python(), path, *map(str, arguments)]
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
