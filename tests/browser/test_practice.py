from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible
from webapp.exercises.registry import KINDS


def key_in(page, keys):
    """A space moves to the next cell, and "=" says that W is unchanged."""
    controls = {" ": "[data-advance]", "=": ".step.current [data-unchanged]", "<": "[data-erase]"}
    for key in keys:
        page.tap(controls.get(key, f"[data-key='{key}']"))


def test_a_student_on_a_phone_makes_a_mistake_is_told_which_mends_it_and_finishes(new_page):
    page = new_page("phone", locale="es")
    page.goto("/")
    page.get_by_role("link", name="Revisa mi tabla").tap()
    expect(page.locator(".step:visible")).to_have_count(1)
    expect(page.locator(".keypad")).to_be_in_viewport(ratio=1)

    key_in(page, "1.5 1 1.5 .5 1.5")
    page.get_by_role("button", name="Comprobar", exact=True).tap()
    feedback = page.locator(".feedback")
    expect(feedback).to_contain_text("Sesgo sin actualizar")
    expect(feedback).to_contain_text("escribiste W = [1.5 0.5 1.5]")
    expect(feedback.get_by_role("link", name="Ver este paso")).to_have_attribute("href", "/r/example?step=1")
    expect(page.locator("[aria-invalid]")).to_be_in_viewport()
    assert_accessible(page)

    feedback.get_by_role("link", name="Ir allí").tap()
    key_in(page, "1/3<2   2 1=1 1=2.5 1=")
    page.get_by_text("Añadir la época 2").tap()
    key_in(page, ".5 1 −.5 .5 1.5 1 1=0 1=1.5 1=")
    page.get_by_role("button", name="Comprobar", exact=True).tap()
    expect(feedback).to_contain_text("Parada antes de tiempo")

    page.get_by_text("Añadir la época 3").tap()
    key_in(page, "−.5 0=1 1=0 1=1.5 1=")
    page.get_by_role("button", name="Comprobar", exact=True).tap()
    expect(feedback).to_contain_text("Todo correcto")


def test_a_table_is_typed_with_the_keyboard_and_survives_a_reload(new_page):
    page = new_page()
    page.goto("/r/example/check")
    page.get_by_text("Add epoch 2").press("Enter")
    page.keyboard.type("0,5\n1\n")
    expect(page.locator("#s5-w0-0")).to_be_focused()
    page.reload()
    expect(page.locator("#s5-a")).to_be_visible()
    expect(page.locator("#s5-n0")).to_have_value("0,5")
    page.get_by_role("button", name="Remove this epoch").click()
    expect(page.locator("#s5-n0")).to_be_hidden()
    expect(page.locator("#s5-n0")).to_have_value("")


def test_enter_leads_through_the_cells_to_the_check(new_page):
    page = new_page()
    page.goto("/practice/weights/3")
    page.focus("#b")
    page.keyboard.type("".join(f"{cell}\n" for cell in KINDS["weights"].generate(3).right_answer().values()))
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_contain_text("All correct")


def test_cells_copied_from_a_spreadsheet_spread_over_the_table(new_page):
    page = new_page()
    page.goto("/r/example/check")
    page.get_by_text("Paste my table").click()
    page.fill("#pasted", "1,5\t1\t0,5\t0,5\t1,5\n2\t1")
    page.press("#pasted", "ControlOrMeta+a")
    page.press("#pasted", "ControlOrMeta+x")
    page.press("#s1-n0", "ControlOrMeta+v")
    expect(page.locator("#s1-w0-2")).to_have_value("1,5")
    expect(page.locator("#s2-n0")).to_have_value("2")


def test_a_line_is_drawn_with_two_taps(new_page):
    page, answer = new_page("phone", color_scheme="dark"), KINDS["line"].generate(7).right_answer()
    page.goto("/practice/line/7")
    for end in "12":
        page.tap(f"[data-point='{answer.pop(f'x{end}')} {answer.pop(f'y{end}')}']")
    expect(page.locator(".drawn")).to_be_visible()
    for box in answer:
        page.check(f"#{box}")
    page.get_by_role("button", name="Check").tap()
    expect(page.locator(".feedback")).to_contain_text("All correct")
    page.get_by_role("button", name="Give me a hint").tap()
    page.get_by_role("button", name="Show the solution").tap()
    expect(page.locator(".solution")).to_be_focused()
    expect(page.locator(".solution h2")).to_be_in_viewport()
    assert_accessible(page)
