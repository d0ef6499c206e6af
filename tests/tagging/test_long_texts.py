import json
import subprocess
import sys

import pytest

from indexer.documents import slices
from indexer.documents.plain import parse_text
from indexer.tagging import long_texts
from tests.tagging.texts import example, texts, titles

# Tagged whole, the text below takes over 700 MB.
CAPPED = """import resource
resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20))
from indexer.cli.main import main
main()"""
FORMS = {
    "txt": lambda text: " ".join(text.split()),
    "md": lambda text: text,
    "html": lambda text: "<p>" + text.replace("\n\n", "<p>"),
    "csv": lambda text: 'title,text\nSky,"{}"\n'.format(text.replace('"', "")),
}


def prose(name):
    document = example(name)
    return "".join(f"{document.text_of(b)}\n\n" for b in document.blocks if b.kind == "paragraph")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this memory limit")
@pytest.mark.parametrize("ending", FORMS)
def test_a_long_text_is_tagged_to_its_end_under_a_memory_cap(home_with_wikis, tmp_path, ending):
    first, second = prose("rising-seas"), prose("lives-of-stars") + "Ω 😀.\n\n"
    text = first * (4_500_000 // len(first)) + second * (4_500_000 // len(second))
    path = tmp_path / f"long.{ending}"
    path.write_text(FORMS[ending](text), "utf-8")
    command = [sys.executable, "-c", CAPPED, "tag", path, "--json", "--jobs", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    articles = {label["title"] for label in json.loads(done.stdout)["articles"]}
    assert {"Star", "Sea level rise"} <= articles


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(long_texts, "MAX_TOKENS", 1000)
    monkeypatch.setattr(long_texts, "SLICE", 3000)
    monkeypatch.setattr(slices, "SLICE", 3000)


def test_parts_count_by_their_sizes(tagger, small_parts):
    seas, stars = prose("rising-seas"), prose("lives-of-stars")
    document = parse_text(f"THE COAST\n\n{seas * 2}THE SKY\n\n{stars * 7}")
    assert long_texts.is_too_long(document)
    tagging = tagger.tag(document, explain=True)
    assert tagging.articles[0].title == "Star"
    assert 0 < tagging.concepts["Sea level rise"] < tagging.concepts["Star"] <= 1
    assert len(set(texts(tagging.tags))) == len(tagging.tags) == 15
    coast, sky = tagging.sections
    assert (coast.heading, sky.heading, sky.label) == ("THE COAST", "THE SKY", "Star")
    assert coast.label in tagger.tag(parse_text(seas)).concepts
    assert list(tagging.explanation.category_sources) == titles(tagging.categories)
    assert {it.chain for it in tagging.explanation.rounds} <= {it.label for it in tagging.chains}


def test_parts_that_say_nothing_do_not_weaken_the_rest(tagger, small_parts):
    stars = prose("lives-of-stars")
    tagging = tagger.tag(parse_text("It was as it is, and so it will be.\n\n" * 3000 + stars))
    assert tagging.articles[0].title == "Star"
    assert tagging.articles[0].weight > 0.7 * tagger.tag(parse_text(stars)).articles[0].weight
