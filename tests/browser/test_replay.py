import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible
from tests.server import Server


def at_step(page, step):
    expect(page.locator("#current-step")).to_have_attribute("data-step", str(step))


def painted(page, step):
    expect(page.locator(".replay .plot-canvas")).to_have_attribute("data-step", str(step))


def test_the_example_plays_to_its_final_w(page):
    page.goto("/")
    assert not page.evaluate("isSecureContext")
    at_step(page, 0)
    page.get_by_label("Speed").select_option("10")
    page.get_by_role("button", name="Play").click()
    painted(page, 12)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator("#current-step")).to_contain_text("None in this epoch: stop.")
    expect(page.locator("#final-weights")).to_have_text("−0.5 0.5 1.5")
    expect(page).to_have_url(re.compile(r"\?step=12$"))
    page.evaluate("scrollTo(0, 0)")
    for part in (".plot-card", "#current-step", "#transport", "#final-weights"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)


def test_keys_buttons_and_the_timeline_move_the_step(new_page):
    page = new_page()
    page.goto("/?step=5")
    for key, step in [("ArrowRight", 6), ("Shift+ArrowRight", 8), ("ArrowRight", 9), ("Shift+ArrowLeft", 8)]:
        page.keyboard.press(key)
        at_step(page, step)
    expect(page.locator("#trace [aria-current] th")).to_have_text("8")
    expect(page.locator("#announcer")).to_contain_text("Step 8 of 12. No change.")

    box = page.locator("#timeline").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 5, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 2.5 / 13, box["y"] + 10, steps=12)
    page.mouse.up()
    at_step(page, 2)
    page.get_by_role("link", name="Next update").click()
    at_step(page, 5)
    page.locator("#trace").get_by_role("link", name="7").click()
    at_step(page, 7)
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_a_typed_table_is_corrected_and_trained(new_page, size):
    page = new_page(size, expected="422")
    page.goto("/")
    page.get_by_role("button", name="Change d, row 2").click()
    page.get_by_role("textbox", name="d, row 3").fill("o")
    page.get_by_role("button", name="Zeros").click()
    expect(page.locator("#weights-0-0")).to_have_value("0")
    page.get_by_role("button", name="Train", exact=True).click()
    cell = page.get_by_role("textbox", name="d, row 3")
    expect(cell).to_have_accessible_description(re.compile("“o” is not a number"))
    expect(cell).to_be_focused()
    assert_accessible(page)
    cell.fill("0")
    cell.press("Enter")
    expect(page.locator("#final-weights")).to_have_text("−3 2 1")


def test_gates_and_conventions_change_the_form_in_place(new_page):
    page = new_page()
    page.goto("/")
    page.get_by_role("button", name="More…").click()
    page.get_by_role("button", name="Majority").click()
    expect(page.locator("[name=cell]")).to_have_count(32)
    page.get_by_text("Conventions:").click()
    page.get_by_label("Written as").select_option("threshold")
    expect(page.get_by_role("textbox", name="θ")).to_have_value("−1.5")
    assert_accessible(page)


def test_what_is_typed_and_pressed_on_a_slow_link_is_not_lost(new_page):
    page = new_page()
    page.goto("/")
    held = []
    page.route("**/train", lambda route: held.append(route), times=1)
    with page.expect_request("**/train"):
        page.get_by_role("button", name="AND", exact=True).click()
    page.get_by_role("button", name="Zeros").click()
    page.get_by_label("Learning rate", exact=True).fill("0.5")
    page.get_by_role("button", name="Train", exact=True).click()
    held[0].continue_()
    expect(page.locator("#final-weights")).to_have_text("−1.5 1 0.5")


def test_a_copied_link_opens_on_its_step_for_anyone_after_a_restart(new_page, tmp_path):
    with Server(tmp_path) as server:
        run = server.api("/api/runs", {"table": "p1,p2,d\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"})
        page = new_page(server=server)
        page.goto(run["url"] + "?step=6")
        page.keyboard.press("ArrowRight")
        painted(page, 7)
        shown = page.locator("#current-step").text_content().split()
        page.get_by_role("button", name="Share").click()
        page.locator("#share").get_by_role("button", name="Copy").click()
        expect(page.locator("#share img")).to_have_attribute("src", re.compile("step=7"))
        assert page.locator("#share img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
        page.keyboard.press("Escape")
        page.get_by_label("Learning rate", exact=True).fill("")
        page.keyboard.press("Control+V")
        link = page.get_by_label("Learning rate", exact=True).input_value()
        page.close()
    with server:
        for size in ("desktop", "phone"):
            other = new_page(size, server=server)
            other.goto(link)
            painted(other, 7)
            assert other.locator("#current-step").text_content().split() == shown
            other.close()


def test_the_projector_reveals_one_part_at_a_time(new_page):
    page = new_page()
    page.goto("/?view=projector&step=5")
    step = page.locator("#current-step")
    hidden = [step.locator(".terms"), step.get_by_text("a = 1"), step.get_by_text("+ 1·(0 − 1)"), step.locator("mark")]
    expect(page.locator("#final-weights")).to_be_hidden()
    painted(page, 5)
    expect(page.locator(".crosses")).to_have_attribute("d", "")
    expect(page.get_by_text("misclassified")).to_be_hidden()
    for stage, part in zip(("Compute", "Compute", "Adapt", "Adapt"), hidden, strict=True):
        expect(part).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(part).to_be_visible()
        expect(step.locator("[aria-current] .box")).to_have_text(stage)
    expect(page.get_by_text("None misclassified")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("PageDown")
    at_step(page, 6)
    expect(step.locator(".why")).to_be_hidden()


@pytest.mark.parametrize(
    ("language", "size", "scheme", "words"),
    [("en", "desktop", "dark", "b is reinforced and a is anti-reinforced"), ("es", "phone", "light", "b se refuerza")],
)
def test_three_classes_replay(new_page, server, language, size, scheme, words):
    page = new_page(size, locale=language, color_scheme=scheme)
    page.goto(server.api("/api/runs", {"table": "p1,p2,d\n0,0,a\n1,1,b\n-1,1,c\n"})["url"])
    for _ in range(2):
        page.locator("[data-move=forward]").click()
    painted(page, 2)
    expect(page.locator("#current-step")).to_contain_text(words)
    expect(page.locator("#neuron")).to_contain_text("MAXNET")
    assert_accessible(page)


def test_a_long_run_shows_progress_and_can_be_cancelled(new_page):
    page = new_page()
    page.goto("/r/xor-2")
    page.get_by_text("Conventions:").click()
    page.get_by_label("Order of the rows").select_option("shuffled")
    page.get_by_label("Most epochs").fill("10000000")
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator("#alert progress")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#alert")).to_contain_text("Cancelled.")
    page.get_by_label("Most epochs").fill("3000")
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator(".result")).to_contain_text("Stopped after 3000 epochs", timeout=60_000)


def test_a_lost_connection_is_reported_and_the_replay_goes_on_afterwards(new_page, server):
    page = new_page(expected="ERR_INTERNET_DISCONNECTED|Failed to fetch")
    page.goto("/r/and-2")
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    page.locator("#timeline").fill("24")
    expect(page.locator("#alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.locator("#timeline").fill("23")
    at_step(page, 23)


def test_the_arithmetic_works_before_plotly_and_the_page_stays_under_600_kb(new_page):
    page = new_page()
    held, finished = [], []
    page.route("**/plotly-basic*", lambda route: held.append(route))
    page.on("requestfinished", lambda request: finished.append(request))
    with page.expect_request("**/plotly-basic*"):
        page.goto("/?lang=es", wait_until="domcontentloaded")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#current-step")).to_contain_text("1.5·1 + 0.5·0 + 1.5·0")
    assert page.evaluate("window.Plotly") is None
    held[0].continue_()
    painted(page, 1)
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in finished]
    assert 400_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 600_000
