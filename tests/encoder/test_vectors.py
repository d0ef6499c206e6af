import json
import socket

import numpy as np
import pytest

from indexer.documents.markdown import read_markdown
from indexer.documents.plain import parse_text
from indexer.encoder import model, terms
from indexer.encoder.model import choose_encoder, open_encoder
from indexer.encoder.passages import MAX_PASSAGES, passages_of
from indexer.encoder.vectors import Vectors, encode_documents
from indexer.errors import NotFoundError
from tests.store.support import JAZZ, STARS, SUN


def test_a_record_is_one_passage_that_opens_with_its_title():
    assert passages_of(parse_text(SUN, "Energy"))[0][1] == f"Energy. {SUN}"
    assert [text for _, text in passages_of(parse_text("", "Energy"))] == ["Energy"]


def test_a_long_document_is_read_from_headings_spread_over_it():
    book = read_markdown(["\n\n".join(f"## Part {n}\n\n{f'{SUN} ' * 20}" for n in range(200))])
    passages = passages_of(book)
    assert len(passages) == MAX_PASSAGES
    for start, text in passages[1:]:
        assert text.startswith("Part ") and book.text[start:].split()[:9] == text.split()[:9]
    assert passages[-1][0] > 0.8 * len(book.text)


@pytest.mark.parametrize("text", [f"{JAZZ} " * 2000, "x" * 100_000])
def test_a_text_with_no_paragraphs_is_cut_too(text):
    starts = [start for start, _ in passages_of(parse_text(text))]
    assert len(set(starts)) == MAX_PASSAGES


def test_a_vector_hardly_depends_on_its_batch_or_on_being_stored(english):
    encoder, document = open_encoder(english), parse_text(SUN)
    alone = encoder.passages([SUN])[0]
    among = encoder.passages([JAZZ * 9, SUN, "", "\ud800", STARS])
    assert among[1] @ alone > 0.999 and among[0] @ alone < 0.3
    document.title = ""
    title, passage = Vectors.parse(encode_documents(english, [document])[0].to_text()).unit()
    assert passage @ alone > 0.999 and not title.any()


def test_near_vectors_share_terms_and_far_ones_do_not():
    random = np.random.default_rng(0)
    one, other = random.normal(size=(2, 384))
    asked = set(terms.near(one, "field").terms)
    assert len(asked & set(terms.near(one + other, "field").terms)) > 4 * len(
        asked & set(terms.near(other, "field").terms)
    )


def test_the_directions_never_change():
    """Stored terms would no longer be found."""
    assert terms.near(np.sin(np.arange(384) ** 2.0), "field").terms[:3] == ["650", "16b5", "1dde"]


@pytest.mark.parametrize("stored", ["x", "2 a 4 AAAA", "1 a 4 AAAA", "1 a 4 ?", "1 a -1 "])
def test_damaged_vectors_are_refused(stored):
    with pytest.raises(ValueError):
        Vectors.parse(stored)


def test_a_copy_of_a_model_is_the_same_model(english, model_folder):
    assert choose_encoder(model_folder).fingerprint == english.fingerprint


def test_the_code_in_a_model_is_not_run(model_folder, tmp_path):
    (model_folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Own: ...")
    modules = json.loads((model_folder / "modules.json").read_text())
    modules[0]["type"] = "own.Own"
    (model_folder / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(NotFoundError, match="cannot be loaded"):
        choose_encoder(model_folder)
    assert not (tmp_path / "ran").exists()


def test_only_a_name_that_is_asked_for_reaches_the_network(english, monkeypatch, tmp_path):
    reached = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *it, **_: reached.append(it) or [])
    monkeypatch.setattr(socket.socket, "connect", lambda *it: reached.append(it))
    monkeypatch.setattr(model, "_loaded", {})
    assert choose_encoder(english.name) == english
    with pytest.raises(NotFoundError, match="index --encoder nobody/nothing` downloads it"):
        open_encoder(type(english)("nobody/nothing", "0", 0.0))
    for folder in ("./mistyped", str(tmp_path / "mistyped"), "a/b/c"):
        with pytest.raises(NotFoundError, match="does not exist"):
            choose_encoder(folder)
    assert reached == []
