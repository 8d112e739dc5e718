"""A page shows its fields before its scripts arrive. What is entered meanwhile must count."""

from playwright.sync_api import expect

from tests.browser.chromium import before_the_scripts


def test_a_weight_typed_early_reaches_the_network(new_page):
    page = new_page()
    with before_the_scripts(page):
        page.goto("/networks/builder", wait_until="commit")
        page.get_by_label("Bias of h2").fill("-2,5")
    expect(page.locator("#score")).to_contain_text("1 row of 4 is wrong")


def test_a_choice_made_early_reaches_the_lesson(new_page):
    page = new_page()
    with before_the_scripts(page):
        page.goto("/lessons/xor", wait_until="commit")
        page.get_by_role("radio", name="3", exact=True).check()
    expect(page.locator("#slider-b2")).to_be_enabled()


def test_a_file_chosen_early_is_sent_and_back_does_not_send_it_again(new_page):
    page, table = new_page(), {"name": "or.csv", "mimeType": "text/csv", "buffer": b"p,d\n0,0\n1,1\n"}
    with before_the_scripts(page):
        page.goto("/data", wait_until="commit")
        page.locator(".drop [type=file]").set_input_files(table)
    expect(page.locator("#preview-summary")).to_contain_text("2 patterns")
    page.goto("/data")
    page.locator(".drop [type=file]").set_input_files(table)
    page.wait_for_selector("#preview-summary")
    page.go_back()
    expect(page.locator(".drop [type=file]")).to_have_value("")
    expect(page).to_have_url("/data")
