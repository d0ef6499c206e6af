"""A data folder that the user may only read, such as a backup or another account's."""

import os
import shutil
import subprocess
import sys

import pytest

from indexer.api import open_library
from tests.needs import EXAMPLES, need

SEAS = "library/rising-seas.md"


@pytest.fixture(scope="module")
def run(example_home, tmp_path_factory):
    home = shutil.copytree(example_home, tmp_path_factory.mktemp("fixed") / "home", symlinks=True)
    with open_library(home=home, jobs=1) as library:
        library.index(EXAMPLES / "library")
        library.shelves.build()
    command = [sys.executable, "-m", "indexer"]
    if os.geteuid() == 0:
        need(shutil.which("setpriv"), "root may write anywhere, and there is no setpriv")
        command[:0] = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    subprocess.run(["chmod", "-R", "a-w", home], check=True)
    yield lambda *words: subprocess.run(
        [*command, *words],
        env=os.environ | {"INDEXER_HOME": str(home)},
        capture_output=True,
        text=True,
    )
    subprocess.run(["chmod", "-R", "u+w", home], check=True)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["search", "global warming"], SEAS),
        (["export"], SEAS),
        (["status"], "10 documents"),
        (["tag", EXAMPLES / SEAS], "Climate change"),
    ],
)
def test_it_can_be_read(run, words, expected):
    done = run(*words)
    assert (done.returncode, done.stderr.count("Error")) == (0, 0), done.stderr
    assert expected in done.stdout


@pytest.mark.parametrize(
    "words", [["correct", SEAS, "--add", "x"], ["remove", SEAS], ["index", EXAMPLES / "library-de"]]
)
def test_a_change_is_refused_in_plain_words(run, words):
    done = run(*words)
    assert done.returncode == 1 and "is read-only" in done.stderr and "Errno" not in done.stderr
