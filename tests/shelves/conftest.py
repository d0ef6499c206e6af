import shutil

import pytest

from indexer.api import open_library
from tests.shelves.support import fill, topical_records


@pytest.fixture(scope="session")
def stocked_home(example_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stocked")
    home = shutil.copytree(example_home, folder / "home", symlinks=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("INDEXER_URL", raising=False)
        with open_library(home=home, jobs=1) as stocked:
            fill(stocked, folder, topical_records(20))
    return home


@pytest.fixture
def stocked(stocked_home, tmp_path):
    """Twenty documents on each of four topics, and no bookshelf yet."""
    shutil.copytree(stocked_home, tmp_path / "home", symlinks=True, dirs_exist_ok=True)
    with open_library(jobs=1) as stocked:
        yield stocked
