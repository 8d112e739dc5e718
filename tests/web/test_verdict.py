import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from tests.web.experimenting import AND, OR, XOR, page, press, random_table, text
from webapp.lab import verdicts
from webapp.lab.findings import Pending
from webapp.learning import verdict as judging

pytestmark = pytest.mark.shared_app


def verdict_of(client, run, **query):
    return page(client, f"{run['url']}/verdict", **query).select_one("#verdict-body")


def test_the_api_gives_weights_or_a_witness(client, make_run):
    def answer(table):
        return client.get(f"/api/runs/{make_run(table)['id']}/verdict").json

    assert answer(OR) == {"separable": True, "weights": ["-1", "2", "2"]}
    assert answer(XOR) == {"separable": False, "witness": dict.fromkeys("1234", "1/4")}
    assert answer("p1,d\n0,0\n1,0\n") == {"separable": True, "weights": ["-1", "0"]}


def test_the_api_refuses_several_classes_and_unknown_runs(client, make_run):
    run = make_run("x,kind\n1,a\n2,b\n3,c\n")
    several = client.get(f"/api/runs/{run['id']}/verdict")
    assert several.status_code == 422
    assert "two classes" in several.json["error"]["message"]
    assert client.get("/api/runs/nothing/verdict").status_code == 404


def test_a_class_that_opens_one_large_table_shares_one_job(client, lab, make_run, monkeypatch):
    table, rows, labels = random_table(60, 12, noise=0.3)
    runs = [make_run(table, rate=rate, max_epochs=2) for rate in ("1", "2", "3")]
    started, start = [], lab.jobs.start
    monkeypatch.setattr(lab.jobs, "start", lambda *args: started.append(args) or start(*args))
    assert isinstance(verdicts.verdict(lab, runs[0]["id"]), Pending)
    assert all("Not linearly separable" in text(verdict_of(client, run)) for run in runs)
    assert len(started) == 1

    witness = client.get(f"/api/runs/{runs[2]['id']}/verdict").json["witness"]
    terms = [
        [Fraction(share) * (1 if labels[int(row) - 1] else -1) * value for value in (1, *rows[int(row) - 1])]
        for row, share in witness.items()
    ]
    assert not np.sum(terms, axis=0).any()


def test_a_wide_run_that_converged_is_its_own_proof(client, make_run):
    run = make_run(random_table(12, 201)[0])
    assert client.get(f"/api/runs/{run['id']}/verdict").json["weights"] == run["weights"][0]


def test_held_out_rows_take_no_part_and_each_split_has_its_own_verdict(client, make_run):
    assert "Not linearly" in text(verdict_of(client, make_run(XOR)))
    said = text(verdict_of(client, make_run(XOR, holdout="0.25")))
    assert "Linearly separable" in said
    assert "training rows" in said


def test_the_bound_stands_beside_the_count(client):
    body = verdict_of(client, {"url": "/r/example"})
    assert (text(body.select_one("#update-bound")), text(body.select_one("#update-count"))) == ("23", "2")
    assert "only from zero weights" in text(body)


def test_the_offer_of_more_epochs_converges(client, make_run):
    run = make_run(AND, max_epochs=2)
    body = verdict_of(client, run)
    assert "more epochs will do" in text(body)
    assert press(client, body.select_one("button[name=changes]"))["outcome"] == "converged"


def test_a_fixed_bias_gets_no_bound_and_no_promise(client, make_run):
    body = verdict_of(client, make_run(AND, weights=["-0.2", "0", "0"], bias="fixed"))
    assert body.select_one("#update-bound") is None
    assert "more epochs will do" not in text(body)
    assert press(client, body.select_one("button[name=changes]"))["outcome"] == "converged"


@pytest.mark.parametrize(
    ("settings", "sums"),
    [
        ({}, ["2·b+1·w1+1·w2≥0", "2·b+1·w1+1·w2<0"]),
        ({"at_zero": "low"}, ["2·b+1·w1+1·w2>0", "2·b+1·w1+1·w2≤0"]),
        ({"notation": "threshold"}, ["1·w1+1·w2≥2·θ", "1·w1+1·w2<2·θ"]),
    ],
)
def test_the_proof_follows_the_conventions_of_the_run(client, make_run, settings, sums):
    body = verdict_of(client, make_run(XOR, **settings))
    assert [re.sub(r"\s", "", cell.text) for cell in body.select("#proof .sum td")] == sums


@pytest.mark.parametrize(
    ("table", "sentence"),
    [
        ("x,d\n1,0\n2,1\n4,0\n", "3 rows at once: 1, 2, 3."),
        ("x,y,d\n1,2,0\n3,3,1\n1,2,1\n", "Rows 1 and 3 have the same inputs"),
        ("x,y,z,d\n0,0,0,0\n0,1,1,1\n1,0,0,1\n1,1,1,0\n", "shadow on a plane"),
        ("x,y,z,d\n1e90,0,0,0\n0,1e-90,1,1\n1,0,5,1\n", "seen edge on"),
        ("x,y,d\n0,0,1\n0,1,1\n", "the bias alone"),
        ("x,y,kind\n0,0,a\n1,1,a\n0,1,b\n1,0,b\n5,5,<i>c\n", "a · b ✗ Not separable rows 1, 2, 3, 4"),
        ("x,kind\n1,a\n2,b\n3,c\n", "b ✗ Not separable rows 1, 2, 3 c ✓ Separable"),
    ],
)
def test_each_kind_of_table_is_explained(client, make_run, table, sentence):
    body = verdict_of(client, make_run(table, max_epochs=50))
    assert sentence in text(body)
    assert not body.select("th i")


def test_several_outputs_are_judged_one_by_one(client, make_run):
    run = make_run("p,q,sum,carry\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n", target=["sum", "carry"])
    assert "sum ✗ Not separable rows 1, 2, 3, 4 carry ✓ Separable" in text(verdict_of(client, run))


def test_what_cannot_be_verified_is_undecided(client, make_run, monkeypatch):
    monkeypatch.setattr(judging.separability, "decide_quickly", lambda *_: None)
    run = make_run("x,d\n7,0\n8,1\n9,0\n", max_epochs=1)
    assert client.get(f"/api/runs/{run['id']}/verdict").json == {"separable": None}
    assert "Undecided" in text(verdict_of(client, run))


@pytest.mark.parametrize(("table", "look"), [(XOR, ["button"]), (OR, None), ("x,kind\n1,a\n2,b\n3,c\n", None)])
def test_every_run_leads_to_a_network_and_only_a_hopeless_one_with_a_button(client, make_run, table, look):
    [link] = verdict_of(client, make_run(table)).select("a[href$='/network']")
    assert link.get("class") == look
    assert client.get(link["href"], follow_redirects=True).status_code == 200


def test_the_pocket_leads_to_its_step(client, make_run):
    run = make_run(XOR, weights=["1.5", "0.5", "1.5"])
    pocket = page(client, f"{run['url']}/pocket").select_one("#pocket")
    assert "1 of 4, against 2 with the final weights" in text(pocket)
    assert pocket.a["href"].startswith(f"{run['url']}?step=")


def test_a_small_verdict_loads_neither_scipy_nor_numba(database_url):
    script = f"""
import sys
from webapp.lab.config import Config
from webapp.web.app import build_app
client = build_app(Config({database_url!r})).test_client()
codes = {{client.get("/r/example/" + page).status_code for page in "verdict pocket sweep seeds float64".split()}}
print(codes, sorted({{"scipy", "numba"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "{200} []\n"
