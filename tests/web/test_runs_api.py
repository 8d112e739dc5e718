import io
import json

import pytest

OR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"
AND = "p1,p2,d\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n"
XOR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
SLIDES = [["1.5", "0.5", "1.5"]]


def test_the_course_example_has_the_published_summary_and_steps(client, make_run):
    run = make_run(OR, weights=SLIDES)
    assert run == {
        "id": run["id"],
        "url": f"/r/{run['id']}",
        "data": {"rows": 4, "inputs": ["p1", "p2"], "classes": ["0", "1"], "notes": []},
        "outcome": "converged",
        "epochs": 3,
        "steps": 12,
        "updates": 2,
        "misclassified": 0,
        "weights": [["-0.5", "0.5", "1.5"]],
    }
    assert client.get(f"/api/runs/{run['id']}").json == run
    steps = client.get(f"/api/runs/{run['id']}/steps").json
    assert " ".join(step["net"][0] for step in steps) == "1.5 2 1 2.5 0.5 1 0 1.5 -0.5 1 0 1.5"
    assert steps[4] == {
        "step": 5,
        "epoch": 2,
        "row": 1,
        "inputs": ["0", "0"],
        "net": ["0.5"],
        "updated": True,
        "weights": [["-0.5", "0.5", "1.5"]],
    }
    assert client.get(f"/api/runs/{run['id']}/steps?start=13").json == []


@pytest.mark.parametrize(
    ("table", "settings", "ending"),
    [
        (OR, {"rate": "0.1", "weights": SLIDES}, ("converged", 17, [["-0.1", "0.5", "1.5"]])),
        (OR, {"rate": 0.1, "weights": [[1.5, 0.5, 1.5]]}, ("converged", 17, [["-0.1", "0.5", "1.5"]])),
        (OR, {"rate": "0,1", "weights": SLIDES}, ("converged", 17, [["-0.1", "0.5", "1.5"]])),
        (OR, {"at_zero": "low", "weights": SLIDES}, ("converged", 4, [["-0.5", "1.5", "1.5"]])),
        (XOR, {"weights": SLIDES}, ("cycle", 5, [["0.5", "-1.5", "-0.5"]])),
        (AND, {"max_epochs": 2}, ("limit", 2, [["-1", "2", "1"]])),
        ("p,d\n0,0\n1,1\n2,2\n", {"inputs": ["p"]}, ("converged", 12, [["2", "-3"], ["1", "0"], ["-3", "3"]])),
    ],
)
def test_runs_end_as_they_do_on_paper(make_run, table, settings, ending):
    run = make_run(table, **settings)
    assert (run["outcome"], run["epochs"], run["weights"]) == ending


def test_a_long_run_is_trained_in_the_pool(make_run):
    run = make_run(OR, rate="0.00001", weights=SLIDES, max_epochs=1_000_000)
    assert (run["epochs"], run["weights"]) == (150_002, [["-0.00001", "0.5", "1.5"]])


def test_a_file_gives_the_same_run_as_text(client):
    form = {"file": (io.BytesIO(OR.encode()), "or.csv"), "settings": json.dumps({"weights": SLIDES})}
    assert client.post("/api/runs", data=form).json["weights"] == [["-0.5", "0.5", "1.5"]]


def test_each_creation_gets_a_new_id(make_run):
    assert make_run()["id"] != make_run()["id"]


def test_held_out_rows_do_not_train_and_are_noted(make_run):
    run = make_run(OR, holdout="0.25")
    assert run["data"]["rows"] == 3
    assert run["data"]["notes"] == ["1 row was held out of training, for testing."]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"rate": "0"}, "rate: Give a number greater than 0."),
        ({"rate": "fast"}, "rate: “fast” is not a number"),
        ({"rate": "1e101"}, "exponent of ±100"),
        ({"rate": "0." + "1" * 41}, "more than 40 digits"),
        ({"rate": None}, "rate: Give a decimal"),
        ({"speed": 1}, "speed: There is no setting"),
        ({"coding": "ternary"}, "Choose one of: 'binary', 'bipolar'"),
        ({"max_epochs": 10_000_001}, "The limit is 10\u202f000\u202f000"),
        ({"max_epochs": True}, "whole number"),
        ({"max_epochs": 1.5}, "whole number"),
        ({"weights": [["1", "2"]]}, "1 row of 3 starting weights"),
        ({"weights": [["1", "x", "2"]]}, "weights[1][2]: “x”"),
        ({"weights": "ones"}, "Choose one of"),
        ({"weights": "random", "random_range": ["1", "-1"]}, "lower end first"),
        ({"holdout": "0.01"}, "leaves none"),
        ({"table": 7}, "Send the table"),
    ],
)
def test_a_wrong_setting_is_named(client, settings, words):
    response = client.post("/api/runs", json={"table": OR} | settings)
    assert response.status_code == 422
    assert words in response.json["error"]["message"]


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff", b'{"table": "\\ud800"}', b"[" * 100_000])
def test_a_body_that_is_no_json_object_is_refused(client, body):
    response = client.post("/api/runs", data=body, content_type="application/json")
    assert (response.status_code, response.json["error"]["message"]) == (422, "Send a JSON object, in UTF-8.")


@pytest.mark.parametrize("query", ["start=0", "count=1001", "count=many"])
def test_a_wrong_range_of_steps_is_refused(client, query):
    assert client.get(f"/api/runs/example/steps?{query}").status_code == 422


def test_errors_speak_the_language_asked_for(client):
    response = client.post("/api/runs", json={"table": OR, "rate": "0"}, headers={"Accept-Language": "es-CO,en;q=0.5"})
    assert response.json["error"]["message"] == "rate: Indica un número mayor que 0."


def test_a_wrong_method_is_told_the_right_one(client):
    response = client.get("/api/runs")
    assert (response.status_code, "POST" in response.allow) == (405, True)


def test_an_unknown_run_is_a_json_404(client):
    response = client.get("/api/runs/nothing")
    assert response.status_code == 404
    assert "Nothing is kept" in response.json["error"]["message"]
