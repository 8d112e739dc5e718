import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

pytestmark = pytest.mark.shared_app

THREE_CLASSES = "x,d\n0,a\n1,b\n2,c\n"


def right_rows(client, run_id="example"):
    steps = client.get(f"/api/runs/{run_id}/steps").json
    return [
        {"net": s["net"][0], "output": "0" if s["net"][0].startswith("-") else "1", "weights": s["weights"][0]}
        for s in steps
    ]


def check(client, rows, run_id="example"):
    return client.post(f"/api/runs/{run_id}/check", json={"rows": rows})


def test_a_right_table_is_correct_with_commas_too(client):
    rows = [row | {"net": row["net"].replace(".", ",")} for row in right_rows(client)]
    assert check(client, rows).json == {"correct": True, "score": 1, "first_wrong": None, "mistake": None}


def test_the_manuals_example_gets_the_answer_that_the_manual_shows(client):
    manual = (Path(__file__).parents[2] / "docs/practice.md").read_text("utf-8")
    sent, answered = map(json.loads, re.findall(r"```json\n(.*?)```", manual, re.DOTALL))
    assert check(client, sent["rows"]).json == answered


def test_a_wrong_table_gets_its_first_wrong_cell_and_habit(client):
    rows = right_rows(client)
    rows[11]["net"] = "2"
    assert check(client, rows).json == {
        "correct": False,
        "score": 0.92,
        "first_wrong": {"step": 12, "field": "net"},
        "mistake": "bias_left_out_of_net",
    }


@pytest.mark.parametrize(("kept", "score"), [(0, 0), (8, 0.67)])
def test_a_missing_step_is_wrong_at_net(client, kept, score):
    assert check(client, right_rows(client)[:kept]).json == {
        "correct": False,
        "score": score,
        "first_wrong": {"step": kept + 1, "field": "net"},
        "mistake": "stopped_early",
    }


def test_the_api_uses_b_whatever_the_notation_and_takes_long_runs(client, make_run):
    run = make_run(notation="threshold", weights=["1.5", "0.5", "1.5"], rate="0.01")
    marked = check(client, right_rows(client, run["id"]), run["id"]).json
    assert run["steps"] == 608 and marked["first_wrong"] == {"step": 101, "field": "net"}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([{"net": "x", "output": "1", "weights": ["1", "1", "1"]}], "“x” cannot be read"),
        ([{"net": "1", "output": None, "weights": ["1", "1", "1"]}], "output"),
        ([{"net": "1", "output": "1", "weights": ["1", "1"]}], "Give 3 weights"),
        ([{"net": "1", "output": "1"}], "weights"),
        ([[]], "rows[1]"),
        ("rows", "rows"),
        ([{}] * 1001, "At most 1000 steps"),
    ],
)
def test_rows_that_cannot_be_read_are_refused_not_marked(client, rows, words):
    response = check(client, rows)
    assert response.status_code == 422 and words in response.json["error"]["message"]


def test_only_a_known_run_of_one_neuron_is_checked(client, make_run):
    run_id = make_run(THREE_CLASSES)["id"]
    assert check(client, [], "unknown").status_code == 404
    assert "single neuron" in check(client, [], run_id).json["error"]["message"]
    assert "single neuron" in client.get(f"/r/{run_id}/check").text


def test_a_run_of_hand_size_links_to_its_check(client, make_run):
    for run, offered in ((make_run(), True), (make_run(THREE_CLASSES), False)):
        assert (f'href="/r/{run["id"]}/check"' in client.get(run["url"]).text) is offered


def test_a_pasted_table_fills_the_cells_and_links_to_the_wrong_step(client):
    pasted = "1,5 1 0,5 0,5 1,5\n2 1 0,5 1,5 2,5"
    page = BeautifulSoup(
        client.post("/r/example/check", data={"action": "paste", "pasted": pasted}).text, "html.parser"
    )
    assert [cell["value"] for cell in page.select("[aria-invalid]")] == ["1,5", "2,5"]
    assert page.select_one(".feedback a[target]")["href"] == "/r/example?step=2"


def test_a_paste_that_is_refused_loses_nothing(client):
    response = client.post("/r/example/check", data={"action": "paste", "pasted": "1 2 3 4", "s1-n0": "7"})
    page = BeautifulSoup(response.text, "html.parser")
    assert "line 1 gives 4" in page.select_one("#pasted-error").text
    assert (page.select_one("#pasted").text, page.select_one("#s1-n0")["value"]) == ("1 2 3 4", "7")
