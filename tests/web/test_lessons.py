import json
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from tests.learning.random_runs import gate_run
from webapp.lab.lessons import LESSONS, Reinforcement, TwoLines, WorkedExample
from webapp.learning.gates import Gate

pytestmark = pytest.mark.shared_app

CHANGES = {
    "neuron": "b=-1.5",
    "rule": "step=2",
    "example": "gate=and",
    "xor": "neurons=3&b2=-1.5",
    "layers": "layers=3",
    "reinforcement": "rate=1",
    "classes": "step=9",
}


def visit(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def test_the_index_lists_the_seven_lessons(client):
    links = visit(client, "/lessons/").select(".contents a")
    assert [link["href"] for link in links] == [f"/lessons/{name}" for name in CHANGES]


@pytest.mark.parametrize("name", LESSONS)
def test_a_control_changes_the_figure(client, name):
    pages = [visit(client, f"/lessons/{name}?{query}") for query in ("", CHANGES[name])]
    before, after = (json.loads(page.select_one("#shown")["data-still"]) for page in pages)
    assert before != after


@pytest.mark.parametrize("name", LESSONS)
def test_each_answer_has_its_own_feedback_and_one_is_right(client, name):
    page = visit(client, f"/lessons/{name}")
    assert not page.select("#feedback .note")
    answers = [option["value"] for option in page.select("[name=answer]")]
    notes = [visit(client, f"/lessons/{name}?answer={each}&lang=es").select_one("#feedback .note") for each in answers]
    assert len({note.text for note in notes}) == len(answers) >= 3
    assert sum("good" in note["class"] for note in notes) == 1


def test_every_link_leads_somewhere_and_both_texts_are_credited(client):
    pages = [visit(client, f"/lessons/{name}") for name in LESSONS]
    assert all(len(page.select(".credit cite")) == 2 for page in pages)
    for address in {link["href"] for page in pages for link in page.select("main a")}:
        assert client.get(address.partition("#")[0], follow_redirects=True).status_code == 200, address


def test_a_line_of_prose_never_breaks_inside_a_relation_or_a_point(client):
    prose = visit(client, "/lessons/xor?lang=es").select_one(".prose").text
    assert "n~≥~0 en (0,~1) y (1,~0), y n~<~0" in prose.replace("\u00a0", "~")


def test_the_lab_opens_on_the_step_that_the_lesson_shows(client, lab):
    form = visit(client, "/lessons/reinforcement?rate=0.1&step=3").select_one("#shown form")
    address, _, query = client.post(form["action"]).location.partition("?")
    assert query == "step=9"
    assert lab.links.open_run(address.rpartition("/")[2]).epochs == 17


@pytest.mark.parametrize("address", ["neuron?b=x", "neuron?w1=1e50", "rule?step=0", "rule?gate=xor", "layers?layers=9"])
def test_a_value_that_no_control_gives_is_refused(client, address):
    assert client.get(f"/lessons/{address}").status_code == 422


@pytest.mark.parametrize("address", ["neuron?b=0&w1=0&w2=0", "neuron?w2=0", "rule?step=999", "xor?neurons=3&b2=-0.5"])
def test_degenerate_states_are_drawn(client, address):
    assert visit(client, f"/lessons/{address}").select_one("#shown .why")


def test_an_unknown_lesson_is_not_found(client):
    assert client.get("/lessons/_parts").status_code == 404
    assert client.post("/lessons/xor/open").status_code == 404


def test_what_the_lessons_say_of_rates_is_true():
    assert [Reinforcement(rate=rate).run().epochs for rate in ("0.01", "0.1", "1")] == [152, 17, 3]
    slow, fast = (Reinforcement(start="zeros", rate=rate).run() for rate in ("0.1", "1"))
    assert slow.epochs == fast.epochs
    assert [10 * weight for weight in slow.weights[0]] == list(fast.weights[0])


def test_what_the_lessons_say_of_the_worked_example_is_true():
    def ends(gate):
        return {WorkedExample(gate=gate, order=order).run().weights for order in ("up", "down")}

    assert (len(ends("or")), len(ends("and"))) == (1, 2)
    other_book = gate_run(Gate.OR, weights=["1.5", "0.5", "1.5"], at_zero="low")
    pairs = zip(WorkedExample().run().trace(), other_book.trace(), strict=False)
    assert next(ours.number for ours, theirs in pairs if ours != theirs) == 7


@pytest.mark.parametrize("gate", ["xor", "xnor"])
def test_the_xor_figure_can_be_solved_with_three_neurons_only(gate):
    assert all(TwoLines(gate=gate, b1=Fraction(half, 2)).show("en").mistakes for half in range(-6, 7))
    assert TwoLines(gate=gate, neurons="3").show("en").mistakes
    assert not TwoLines(gate=gate, neurons="3", b2="-1.5").show("en").mistakes
