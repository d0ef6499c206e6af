"""Each flow in a real browser, on both engines."""

import re

import pytest
from playwright.sync_api import expect

from indexer.web.pages.addresses import document_link
from indexer.web.pages.text_parts import PART_LENGTH
from tests.needs import EXAMPLES
from tests.web.pages.checks import PHONE, SEAS, assert_accessible, button, example, link, press
from tests.web.serving import TOKEN, serving

MARKUP = '<img src=x onerror="alert(1)">{{7*7}}'


@pytest.mark.parametrize("script", [True, False])
def test_browse_search_and_go_back(client, visit, script):
    page = visit(client, java_script_enabled=script, **{} if script else PHONE)
    expect(page.locator(".cards > li")).to_have_count(6)
    assert page.locator(".cloud a").count() > 20
    top = page.locator(".subjects h3", has_text="Technology")
    count = int(top.locator(".count").inner_text())
    top.get_by_role("link").click()
    expect(page.locator(".hits > li")).to_have_count(count)

    if not script:
        button(page, "Refine").click()
    child = page.locator(".tree .choices a", has_text="Telecommunications")
    narrowed = int(child.locator(".count").inner_text())
    child.click()
    expect(page.locator(".hits > li")).to_have_count(narrowed)
    assert narrowed < count

    page.locator("#q").fill("battery")
    page.keyboard.press("Enter")
    expect(page.locator(".snippet [lang=en] mark").first).to_contain_text(
        "batter", ignore_case=True
    )
    expect(page.locator(".why", has_text="Contains battery").first).to_be_visible()
    link(page, "Remove filter Category Telecommunications").click()
    expect(page.locator(".filters li")).to_have_text([re.compile("Technology")])
    expect(page.locator("#q")).to_have_value("battery")
    page.go_back()
    expect(page.locator(".filters .kind")).to_have_count(2)


def test_complete_by_keyboard(client, visit):
    page = visit(client)
    page.keyboard.press("Tab")
    expect(link(page, "Skip to the content")).to_be_focused()
    for key in ("Enter", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("climate ch")
    expect(page.get_by_role("option").first).to_contain_text("climate change", ignore_case=True)
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".filters")).to_contain_text("climate change", ignore_case=True)
    expect(page.locator(f'.hits a[href="{SEAS}"]')).to_be_visible()


def test_read_a_document(client, example_library, visit):
    entry = example_library.get("library/rising-seas.md")
    page = visit(client, SEAS)
    expect(page.locator("#tag-cloud li")).to_have_text([it.text for it in entry.meaning.tags])
    expect(page.locator("#category-cloud li")).to_have_count(len(entry.meaning.categories))
    expect(page.locator("#article-cloud")).to_contain_text("Climate change")
    last = entry.tagging.sections[-1]
    expect(page.locator(".outline li").last).to_have_text(f"{last.heading} {last.label}")
    assert page.locator(".cards > li").count()

    page.locator("#chain-1").click()
    expect(page.locator("#chain-1")).to_have_attribute("aria-current", "true")
    expect(page.locator("#chain-1")).to_be_focused()
    lit = set(page.locator(".prose mark").all_inner_texts())
    assert len(lit) > 2 and lit <= set(entry.tagging.chains[0].words)

    link(page, "Semantic graph").click()
    expect(page.locator(".graph a.hue-0")).to_have_count(len(entry.tagging.chains[0].terms))
    assert page.locator(".graph line").count()
    link(page, "Query rounds").click()
    expect(page.locator(".query h2").first).to_have_text(entry.tagging.chains[0].label)
    assert page.locator(".rounds tbody tr").count()
    page.go_back()
    expect(page.locator(".graph")).to_be_visible()

    with page.expect_download() as download:
        link(page, "Original file").click()
    assert download.value.path().read_text("utf-8") == example("rising-seas.md")


def test_try_add_correct_and_withdraw(own_library, own_client, visit):
    page = visit(own_client, refusals=[400])
    expect(page.locator("main")).to_contain_text("indexer index")
    link(page, "start with a single text").click()
    page.get_by_label("Paste a text").fill(example("office-security.txt"))
    button(page, "Show what it is about").click()
    expect(page.locator("#article-cloud")).to_contain_text("Password")
    link(page, "Semantic graph").click()
    expect(page.locator(".graph")).to_be_visible()
    assert own_library.status().documents == 0
    button(page, "Add to the collection").click()

    link(page, "Correct labels").click()
    button(page, "Reject Password").click()
    expect(page.locator("#article-cloud [data-decided]")).to_have_text("Password")
    page.get_by_label("Add an article").press_sequentially("Jaz")
    page.get_by_role("option", name="Jazz", exact=True).click()
    expect(page.locator("#article-cloud .added")).to_have_text("Jazz")
    expect(page.get_by_label("Add an article")).to_be_focused()
    assert own_library.search(article="Jazz").total == 1
    assert own_library.search(article="Password").total == 0
    page.get_by_label("Add a category").fill("No such category")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No such category")
    assert_accessible(page)
    button(page, "Undo: Password").click()
    expect(button(page, "Reject Password")).to_be_visible()

    page.get_by_text("Withdraw this document").click()
    button(page, "Withdraw").click()
    expect(page.locator("#withdrawn li")).to_have_count(1)
    assert own_library.status().documents == 0
    page.locator("#withdrawn button").click()
    expect(page.locator("#article-cloud")).to_contain_text("Jazz")


def test_markup_stays_text(own_client, visit):
    """The file is dropped on the page, as from a file manager."""
    page, name = visit(own_client, "/try"), f"{MARKUP}.txt"

    def shows(selector, text=MARKUP):
        expect(page.locator(selector).first).to_contain_text(text)
        expect(page.locator("main img")).to_have_count(0)

    page.get_by_label("Title (optional)").fill(MARKUP)
    dropped = page.evaluate_handle(
        """([name, text]) => {
            const data = new DataTransfer();
            data.items.add(new File([text], name));
            return data;
        }""",
        [name, f"{example('office-security.txt')}\n\nIt says {MARKUP} here."],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    shows("h1")
    button(page, "Add to the collection").click()
    shows("dl.details", "<img src=x onerror=")
    shows(".prose")
    link(page, "Correct labels").click()
    page.get_by_label("Add a tag").fill(MARKUP)
    page.keyboard.press("Enter")
    shows("#tag-cloud")
    page.goto("/")
    shows(".cloud")
    page.locator("#q").press_sequentially("<img")
    shows("[role=option]")
    page.get_by_role("option").first.click()
    shows(".filters")
    page.locator("#q").fill(MARKUP)
    page.keyboard.press("Enter")
    shows("h1")
    shows(".hits h2")
    assert page.title().startswith(MARKUP)


def test_walk_down_the_bookshelf(client, visit):
    page = visit(client, "/shelves")
    sizes = [int(it.split()[0]) for it in page.locator("a.cell p").all_inner_texts()]
    assert sum(sizes) == 14
    depth = 1
    while page.locator("a.cell").count():
        size = int(page.locator("a.cell p").first.inner_text().split()[0])
        page.locator("a.cell").first.click()
        expect(page.locator(".crumbs li")).to_have_count(depth := depth + 1)
        page.wait_for_load_state()
    expect(page.locator(".hits > li")).to_have_count(size)
    page.locator(".crumbs a").first.click()
    expect(page.locator("a.cell")).to_have_count(len(sizes))


def test_grow_and_review_lexicons_by_keyboard(own_library, own_client, visit):
    own_library.index([EXAMPLES / "library"])
    page, lexicons = visit(own_client, "/lexicons"), own_library.lexicons
    page.locator("[type=file]").set_input_files(EXAMPLES / "seeds.csv")
    button(page, "Grow the lexicons").click()
    item = page.locator("[data-item]").first
    expect(item).to_be_focused()
    first, second, third = lexicons.proposals()[:3]
    expect(item.locator("blockquote")).to_have_text(first.example)
    press(page, "ajr")
    assert_accessible(page)
    made = {it.term: (it.accepted, it.rejected) for it in lexicons.decisions()}
    assert made == {first.term: (sorted(first.themes), []), third.term: ([], sorted(third.themes))}
    press(page, "u")
    assert lexicons.proposals()[:2] == [second, third]

    link(page, "Doubtful seeds").click()
    seed = lexicons.doubtful_seeds()[0]
    expect(item.locator("h2")).to_have_text(seed.term)
    expect(item).to_be_focused()
    press(page, "r")
    assert seed.term not in [it.term for it in lexicons.members()]


def test_sign_in_in_german_and_out(example_library, visit):
    with serving(example_library, token=TOKEN, public=True) as client:
        page = visit(client, SEAS, refusals=[400], locale="de-AT")
        expect(page.locator("main")).to_contain_text("nicht öffentlich")
        link(page, "Zum Lesen anmelden").click()
        page.get_by_label("Zugangsschlüssel").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("stimmt nicht")
        assert_accessible(page)
        page.get_by_label("Zugangsschlüssel").fill(TOKEN)
        page.keyboard.press("Enter")
        expect(page.locator(".prose")).to_be_visible()
        button(page, "English").click()
        expect(link(page, "Correct labels")).to_be_visible()
        button(page, "Sign out").click()
        expect(link(page, "Sign in")).to_be_visible()
        page.goto(SEAS)
        expect(page.locator("main")).to_contain_text("not public")


def test_status_names_the_failed_files(own_library, own_client, visit, tmp_path):
    (folder := tmp_path / "papers").mkdir()
    (folder / "good.md").write_text(example("rising-seas.md"), "utf-8")
    (folder / "<b>empty.pdf").touch()
    own_library.index([folder])
    page = visit(own_client, "/status")
    expect(page.locator("#failed li")).to_have_text("papers/<b>empty.pdf There is no text in it.")
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "1", "0"])
    expect(page.locator("table")).to_contain_text(own_library.wikis()["en"].name)
    link(page, "Bookshelf").click()
    button(page, "Build the bookshelf").click()
    expect(page.locator("a.cell")).to_have_count(1)


def test_a_book_opens_with_one_part_and_no_tagging(own_library, own_client, visit, monkeypatch):
    page_of_text = example("rising-seas.md").replace("#", "").replace("\n\n", " ") + "\n\n"
    chapters = [f"# Chapter {n}\n\n{page_of_text * 10}" for n in range(1, 51)]
    book = "".join(chapters) + "The book ends with a xylophone."
    entry = own_library.add_file("book.md", book.encode(), title="A long book")
    assert len(entry.document.text) > 500 * 1500
    monkeypatch.setattr(own_library, "tag", None)

    page = visit(own_client, str(document_link(entry.id)))
    assert len(page.content()) < 4 * PART_LENGTH
    link(page, "Chapter 40").click()
    expect(page.get_by_role("heading", name="Chapter 40")).to_be_in_viewport()
    page.goto("/search?q=xylophone")
    page.locator(".place").click()
    expect(page.get_by_text("The book ends with a xylophone.")).to_be_in_viewport()
