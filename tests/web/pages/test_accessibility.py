"""The pages' markup is the same on both engines, so axe-core sees one of them."""

import pytest

from tests.web.pages.checks import PHONE, SEAS, assert_accessible

PATHS = [
    "/search?q=energy&category=Technology", f"{SEAS}&chain=1", f"{SEAS}&view=graph&chain=1",
    f"{SEAS}&view=rounds", "/shelves", "/shelves?shelf=1", "/try", "/lexicons", "/status",
    "/review?lang=de", "/review/bulk",
]  # fmt: skip
LOOKS = {
    "light desktop in English": {},
    "dark phone in German": {"color_scheme": "dark", "locale": "de-DE", **PHONE},
}


@pytest.mark.parametrize("new_library", ["embedded"], indirect=True)
@pytest.mark.parametrize("look", LOOKS)
def test_no_serious_finding(client, visit, look):
    page = visit(client, **LOOKS[look])
    page.locator("#q").press_sequentially("cli")
    page.get_by_role("option").first.wait_for()
    assert_accessible(page)
    for path in PATHS:
        page.goto(path)
        assert_accessible(page)
