import json

import pytest

from indexer.api import evaluate, tag_paths, tag_text
from indexer.errors import DocumentError, NotFoundError
from indexer.labels.wikipedia import ArticleScheme
from tests.commands import run
from tests.needs import EXAMPLES

STARS = EXAMPLES / "library" / "lives-of-stars.txt"
SUN = "The Sun is a star, and nuclear fusion makes the star shine."


def test_json_has_the_documented_fields(home_with_wikis):
    result = run("tag", "-", "--json", given=STARS.read_bytes())
    tagging = json.loads(result.stdout)
    assert (tagging["lang"], tagging["title"]) == ("en", "The lives of stars")
    assert {"text", "weight", "article", "category"} <= set(tagging["tags"][0])
    assert {"title", "url", "weight"} <= set(tagging["articles"][0]) & set(tagging["categories"][0])
    assert {"label", "weight", "terms"} <= set(tagging["chains"][0])
    assert {"heading", "label"} <= set(tagging["sections"][0])
    whole = json.loads(run("tag", STARS, "--json", "--min-weight", 0).stdout)
    assert (len(whole["tags"]), len(whole["articles"])) == (15, 10)
    assert tagging["articles"] == [
        it for it in whole["articles"] if it["weight"] >= ArticleScheme.cut
    ]


def test_json_is_ascii_and_keeps_every_character(home_with_wikis, tmp_path):
    title = 'Étoiles 🌟 "and" stars \\'
    (path := tmp_path / "a.jsonl").write_text(json.dumps({"id": "a", "title": title, "text": SUN}))
    line = run("tag", path, "--json").stdout
    assert line.isascii() and json.loads(line)["title"] == title


def test_explain_shows_chains_rounds_and_sources(home_with_wikis):
    shown = run("tag", STARS, "--explain").stdout
    assert "Chains (topicality" in shown
    assert " tags: best " in shown
    assert "Stars ← " in shown


def test_a_bad_file_fails_alone(home_with_wikis, tmp_path):
    (tmp_path / "empty.txt").touch()
    result = run("tag", tmp_path / "empty.txt", STARS, "--json", status=1)
    assert "empty.txt: empty" in result.stderr
    assert json.loads(result.stdout)["tags"]


def test_another_language_gets_the_command_that_would_tag_it(home_with_wikis):
    result = run("tag", "-", given="Le soleil est une étoile qui se trouve dans la galaxie.")
    assert "indexer wiki fetch fr" in result.stderr


def test_a_settings_file(home_with_wikis, tmp_path, caplog):
    (tmp_path / "tagging.toml").write_text('max_tags = 2\nblocked_articles = ["Star", "Starr"]')
    result = run("tag", STARS, "--settings", tmp_path / "tagging.toml", "--json")
    tagging = json.loads(result.stdout)
    assert len(tagging["tags"]) == 2
    assert "Star" not in [article["title"] for article in tagging["articles"]]
    assert "Starr" in caplog.text


def test_with_no_wiki_the_error_says_what_to_do():
    with pytest.raises(NotFoundError, match="indexer wiki fetch simple"):
        tag_text(SUN)


def test_workers_give_what_one_process_gives(home_with_wikis, tmp_path):
    records = [{"id": n, "text": f"{SUN} " * (1 + n % 7)} for n in range(200)]
    (tmp_path / "many.jsonl").write_text("\n".join(map(json.dumps, records)))
    alone, shared = (list(tag_paths(tmp_path / "many.jsonl", jobs=jobs)) for jobs in (1, 2))
    assert [tagging.id for tagging in shared] == [str(n) for n in range(200)]
    assert shared == alone


def test_eval_reads_a_spreadsheet(home_with_wikis, tmp_path):
    gold = tmp_path / "gold.csv"
    gold.write_text(f'Text;Keywords;Categories\n{SUN};"Nuclear fusion; jazz";Stars\n', "utf-16")
    scores = list(map(json.loads, run("eval", gold, "--json", "-k", 5).stdout.splitlines()))
    assert [(it["kind"], it["precision"], it["recall"]) for it in scores] == [
        ("tags", 0.2, 0.5),
        ("categories", 0.2, 1.0),
    ]
    assert "categories at 5" in run("eval", gold).stdout


def test_eval_names_a_file_without_labels(home_with_wikis, tmp_path):
    (tmp_path / "gold.jsonl").write_text(json.dumps({"text": SUN}))
    with pytest.raises(DocumentError, match=r"gold\.jsonl: no record has tags"):
        evaluate(tmp_path / "gold.jsonl")


def test_a_repeated_id_is_reported_and_the_first_record_is_kept(home_with_wikis, tmp_path):
    (tmp_path / "a.csv").write_text("id,title\n1,Stars\n2,Jazz\n")
    (tmp_path / "b.csv").write_text("id,title\n1,Planets\n")
    result = run("tag", tmp_path, "--json", status=1)
    assert [json.loads(line)["title"] for line in result.stdout.splitlines()] == ["Stars", "Jazz"]
    assert f"b.csv: this id was used before, in {tmp_path / 'a.csv'}" in result.stderr
