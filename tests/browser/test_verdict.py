import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible


def drawn(page, selector):
    page.locator(selector).scroll_into_view_if_needed()
    expect(page.locator(selector)).to_have_attribute("data-drawn", "")
    return page.locator(selector)


@pytest.mark.parametrize(
    ("language", "size", "verdict", "conclusion", "row"),
    [
        ("en", "desktop", "Not linearly separable.", "They cannot both be true.", "Row"),
        ("es", "phone", "No es linealmente separable.", "No pueden cumplirse a la vez.", "Fila"),
    ],
)
def test_a_student_reads_the_proof_for_xor(new_page, language, size, verdict, conclusion, row):
    page = new_page(size, locale=language)
    page.goto("/r/xor-2")
    panel = page.locator("#verdict")
    expect(panel).to_contain_text(verdict)
    expect(panel).to_contain_text(conclusion)
    assert [re.sub(r"\s", "", line) for line in panel.locator("#proof td").all_inner_texts()] == [
        *("b+0·w1+1·w2≥0", "b+1·w1+0·w2≥0", "2·b+1·w1+1·w2≥0"),
        *("b+0·w1+0·w2<0", "b+1·w1+1·w2<0", "2·b+1·w1+1·w2<0"),
    ]
    expect(panel.locator("#proof th").first).to_contain_text(f"{row} 2")
    shapes = drawn(page, "#verdict .figure").evaluate("figure => figure.layout.shapes.map(shape => shape.path)")
    assert {"M0,0L1,1", "M0,1L1,0"} <= set(shapes)
    expect(panel.locator("#pocket .vector")).to_be_visible()
    expect(panel.locator("a[href*=network]")).to_be_visible()
    assert_accessible(page)


def test_the_replay_does_not_wait_for_the_verdict(new_page):
    page, held = new_page(), []
    page.route("**/verdict?*", lambda route: held.append(route))
    with page.expect_request("**/verdict?*"):
        page.goto("/")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#current-step")).to_have_attribute("data-step", "1")
    held[0].continue_()
    expect(page.locator("#verdict")).to_contain_text("Linearly separable.")


def test_a_point_of_the_sweep_opens_its_run(new_page):
    page = new_page()
    page.goto("/r/example/sweep?rates=0.01+0.1+1")
    point = drawn(page, "#sweep-figure").locator(".scatterlayer .point").nth(1)
    assert_accessible(page)
    point.click(force=True)  # Plotly's own layer lies over the points, and passes the click on
    expect(page.locator("#final-weights")).to_contain_text("−0.1")


def test_seeds_are_tested_on_pasted_patterns_and_downloaded(new_page):
    page = new_page("phone")
    page.goto("/r/example/seeds?count=2")
    page.fill("#test", "p1 p2 d\n1 1 1\n0 0 1")
    page.get_by_role("button", name="Test every run").click()
    expect(page.locator("#predictions .answer")).to_have_text(["1", "1", "0 ✗", "0 ✗"])
    expect(page.locator("#trials")).to_contain_text("Test accuracy")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this table").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].endswith(",1.0,0.5")
