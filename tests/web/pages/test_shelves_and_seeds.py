"""Shelves' addresses, seeds on the page, and long work in the background."""

from threading import Event

from playwright.sync_api import expect

from indexer.shelves.settings import ShelfSettings
from tests.needs import EXAMPLES
from tests.shelves.support import ENGLISH, fill, topical_records
from tests.store.support import GERMAN
from tests.web.pages.checks import assert_accessible, button, link


def test_a_build_shows_its_progress_and_links_outlast_it(
    own_library, own_client, visit, tmp_path, monkeypatch
):
    def held_up(settings, report):
        report("Reading", 12, 48)
        assert may_go_on.wait(60)
        return build(settings, report)

    shelves, may_go_on = fill(own_library, tmp_path, topical_records(12)).shelves, Event()
    build = shelves.build
    monkeypatch.setattr(shelves, "build", held_up)
    page = visit(own_client, "/shelves", refusals=[404])
    button(page, "Build the bookshelf").click()
    expect(page.locator(".job")).to_contain_text("Reading the documents… 12 of 48")
    assert_accessible(page)
    may_go_on.set()
    expect(page.locator("a.cell")).to_have_count(4)

    def link_to(topic):
        cell = shelves.placement(f"{topic}-en-0-0").path[0]
        return page.locator(f"a.cell[href*='={cell}-']").get_attribute("href")

    jazz, phones = link_to("jazz"), link_to("phones")
    assert jazz.replace("/shelves", "/search") in own_client.get("/search").text
    assert jazz in own_client.get("/document?id=jazz-en-0-0").text
    topics = {x: ENGLISH[x] for x in ("jazz", "planets")} | {"seas": "library/rising-seas.md"}
    fill(own_library, tmp_path, topical_records(12, topics))
    build(ShelfSettings(seed=1))
    page.goto(jazz)
    expect(page.locator(".notice")).to_contain_text("has taken the old one’s place")
    assert "jazz-en" in page.locator(".hits h2 a").first.get_attribute("href")
    page.goto(phones)
    expect(page.locator("main [role=alert]")).to_contain_text("That shelf is gone")
    assert "That shelf is gone" in own_client.get(phones.replace("/shelves", "/search")).text

    own_library.add_text("Knead the dough, add yeast and butter, and bake the loaf.", id="bread")
    page = visit(own_client, "/shelves", locale="de-DE")
    link(page, "1 Dokument passt in kein Fach").click()
    expect(page.locator("h1")).to_have_text("Passt in kein Fach")
    expect(page.locator(".hits > li")).to_have_count(1)


def test_seeds_are_added_and_replaced_and_the_run_is_reported(own_library, own_client, visit):
    def upload(table):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": table.encode()}
        page.locator("[type=file]").set_input_files(file)
        page.get_by_label("Replace the present seeds").check()
        button(page, "Upload and grow").click()

    own_library.index(EXAMPLES / "library")
    own_library.add_text(GERMAN, id="de", lang="de")
    own_library.lexicons.grow(EXAMPLES / "seeds.csv")
    page = visit(own_client, "/lexicons", refusals=[422])
    report = page.locator(".report")
    page.get_by_text("Add or replace seeds").click()
    page.locator("[name=theme]").fill("ships")
    page.locator("[name=terms]").fill("harbour, xyzzy")
    button(page, "Add and grow").click()
    for text in ("xyzzy", "usable seeds\nships", "1 document (German)"):
        expect(report).to_contain_text(text, use_inner_text=True)
    assert len(own_library.lexicons.themes()) == 6

    page.get_by_text("Add or replace seeds").click()
    assert_accessible(page)
    upload("star\nplanet\n")
    expect(page.locator("form [role=alert]")).to_contain_text("mine.csv: Its terms cannot be told")
    upload("Begriff;Thema\nstar;sky\nplanet;sky\ntelescope;sky\npiano;art\njazz;art\nviolin;art")
    expect(report).to_contain_text("Seeds that were replaced")
    assert [theme.name for theme in own_library.lexicons.themes()] == ["art", "sky"]
    assert b"proposed" not in own_client.get(link(page, "CSV").get_attribute("href")).content
