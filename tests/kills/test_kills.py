"""SIGKILL at random steps of a command, on both engines. Run again, it ends as a clean run does.

INDEXER_TEST_KILLS=SEED:ROUNDS tries other steps, and more of them.
"""

import io
import json
import os
import random
import re
import shutil
from dataclasses import asdict
from difflib import unified_diff

import pytest

from indexer.api import open_library, train_vocabulary
from indexer.api.workspace import Workspace
from indexer.shelves.settings import ShelfSettings
from tests.kills.killing import run
from tests.needs import EXAMPLES
from tests.servers import index_names, own_prefix
from tests.sources.oai_server import serving_repository
from tests.store.support import JAZZ, STARS, SUN, found, records, state_of, write
from tests.subjects.support import CATALOGUE, load_example, weights
from tests.upgrades.test_format_1 import assert_whole, load_indices, unpack

SEED, ROUNDS = map(int, os.environ.get("INDEXER_TEST_KILLS", "0:1").split(":"))
# Times, and the ids of bookshelves, which depend on times.
VARYING = re.compile(r'"(\w+_)?at": ("[^"]*"|[\d.]+)|\b[0-9a-f]{8}(?=[:/"])')
RANDOM_NAMES = re.compile(r"(?<=\.v\d)-[0-9a-f]{8}|(?<=/cells)-[0-9a-f]+|(?<=/model)-[0-9a-f]{8}\b")


class Trial:
    """One engine and one data folder, which each round starts afresh."""

    def __init__(self, home, name, connection=None):
        self.home, self.connection = home, connection
        self.dice = random.Random(f"{SEED} {name}")

    def check(self, prepare, arguments, after_kill=lambda: None, contents=None, rounds=()):
        """In a round the command is killed, and so are the next two runs if they get that far.

        `rounds` are further ones, each a list of the steps to kill it at.
        """

        def outcome():
            found = (contents or collection_contents)(), self.stored_names()
            return VARYING.sub("", json.dumps(found, indent=0, default=str)).splitlines()

        self.wipe()
        prepare()
        numbers, clean = range(len(run(arguments)[0])), outcome()
        firsts = self.dice.sample(numbers, min(ROUNDS, len(numbers)))
        for points in (*rounds, *([it, *self.dice.choices(numbers, k=2)] for it in firsts)):
            self.wipe()
            prepare()
            kills = []
            for point in (*points, None):
                steps, is_killed = run(arguments, point)
                if not is_killed:
                    break
                kills.append((point, steps[-1]))
                after_kill()
            assert points not in rounds or len(kills) == len(points)
            print("Killed before", kills)
            if differences := "\n".join(unified_diff(clean, outcome(), lineterm="")):
                pytest.fail(differences)

    def indices(self):
        return index_names(self.connection, os.environ["INDEXER_PREFIX"]) if self.connection else []

    def wipe(self, sections=False):
        for name in self.indices():
            if sections or "sections" not in name:
                self.connection.request("DELETE", f"/{name}")
        for path in (*self.home.glob("engine/*"), *self.home.glob("vocabularies")):
            if sections or "sections" not in path.name:
                shutil.rmtree(path) if path.is_dir() else path.unlink()

    def stored_names(self):
        """Give the indices and files, but for tantivy's locks and the segments that are in use."""
        commits = "".join(it.read_text() for it in self.home.rglob("meta.json")).replace("-", "")
        files = [
            str(path.relative_to(self.home))
            for path in self.home.rglob("*")
            if not (f'"{path.name[:32]}"' in commits or path.name.startswith(".tantivy"))
        ]
        return sorted(RANDOM_NAMES.sub("", name) for name in (*files, *self.indices()))


@pytest.fixture(params=["embedded", "server"])
def trial(request, tmp_path):
    if request.param == "embedded":
        yield Trial(tmp_path / "home", request.node.name)
        return
    with own_prefix(request.getfixturevalue("server_url")) as connection:
        yield Trial(tmp_path / "home", request.node.name, connection)


def collection_contents():
    """A backup has all that people made. The bookshelf's parts are stored under random names."""
    with open_library(jobs=1) as library:
        state, status = state_of(library), asdict(library.status())
        library.export(backup := io.BytesIO())
        end = json.loads(backup.getvalue().splitlines()[-1])["end"]
        # Fingerprints of corrected documents are only taken when they are needed.
        end["corrected"] = [key for key in end["corrected"] if "/fingerprint/" not in key]
        end["withdrawn"] = [(it[0][:7], *it[1:5]) for it in end["withdrawn"]]
        shelves = sorted(RANDOM_NAMES.sub("", key) for key in end["stores"].pop("shelves"))
        cells = library.shelves.show(depth=None) if shelves else None
        return state, status, end, shelves, cells and asdict(cells)


def assert_picked(*ids):
    with open_library(jobs=1) as library:
        assert set(ids) <= set(found(library, tag="staff pick"))


def curated(library, docs):
    shutil.rmtree(docs, ignore_errors=True)
    files = {"sun.txt": SUN, "jazz.txt": JAZZ, "sky/stars.txt": STARS, "old.txt": f"{SUN} Old."}
    library.index(write(docs, files | {"a.jsonl": records(1, 2, 3), "b.jsonl": records(4)}))
    for id in ("docs/jazz.txt", "docs/sun.txt", "2"):
        library.correct(id, add="staff pick")
    library.remove("docs/sky/stars.txt")


@pytest.mark.usefixtures("home_with_wikis")
class TestKilled:
    def test_a_first_index(self, trial, docs):
        write(docs, {"a.jsonl": records(*range(7))})
        trial.check(lambda: trial.wipe(sections=True), ["index", docs, "--jobs", 1])

    def test_an_index_after_every_kind_of_change(self, trial, docs):
        def prepare():
            with open_library(jobs=1) as library:
                curated(library, docs)
            (docs / "jazz.txt").rename(docs / "music.txt")
            (docs / "sky").rename(docs / "night")
            (docs / "old.txt").unlink()
            changed = {"a.jsonl": records(1, 5), "b.jsonl": records(2, 4), "sun.txt": f"{SUN} New."}
            write(docs, changed)

        command = ["index", docs, "--jobs", 1]
        trial.check(prepare, command, lambda: assert_picked("2", "docs/sun.txt"))

    def test_an_import(self, trial, docs, tmp_path):
        with open_library(jobs=1) as library:
            curated(library, docs)
            library.add_text(f"{JAZZ} Typed.", id="typed")
            library.remove(library.add_text(f"{SUN} Hidden.", id="hidden").id)
            library.lexicons.grow(EXAMPLES / "seeds.csv")
            library.lexicons.reject("blues")
            library.shelves.build()
            library.export(backup := tmp_path / "backup.jsonl")
        trial.check(lambda: None, ["import", backup, "--jobs", 1])

    @pytest.mark.parametrize("options", [[], ["--full"]], ids=["changes", "full"])
    def test_a_harvest(self, trial, options):
        def prepare():
            repository.__init__()
            repository.page_size = 3
            for number in range(6):
                repository.put(number, f"{SUN} Number {number}.")
            repository.wait(days=3)
            with open_library(jobs=1) as library:
                library.harvest(repository.url)
                library.correct("oai:test:1", add="staff pick")
                library.remove("oai:test:3")
            for number, text in {1: JAZZ, 2: None, 3: STARS, 6: SUN, 7: STARS, 8: None}.items():
                repository.put(number, text)
            del repository.items["oai:test:4"]
            repository.wait(days=3)

        with serving_repository() as repository:
            command = ["harvest", repository.url, "--jobs", 1, *options]
            trial.check(prepare, command, lambda: assert_picked("oai:test:1"))

    def test_a_build_of_the_bookshelf(self, trial, docs):
        def prepare():
            with open_library(jobs=1) as library:
                library.index(write(docs, {"a.jsonl": records(*range(7), text=JAZZ)}))
                library.shelves.build(ShelfSettings(seed=1))

        def is_whole():
            with open_library(jobs=1) as library:
                assert library.shelves.show().count == len(list(library.shelves.placements())) == 10

        trial.check(prepare, ["shelves", "build", "--shelf-size", 2], is_whole)


@pytest.mark.parametrize(
    ("trial", "source"),
    [("embedded", CATALOGUE), *((it, "--collection=library") for it in ("embedded", "server"))],
    ids=["records", "embedded", "server"],
    indirect=["trial"],
)
def test_a_killed_training_leaves_the_old_model_or_the_new(trial, source, tmp_path):
    (few := tmp_path / "few.csv").write_text("\n".join(CATALOGUE.read_text().splitlines()[:20]))
    before, between = [], []

    def prepare():
        load_example()
        train_vocabulary("topics", few, jobs=1)
        with open_library(jobs=1) as library:
            library.index(CATALOGUE, vocabs="topics")
            library.correct("b01", add="topics:Jazz")
        before.append(model())

    def model():
        assert weights(JAZZ)
        return Workspace().vocabularies.require("topics")

    def contents():
        assert model() != before[-1] and all(it in (before[-1], model()) for it in between)
        between.clear()
        decisions = Workspace().vocabulary("topics").suggester.decisions
        return model(), weights(JAZZ), decisions.rows(), decisions.hidden()

    command = ["train", "topics", source, "--jobs", 1]
    trial.check(prepare, command, lambda: between.append(model()), contents)


def test_a_killed_upgrade_from_format_1(trial, tmp_path):
    def prepare():
        unpack(tmp_path)
        if trial.connection:
            load_indices(trial.connection, tmp_path)

    # While the new index takes the place of the old one, and before what is left over is deleted.
    swapping = [["os.rename .*library$", "os.rename .*next"], ["os.remove [^/]"]]
    trial.check(prepare, ["status"], rounds=[["half", "DELETE"]] if trial.connection else swapping)
    with open_library(jobs=1) as library:
        assert_whole(library, tmp_path, "server" if trial.connection else "embedded")
