"""Chromium as a classroom has it: on plain http, at a name that is not localhost."""

from contextlib import contextmanager
from pathlib import Path

from tools.browser import system_chromium

HOST = "classroom.test"
SIZES = {"desktop": {"width": 1366, "height": 768}, "phone": {"width": 390, "height": 844}}
_AXE = Path(__file__).parent / "vendor/axe/axe.min.js"


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
    only_our_host = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=system_chromium(), args=[*quiet, only_our_host, "--enable-unsafe-swiftshader"]
    )


def new_context(browser, port, size="desktop", **options):
    defaults = {
        "base_url": f"http://{HOST}:{port}",
        "viewport": SIZES[size],
        "has_touch": size == "phone",
        "locale": "en",
    }
    return browser.new_context(**defaults | options)


@contextmanager
def before_the_scripts(page):
    """Holds htmx back, and with it every module, since they run in order."""
    held = []
    page.route("**/htmx.min.js", lambda route: held.append(route), times=1)
    yield
    held[0].continue_()


def assert_accessible(page):
    """No axe violation, and nothing that makes the page scroll sideways."""
    page.evaluate(_AXE.read_text())
    violations = page.evaluate("axe.run({rules: {'target-size': {enabled: true}}, preload: false})")["violations"]
    assert not violations, [(v["id"], [(n["target"], n["failureSummary"]) for n in v["nodes"][:3]]) for v in violations]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
