import io
import json
from fractions import Fraction

import numpy as np
import pytest

from tests.learning.networks import by_hand
from webapp.learning.numbers import plain
from webapp.learning.table import Table
from webapp.store.links import Kind
from webapp.store.packing import Packed

XOR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
LAYERS = [[["-0.5", "1", "1"], ["-1.5", "1", "1"]], [["-0.5", "1", "-1"]]]


def create(client, table=XOR, **settings):
    response = client.post("/api/networks", json={"table": table, **settings})
    assert response.status_code == 201, response.json
    assert client.get(response.json["url"]).status_code == 200
    return response.json


def as_text(rows, labels):
    return "x,y,d\n" + "".join(f"{plain(x)},{plain(y)},{d}\n" for (x, y), d in zip(rows, labels, strict=True))


def test_given_layers_are_evaluated_exactly_and_come_back_as_they_went(client):
    made = create(client, method="given", layers=LAYERS)
    assert (made["misclassified"], made["activation"], made["layers"]) == (0, "step", LAYERS)
    assert client.get(f"/api/networks/{made['id']}").json == made
    # In floats 0.3 − 0.1 − 0.2 is negative.
    assert create(client, "a,b,d\n1,1,1\n2,3,0\n", method="given", layers=[[[0.3, -0.1, -0.2]]])["misclassified"] == 0
    assert create(client, method="given", layers=[[["-0.5", "1", "1"]]])["misclassified"] == 1


def test_columns_can_be_chosen_and_a_file_sent(client):
    settings = json.dumps({"method": "construct", "target": "d", "inputs": ["b", 3]})
    content = io.BytesIO(b"d;b;c;z\n0;0;0;1\n1;0;1;2\n1;1;0;3\n0;1;1;4\n")
    made = client.post("/api/networks", data={"file": (content, "t.csv"), "settings": settings}).json
    assert (made["data"]["inputs"], list(map(len, made["layers"]))) == (["b", "c"], [2, 1])


@pytest.mark.parametrize(("method", "count", "allowed"), [("construct", 200, 0), ("backprop", 700, 14)])
def test_returned_layers_fit_a_far_ring_in_its_own_units(client, method, count, allowed):
    rows, labels = by_hand.ring(count, Fraction(5000))
    made = create(client, as_text(rows, labels), method=method)
    assert by_hand.wrong(made["layers"], Table.from_rows(rows, labels), made["activation"]) == made["misclassified"]
    assert made["misclassified"] <= allowed
    assert not any("e" in weight for layer in made["layers"] for row in layer for weight in row)


def test_backpropagation_takes_its_settings_and_several_classes(client):
    settings = {"hidden": [4, 3], "rate": "1", "seed": 3, "max_epochs": 400, "activation": "sigmoid"}
    made = create(client, "x,d\n1,a\n2,b\n3,c\n", method="backprop", **settings)
    assert (list(map(len, made["layers"])), made["epochs"], made["activation"]) == ([4, 3, 3], 400, "sigmoid")
    assert [by_hand.answer(made["layers"], [x], "sigmoid") for x in (1, 2, 3)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "method: A value is needed"),
        ({"method": "guess"}, "Choose one of"),
        ({"method": "given"}, "at least one layer"),
        ({"method": "given", "layers": [[], [["1"]]]}, "layers[1]: A network needs"),
        ({"method": "given", "layers": [[["1", "2"]]]}, "layers[1][1]: This neuron needs 3 numbers"),
        ({"method": "given", "layers": LAYERS[:1]}, "last layer needs 1 neuron"),
        ({"method": "given", "layers": [[["1", "x", "2"]]]}, "layers[1][1][2]: “x” is not a number"),
        ({"method": "given", "layers": 5}, "layers"),
        ({"method": "given", "layers": [[["1"] * 30_000]]}, "weights in a network"),
        ({"method": "given", "layers": [[["1"] * 3]] + [[["1"] * 2]] * 6}, "6 layers"),
        ({"method": "construct", "hidden": [2]}, "hidden: This setting belongs to the method “backprop”"),
        ({"method": "construct", "table": XOR + "1,0,0\n"}, "3 ≠ 5"),
        ({"method": "construct", "table": "x,d\n1,a\n2,b\n3,c\n"}, "two classes"),
        ({"method": "backprop", "hidden": []}, "at least one hidden layer"),
        ({"method": "backprop", "hidden": [0]}, "hidden[1]"),
        ({"method": "backprop", "hidden": [10**30]}, "512 neurons"),
        ({"method": "backprop", "hidden": [400, 400]}, "weights in a network"),
        ({"method": "backprop", "max_epochs": 10**9}, "max_epochs: The limit"),
        ({"method": "backprop", "rate": "1e50"}, "rate: Training diverged"),
        ({"method": "backprop", "momentum": 1}, "no setting of this name"),
    ],
)
def test_bad_requests_are_refused_with_the_cause(client, settings, words):
    response = client.post("/api/networks", json={"table": XOR} | settings)
    assert response.status_code == 422
    assert words in response.json["error"]["message"]


def test_a_deleted_network_is_gone_even_from_the_cache(client, lab):
    made = create(client, method="construct")
    lab.links.delete(made["id"])
    for url in (made["url"], f"/api/networks/{made['id']}", f"/networks/builder?table={made['id']}"):
        assert client.get(url).status_code == 404


def test_runs_and_networks_do_not_open_as_each_other(client, make_run):
    assert client.get(f"/n/{make_run()['id']}").status_code == 404
    assert client.get(f"/r/{create(client, method='construct')['id']}").status_code == 404


def test_networks_stored_in_the_first_format_still_open(client, lab):
    def opened(facts, arrays):
        network_id = lab.links.save(Kind.NETWORK, Packed.of(facts, arrays), Table.from_rows([[1], [3]], [0, 1]))
        assert client.get(f"/n/{network_id}").status_code == 200
        return client.get(f"/api/networks/{network_id}").json["layers"]

    assert opened({"layers": [[["-2", "1"]]], "misclassified": 0, "is_constructed": True}, {}) == [[["-2", "1"]]]
    descent = {"hidden": [1], "activation": "tanh", "rate": "0.5", "seed": 0, "max_epochs": 1}
    arrays = {"epochs": [0, 1], "frames": [[0, 1, 0, 1], [0.5, 2, 0, 3]], "losses": [0.4, 0.1], "mistakes": [0, 0]}
    layers = opened({"descent": descent, "scaling": [["2"], ["4"]]}, {k: np.array(v) for k, v in arrays.items()})
    assert layers == [[["-0.5", "0.5"]], [["0", "3"]]]
