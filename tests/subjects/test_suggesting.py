import json
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.svm import LinearSVC

from indexer.api import evaluate, load_vocabulary, suggest_subjects, train_vocabulary
from indexer.errors import IndexerError
from indexer.subjects import profile_fitting
from indexer.subjects.calibration import expectation
from indexer.subjects.postings import best_columns
from indexer.subjects.tree_fitting import exported
from tests.commands import run
from tests.needs import EXAMPLES
from tests.store.support import write
from tests.subjects.support import (
    BASE,
    CATALOGUE,
    PREFIXES,
    VOCABULARY,
    load_example,
    load_labels,
    weights,
)

DISTRACTORS = ("Musik", "Vitamin", "Lage", "AIDS")


@pytest.mark.parametrize(
    ("lang", "label", "text_lang", "text"),
    [
        ("de", "Künstliches Gelenk", "de", "Die Haltbarkeit künstlicher Gelenke"),
        ("de", "Kraftwerk", "de", "Zur Planung von Kohlekraftwerken"),
        ("de", "Projektmanagement", "de", "Das Management großer Projekte"),
        ("de", "Vitamin A", "de", "Mangel an Vitamin A"),
        ("de", "Architektur", "en", "A history of architecture"),
        ("en", "Libraries, Public", "en", "A public library"),
        ("fi", "Valokuvaus. Valokuvataide", "fi", "Valokuvauksen historia"),
        ("ru", "Библиотека", "ru", "История библиотеки"),
    ],
)
def test_a_label_is_found_with_no_training(tmp_path, lang, label, text_lang, text):
    load_labels(tmp_path, lang, *DISTRACTORS, label)
    assert next(iter(weights(text, "v", lang=text_lang))) == label


def test_what_only_looks_like_a_label_is_not(tmp_path):
    load_labels(tmp_path, "de", *DISTRACTORS, "Nicht erneuerbare Energie")
    assert weights("Dies ist ein langer Text, und er handelt von erneuerbarer Energie", "v") == {}
    assert weights("Die Grundlagen der Klage", "v") == {}
    text = "One two three four five six seven eight nine words on "
    assert weights(text + "hearing aids", "v") == {} != weights(text + "AIDS", "v")


@pytest.mark.parametrize(
    ("label", "word", "is_found"),
    [
        ("Isländisch", "islands", False),
        ("Isländer", "island", False),
        ("Fällung", "fall", False),
        ("Computer", "computers", True),
        ("Polymere", "polymer", True),
    ],
)
def test_a_label_is_not_derived_from_another_languages_word(tmp_path, label, word, is_found):
    load_labels(tmp_path, "de", *DISTRACTORS, label)
    found = weights(f"It is about the {word} that we know", "v", title="Notes", lang="en")
    assert (label in found) == is_found


def test_homonyms_are_told_apart_by_their_qualifiers_and_neighbours():
    load_example()
    metal, planet = "Mercury (metal)", "Mercury (planet)"
    found = weights("Mercury is a toxic metal that harms the environment.")
    assert found[metal] > 1.5 * found[planet]
    found = weights("Mercury is the smallest of the planets.")
    assert found[planet] > 1.5 * found[metal]


def test_a_knowledge_base_gives_synonyms_and_translations(home_with_wikis, tmp_path, example_wikis):
    item = (kb := example_wikis["en"]).wikidata(kb.concept("Mobile phone"))
    text = f""":a skos:prefLabel "Climate change"@en . :c skos:prefLabel "Knitting"@en .
    :b skos:prefLabel "Handsets"@en ; skos:exactMatch <http://www.wikidata.org/entity/{item}> ."""
    (path := tmp_path / "v.ttl").write_text(PREFIXES + text)
    assert load_vocabulary(path, "v").edition.tied == 2
    assert list(weights("Global warming", "v")) == ["Climate change"]
    assert list(weights("Der Klimawandel und die Folgen", "v")) == ["Climate change"]
    assert list(weights("A cell phone", "v")) == ["Handsets"]


@pytest.mark.parametrize("is_trained", [False, True])
def test_odd_texts_and_the_company_of_others_change_nothing(tmp_path, is_trained):
    load_example()
    if is_trained:
        train_vocabulary("topics", CATALOGUE)
    for text in ("", "the of", "?!", "\u0301 \u0301a", "x" * 100_000, "图书馆", "ǆ ½ ﷺ İ \ud800"):
        assert max(weights(text).values(), default=0) < 0.3
    assert "Jazz" in weights("Jazz and more jazz. " * 50_000)
    files = sorted(EXAMPLES.glob("library*/*.txt"))
    together = list(suggest_subjects("topics", files, min_weight=0))
    assert together == [next(suggest_subjects("topics", it, min_weight=0)) for it in files]


def test_the_commands(tmp_path):
    assert (
        "27 concepts" in run("vocab", "load", VOCABULARY, "--name", "topics", "--lang", "en").stdout
    )
    text = "Dikes against high tides in coastal towns"
    assert json.loads(run("suggest", "topics", "-", "--json", given=text).stdout)["subjects"] == []
    more = write(tmp_path, {"more.csv": "title,subjects\nOwls,Birds\nSwing,Jazz; Birds\n"})
    trained = run("train", "topics", CATALOGUE, more / "more.csv")
    assert "on 39 records" in trained.stdout and "2  Birds" in trained.stdout
    assert "precision" in trained.stdout and "trained on 39" in run("vocab", "list").stdout
    options = "--json", "--min-weight", 0, "--limit", 2
    found = json.loads(run("suggest", "topics", "-", *options, given=text).stdout)
    assert list(found) == ["id", "subjects"] and len(found["subjects"]) == 2
    best = found["subjects"][0]
    assert list(best) == ["vocab", "uri", "label", "notation", "weight"]
    assert list(best.values())[:4] == ["topics", BASE + "sea-level", "Sea level", None]
    explained = run("suggest", "topics", "-", "--explain", "--min-weight", 0, given=text).stdout
    assert "tides" in explained and "The drowning coast" in explained
    (settings := tmp_path / "s.toml").write_text('blocked_subjects = ["Meeresspiegel"]')
    assert (
        "Sea level"
        not in run("suggest", "topics", "-", *options, "--settings", settings, given=text).stdout
    )
    tagged = json.loads(run("tag", "-", "--vocab", "topics", *options[:3], given=text).stdout)
    assert tagged["subjects"][:2] == found["subjects"]
    assert "missing.txt" in run("suggest", "topics", tmp_path / "missing.txt", status=1).stderr
    [score] = evaluate(CATALOGUE, vocabs="topics").scores
    assert (score.kind, score.k, score.records) == ("topics", 5, 38) and 0.9 < score.ndcg <= 1
    assert "Removed" in run("vocab", "remove", "topics").stdout


def test_suggest_imports_nothing_that_it_does_not_need():
    load_example()
    train_vocabulary("topics", CATALOGUE)
    script = (
        "import sys; from indexer.api import suggest_subjects as s; "
        f"assert list(s('topics', {str(CATALOGUE)!r})); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sklearn", "tantivy", "pyoxigraph", "indexer.store", "indexer.tagging"} & set(
        loaded
    )


def test_annifs_corpora(tmp_path):
    load_example()
    jazz, blues = BASE + "jazz", BASE + "blues"
    subjects = [{"uri": jazz}, {"label": "Blues"}]
    files = {
        "a.tsv": f"Saxophone\t<{jazz}> <{blues}>\nSaxophone\t<{jazz}>\nno tab\n",
        "b.csv": f"text,subject_uris\nTrumpet,<{jazz}> <{blues}>\nTrumpet,{jazz}\n",
        "c.jsonl": json.dumps({"text": "Piano", "subjects": subjects}),
        "d/1.txt": "Drums", "d/1.tsv": f"<{jazz}>\tJazz\n",
        "d/2.txt": "Guitar", "d/2.key": "Blues\n",
        "d/3.json": json.dumps({"text": "Bass", "subjects": subjects}), "d/4.json": "[",
    }  # fmt: skip
    report = train_vocabulary("topics", sorted(write(tmp_path / "corpora", files).iterdir()))
    assert (report.training.records, report.training.subjects, report.unknown) == (8, 2, {})
    assert [it.reason[:10] for it in report.failed] == ["line 3: no", "not a JSON"]
    with pytest.raises(IndexerError, match=r"typo\.csv does not exist"):
        train_vocabulary("topics", [CATALOGUE, "typo.csv"])
    with pytest.raises(IndexerError, match=r"5 records or more.*there are 2"):
        train_vocabulary("topics", tmp_path / "corpora" / "b.csv")


def test_records_with_no_words_in_common_or_none_at_all(tmp_path):
    load_labels(tmp_path, "en", "The")
    rows = "".join(f"{number},?,{BASE}0\n" for number in range(6))
    train_vocabulary("v", write(tmp_path, {"r.csv": "id,title,subjects\n" + rows}) / "r.csv")
    assert weights("The owl", "v") == {}


def test_own_trees_learn_made_up_classes_and_their_weights_are_probabilities(tmp_path):
    rng = np.random.default_rng(0)
    load_labels(tmp_path, "en", *(f"Class{letter}" for letter in "abcdefghijkl"))
    for name, count in (("train", 1000), ("test", 400)):
        rows = []
        for number, own in enumerate(rng.integers(12, size=count)):
            words = np.where(rng.random(12) < 0.25, own, rng.integers(12, size=12))
            text = " ".join(f"w{it}x{rng.integers(8)}" for it in words)
            rows.append(f"{number},{text},{BASE}{own}\n")
        (tmp_path / f"{name}.csv").write_text("id,text,subjects\n" + "".join(rows))
    expected = train_vocabulary("v", tmp_path / "train.csv").training.expected
    [score] = evaluate(tmp_path / "test.csv", vocabs="v").scores
    assert expected.held_out < 200 and score.ndcg > 0.7 and abs(score.ndcg - expected.ndcg) < 0.08
    best = [it.subjects[0] for it in suggest_subjects("v", tmp_path / "test.csv", min_weight=0)]
    right = [row.endswith(f"{it.uri}\n") for row, it in zip(rows, best, strict=True)]
    assert abs(np.mean(right) - np.mean([it.probability for it in best])) < 0.1


def test_the_trees_give_what_scikit_learn_gives():
    rng = np.random.default_rng(0)
    columns = rng.integers(40, size=(1500, 4)).astype(np.float32) / 7
    model = HistGradientBoostingClassifier(max_iter=20, max_leaf_nodes=16, min_samples_leaf=5)
    model.fit(columns, np.sin(columns).sum(axis=1) > rng.normal(size=1500))
    ours = exported(model, list("abcd")).probabilities(dict(zip("abcd", columns.T, strict=True)))
    assert ours == pytest.approx(model.predict_proba(columns)[:, 1], abs=1e-3)


def test_the_classifiers_are_liblinears(monkeypatch):
    monkeypatch.setattr(profile_fitting, "STEPS", 60)
    rng = np.random.default_rng(0)
    blocks = [np.c_[rng.normal(size=(rows, 4)), np.ones(rows)] for rows in (30, 50)]
    signs = [np.sign(it[:, 0] + rng.normal(size=len(it))) for it in blocks]
    design = sparse.csr_array(sparse.block_diag(blocks), dtype=np.float32)
    ours = profile_fitting.fit_hinge(
        design, np.float32(np.concatenate(signs)), np.array([5, 5]), np.array([30, 50])
    )
    for block, y, found in zip(blocks, signs, ours.reshape(2, 5), strict=True):
        # Our outputs start at -1, which liblinear cannot: compare by the objective's gradient.
        errors = np.maximum(1 - y * (block @ found - 1), 0)
        assert found == pytest.approx(2 * profile_fitting.COST * block.T @ (y * errors), abs=0.02)
        theirs = LinearSVC(C=profile_fitting.COST, fit_intercept=False).fit(block, y).coef_[0]
        assert found[:4] == pytest.approx(theirs[:4], abs=0.05)


def test_the_best_columns_are_those_of_the_whole_product():
    queries, postings = (
        sparse.random_array(shape, density=0.1, format="csr", dtype=np.float32, rng=0)
        for shape in ((40, 60), (60, 503))
    )
    pairs, _ = best_columns(queries, postings, 5)
    products = (queries @ postings).toarray()
    wanted = {(r << 32) + c for r, row in enumerate(products) for c in row.argsort()[-5:] if row[c]}
    assert set(pairs.tolist()) == wanted


def test_what_may_be_expected():
    chances = np.tile([0.9, 0.6, 0.3, 0.1], 100)
    is_right = np.tile([True, False, True, False], 100)
    found = expectation(np.arange(100).repeat(4), chances, is_right, np.full(100, 2))
    assert found.ndcg == pytest.approx(1.5 / (1 + 1 / np.log2(3)), abs=1e-3)
    assert (found.default.precision, found.default.recall) == (0.667, 1)
    assert (found.precise.cut, found.precise.precision, found.precise.recall) == (0.61, 1, 0.5)
