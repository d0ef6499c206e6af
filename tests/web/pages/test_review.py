"""The review pages in a real browser, with latency, on both engines."""

import pytest
from playwright.sync_api import expect

from tests.needs import EXAMPLES
from tests.web.pages.checks import (
    PHONE,
    assert_accessible,
    button,
    link,
    press,
    slow_down,
    wait_until_saved,
)


@pytest.fixture
def queue(own_library):
    own_library.index([EXAMPLES / "library", EXAMPLES / "library-de"])
    return own_library.review.queue(limit=20).records


def shown(record):
    return [(it.scheme, it.label) for it in record.labels if it.is_shown]


def decisions(library, record):
    return {(it.kind, it.title): it.action for it in library.get(record.id).corrections}


def test_fast_typing_loses_no_key(own_library, queue, own_client, visit):
    """There are more records than the page holds at a time."""
    page = visit(own_client, "/review")
    assert_accessible(page)
    slow_down(page)
    press(page, ["r", "a", "r", "Shift+A"] * 12 + ["n", *"my tag", "Enter", "Escape", "Shift+R"])
    expect(page.locator("h1")).to_have_text("13 of 14 reviewed")
    for record in queue[:12]:
        labels = shown(record)
        expected = dict.fromkeys(labels, "accept") | {labels[0]: "reject", labels[2]: "reject"}
        assert decisions(own_library, record) == expected
    expected = dict.fromkeys(shown(queue[12]), "reject") | {("tag", "my tag"): "add"}
    assert decisions(own_library, queue[12]) == expected
    share = own_library.review.queue().share_accepted
    expect(page.locator(".progress")).to_contain_text(f"{share:.0%} accepted")


def test_undo_returns_to_the_same_place(own_library, queue, own_client, visit):
    page, (first, second, third) = visit(own_client, "/review"), queue[:3]
    title = page.locator(".reading h2:visible")
    slow_down(page)
    press(page, ["a", "r", "Enter", "r"])
    expect(page.locator("h1")).to_have_text("1 of 14 reviewed")
    assert sorted(decisions(own_library, first).values()) == ["accept", "reject"]
    press(page, "uuua")
    assert decisions(own_library, first) == dict.fromkeys(shown(first)[:2], "accept")
    assert not decisions(own_library, second) and not own_library.get(first.id).reviewed_at
    expect(page.locator("[data-row]:focus")).to_contain_text(shown(first)[2][1])

    page.keyboard.press("s")
    page.locator(".deciding:visible").get_by_label("Add a tag").fill("half typed")
    page.get_by_role("radio", name=f"Reject {shown(second)[0][1]}").first.click()
    wait_until_saved(page)
    expect(page.locator(".deciding:visible").get_by_label("Add a tag")).to_have_value("half typed")
    button(page, "Accept the rest").dblclick()
    expect(page.locator("h1")).to_have_text("1 of 14 reviewed")
    page.reload()
    expect(title).to_have_text(third.title)


def test_with_no_script_on_a_phone(own_library, queue, own_client, visit):
    record = queue[5]
    page = visit(own_client, f"/document?id={record.id}", java_script_enabled=False, **PHONE)
    page.locator("main").get_by_role("link", name="Review").click()
    page.get_by_role("radio", name=f"Accept {shown(record)[1][1]}").first.check()
    button(page, "Reject the rest").click()
    expect(page.locator(".reading h2:visible")).to_have_text(queue[0].title)
    expected = dict.fromkeys(shown(record), "reject") | {shown(record)[1]: "accept"}
    assert decisions(own_library, record) == expected


def test_change_a_result_and_load_a_sheet(own_library, queue, own_client, visit):
    page = visit(own_client, "/review?lang=de", refusals=[400])
    link(page, "All at once").click()
    expect(page.locator("h1")).to_have_text("Change all 4 documents")
    page.get_by_label("Tag", exact=True).fill("auf Deutsch")
    button(page, "Add to all").click()
    expect(page.locator("main [role=status]")).to_contain_text("4 documents")
    assert own_library.search(tag="auf Deutsch").total == 4
    assert_accessible(page)
    button(page, "Undo: auf Deutsch").click()
    expect(page.locator("#changes")).to_have_count(0)
    assert own_library.search(tag="auf Deutsch").total == 0

    with page.expect_download() as download:
        link(page, "Download the sheet").click()
    for word, answer in ((b"vielleicht", "Row 2: The decision is"), (b"accept", "4 reviewed")):
        data = download.value.path().read_bytes().replace(b',""\r', b',"%s"\r' % word)
        page.locator("[type=file]").set_input_files(
            {"name": "a.csv", "mimeType": "", "buffer": data}
        )
        button(page, "Load the decisions").click()
        expect(page.locator("main .notice")).to_contain_text(answer)
