"""A process opens each knowledge base once, however many taggers use it."""

import pickle
import subprocess
import sys

import pytest

from indexer.api.wikis import build_wiki, resolve_wiki
from tests.needs import EXAMPLES
from tests.wiki.made_up import write_dump

# The barrier keeps eight taggers busy at once, so that none is handed on to the next call.
PARALLEL_CALLS = """
import resource, sys, threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from indexer.api.context import Context
from indexer.api.projects import Projects
from indexer.api.workspace import Workspace
from indexer.tagging.tagger import Tagger

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
together, tag_many = threading.Barrier(8, timeout=100), Tagger.tag_many
def waiting(*arguments):
    try:
        return tag_many(*arguments)
    finally:
        together.wait()
Tagger.tag_many = waiting
projects = Projects(Context(Workspace(), "library"))
for project, file in zip(sys.argv[1::2], sys.argv[2::2]):
    with ThreadPoolExecutor(8) as threads:
        texts = [[Path(file).read_text("utf-8")]] * 8
        for [subjects] in threads.map(projects.suggest, [project] * 8, texts):
            print(subjects[0].label)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on open files")
def test_eight_parallel_calls_stay_under_256_open_files(home_with_wikis):
    english = "wiki-articles", EXAMPLES / "library/how-vaccines-work.md"
    german = "wiki-de-articles", EXAMPLES / "library-de/gletscher-im-klimawandel.md"
    command = [sys.executable, "-c", PARALLEL_CALLS, *english, *german]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    labels = run.stdout.splitlines()
    assert labels == [labels[0]] * 8 + [labels[-1]] * 8


def test_one_instance_is_shared_until_it_is_built_again(tmp_path):
    dump = write_dump(tmp_path / "drinks.xml", {"Tea": "Tea is a drink."})
    first = build_wiki(dump)
    assert resolve_wiki("drinks") is first is pickle.loads(pickle.dumps(first))
    assert build_wiki(dump) is not first
