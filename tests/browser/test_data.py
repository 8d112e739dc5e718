import re

from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible

SEMICOLONS = (
    "Compuerta;;;\r\nId;Tamaño;Presión;Salida\r\n1;0,5;1,2;1\r\n2;1,5;0,3;0\r\n3;2,25;1,75;1\r\n4;0,1;0,9;0\r\n"
)


def upload(page, content):
    page.locator(".drop [type=file]").set_input_files({"name": "table.csv", "mimeType": "text/csv", "buffer": content})


def train(page, name="Train"):
    page.get_by_role("button", name=name, exact=True).first.click()
    page.wait_for_url(re.compile("/r/"))


def choose(page, column, role):
    page.get_by_role("radiogroup", name=column).get_by_label(role).check()


def test_a_plain_csv_is_uploaded_from_the_first_page(page):
    page.goto("/", wait_until="networkidle")  # leaving while a script loads logs it as broken off
    upload(page, b"p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n")
    expect(page.locator("#preview-summary")).to_contain_text("4 patterns · 2 inputs · 2 classes")
    assert_accessible(page)
    train(page)
    expect(page.locator("#final-weights")).to_contain_text(re.compile(r"−1\s*1\s*1"))


def test_a_semicolon_file_goes_through_the_preview_to_a_replay(new_page):
    page = new_page("phone", locale="es")
    page.goto("/data")
    assert_accessible(page)
    upload(page, SEMICOLONS.encode("cp1252"))
    expect(page.locator("#preview-notes")).to_contain_text("separador decimal en: Tamaño, Presión")
    choose(page, "Tamaño", "Ignorada")
    expect(page.locator("#preview-summary")).to_contain_text("4 patrones · 1 entrada ·")
    expect(page.locator("#role-1-ignored")).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    train(page, "Entrenar")
    expect(page.locator("main")).to_contain_text("«Compuerta»")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#current-step")).to_have_attribute("data-step", "1")
    expect(page.locator("#current-step")).to_contain_text("1.2")


def test_pasted_cells_open_a_preview_whose_target_moves_with_one_click(new_page):
    page = new_page()
    page.goto("/data")
    page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        "first\tsecond\t<b>%{x}</b>\n0\t0\t0\n0\t1\t1\n1\t0\t1\n1\t1\t1",
    )
    expect(page.locator("#column-2")).to_have_text("<b>%{x}</b>")
    for column, number, before in (("first", 0, 2), ("%{x}", 2, 0)):
        choose(page, column, "Target")
        expect(page.locator(f"#role-{before}-input")).to_be_checked()
        expect(page.locator(f"#column-{number}")).to_have_class("target")
    page.get_by_label("Each pattern is").select_option("true")
    expect(page.locator("#role-4-input, #role-4-target").first).to_be_visible()
    page.get_by_label("Each pattern is").select_option("false")
    expect(page.locator("#role-2-target")).to_be_checked()


def test_a_table_of_words_offers_to_encode_them(new_page):
    page = new_page("phone")
    page.goto("/data")
    upload(page, b"sky,wind,play\nsun,weak,yes\nsun,strong,no\nrain,weak,yes\nrain,strong,no\n")
    expect(page.locator("#preview-error")).to_contain_text("sky, wind")
    assert_accessible(page)
    page.get_by_text("Encode the words", exact=True).click()
    expect(page.locator("#preview-inputs")).to_contain_text("wind=weak")


def test_a_data_set_of_the_gallery_is_trained_with_one_click(new_page):
    page = new_page()
    page.goto("/", wait_until="networkidle")  # leaving while a script loads logs it as broken off
    page.get_by_role("link", name="Gallery").click()
    train(page)
    expect(page.locator("main")).to_contain_text("These data are generated")


def test_ignoring_a_column_by_arrow_key_leaves_the_target_alone(new_page):
    page = new_page()
    page.goto("/data/iris")
    page.locator("#role-0-input").press("ArrowDown")
    expect(page.locator("#preview-summary")).to_contain_text("150 patterns · 3 inputs · 3 classes")
    expect(page.locator("#role-0-ignored")).to_be_focused()
