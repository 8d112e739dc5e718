import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible


def open_menu(page, address):
    page.goto(address)
    page.get_by_role("button", name="Export").click()


def download(page, role, name):
    with page.expect_download() as started:
        page.get_by_role(role, name=name, exact=True).click()
    return started.value


def test_figures_and_files_download_and_the_experiment_opens_again(new_page):
    page = new_page("phone")
    open_menu(page, "/r/example?step=5")
    assert download(page, "button", "PNG").path().read_bytes().startswith(b"\x89PNG")
    drawing = download(page, "button", "SVG")
    assert drawing.suggested_filename == "step-5.svg"
    assert "After step 5" in drawing.path().read_text()
    assert download(page, "button", "CSV").suggested_filename == "trace.csv"
    file = download(page, "link", "Experiment file").path()

    page.get_by_role("link", name="Open an experiment file").click()
    page.get_by_label("Experiment file").set_input_files(file)
    page.get_by_role("button", name="Open and train").click()
    expect(page.locator("#final-weights")).to_have_text("−0.5 0.5 1.5")


def test_the_report_draws_its_figures_even_if_the_server_is_busy_at_first(new_page):
    page = new_page(expected="429")
    page.route("**/charts.json?*", lambda route: route.fulfill(status=429), times=1)
    open_menu(page, "/r/example")
    page.get_by_role("button", name="Lab report").click()
    page.wait_for_function("() => document.querySelectorAll('.pictures img[src^=data]').length === 4")
    assert_accessible(page)


def test_the_snippet_plays_in_a_page_of_another_site(new_page, tmp_path):
    page = new_page()
    open_menu(page, "/r/example")
    snippet = page.locator("#export-iframe").input_value()
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{snippet}')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as course_site:
        threading.Thread(target=course_site.serve_forever, args=[0.05], daemon=True).start()
        page.context.clear_cookies()
        page.goto(f"http://127.0.0.1:{course_site.server_port}/")
        frame = page.frame_locator("iframe")
        frame.get_by_role("link", name="Forward an epoch").click()
        expect(frame.locator(".plot-canvas")).to_have_attribute("data-step", "4")
        course_site.shutdown()
