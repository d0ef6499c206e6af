from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.web.browser import chromium
from tests.web.serving import serving


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Open a page on a server. At the end, the console must be clean and no other host asked.

    Chromium logs every error status, so a test names those that it provokes in `refusals`.
    """
    errors = []
    with ExitStack() as stack:

        def opened(client, path="/", refusals=(), **options):
            options = {"base_url": client.url, "locale": "en-GB"} | options
            page = stack.enter_context(browser.new_context(**options)).new_page()

            def on_message(message):
                expected = any(str(status) in message.text for status in refusals)
                if message.type in ("error", "warning") and not expected:
                    errors.append(message.text)

            def on_request(request):
                if urlsplit(request.url).netloc != urlsplit(client.url).netloc:
                    errors.append(request.url)

            page.on("console", on_message)
            page.on("pageerror", errors.append)
            page.on("request", on_request)
            page.goto(path)
            return page

        yield opened
    assert errors == []


@pytest.fixture
def own_client(own_library):
    with serving(own_library) as client:
        yield client
