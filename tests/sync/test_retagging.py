"""A collection never mixes two taggings without saying so."""

import pytest

from indexer.api import open_library
from indexer.errors import UsageError
from indexer.sync import execution
from indexer.tagging import version
from tests.store.support import GERMAN, JAZZ, counts, records, write


@pytest.fixture(params=["code", "models"])
def upgrade(request, monkeypatch, tmp_path):
    def upgrade():
        if request.param == "code":
            monkeypatch.setattr(version, "VERSION", version.VERSION + 1)
        else:
            (refitted := tmp_path / "weights.json").write_text('{"tags": {"bias": [0.5]}}')
            monkeypatch.setattr(version, "_MODEL_FILES", [refitted])
        version.tagger_fingerprint.cache_clear()

    yield upgrade
    version.tagger_fingerprint.cache_clear()


def test_status_says_what_is_due_and_any_run_does_it(any_library, docs, upgrade):
    library = any_library
    library.add_text(GERMAN)
    assert library.status().retag_due == 0
    library.index(docs)
    with pytest.raises(UsageError):
        library.index()
    upgrade()
    library.add_text(f"{JAZZ} Typed after the upgrade.")
    assert library.index(dry_run=True).retagged == library.status().retag_due == 4
    assert counts(library.index(docs / "sun.txt")) == {"retagged": 4}
    assert library.status().retag_due == 0
    assert counts(library.index(docs)) == {"unchanged": 3}


def test_an_interrupted_retag_leaves_the_rest_due(library, tmp_path, upgrade, monkeypatch):
    def interrupt(action, id):
        raise KeyboardInterrupt

    library.index(write(tmp_path / "data", {"a.jsonl": records(*range(10))}))
    upgrade()
    monkeypatch.setattr(execution, "WRITE_COUNT", 4)
    with pytest.raises(KeyboardInterrupt):
        library.index(on_change=interrupt)
    assert library.status().retag_due == 6
    assert counts(library.index()) == {"retagged": 6}


def test_imported_documents_of_an_earlier_release_are_due(library, docs, tmp_path, upgrade):
    library.index(docs)
    library.export(tmp_path / "old.jsonl")
    upgrade()
    (copy := open_library("copy", jobs=1)).add_text(f"{JAZZ} Typed.")
    copy.import_file(tmp_path / "old.jsonl")
    assert copy.status().retag_due == 3
    assert counts(copy.index()) == {"retagged": 3}
