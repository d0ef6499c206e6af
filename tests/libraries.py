"""Fixtures for tests that need a collection."""

import shutil

import pytest

from indexer.api import build_wiki, open_library
from tests.needs import EXAMPLES
from tests.servers import own_prefix
from tests.store.support import JAZZ, STARS, SUN, write


@pytest.fixture
def library(home_with_wikis):
    with open_library(jobs=1) as library:
        yield library


@pytest.fixture(params=["embedded", "server"])
def any_library(request, home_with_wikis):
    """The same, on each engine."""
    if request.param == "embedded":
        yield request.getfixturevalue("library")
        return
    with own_prefix(request.getfixturevalue("server_url")), open_library(jobs=1) as library:
        yield library


@pytest.fixture
def docs(tmp_path):
    return write(tmp_path / "docs", {"sun.txt": SUN, "jazz.txt": JAZZ, "sky/stars.txt": STARS})


@pytest.fixture(scope="session")
def renamed_home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("renamed")
    dump = (EXAMPLES / "wiki.xml").read_text().replace("<title>Jazz<", "<title>Jazz music<")
    redirect = (
        '<page><title>Jazz</title><ns>0</ns><id>99999</id><redirect title="Jazz music"/>'
        "<revision><text>#REDIRECT [[Jazz music]]</text></revision></page></mediawiki>"
    )
    write(folder, {"later.xml": dump.replace("</mediawiki>", redirect)})
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("INDEXER_URL", raising=False)
        build_wiki(folder / "later.xml", "later", home=folder, jobs=1)
    return folder


@pytest.fixture
def renamed_wiki(renamed_home, home_with_wikis):
    """Gives the name of a later edition of the English example, where Jazz is Jazz music."""
    shutil.copytree(renamed_home / "wikis/later", home_with_wikis / "wikis/later")
    return "later"
