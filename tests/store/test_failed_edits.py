"""An edit that fails is stored or it is not, the message says which, and no later run differs."""

import shutil
from itertools import count

import pytest

from indexer.errors import EngineError
from tests.store.faults import at_write
from tests.store.support import JAZZ, STARS, SUN, state_of

EDITS = {
    "correct": lambda library: library.correct("docs/sun.txt", add="more", undo="staff pick"),
    "correct first": lambda library: library.correct("docs/jazz.txt", add="more"),
    "withdraw": lambda library: library.remove("docs/sun.txt"),
    "erase": lambda library: library.remove("docs/sun.txt", erase=True),
    "restore": lambda library: library.restore("docs/sky/stars.txt"),
    "upload": lambda library: library.add_text("Glaciers melt in the Alps.", id="new"),
    "replace": lambda library: library.add_text("Glaciers melt.", id="typed", replace=True),
    "revive": lambda library: library.add_text(
        "Glaciers melt.", id="hidden", replace=True, restore=True
    ),
}


def full():
    raise EngineError("Cannot write: the disk is full")


def everything(library, docs):
    assert library.index(docs).ok
    return state_of(library), list(library.collection.store("uploads").items("facts/"))


@pytest.mark.parametrize("times", [1, 1000], ids=["once", "for good"])
@pytest.mark.parametrize("name", EDITS)
def test_any_write_may_fail(library, docs, home_with_wikis, tmp_path, name, times):
    library.index(docs)
    library.correct("docs/sun.txt", add="staff pick")
    library.add_text(f"{JAZZ} {SUN}", id="typed")
    library.remove(library.add_text(f"{SUN} {STARS}", id="hidden").id)
    library.remove("docs/sky/stars.txt")
    engine = home_with_wikis / "engine"
    before, saved = everything(library, docs), shutil.copytree(engine, tmp_path / "saved")
    chunks = list(library.collection.store("uploads").items())
    EDITS[name](library)
    after, refusals = everything(library, docs), 0
    for number in count():
        shutil.rmtree(engine)
        shutil.copytree(saved, engine)
        message, reached = "", []
        try:
            with at_write(number, lambda seen=reached: seen.append(1) or full(), times):
                EDITS[name](library)
        except EngineError as error:
            message = str(error)
        if not reached:
            break
        if "was not stored" in message:
            refusals += 1
            assert everything(library, docs) == before, number
            assert times > 1 or list(library.collection.store("uploads").items()) == chunks
        else:
            assert not message or "is withdrawn, but" in message or times > 1, number
            assert not message or "is withdrawn, but" in message or "is stored" in message
            if "`restore`" in message:
                library.restore("hidden")
            assert everything(library, docs) == after, number
    assert refusals
