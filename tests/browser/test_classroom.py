"""A class from set-up to export. The instructor sits at the server; students reach it by name, on plain http."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import HOST, assert_accessible, before_the_scripts
from tests.server import Server
from webapp.classroom import variants
from webapp.store.coursework import Work
from webapp.store.database import Database, sqlite_url


@pytest.fixture
def school(tmp_path):
    with Server(tmp_path) as server:
        yield server
    assert "Traceback" not in server.output, server.output


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def set_up(teacher, server):
    teacher.goto(re.search(r"http://\S+/teach/setup#\w+", server.output)[0])
    teacher.get_by_label("Your name").fill("Instructor 1")
    teacher.get_by_label("User name").fill("instructor")
    teacher.get_by_label("Password").fill("a long password")
    press(teacher, "Create the account")
    expect(teacher.get_by_label("Time zone")).to_have_value("America/Bogota")
    teacher.get_by_label("Course name").fill("Neural networks")
    press(teacher, "Create the course")
    code = teacher.locator("#join-code").inner_text()
    follow(teacher, "New assignment")
    teacher.get_by_label("Title").fill("Lab 1")
    press(teacher, "Go on to the questions")
    for number, kind in enumerate(("trace", "open"), 1):
        adding = teacher.locator("form", has_text="Add the question")
        adding.get_by_label("Kind of question").select_option(kind)
        adding.get_by_label("Question text").fill("Why does no line separate XOR?" if kind == "open" else "")
        adding.get_by_role("button").dblclick()
        expect(teacher.get_by_role("link", name="Preview as a student")).to_have_count(number)
        expect(teacher.locator(":target h2")).to_contain_text(f"{number}.")
    press(teacher, "Publish")
    expect(teacher.locator(".badge.open")).to_be_visible()
    assert_accessible(teacher)
    return code


def join(phone, code, number):
    phone.goto(f"/portal/join#{code}")
    assert phone.evaluate("[location.hostname, isSecureContext]") == [HOST, False]
    phone.fill("[name=name]", f"Student {number}")
    phone.fill("[name=number]", str(number))
    phone.locator("main button.primary").dblclick()
    personal_code = phone.locator("#personal-code").input_value()
    follow(phone, "Lab 1")
    return personal_code


def first_epoch(server, phone):
    """The right answer for the first four steps of this student's variant."""
    key = phone.get_attribute("meta[name=student]", "content"), phone.url.rpartition("/")[2]
    database = Database(sqlite_url(server.folder / "data"))
    with database.read() as session:
        right = variants.restore(session.get(Work, key).variant).right_answer()
    database.engine.dispose()
    return list(right.values())[:20]


def test_a_class_from_set_up_to_export(school, new_page):
    teacher = new_page(server=school, base_url=school.url, timezone_id="America/Bogota")
    code = set_up(teacher, school)
    follow(teacher, "Live board")

    first = new_page("phone", server=school, expected="ERR_FAILED")
    join(first, code, 101)
    follow(first, "1.")
    expect(first.locator(".sheet.scripted")).to_be_visible()
    first.context.route("**/draft", lambda route: route.abort())
    first.locator(".sheet input").first.tap()
    for cell in first_epoch(school, first):
        first.keyboard.type(cell)
        first.keyboard.press("Enter")
    first.reload()  # the table has not reached the server, and comes back from the browser
    expect(first.get_by_text("in this browser until it returns")).to_be_visible()
    first.context.unroute("**/draft")
    first.get_by_role("button", name="Submit").dblclick()
    expect(first.locator("#mark")).to_have_text("3.33 / 10")
    expect(first.get_by_text("2 attempts left")).to_be_visible()
    assert_accessible(first)

    second = new_page("phone", server=school, expected="ERR_INTERNET_DISCONNECTED", locale="es")
    personal_code = join(second, code, 102)
    with before_the_scripts(second):
        follow(second, "2.")
        second.get_by_label("Tu respuesta").fill("Las diagonales")
    expect(second.get_by_text("Borrador guardado")).to_be_visible()
    second.context.set_offline(True)
    second.get_by_label("Tu respuesta").fill("Las diagonales se cruzan.")
    press(second, "Entregar")
    expect(second.get_by_text("No se entregó")).to_be_visible()
    question, browser = second.url, second.context
    second.close()  # the battery dies
    browser.set_offline(False)
    second = browser.new_page()
    second.goto(question)
    expect(second.get_by_label("Tu respuesta")).to_have_value("Las diagonales se cruzan.")
    expect(second.get_by_text("Borrador guardado")).to_be_visible()
    browser.set_offline(True)
    second.get_by_label("Tu respuesta").fill("Las diagonales se cruzan en el centro.")
    expect(second.get_by_text("Sin conexión. Tu respuesta queda")).to_be_visible()
    browser.set_offline(False)
    expect(second.get_by_text("Borrador guardado")).to_be_visible()

    laptop = new_page(server=school)
    laptop.goto("/portal/login")
    laptop.get_by_label("Personal code").fill(personal_code)
    press(laptop, "Sign in")
    follow(laptop, "Lab 1")
    follow(laptop, "2.")
    press(laptop, "Submit")
    expect(laptop.get_by_text("Submitted.")).to_be_visible()
    laptop.get_by_label("Your answer").press("Space")
    expect(laptop.get_by_text("Submitted.")).to_be_hidden()

    expect(teacher.locator("#count-working")).to_have_text("2")  # with no reload
    expect(teacher.get_by_role("link", name="Mark 1")).to_be_visible()
    assert_accessible(teacher)
    follow(teacher, "Hide names")
    expect(teacher.locator("#board")).not_to_contain_text("Student 101")
    teacher.locator(".habit a").click()
    expect(teacher.locator(".comparison")).to_contain_text("A right answer")
    follow(teacher, "Live board")
    follow(teacher, "Show names")
    follow(teacher, "Mark 1")
    expect(teacher.get_by_text("Las diagonales se cruzan en el centro.")).to_be_visible()
    teacher.get_by_label("Mark out of 10").fill("8,5")
    teacher.get_by_label("Comment for the student").fill("Bien visto.")
    press(teacher, "Save the mark")
    expect(teacher.get_by_role("status")).to_contain_text("8.5 / 10")
    second.reload()
    expect(second.locator(".note.high")).to_contain_text("Bien visto.")
    assert_accessible(second)

    follow(teacher, "Neural networks")
    follow(teacher, "Gradebook")
    with teacher.expect_download() as download:
        follow(teacher, "CSV for Moodle")
    assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines())) == [
        ["Full name", "ID number", "Email address", "Lab 1"],
        ["Student 101", "101", "", "3.33"],
        ["Student 102", "102", "", "8.5"],
    ]
    assert not any(secret in school.output for secret in (code, personal_code, "a long password"))
