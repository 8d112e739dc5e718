import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import HOST, SIZES, launch, new_context
from tests.server import Server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser, request):
    """Opens pages, each in a browser of its own. A console error or a request to another host fails the test.

    `expected` is a pattern for errors that the test causes on purpose, such as "422".
    """
    contexts, faults = [], []

    def open_page(size="desktop", expected=None, server=None, **options):
        def log(message):
            if message.type == "error" and not (expected and re.search(expected, message.text)):
                faults.append(f"{message.text} at {message.location['url']}")

        def check(sent):
            if urlsplit(sent.url).hostname not in (HOST, "127.0.0.1", None):
                faults.append(f"request to {sent.url}")

        port = (server or request.getfixturevalue("server")).port
        contexts.append(context := new_context(browser, port, size, **options))
        context.on("console", log)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", check)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
def page(new_page, size):
    """Runs the test at desktop size and at phone size."""
    return new_page(size)
