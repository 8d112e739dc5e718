import pytest
from bs4 import BeautifulSoup
from flask import render_template_string

from webapp.exercises.registry import KINDS

pytestmark = pytest.mark.shared_app

every_kind = pytest.mark.parametrize("kind", KINDS)


def soup(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def held(page):
    """What a browser would send for the question."""
    fields = page.select("[data-exercise] input")
    return {f["name"]: f["value"] for f in fields if f["value"] and (not f.get("type") or f.has_attr("checked"))}


@pytest.fixture
def render(app):
    def render(call, **context):
        with app.test_request_context():
            source = '{% import "practice/_exercise.html" as exercise %}{{ exercise.' + call + " }}"
            return BeautifulSoup(render_template_string(source, **context), "html.parser")

    return render


def test_the_index_leads_to_a_fresh_variant_of_each_kind(client):
    links = [link["href"] for link in soup(client.get("/practice/")).select(".exercise-list a")]
    assert [client.get(link).location.split("/")[2] for link in links] == list(KINDS)
    assert len({client.get(links[0]).location for _ in range(4)}) > 1


@pytest.mark.parametrize("path", ["/practice/other", "/practice/other/1", "/practice/trace/1000000"])
def test_an_unknown_exercise_is_not_found(client, path):
    assert client.get(path).status_code == 404


@every_kind
def test_an_exercise_can_be_failed_and_passed_without_scripts(client, kind):
    variant = KINDS[kind].generate(3)
    for answer, note in ((variant.wrong_answer(), "bad"), (variant.right_answer(), "good")):
        page = soup(client.post(f"/practice/{kind}/3", data=answer | {"action": "check"}))
        assert note in page.select_one(".feedback")["class"]
        assert held(page) == answer
        assert all(page.select(link["href"]) for link in page.select("a[data-go]"))


def test_the_hint_comes_before_the_solution_and_keeps_what_was_typed(client):
    hinted = soup(client.post("/practice/weights/3", data={"action": "help", "help": "0", "b": "7"}))
    assert "Hint" in hinted.select_one("#result").text and not hinted.select(".solution, .feedback")
    level = hinted.select_one("[name=help]")["value"]
    solved = soup(client.post("/practice/weights/3", data={"action": "help", "help": level, "b": "7"}))
    assert "Many weights fit" in solved.select_one(".solution").text and held(solved) == {"b": "7"}


def test_an_unreadable_cell_is_pointed_out_as_text_and_not_scored(client):
    page = soup(client.post("/practice/weights/3", data={"action": "check", "b": "1", "w1": '"><u>', "w2": "1"}))
    assert [field["name"] for field in page.select(".unreadable")] == ["w1"]
    assert '"><u>' in page.select_one(f"#{page.select_one('#w1')['aria-describedby']}").text
    assert not page.select(".score, u")


def test_numbers_beyond_any_float_are_drawn(client):
    ends = {"x1": "1e100/1e-100", "y1": "1", "x2": "2", "y2": "-1e100/1e-100"}
    assert soup(client.post("/practice/line/3", data=ends | {"action": "check"})).select(".feedback.bad")


def test_a_trace_opens_in_the_replay_at_the_step(client):
    address = client.post("/practice/trace/3/run?step=5").location
    path, step = address.split("?")
    assert step == "step=5" and client.get(f"/api/runs/{path.removeprefix('/r/')}").json["steps"] == 12


@every_kind
def test_a_question_holds_its_fields_and_no_address(render, kind):
    variant = KINDS[kind].generate(3)
    page = render("question(variant, prefix='q-')", variant=variant)
    assert {field["name"] for field in page.select("input")} == {f"q-{field}" for field in variant.fields()}
    assert not held(page) and not page.select("form, [href], [hx-post], [hx-get], .drawn[d^=M], button:not([type])")


@every_kind
def test_keys_and_comparisons_have_no_fields(render, kind):
    variant = KINDS[kind].generate(3)
    answer = variant.wrong_answer()
    both = render("comparison(variant, answer, grade)", variant=variant, answer=answer, grade=variant.grade(answer))
    given, right = both.select(".comparison > div")
    assert given.select(".marked") and not right.select(".marked") and not both.select("input")
    blank = render("printed(variant)", variant=variant)
    assert blank.select(".value") and not any(value.text for value in blank.select(".value"))


def test_feedback_that_does_not_reveal_names_the_step_and_habit_but_no_value(render):
    variant = KINDS["trace"].generate(3)
    grade = variant.grade(variant.wrong_answer())
    assert grade.feedback[0].params["net"] in render("feedback(grade)", grade=grade).text.replace("\u00a0", " ")
    discreet = render("feedback(grade, reveal=false)", grade=grade).text
    assert "step 1" in discreet and "A slip in the arithmetic" in discreet and "=" not in discreet
