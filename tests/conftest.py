import os
import shutil

import pytest
from hypothesis import settings

from indexer.api.wikis import build_wiki, default_wikis
from tests.needs import EXAMPLES, SHARED, need

pytest_plugins = ["tests.libraries"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Keep every test away from the developer's own data and server."""
    for name in [name for name in os.environ if name.startswith("INDEXER_")]:
        if not name.startswith(("INDEXER_TEST_", "INDEXER_SHARED")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("INDEXER_HOME", str(tmp_path / "home"))
    # An address with no host, so that no test can reach Wikimedia.
    monkeypatch.setenv("INDEXER_MIRROR", "http://")


@pytest.fixture(scope="session")
def shared():
    need(SHARED.is_dir(), f"the research data is not in {SHARED}; set INDEXER_SHARED")
    return SHARED


@pytest.fixture(scope="session")
def server_url():
    url = os.environ.get("INDEXER_TEST_URL")
    need(url, "no search server; set INDEXER_TEST_URL")
    return url


@pytest.fixture(scope="session")
def example_home(tmp_path_factory):
    """A data folder with both example wikis built. Read it, or copy it: tests share it."""
    home = tmp_path_factory.mktemp("examples")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("INDEXER_URL", raising=False)
        for dump in ("wiki.xml", "wiki-de.xml"):
            build_wiki(EXAMPLES / dump, home=home, jobs=1)
    return home


@pytest.fixture(scope="session")
def example_wikis(example_home):
    """The example knowledge bases, by language."""
    return {kb.lang: kb for kb in default_wikis(example_home)}


@pytest.fixture
def home_with_wikis(example_home, tmp_path):
    """This test's own INDEXER_HOME, with the example wikis installed."""
    return shutil.copytree(example_home, tmp_path / "home", symlinks=True, dirs_exist_ok=True)
