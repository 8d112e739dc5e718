import re

from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible

SHAPES = "() => JSON.stringify(document.getElementById('lesson-figure').layout.shapes)"


def test_a_reader_solves_xor_and_answers_the_question(page):
    page.goto("/lessons/xor")
    page.wait_for_selector("#lesson-figure[data-drawn]")
    before = page.evaluate(SHAPES)
    expect(page.locator("#slider-b2")).to_be_disabled()
    page.get_by_role("radio", name="3", exact=True).check()
    expect(page.locator("#slider-b2")).to_be_enabled()
    page.locator("#slider-b2").focus()
    held = []  # on a slow network, the slider moves on while the first answer is awaited
    page.route("**/lessons/xor?*", lambda route: held.append(route), times=1)
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    held[0].continue_()
    expect(page.locator("#second-line .reading")).to_have_text("−1.8")
    expect(page.locator("#shown")).to_contain_text("Every pattern is on its own side")
    page.wait_for_function(f"before => ({SHAPES})() !== before", arg=before)

    for answer, feedback in (("not separable", "Not quite"), ("Nothing yet", "That’s it")):
        page.get_by_role("radio", name=answer).check()
        expect(page.locator("#feedback")).to_be_empty()
        page.get_by_role("button", name="Check my answer").click()
        expect(page.locator("#feedback")).to_contain_text(feedback)
    assert_accessible(page)


def test_a_reader_steps_in_spanish_and_opens_that_step_in_the_lab(new_page):
    page = new_page("phone", locale="es")
    page.goto("/lessons/reinforcement")
    page.get_by_role("radio", name="1", exact=True).check()
    expect(page.locator("#epochs")).to_have_text("3")
    for _ in range(3):
        page.get_by_role("button", name="Paso siguiente").click()
    expect(page.locator("#controls .reading")).to_have_text("2 / 2")
    page.locator("#shown .step").evaluate("step => scrollBy(0, step.getBoundingClientRect().top + 100 - innerHeight)")
    expect(page.locator("#shown .why")).not_to_be_in_viewport()  # it must not ride up over the arithmetic
    page.get_by_role("button", name="Abrir esto en el laboratorio").click()
    expect(page).to_have_url(re.compile(r"/r/.*step=5"))
