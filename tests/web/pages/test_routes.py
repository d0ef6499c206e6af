"""The pages without a browser: who sees what, and odd input."""

import pytest

from indexer.documents.options import ReadOptions
from indexer.web.pages.addresses import document_link
from tests.needs import EXAMPLES
from tests.web.pages.checks import SEAS, example, texts, tree
from tests.web.serving import TOKEN, serving

OPEN_PAGES = ["/", "/search?q=sea", SEAS, "/shelves", "/shelves?shelf=1", "/status"]
TEXT_PAGES = [f"{SEAS}&view=graph", f"{SEAS}&view=rounds"]
WRITES = [SEAS, "/withdraw?id=x", "/restore?id=x", "/try", "/try/x", "/shelves", "/lexicons/grow"]


def asks_to_sign_in(response):
    return response.status_code == 303 and response.headers["location"].startswith("/sign-in")


def test_a_token_closes_every_page(example_library):
    with serving(example_library, token=TOKEN) as client:
        for path in [*OPEN_PAGES, *TEXT_PAGES, "/try", "/lexicons"]:
            assert asks_to_sign_in(client.get(path)), path
        form = tree(client.get(SEAS, follow_redirects=True))
        assert client.get(form.xpath("//link[@rel='stylesheet']/@href")[0]).status_code == 200
        (target,) = form.xpath("//main//input[@name='next']/@value")
        assert (
            client.post("/sign-in", data={"token": TOKEN, "next": target}).headers["location"]
            == SEAS
        )
        assert tree(client.get(SEAS)).find_class("prose")


@pytest.mark.parametrize("public_text", [False, True])
def test_the_public_reads_and_never_writes(example_library, public_text):
    entry = example_library.get("library/rising-seas.md")
    first = next(it for it in entry.document.blocks if it.kind == "paragraph")
    opening, heading = entry.document.text_of(first)[:30], entry.tagging.sections[-1].heading
    with serving(example_library, token=TOKEN, public=True, public_text=public_text) as client:
        pages = [tree(client.get(path)) for path in [*OPEN_PAGES, f"{SEAS}&edit=1&chain=1"]]
        shown = "".join(page.text_content() for page in pages)
        assert entry.document.title in shown and entry.meaning.tags[0].text in shown
        assert (opening in shown) == (heading in shown) == public_text
        for path in ("//*[@class='snippet']", "//a[contains(@href, '/originals/')]"):
            assert any(page.xpath(path) for page in pages) == public_text
        assert str(EXAMPLES) not in shown and example_library.status().engine not in shown
        assert not any(page.xpath("//main//form[@method='post']") for page in pages)
        assert {asks_to_sign_in(client.get(path)) for path in TEXT_PAGES} == {not public_text}
        assert asks_to_sign_in(client.get("/try")) and asks_to_sign_in(client.get("/lexicons"))
        form = {"change": "add", "kind": "tag", "label": "x", "term": "x", "verdict": "undo"}
        for path in [*WRITES, "/lexicons"]:
            assert asks_to_sign_in(client.post(path, data=form)), path


def test_every_facet_count_is_its_link_s_total(client):
    links = tree(client.get("/search?lang=en")).xpath("//section[@id!='facet-lang']/ul/li[1]/a")
    assert len(links) > 4
    for link in links:
        found = tree(client.get(link.get("href"))).xpath("//ol[@class='hits']/li")
        assert len(found) == int(link[-1].text), link.get("href")


def test_a_small_collection_s_cloud_has_each_document_s_first_tag(client, example_library):
    cloud = texts(tree(client.get("/")), "//ul[@class='cloud wide']/li")
    firsts = {entry.meaning.tags[0].text.lower() for entry in example_library.documents()}
    assert firsts <= set(map(str.lower, cloud))


@pytest.mark.parametrize(
    ("path", "status", "says"),
    [
        ("/search?page=99&utm_source=mail", 200, "14 documents"),
        ("/search?q=glaciar", 200, "Did you mean"),
        ("/search?tag=unheard", 200, "Remove a filter"),
        ("/search?year=soon", 400, "neither a year"),
        ("/search?page=0", 400, "page"),
        (f"{SEAS}&part=99&chain=99&at=99999999", 200, "Outline"),
        ("/document?id=none", 404, "does not exist"),
        ("/shelves?shelf=99", 404, "does not exist"),
        ("/nowhere", 404, "does not exist"),
        ("/try/forgotten", 410, "no longer kept"),
    ],
)
def test_odd_addresses(client, path, status, says):
    assert says in texts(tree(client.get(path), status), "//main")[0]


@pytest.mark.parametrize(
    ("text", "file", "status", "says"),
    [
        (" ", None, 400, "Paste a text or"),
        ("Kept words", ("a.txt", b"Other words"), 400, "not both"),
        ("", ("broken.pdf", b"%PDF-1.4 and no more"), 422, "broken.pdf"),
    ],
)
def test_a_refused_trial_says_why_and_keeps_the_text(client, text, file, status, says):
    page = tree(client.post("/try", data={"text": text}, files=file and {"file": file}), status)
    assert says in texts(page, "//main//*[@role='alert']")[0]
    assert texts(page, "//textarea") == [text.strip()]


def test_an_empty_home_says_what_to_do(bare_library):
    advice = {
        "/": "indexer wiki fetch", "/try": "indexer wiki fetch", "/status": "indexer wiki fetch",
        "/search": "Nothing was found", "/shelves": "Add documents", "/lexicons": "Add documents",
    }  # fmt: skip
    with serving(bare_library) as client:
        for path, says in advice.items():
            assert says in texts(tree(client.get(path)), "//main")[0]


def test_records_of_every_kind(own_library, own_client, tmp_path):
    (records := tmp_path / "records.csv").write_text(
        "id,title,text,url,lang,series\n"
        "a/../b?#,Only a title,,javascript:alert(1),en,One & two\n"
        f'untitled,,"{example("lives-of-stars.txt").replace(chr(34), "")}",https://example.org/,,B\n'
        "french,Le temps,Il fait beau sur la mer.,,fr,B\n",
        "utf-8",
    )
    own_library.index([records], columns=ReadOptions(facet_columns=("series",)))
    found = tree(own_client.get("/search"))
    pages = {}
    for link in found.xpath("//ol[@class='hits']//h2/a"):
        pages[link.text] = page = tree(own_client.get(link.get("href")))
        assert texts(page, "//h1") == [link.text]
        for view in ("graph", "rounds"):
            assert own_client.get(f"{link.get('href')}&view={view}").status_code == 200
    (devised,) = set(pages) - {"Only a title", "Le temps"}
    assert devised.startswith("[") and pages[devised].xpath("//a[@href='https://example.org/']")
    assert not pages["Only a title"].xpath("//a[contains(@href, 'javascript')]")
    assert "not tagged" in pages["Le temps"].text_content()
    (series,) = found.xpath("//aside//a[span='One & two']/@href")
    assert texts(tree(own_client.get(series)), "//ol[@class='hits']//h2") == ["Only a title"]


def test_correcting_without_script_returns_to_the_same_view(own_library, own_client):
    here = str(document_link(own_library.add_text(example("lives-of-stars.txt")).id).set(edit=1))
    answer = own_client.post(here, data={"change": "add", "kind": "tag", "label": "night sky"})
    assert answer.headers["location"] == here
    assert texts(tree(own_client.get(here)), "//li[@class='added']") == ["night sky"]


def test_verdicts_on_terms_with_several_themes(own_library, own_client):
    own_library.index([EXAMPLES / "library"])
    wrong = own_client.post("/lexicons/grow", files={"seeds": ("mine.csv", b"word\nstar\n")})
    assert texts(tree(wrong, 422), "//*[@role='alert']")[0].startswith("mine.csv: ")
    own_library.lexicons.grow(EXAMPLES / "seeds.csv")
    both = ["computing", "medicine"]
    for form in (
        {"term": "virus", "verdict": "accept", "offered": both, "chosen": "medicine"},
        {"term": "storage", "verdict": "move", "offered": "energy", "suggested": "computing"},
    ):
        assert own_client.post("/lexicons", data=form).status_code == 303
    members = [(it.term, it.theme) for it in own_library.lexicons.members()]
    changed = [pair for pair in members if pair[0] in ("virus", "storage")]
    assert changed == [("storage", "computing"), ("virus", "medicine")]
    decided = tree(own_client.get("/lexicons?view=decisions&theme=energy"))
    assert texts(decided, "//ol[@class='review']//h2") == ["storage"]
    assert "virus" in texts(tree(own_client.get("/lexicons?view=terms")), "//li[@class='seed']")


@pytest.mark.parametrize(
    ("path", "status", "says"),
    [
        ("/search?year=soon", 400, "„soon“ ist weder ein Jahr"),
        ("/search?page=0", 400, "Der Wert von „page“"),
        ("/document?id=none", 404, "nicht in der Sammlung"),
        ("/shelves?shelf=99", 404, "Unter dieser Adresse"),
        ("/api/lexicons/export", 404, "noch keine Lexika"),
    ],
)
def test_errors_are_in_the_reader_s_language_with_no_command(client, path, status, says):
    def alert(lang):
        headers = {"accept": "text/html,application/xhtml+xml", "accept-language": lang}
        return texts(tree(client.get(path, headers=headers), status), "//main//*[@role='alert']")[0]

    assert says in alert("de")
    assert "indexer" not in alert("en")
