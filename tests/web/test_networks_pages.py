import json
from fractions import Fraction
from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import func, select

from webapp.lab.networks.opening import BUILT_IN
from webapp.store.links import Link

XOR = {"table": "xor", "shape": "2-1", "w": ["-0.5", "1", "1", "-1.5", "1", "1", "-0.5", "1", "-1"]}


def read(response, status=200):
    assert response.status_code == status, response.text
    return BeautifulSoup(response.text, "html.parser")


def words(page, selector):
    return " ".join(page.select_one(selector).text.split())


def edit(client, state=XOR, **fields):
    """The builder's state after a post without scripts."""
    response = client.post("/networks/builder", data=state | fields)
    assert response.status_code == 303, response.text
    query = parse_qs(urlsplit(response.location).query, keep_blank_values=True)
    return {"table": query["table"][0], "shape": query["shape"][0], "w": query["w"]}


def builder(client, state):
    return read(client.get("/networks/builder", query_string=state))


def network(client, table, **settings):
    return client.post("/api/networks", json={"table": table, **settings}).json


def test_a_chosen_pattern_shows_every_neurons_arithmetic(client):
    page = read(client.post("/networks/", data={"table": "xor", "choose": 3}, follow_redirects=True))
    assert words(page, "#arithmetic") == (
        "h1 n = (−0.5)·1 + 1·1 + 1·0 = 0.5 ≥ 0 → 1 h2 n = (−1.5)·1 + 1·1 + 1·0 = −0.5 < 0 → 0 "
        "a n = (−0.5)·1 + 1·1 + (−1)·0 = 0.5 ≥ 0 → 1"
    )
    assert words(read(client.get("/networks/?gate=xnor")), "h1") == "XNOR with three neurons"


@pytest.mark.parametrize(
    ("table", "heading"),
    [
        ("a,b,d\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,1\n", "XNOR with three neurons"),
        ("x,d\n1,0\n2,1\n3,0\n", "Construct a network that fits"),
        ("x,d\n1,a\n2,b\n3,c\n", "Backpropagation"),
    ],
)
def test_a_run_leads_here_with_its_table(client, make_run, table, heading):
    run_id = make_run(table, max_epochs=5)["id"]
    page = read(client.get(f"/r/{run_id}/network", follow_redirects=True))
    assert words(page, "h1") == heading
    assert page.select_one("[type=hidden][name=table]")["value"] == run_id


@pytest.mark.parametrize(
    ("layer", "neuron", "inputs", "labels"),
    [(0, 0, ("p1", "p2"), [0, 1, 1, 1]), (0, 1, ("p1", "p2"), [0, 0, 0, 1]), (1, 0, ("h1", "h2"), [0, 1, 0])],
)
def test_each_neuron_opens_as_a_run_that_learns_its_own_table(client, lab, layer, neuron, inputs, labels):
    url = client.post(f"/networks/learn/{layer}/{neuron}", data={"table": "xor"}).location
    run = lab.links.open_run(url.rpartition("/")[2])
    table = run.experiment.table
    assert (run.outcome, table.input_names, table.labels.tolist()) == ("converged", inputs, labels)


def test_adding_neurons_and_layers_keeps_the_function_and_stores_nothing(client, lab):
    state = XOR
    for action, shape in [
        ("add-neuron 0", "3-1"),
        ("add-layer", "3-1-1"),
        ("add-neuron 1", "3-2-1"),
        ("remove-neuron 0 2", "2-2-1"),
        ("remove-layer 1", "2-1"),
        ("remove-neuron 1 0", "2-1"),
    ]:
        state = edit(client, state, edit=action)
        assert state["shape"] == shape
        assert "Every row is right" in words(builder(client, state), "#score")
    assert state == XOR
    assert "1 row of 4 is wrong" in words(builder(client, edit(client, edit="remove-layer 0")), "#score")
    assert lab.database.scalar(select(func.count()).select_from(Link)) == 0


def test_a_dragged_line_gets_short_weights_with_its_high_side_on_the_left(client):
    assert edit(client, line="1 0.0012 1.2507 1.2496 0.0009")["w"][3:6] == ["-1.25", "1", "1"]
    assert edit(client, line="0 0.3 0 0.3 1")["w"][:3] == ["0.3", "-1", "0"]
    for useless in ("0 1 1 1 1", "9 0 0 1 1", "0 nan 0 1 1", "0 1e308 0 -1e308 1", "0", "x"):
        assert edit(client, line=useless) == XOR


def test_a_line_is_dragged_along_one_input_and_not_at_all_among_three(client, make_run):
    along = {"table": make_run("x,d\n1,0\n2,1\n3,1\n")["id"], "shape": "1", "w": ["-5", "2"]}
    assert edit(client, along, line="0 1.5 1 1.5 -1")["w"] == ["-1.5", "1"]
    solid = {"table": "parity", "shape": "1", "w": ["-1", "1", "1", "1"]}
    assert edit(client, solid, line="0 1.5 1 1.5 -1") == solid


def test_a_bad_weight_is_kept_and_marked_and_cannot_be_saved(client):
    typed = XOR | {"w": ["−0,5", "<b>", *XOR["w"][2:]]}
    page = builder(client, edit(client, typed, edit="add-neuron 0"))
    assert [field["value"] for field in page.select("[aria-invalid]")] == ["<b>"]
    assert "is not a number" in words(page, "#w-0-0-1-error")
    assert "/networks/builder" in client.post("/networks/save", data=typed).location
    assert client.post("/networks/learn/0/0", data=typed).status_code == 422


@pytest.mark.parametrize("shape", ["", "2", "2-2", "0-1", "x", "²-1", "9" * 5000, "1-" * 40 + "1"])
def test_a_damaged_address_is_refused(client, shape):
    assert client.get("/networks/builder", query_string=XOR | {"shape": shape}).status_code == 422


def test_a_saved_network_reopens_and_editing_it_leaves_the_link_alone(client):
    changed = XOR | {"w": ["-0.25", *XOR["w"][1:]]}
    url = client.post("/networks/save", data=changed).location
    assert edit(client, XOR | {"table": url.rpartition("/")[2]})["w"] == XOR["w"]
    assert [field["value"] for field in read(client.get(url)).select("[name=w]")] == changed["w"]


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
def test_a_network_too_long_for_an_address_stays_in_the_page_and_out_of_the_headers(client, headers):
    state = XOR | {"shape": "140-1", "w": ["-0.25"] * 561}
    response = client.post("/networks/builder", data=state, headers=headers)
    assert len(str(response.headers)) < 4096
    page = read(response)
    assert [field["value"] for field in page.select("[name=w]")] == state["w"]
    assert "Save them as a link" in words(page, "#score")
    assert client.post("/networks/save", data=state).location.startswith("/n/")


def test_constructed_weights_that_are_too_long_to_type_outlive_other_edits(client):
    table = "x,d\n" + "".join(f"1.{'0' * 38}{last},{last % 2}\n" for last in (1, 2, 3))
    made = network(client, table, method="construct")
    fields = read(client.get(made["url"])).select("#bench input[name]")
    state = {field["name"]: [each["value"] for each in fields if each["name"] == field["name"]] for field in fields}
    assert client.post("/networks/builder", data=state | {"choose": 2}).location == f"{made['url']}?row=2"

    deeper = edit(client, state, edit="add-layer")
    saved = read(client.post("/networks/save", data=deeper, follow_redirects=True))
    assert [field["value"] for field in saved.select("[name=w]")] == deeper["w"]
    assert "Every row is right" in words(saved, "#score")
    retyped = builder(client, deeper | {"w": [deeper["w"][0] + "7", *deeper["w"][1:]]})
    assert "40" in words(retyped, "#bench .error")


def test_the_truth_table_keeps_the_tables_words_and_says_which_column_is_which_input(client):
    made = network(client, "p2,p1,d\n0,0,covid-19\n0,1,flu\n", method="construct")
    page = read(client.get(made["url"]))
    assert [cell.text for cell in page.select(".layered thead th")[1:3]] == ["p2p1", "p1p2"]
    assert "covid-19" in words(page, "#answer")


def test_construction_explains_itself(client):
    page = read(client.post("/networks/construct", data={"table": "xor"}, follow_redirects=True))
    assert "h1 cuts off 1 row of class" in words(page, "#duties-card")
    assert "One line separates what is left: h2" in words(page, "#duties-card")


def test_every_cell_of_the_closing_table_opens_the_network_that_it_shows(client):
    cells = read(client.get("/networks/regions")).select("a.example")
    assert len(cells) == 10
    for cell in cells:
        score = words(read(client.get(cell["href"])), "#score")
        assert words(cell, "strong") in score
        assert score.endswith(words(cell, ".hint"))


@pytest.mark.parametrize("key", BUILT_IN)
def test_every_built_in_table_opens_on_every_page(client, key):
    for page in ("", "builder", "construct", "backpropagation"):
        assert client.get(f"/networks/{page}?table={key}&row=999&lang=es").status_code == 200


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("<i>x,d\n1,<img src=x>\n2,b\n3,<img src=x>\n", {}),
        ("x,y,d\n5,5,1\n", {}),
        ("x,y,d\n1e90,1e90,a\n2e90,1e90,b\n3e90,3e90,c\n", {}),
        ("x,y,s,c\n0,0,0,0\n0,1,1,0\n1,0,1,0\n1,1,0,1\n", {"target": ["s", "c"]}),
    ],
)
def test_unusual_tables_open_in_the_replay_and_the_builder(client, table, options):
    made = network(client, table, method="backprop", max_epochs=30, **options)
    for url in (made["url"], f"/networks/builder?table={made['id']}"):
        page = read(client.get(url))
        assert page.select("[data-figure], [data-live]")
        assert not page.select("main img")


def test_a_long_table_is_sampled_on_the_page_but_counted_whole(client):
    table = "x,y,d\n" + "".join(f"{x % 71},{x % 97},{int(x % 71 > 9)}\n" for x in range(3000))
    made = network(client, table, method="given", layers=[[["1", "0", "0"]]])
    score = words(read(client.get(made["url"])), "#score")
    assert f"{made['misclassified']} rows of 3000 are wrong" in score.replace("\u202f", "")
    assert made["misclassified"] == sum(x % 71 <= 9 for x in range(3000))
    assert "sample" in score


def test_a_network_too_large_to_edit_can_still_be_explored(client):
    layers = [[[str(Fraction(-n)), "100", "100"] for n in range(200)], [["-150", *["1"] * 200]]]
    url = network(client, "p1,p2,d\n0,0,0\n0,1,0\n1,1,1\n", method="given", layers=layers)["url"]
    response = client.post("/networks/builder", data={"table": url.rpartition("/")[2], "choose": 3})
    assert response.location == f"{url}?row=3"
    assert "too many weights to edit" in words(read(client.get(response.location)), "#weights-card")


def test_the_replay_shows_the_stored_epoch_that_the_address_names(client):
    made = network(client, "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", method="backprop")
    assert "Every row is right" in words(read(client.get(made["url"])), "#score")
    response = client.get(f"{made['url']}?frame=9&go=2&row=4", headers={"HX-Request": "true"})
    assert response.headers["HX-Replace-Url"] == f"{made['url']}?epoch=2&row=4"
    fragment, page = read(response), read(client.get(response.headers["HX-Replace-Url"]))
    assert fragment.select_one("#frame") == page.select_one("#frame")
    assert "(1 − 0.5) / 0.5 = 1" in words(page, "#worked-card")
    assert set(json.loads(page.select_one("#frame")["data-shapes"])) == {"regions", "loss"}
    for odd in ("epoch=-5", "epoch=" + "9" * 40, "frame=x&row=-1", "go=99999"):
        assert client.get(f"{made['url']}?{odd}").status_code == 200


def test_bad_settings_stand_beside_their_fields_with_what_was_typed(client):
    page = read(client.post("/networks/backpropagation", data={"hidden": "8, x", "rate": "0", "seed": "7"}), 422)
    assert [(field["name"], field["value"]) for field in page.select("[aria-invalid]")] == [
        ("hidden", "8, x"),
        ("rate", "0"),
    ]
    assert page.select_one("[name=seed]")["value"] == "7"


def test_a_pasted_address_brings_its_runs_table(client, make_run):
    run = make_run()
    page = builder(client, {"table": f" http://classroom.test{run['url']}?step=3 "})
    assert page.select_one("#bench [name=table]")["value"] == run["id"]
    assert client.get("/networks/builder?table=nothing").status_code == 404
