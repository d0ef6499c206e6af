"""No click or key is lost: in a real browser, with latency, on both engines."""

import re

import pytest
from playwright.sync_api import expect

from indexer.web.pages.addresses import document_link
from tests.needs import EXAMPLES
from tests.store.support import JAZZ, write
from tests.web.pages.checks import (
    assert_accessible,
    button,
    example,
    link,
    press,
    slow_down,
    wait_until_saved,
)
from tests.web.serving import TOKEN, serving


@pytest.fixture
def lexicons(own_library):
    own_library.index([EXAMPLES / "library"])
    own_library.lexicons.grow(EXAMPLES / "seeds.csv")
    return own_library.lexicons


@pytest.fixture
def entry(own_library):
    return own_library.add_text(example("office-security.txt"))


def editor_of(entry):
    return str(document_link(entry.id).set(edit=1))


def corrections(library, entry):
    return [(it.action, it.title) for it in library.get(entry.id).corrections]


def sign_in(page):
    page.get_by_label("Access token").fill(TOKEN)
    page.keyboard.press("Enter")


def test_each_key_and_click_decides_its_own_term(lexicons, own_client, visit):
    def verdicts():
        return {it.term: "a" if it.accepted else "r" for it in lexicons.decisions()}

    terms = [it.term for it in lexicons.proposals()]
    page = visit(own_client, "/lexicons")
    slow_down(page)
    press(page, "arar")
    assert verdicts() == dict(zip(terms, "arar", strict=False))
    press(page, "uua")
    assert verdicts() == dict(zip(terms, "ara", strict=False))
    expect(page.get_by_label(terms[3], exact=True)).to_be_focused()
    button(page, "Reject").dblclick(delay=100)
    button(page, "Accept").click()
    wait_until_saved(page)
    assert verdicts() == dict(zip(terms, "arara", strict=False))


def test_typed_text_outlasts_other_changes_and_a_refusal(own_library, entry, own_client, visit):
    page = visit(own_client, editor_of(entry), refusals=[400], locale="de-DE")
    first, second = (tag.text for tag in entry.meaning.tags[:2])
    slow_down(page)
    page.get_by_label("Neues Stichwort").fill("halb getippt")
    button(page, f"{first} ablehnen").dblclick()
    button(page, f"{second} ablehnen").click()
    page.get_by_label("Neuer Artikel").fill("Telesc")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("ist nicht bekannt. Meinten Sie: Telescope")
    expect(page.locator("#correction-list li")).to_have_count(2)
    expect(page.get_by_label("Neues Stichwort")).to_have_value("halb getippt")
    expect(page.get_by_label("Neuer Artikel")).to_have_value("Telesc")
    expect(page.get_by_label("Neuer Artikel")).to_be_focused()
    assert corrections(own_library, entry) == [("reject", first), ("reject", second)]


def test_changes_outlast_an_outage_and_a_followed_link(own_library, entry, own_client, visit):
    page = visit(own_client, editor_of(entry), refusals=["net::ERR_FAILED"])
    names = [tag.text for tag in entry.meaning.tags[:3]]
    page.route(re.compile("/document"), lambda route: route.abort())
    for name in names:
        button(page, f"Reject {name}").click()
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    link(page, "Status").click()
    page.wait_for_url("**/status")
    page.unroute_all()
    wait_until_saved(page)
    assert corrections(own_library, entry) == [("reject", name) for name in names]


def test_an_expired_sign_in_is_renewed_in_place(own_library, entry, visit):
    first, second = (tag.text for tag in entry.meaning.tags[:2])
    with serving(own_library, token=TOKEN) as client:
        page = visit(client, editor_of(entry), refusals=[400, 401])
        sign_in(page)
        page.get_by_label("Add a tag").fill("half typed")
        page.context.clear_cookies()
        button(page, f"Reject {first}").click()
        expect(page.get_by_role("dialog")).to_contain_text(f"Reject {first}")
        assert_accessible(page)
        button(page, "Do not save").click()
        expect(page.get_by_role("alert")).to_contain_text(f"Not saved: Reject {first}")
        expect(button(page, f"Reject {first}")).to_be_visible()

        button(page, f"Reject {second}").click()
        page.get_by_label("Access token").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("not right")
        sign_in(page)
        wait_until_saved(page)
        assert corrections(own_library, entry) == [("reject", second)]
        expect(page.get_by_label("Add a tag")).to_have_value("half typed")


def test_with_no_script_signing_in_leads_back(own_library, entry, visit):
    with serving(own_library, token=TOKEN) as client:
        page = visit(client, editor_of(entry), java_script_enabled=False)
        for act, lost in (
            (button(page, f"Reject {entry.meaning.tags[0].text}"), "The correction was not saved"),
            (link(page, "Original file"), "Enter the access token"),
        ):
            sign_in(page)
            expect(page).to_have_url(editor_of(entry))
            page.context.clear_cookies()
            act.click()
            expect(page.locator("main")).to_contain_text(lost)
        sign_in(page)
        expect(page).to_have_url(editor_of(entry))


def test_errors_are_plain_and_keep_the_form(own_library, own_client, visit, tmp_path):
    own_library.index(docs := write(tmp_path / "docs", {"jazz.txt": JAZZ}))
    (docs / "jazz.txt").unlink()
    page = visit(own_client, "/document?id=docs/jazz.txt", refusals=[404, 422], locale="de-DE")
    link(page, "Originaldatei").click()
    expect(page.get_by_role("alert")).to_contain_text("Originaldatei wurde")
    link(page, "Zurück").click()
    expect(link(page, "Originaldatei")).to_be_visible()

    broken = {
        "name": "cut.docx",
        "mimeType": "application/zip",
        "buffer": b"PK\x03\x04 and no more",
    }
    page.goto("/try")
    page.get_by_label("Titel (optional)").fill("Mein Titel")
    page.locator("[type=file]").set_input_files(broken)
    button(page, "Zeigen, worum es geht").click()
    expect(page.get_by_role("alert")).to_have_text(
        "cut.docx: Die Datei ist beschädigt oder nicht das, was ihr Name sagt."
    )
    expect(page.get_by_label("Titel (optional)")).to_have_value("Mein Titel")

    page.goto("/lexicons")
    page.locator("[type=file]").set_input_files(broken | {"name": "none.csv", "buffer": b"\n"})
    button(page, "Lexika aufbauen").click()
    expect(page.locator("form [role=alert]")).to_contain_text("none.csv: ")
