"""What several tests of the pages use."""

from lxml import html

from indexer.web.pages.addresses import document_link
from tests.needs import EXAMPLES

PHONE = {"viewport": {"width": 360, "height": 740}}
SEAS = str(document_link("library/rising-seas.md"))


def example(name):
    return (EXAMPLES / "library" / name).read_text("utf-8")


def tree(response, status=200):
    assert response.status_code == status, response.text
    return html.fromstring(response.text)


def texts(page, path):
    return [" ".join(it.text_content().split()) for it in page.xpath(path)]


def assert_accessible(page):
    """No serious finding of axe-core, and nothing wider than the window."""
    from axe_playwright_python.sync_playwright import Axe

    findings = [
        (it["id"], [node["html"][:150] for node in it["nodes"][:3]])
        for it in Axe().run(page).response["violations"]
        if it["impact"] in ("serious", "critical")
    ]
    assert findings == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def link(page, name):
    return page.get_by_role("link", name=name).first


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def slow_down(page, milliseconds=400):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions | {"latency": milliseconds})


def wait_until_saved(page):
    page.locator("#saving .hint").get_by_text("Saved", exact=True).wait_for()


def press(page, keys):
    """Press the keys with no pause between them."""
    for key in keys:
        page.keyboard.press(key)
    wait_until_saved(page)
