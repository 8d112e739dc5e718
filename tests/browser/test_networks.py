import re

from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible


def test_from_xors_failure_to_three_neurons_an_edit_and_its_link(page):
    page.goto("/r/xor-2")
    page.locator("#verdict a[href$='/network']").first.click()
    expect(page.locator("h1")).to_have_text("XOR with three neurons")
    page.get_by_role("button", name="(1, 0)").click()
    expect(page.locator("#arithmetic")).to_contain_text("(−1.5)·1 + 1·1 + 1·0 = −0.5 < 0")
    expect(page.locator("#hidden-plane [data-drawn]")).to_be_attached()
    assert_accessible(page)

    page.get_by_role("link", name="Open in the builder").click()
    expect(page.locator(".handles .placed")).to_have_count(2)
    page.get_by_label("Bias of h2").fill("-2,5")
    expect(page.locator("#score")).to_contain_text("1 row of 4 is wrong")
    expect(page.get_by_label("Bias of h2")).to_be_focused()
    page.get_by_role("button", name="Save as a link").click()
    page.wait_for_url("**/n/*")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_label("Link to this network").input_value()

    page.goto("about:blank")
    page.goto(link)
    expect(page.get_by_label("Bias of h2")).to_have_value("-2.5")
    expect(page.locator("#score")).to_contain_text("1 row of 4 is wrong")
    expect(page.locator(".handles .placed")).to_have_count(2)
    assert_accessible(page)


def test_lines_follow_the_pointer_and_the_keys_and_the_address_keeps_them(new_page):
    page = new_page()
    page.goto("/networks/builder")
    page.locator("#input-plane .point").last.click(force=True)
    expect(page.locator("#pattern-card h2")).to_have_text("Row 3 through the network")

    handle = page.get_by_role("button", name="Move the line of h1")
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] - 50, box["y"] + 80, steps=4)
    page.mouse.up()
    expect(page.locator("#score")).to_contain_text("1 row of 4 is wrong")
    expect(page.get_by_label("Weight of h1 on p1")).to_have_value("1")

    for _ in range(3):
        page.get_by_role("button", name="Turn the line of h1 by end 1").press("ArrowUp")
    expect(page.get_by_label("Weight of h1 on p2")).not_to_have_value("1")
    page.wait_for_function("() => !document.querySelector('.htmx-request')")
    page.wait_for_timeout(300)  # the last key's post follows a pause
    page.get_by_label("Bias of a").fill("7")
    page.get_by_role("button", name="+ Neuron").click()
    expect(page.get_by_label("Bias of h3")).to_be_visible()
    weights = page.locator("[name=w]").evaluate_all("fields => fields.map(field => field.value)")
    assert weights[-4] == "7"
    page.get_by_role("button", name="+ Neuron").click()
    page.get_by_role("button", name="Remove h4").press("Enter")
    expect(page.get_by_label("Bias of h4")).to_be_hidden()
    expect(page.get_by_role("button", name="+ Neuron")).to_be_focused()
    page.get_by_role("link", name="Español").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert page.locator("[name=w]").evaluate_all("fields => fields.map(field => field.value)") == weights


def test_backpropagation_trains_and_replays(new_page):
    page = new_page("phone", expected="422")
    page.goto("/networks/backpropagation?table=xor")
    page.get_by_label("Learning rate").fill("-1")
    page.get_by_role("button", name="Train the network").click()
    expect(page.locator("#field-rate-error")).to_be_visible()
    expect(page.get_by_role("button", name="Train the network")).to_be_focused()
    page.get_by_label("Learning rate").fill("0,5")
    page.route("**/jobs/*", lambda route: route.fulfill(status=204))  # the job seems to go on
    page.get_by_role("button", name="Train the network").click()
    expect(page.locator("#alert progress")).to_be_visible()
    expect(page.locator("#descent :is(.error, [aria-invalid])")).to_have_count(0)
    page.unroute("**/jobs/*")
    expect(page.locator("#regions")).to_have_attribute("data-epoch", "1000")
    expect(page.locator("#score")).to_contain_text("Every row is right")

    page.locator("#slider").fill("5")
    expect(page.locator("#regions")).to_have_attribute("data-epoch", "5")
    page.get_by_role("button", name="Earlier epoch").click()
    expect(page).to_have_url(re.compile(r"epoch=4&"))
    expect(page.locator("#slider")).to_have_value("4")
    assert_accessible(page)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#regions")).to_have_attribute("data-epoch", re.compile(r"^\d\d$"))
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
