"""Withdrawing, trying and the status page: what they say about files."""

import shutil
from datetime import date

import pytest
from playwright.sync_api import expect

from indexer.documents import ocr
from tests.documents.making import line, pdf, picture_of
from tests.store.support import JAZZ, SUN, write
from tests.web.pages.checks import assert_accessible, button, example, link, texts, tree

SEAS = example("rising-seas.md")


@pytest.fixture
def docs(own_library, tmp_path):
    files = {"seas.md": SEAS, "jazz.txt": JAZZ, "far/sun.txt": SUN}
    own_library.index(folder := write(tmp_path / "docs", files))
    return folder


def tried(client, name, text):
    return client.post("/try", files={"file": (name, text.encode())}).headers["location"]


def test_a_withdrawn_file_has_its_title_and_is_restored_after_a_move(own_library, own_client, docs):
    title = own_library.get("docs/seas.md").document.title
    own_library.remove("docs/seas.md")
    own_library.remove("docs/jazz.txt", erase=True)
    (docs / "seas.md").rename(docs / "renamed.md")
    own_library.index(docs)
    assert texts(tree(own_client.get("/status")), "//*[@id='withdrawn']//form/div") == [
        f"docs/jazz.txt Withdrawn on {date.today()} Its text is not kept",
        f"{title} docs/seas.md Withdrawn on {date.today()}",
    ]
    back = own_client.post("/restore?id=docs/seas.md", follow_redirects=True)
    assert texts(tree(back), "//h1") == [title] and back.url.params["id"] == "docs/renamed.md"
    erased = own_client.post("/restore?id=docs/jazz.txt", follow_redirects=True)
    assert "next indexing run" in texts(tree(erased), "//main//*[@role='status']")[0]


@pytest.mark.parametrize(
    ("name", "text", "says"),
    [
        ("copy.md", SEAS, "This is in the collection"),
        ("converted.txt", SEAS.replace("#", ""), "This is in the collection"),
        ("draft.md", SEAS[: len(SEAS) * 2 // 3], "much like a document"),
    ],
    ids=["same bytes", "another format", "another version"],
)
def test_a_held_document_is_added_only_on_purpose(own_library, own_client, docs, name, text, says):
    page = tree(own_client.get(draft := tried(own_client, name, text)))
    assert says in texts(page, "//form[contains(@class, 'offer')]")[0]
    assert page.xpath("//form//a[@href='/document?id=docs/seas.md']")
    assert own_client.post(draft).headers["location"] == draft
    assert own_library.status().documents == 3
    own_client.post(draft, data={"anyway": 1})
    assert own_library.status().documents == 4


def test_trying_a_withdrawn_document_does_not_bring_it_back(own_library, own_client, docs):
    stars = example("lives-of-stars.txt")
    own_library.remove(own_library.add_file("stars.txt", stars.encode()).id)
    own_library.remove("docs/seas.md", erase=True)
    for name, text in (("stars.txt", stars), ("seas.txt", SEAS.replace("#", ""))):
        page = tree(own_client.post(tried(own_client, name, text), follow_redirects=True))
        assert "This is a withdrawn document" in page.text_content()
        address, _, item = page.xpath("//main//form//a/@href")[0].partition("#")
        assert tree(own_client.get(address)).get_element_by_id(item).xpath(".//button")
    assert own_library.status().documents == 2


def test_each_dropped_file_is_tried(own_library, own_client, docs, visit):
    page = visit(own_client, "/try")
    files = [
        *([name, example(name)] for name in ("lives-of-stars.txt", "office-security.txt")),
        *(["seas.md", SEAS], ["empty.txt", " "]),
    ]
    dropped = page.evaluate_handle(
        """(files) => {
            const data = new DataTransfer();
            for (const [name, text] of files) data.items.add(new File([text], name));
            return data;
        }""",
        files,
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(page.locator(".hits > li")).to_have_count(4)
    expect(page.locator(".hits .bad")).to_have_text("empty.txt: There is no text in it.")
    assert_accessible(page)
    button(page, "Add the 2 new ones").click()
    expect(page.get_by_text("This is in the collection")).to_have_count(3)
    assert own_library.status().documents == 5
    link(page, "Try another").click()
    expect(page.get_by_label("Paste a text")).to_be_visible()


def test_too_many_files_are_refused_in_plain_words(own_client):
    answer = own_client.post("/try", files=[("file", (f"{n}.txt", b"words")) for n in range(11)])
    assert texts(tree(answer, 400), "//main//*[@role='alert']") == [
        "At most 10 files can be sent at a time."
    ]


def test_the_status_tells_all_that_is_missing(own_library, own_client, docs, monkeypatch):
    def section(name):
        return " ".join(texts(tree(own_client.get("/status")), f"//*[@id='{name}']"))

    monkeypatch.setenv("INDEXER_OCR_LANGUAGES", "zzz")
    scan = pdf([picture_of(pdf([[line("A scanned page", 72, 200, 16)]]))])
    write(
        docs, {"a.png": "x", "pictures/b.png": "x", "c.mp3": "x", "scan.pdf": scan, "jazz.txt": b""}
    )
    write(docs, {"new.pdf": b"%PDF-1.4 cut"})
    shutil.move(docs / "far/sun.txt", docs.parent)
    own_library.index(docs)
    own_library.index(docs / "pictures")

    assert "docs/jazz.txt There is no text in it. The catalogue shows its older text." in section(
        "failed"
    )
    assert own_library.status().outdated == ["docs/jazz.txt"] and "scan" not in section("failed")
    assert ".png 2 .mp3 1" in section("unsupported")
    assert f"{docs / 'far'} 1 document" in section("kept")
    monkeypatch.setattr(ocr, "ocr_available", lambda: True)
    assert "languages zzz" in section("needs_ocr") and "docs/scan.pdf" in section("needs_ocr")
    monkeypatch.setattr(ocr, "ocr_available", lambda: False)
    assert "Install Tesseract" in section("needs_ocr")

    (docs / "c.mp3").unlink()
    own_library.index(docs, prune=True)
    assert (own_library.status().unsupported, section("kept")) == ({".png": 2}, "")


def test_a_question_is_answered_on_the_status_page(own_library, own_client, docs):
    own_library.remove("docs/seas.md")
    own_library.index(write(docs, {"draft.md": SEAS[: len(SEAS) * 2 // 3]}))
    (action,) = tree(own_client.get("/status")).xpath("//*[@id='questions']//form/@action")
    own_client.post(action, data={"same": 0})
    assert own_library.index(docs).added == 1 and not own_library.status().questions
