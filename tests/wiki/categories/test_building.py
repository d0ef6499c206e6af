import networkx as nx
import numpy as np
import pytest

from indexer.wiki.categories.facets import facet_paths
from tests.wiki.made_up import build_from, built


def filed(*categories):
    return "".join(f"[[Category:{category}]]" for category in categories)


def wiki(parents, articles):
    pages = {f"Category:{title}": filed(*above) for title, above in parents.items()}
    return pages | {title: f"{title} is a thing. {filed(*c)}" for title, c in articles.items()}


def titles(graph, categories):
    return sorted(map(graph.title, categories))


def assert_sound(graph):
    """No cycles, and everything lies under a top."""
    edges = [(int(p), child) for child in range(graph.count) for p in graph.parents[child]]
    assert nx.is_directed_acyclic_graph(nx.DiGraph(edges))
    assert sorted(edges) == sorted(
        (parent, int(c)) for parent in range(graph.count) for c in graph.children[parent]
    )
    assert all(len(graph.parents[k]) or k in graph.tops for k in range(graph.count))
    assert len(np.unique(np.concatenate([*map(graph.descendants, graph.tops)]))) == graph.count


@pytest.fixture(scope="module")
def messy(tmp_path_factory):
    parents = {
        "Main topic classifications": ["Contents"],
        "Nature": ["Main topic classifications"],
        "Arts": ["Main topic classifications"],
        "Cats": ["Nature", "Lions", "Cats", "Categories for deletion"],
        "Lions": ["Cats"],
        "Tidying": ["Backlog"],
        "Opera": ["Wikipedia categories named after genres"],
        "Hens": ["Eggs"],
        "Eggs": ["Hens"],
    }
    articles = {
        "Lion": ["Lions", "Cat stubs", "Secret", "Tidying", "Felines", "Cats", "1758 births"],
        "Aida": ["Opera"],
        "Hen": ["Hens"],
        "Painting": ["Arts"],
    }
    pages = wiki(parents, articles) | {
        "Category:Secret": "__HIDDENCAT__" + filed("Nature"),
        "Category:Backlog": "{{Tracking category}}",
        "Category:Felines": "{{Category redirect|Cats}}",
        "Category:Empty": "",
    }
    return built(tmp_path_factory.mktemp("messy"), pages)


def test_only_content_categories_remain(messy):
    graph = messy.categories
    assert titles(graph, range(graph.count)) == [
        "1758 births", "Arts", "Cats", "Eggs", "Hens", "Lions", "Nature", "Opera", "Other",
    ]  # fmt: skip
    direct = graph.of_article[messy.concept("Lion")]
    assert [*map(graph.title, direct)] == ["Lions", "Cats", "1758 births"]
    assert graph.is_subject[direct].tolist() == [True, True, False]


def test_cycles_are_cut_and_strays_go_under_other(messy):
    graph = messy.categories
    assert_sound(graph)
    assert titles(graph, graph.tops) == ["Arts", "Nature", "Other"]
    assert titles(graph, graph.descendants(graph.find("Nature"))) == ["Cats", "Lions", "Nature"]
    assert titles(graph, graph.descendants(graph.other)) == [
        "1758 births", "Eggs", "Hens", "Opera", "Other",
    ]  # fmt: skip


def test_finding_categories(messy):
    graph = messy.categories
    cats = graph.find("Cats")
    assert graph.find(" cATS_") == cats
    assert [graph.find(title) for title in ("Cat", "", "\ud800")] == [None] * 3
    assert graph.complete("ca") == [cats]
    assert graph.url(cats) == "https://en.example.org/wiki/Category:Cats"
    assert graph.url(graph.other) == ""
    assert [*map(messy.title, graph.members[cats])] == ["Lion"]


def test_wikidata_joins_the_languages(example_wikis):
    english, german = (example_wikis[lang].categories for lang in ("en", "de"))
    item = english.wikidata(english.find("Climate change"))
    assert german.title(german.find_by_wikidata(item)) == "Klimawandel"
    assert [german.find_by_wikidata(item) for item in ("Q0", "Q", "P31", "")] == [None] * 4


SUBJECTS = {"Doba": ["Pamats"], "Muoksla": ["Pamats"], "Sports": ["Pamats"]}
ARTICLES = {f"{subject} {letter}": [subject] for subject in SUBJECTS for letter in "ABCD"}


@pytest.mark.parametrize(
    "parents",
    [
        SUBJECTS,
        SUBJECTS | {"Pamats": ["Raksti"], "Raksti": ["Vyss"], "Lītuotuoji": ["Vyss"]},
        SUBJECTS | {"Pamats": ["Doba"]},
        {},
    ],
    ids=["plain", "below a chain", "on a cycle", "no root"],
)
def test_the_top_is_found_in_any_language(tmp_path, parents):
    graph = built(tmp_path, wiki(parents, ARTICLES), lang="ltg").categories
    assert titles(graph, graph.tops) == ["Doba", "Muoksla", "Other", "Sports"]
    assert_sound(graph)


def test_a_wiki_on_one_subject_keeps_it(tmp_path):
    pages = wiki(SUBJECTS, ARTICLES | {"Pamats": ["Pamats"], "Vīta": ["Pamats"]})
    graph = built(tmp_path, pages, lang="ltg").categories
    assert titles(graph, graph.tops) == ["Other", "Pamats"]


def test_the_german_top_is_the_one_by_subject(tmp_path):
    parents = {
        "Sachsystematik": ["!Hauptkategorie"],
        "Räumliche Systematik": ["!Hauptkategorie"],
        "Technik": ["Sachsystematik"],
        "Personen": ["Sachsystematik"],
        "Person nach Staatsangehörigkeit": ["Personen"],
        "Tuvaluer": ["Person nach Staatsangehörigkeit"],
    }
    articles = {"Rad": ["Technik", "Wikipedia:Lückenhaft"], "Jemand": ["Tuvaluer"]}
    graph = built(tmp_path, wiki(parents, articles), lang="de").categories
    assert titles(graph, graph.tops) == ["Other", "Technik"]
    assert not graph.is_subject[graph.find("Tuvaluer")]
    assert graph.find("Wikipedia:Lückenhaft") is None


def test_articles_is_the_root_of_last_resort_and_abstract_tops_give_way(tmp_path):
    parents = {
        "Articles": ["Contents"],
        "Wikipedia": ["Contents"],
        **{top: ["Articles"] for top in ("Everyday life", "Knowledge", "Science", "Religion")},
        "Sports": ["Everyday life"],
        "Physics": ["Knowledge", "Science"],
        "Sports by type": ["Sports"],
        "Tennis": ["Sports by type"],
    }
    articles = {f"{it} {n}": [it] for it in ("Tennis", "Physics", "Religion") for n in range(3)}
    graph = built(tmp_path, wiki(parents, articles)).categories
    assert titles(graph, graph.tops) == ["Other", "Religion", "Science", "Sports"]
    [(path, _)] = facet_paths(graph, [(graph.find("Tennis"), 1.0)])
    assert [*map(graph.title, path)] == ["Sports", "Tennis"]
    assert_sound(graph)


def test_articles_is_no_root_beside_the_root_of_subjects(tmp_path):
    parents = {
        "Main topic classifications": ["Articles"],
        "Spoken texts": ["Articles"],
        "Nature": ["Main topic classifications"],
    }
    graph = built(tmp_path, wiki(parents, {"Lion": ["Nature"]})).categories
    assert titles(graph, graph.tops) == ["Nature", "Other"]


def test_a_wiki_without_categories(tmp_path):
    graph = built(tmp_path, {"Lion": "A large cat."}).categories
    assert titles(graph, range(graph.count)) == titles(graph, graph.tops) == ["Other"]


def test_the_latgalian_wikipedia(shared, tmp_path):
    graph = build_from(
        tmp_path / "kb", shared / "wiki/as-published/ltgwiki-2017.xml.bz2"
    ).categories
    assert {"Doba", "Geografeja", "Kultura", "Zineiba"} < set(titles(graph, graph.tops))
    assert graph.find("Lītuotuoju volūdys") is None  # it holds only users
    assert_sound(graph)


@pytest.mark.parametrize(
    ("dump", "fact", "subject"),
    [
        ("dewiki-2017-head", "Deutscher", "Pränatalmedizin"),
        ("enwiki-2016-head", "Living people", "Anarchism"),
    ],
)
def test_published_dumps(shared, tmp_path, dump, fact, subject):
    graph = build_from(tmp_path / "kb", shared / f"wiki/as-published/{dump}.xml.bz2").categories
    assert graph.is_subject[[graph.find(fact), graph.find(subject)]].tolist() == [False, True]
