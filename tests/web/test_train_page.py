import gzip
import re
import time

import pytest
from bs4 import BeautifulSoup

from webapp.lab.built_in import GATES, built_in_run

HTMX = {"HX-Request": "true"}
XOR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
THREE = "p1,p2,d\n0,0,a\n1,1,b\n-1,1,c\n"
SLIDES = [["1.5", "0.5", "1.5"]]


def text(client, url, selector):
    response = client.get(url)
    assert response.status_code == 200
    return " ".join(BeautifulSoup(response.text, "html.parser").select_one(selector).get_text().split())


def test_the_first_page_is_the_course_example_and_stores_nothing(client, lab):
    assert text(client, "/", "#final-weights") == "−0.5 0.5 1.5"
    assert "Learned in 3 epochs" in text(client, "/", ".result")
    with lab.database.engine.connect() as connection:
        assert connection.exec_driver_sql("select count(*) from links").scalar() == 0


def test_a_step_shows_its_arithmetic_with_the_numbers_put_in(client):
    step = text(client, "/?step=5", "#current-step")
    assert "n = 0.5·1 + 0.5·0 + 1.5·0 = 0.5, a = 1" in step
    assert "W = 0.5 0.5 1.5 + 1·(0 − 1)·1 0 0 = −0.5 0.5 1.5" in step
    assert "Anti-reinforced. The neuron gave 1 where 0 was wanted, so the pattern is subtracted from W." in step


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (7, "n = (−0.5)·1 + 0.5·1 + 1.5·0 = 0"),
        (7, "n is exactly 0, and here f(0) = 1."),
        (8, "Yes: present every pattern again."),
        (12, "None in this epoch: stop."),
        (99, "None in this epoch: stop."),
        (-3, "These are the starting weights."),
        ("x", "These are the starting weights."),
    ],
)
def test_steps_explain_themselves(client, number, words):
    assert words in text(client, f"/?step={number}", "#current-step")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"coding": "bipolar", "rate": "0.1"}, "+ 0.1·(−1 − 1)·1 0 0 = 1.3 0.5 1.5"),
        ({"coding": "bipolar", "rate": "0.1"}, "so 0.2 times the pattern is subtracted"),
        ({"coding": "bipolar", "update": "sign"}, "W = 1.5 0.5 1.5 − 1·1 0 0 = 0.5 0.5 1.5"),
        ({"notation": "threshold"}, "n = (−1.5)·(−1) + 0.5·0 + 1.5·0 = 1.5"),
        ({"notation": "threshold"}, "W = −1.5 0.5 1.5 + 1·(0 − 1)·−1 0 0 = −0.5 0.5 1.5"),
        ({"bias": "fixed"}, "The bias is fixed and every input is 0, so W cannot move."),
    ],
)
def test_the_arithmetic_follows_the_conventions(client, make_run, settings, words):
    assert words in text(client, make_run(weights=SLIDES, **settings)["url"] + "?step=1", "#current-step")


@pytest.mark.parametrize(
    ("scheme", "words"),
    [
        ("winner", "Class a won where the teacher says b, so b is reinforced and a is anti-reinforced."),
        ("rivals", "Each class that scored at least as much is anti-reinforced: a, c."),
        ("independent", "These should have fired and did not: b."),
    ],
)
def test_each_scheme_says_which_rows_of_w_change(client, make_run, scheme, words):
    assert words in text(client, make_run(THREE, scheme=scheme)["url"] + "?step=2", "#current-step")


def test_a_cycle_names_both_epochs(client, make_run):
    assert "Epoch 5 ends on the same W as epoch 4" in text(client, make_run(XOR, weights=SLIDES)["url"], ".result")


def test_a_limit_claims_nothing_about_the_data(client, make_run):
    assert "says nothing about separability" in text(client, make_run(max_epochs=1)["url"], ".result")


def test_a_long_number_is_cut_but_is_on_the_page_whole(client, make_run):
    run = make_run(weights=[["-0.123456789012345", "1", "1"]])
    assert text(client, run["url"], "#final-weights").startswith("−0.123456…−0.123456789012345")


def test_htmx_gets_the_epoch_that_holds_the_step(client):
    plain = client.get("/r/example?step=7", headers=HTMX)
    assert re.findall(r'<article data-step="(\d+)"', plain.text) == ["5", "6", "7", "8"]
    assert "HX-Request" in plain.headers["Vary"]
    packed = client.get("/r/example?step=6", headers=HTMX | {"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.data) == plain.data


def test_a_cached_fragment_is_never_in_the_wrong_language(client):
    assert "Anti-reinforced" in client.get("/r/example?step=5", headers=HTMX).text
    assert "Antirreforzado" in client.get("/r/example?step=5", headers=HTMX | {"Accept-Language": "es-MX"}).text


def test_a_chosen_language_outlasts_the_browsers(client):
    client.get("/?lang=es")
    assert "Aprendió en 3 épocas" in client.get("/", headers={"Accept-Language": "en"}).text


def test_the_language_link_after_a_refused_form_leads_to_a_page(client):
    for address, link in [("/portal/join", "?lang=es"), ("/train", "/?lang=es")]:
        assert BeautifulSoup(client.post(address).text, "html.parser").select_one("a.language")["href"] == link


def test_a_class_called_by_a_number_is_not_read_as_a_digit_of_the_net_input(client, make_run):
    url = make_run(table="p1,d\n1,0\n2,1\n3,2\n")["url"]
    assert "= 0 class 1" in text(client, f"{url}?step=1", "#current-step")


def test_the_summary_of_conventions_leaves_out_those_that_do_not_apply(client, make_run):
    table = "p1,d\n1,0\n2,1\n3,2\n"
    for scheme, applies in [("winner", False), ("rivals", False), ("independent", True)]:
        summary = text(client, make_run(table=table, scheme=scheme)["url"], "#conventions summary")
        assert ("f(0)" in summary) == applies


def test_a_deleted_run_is_gone_although_it_was_cached(client, lab, make_run):
    run = make_run()
    assert client.get(run["url"], headers=HTMX).status_code == 200
    lab.links.delete(run["id"])
    assert client.get(run["url"]).status_code == 404
    time.sleep(2)
    assert client.get(run["url"], headers=HTMX).status_code == 404


def test_the_next_update_is_found_and_after_the_last_comes_the_end(client):
    steps = [client.get(f"/r/example/next-update?step={step}").location for step in (0, 1, 5)]
    assert steps == ["/r/example?step=1", "/r/example?step=5", "/r/example?step=12"]


def test_the_whole_table_is_paged(client, make_run):
    url = make_run(rate="0.01", weights=SLIDES)["url"]
    assert "Steps 1 to 100 of 608" in text(client, f"{url}/trace", "main")
    assert "Steps 601 to 608 of 608" in text(client, f"{url}/trace?step=603", "main")


def test_names_and_labels_stay_text(client, make_run):
    run = make_run("<img src=x>,y,d\n0,0,<script>a</script>\n1,1,<b>'&\n2,0,c\n")
    for url, headers in [(run["url"] + "?step=1", {}), (run["url"], HTMX), (run["url"] + "/trace", {})]:
        page = client.get(url, headers=headers).text
        assert "&lt;script&gt;a" in page
        assert not re.search("<img src=x|<script>a|<b>'", page)


def test_every_gate_but_parity_is_learnt():
    for run_id, (gate, _, _) in GATES.items():
        assert built_in_run(run_id).outcome == ("cycle" if gate in ("xor", "xnor") else "converged"), run_id


def test_pages_forbid_foreign_code_and_framing(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'; img-src 'self' data: blob:; style-src-attr 'unsafe-inline'")
    assert "frame-ancestors 'none'" in policy


def test_a_form_needs_its_token_and_the_api_refuses_other_sites(app):
    stranger = app.test_client()
    assert "This form has expired" in stranger.post("/train", data={"source": "example"}).text
    origins = ("http://localhost", "http://elsewhere.example", "null")
    assert [stranger.get("/api/runs/example", headers={"Origin": o}).status_code for o in origins] == [200, 403, 403]
