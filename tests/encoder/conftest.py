import shutil

import pytest

from indexer.encoder.model import Encoder, choose_encoder
from indexer.errors import NotFoundError
from tests.needs import need

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def at_hand(name):
    """The tests download nothing."""
    try:
        return choose_encoder(name, download=False)
    except NotFoundError as error:
        return need(False, str(error))


@pytest.fixture(scope="session")
def english():
    return at_hand(ENGLISH)


@pytest.fixture(scope="session")
def multilingual():
    return at_hand(MULTILINGUAL)


@pytest.fixture(scope="session")
def saved_model(english, tmp_path_factory):
    from sentence_transformers import SentenceTransformer

    folder = tmp_path_factory.mktemp("saved") / "model"
    SentenceTransformer(english.name, local_files_only=True).save(
        str(folder), create_model_card=False
    )
    return folder


@pytest.fixture
def model_folder(saved_model, tmp_path):
    """A copy of the English model that the test may change."""
    return shutil.copytree(saved_model, tmp_path / "model")


@pytest.fixture
def encoded(monkeypatch, english):
    """Gives the list of all passages that are encoded from now on, but for the load's own."""
    texts, passages = [], Encoder.passages
    monkeypatch.setattr(Encoder, "version", lambda _: english)
    monkeypatch.setattr(Encoder, "passages", lambda it, x: texts.extend(x) or passages(it, x))
    return texts
