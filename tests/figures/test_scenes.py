import gc
import json
import re
import weakref
from base64 import b64decode
from dataclasses import replace
from fractions import Fraction

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.figures import style
from webapp.figures.charts import charts
from webapp.figures.scenes import scene_for
from webapp.learning.classify import mistakes
from webapp.learning.experiment import Experiment
from webapp.learning.gates import Gate, truth_table
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import train, train_quickly


def run_of(table, **chosen):
    experiment = Experiment.create(table, Settings.parse(chosen))
    return train_quickly(experiment) or train(experiment)


def noise(rows, inputs, classes=2, unit=Fraction(1, 10), seed=0):
    values = np.random.RandomState(seed).randint(-30, 30, (rows, inputs)).tolist()
    labels = [row % classes for row in range(rows)]
    return Table.from_rows([[value * unit for value in row] for row in values], labels, "ABCDEFGH"[:classes])


def frame_at(run, number):
    return scene_for(run, "en").frame(next(run.trace(number, 1)) if number else None)


def polygons(shape):
    return [np.array(re.findall(r"([^,L]+),([^,LZ]+)", part), float) for part in shape["path"].split("M")[1:]]


def covers(shape, x, y):
    """By the even-odd rule, as the browser fills it."""
    edges = (edge for polygon in polygons(shape) for edge in zip(polygon, np.roll(polygon, 1, axis=0), strict=True))
    return sum((a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in edges) % 2


def fills_at(picture, x, y):
    return [shape["fillcolor"] for shape in picture["shapes"] if "fillcolor" in shape and covers(shape, x, y)]


def stroke(layer, dash):
    [shape] = [shape for shape in layer["shapes"] if shape["line"].get("dash") == dash]
    return polygons(shape)[0]


def texts(layer):
    return " ".join(label["text"] for label in layer["annotations"])


def test_an_update_shows_the_ring_both_lines_and_the_weights_at_right_angles():
    frame = frame_at(run_of(truth_table(Gate.OR), weights=["1.5", "0.5", "1.5"]), 5)
    picture, overlay = frame["picture"], frame["overlay"]
    new, old = stroke(picture, "solid"), stroke(overlay, "dash")
    assert new @ [0.5, 1.5] == pytest.approx([0.5, 0.5], abs=1e-3)
    assert old @ [0.5, 1.5] == pytest.approx([-0.5, -0.5], abs=1e-3)
    assert [(s["xanchor"], s["yanchor"]) for s in overlay["shapes"] if s["type"] == "circle"] == [(0, 0)]
    [arrow] = [label for label in picture["annotations"] if "ax" in label]
    across, up = arrow["x"] - arrow["ax"], arrow["y"] - arrow["ay"]
    assert up > 0 and up == pytest.approx(3 * across, abs=1e-3)
    assert (fills_at(picture, 1, 1), fills_at(picture, 0, 0)) == ([style.tint(style.HIGH)], [style.tint(style.LOW)])


def test_a_concealed_update_shows_only_the_old_weights():
    run = run_of(truth_table(Gate.OR), weights=["1.5", "0.5", "1.5"])
    concealed = frame_at(run, 5)["concealed"]
    assert concealed["picture"] == frame_at(run, 4)["picture"]
    assert [shape["type"] for shape in concealed["overlay"]["shapes"]] == ["circle"]


@pytest.mark.parametrize(
    ("chosen", "said", "fills"),
    [
        ({}, "W = 0", [style.HIGH]),
        ({"at_zero": "low"}, "W = 0", [style.LOW]),
        ({"at_zero": "mistake"}, "W = 0", []),
        ({"weights": [-1, 0, 0]}, "w = 0", [style.LOW]),
        ({"weights": [-50, 1, 0]}, "out of view →", [style.LOW]),
        ({"weights": [50, 0, 1]}, "out of view ↓", [style.HIGH]),
    ],
)
def test_a_boundary_that_cannot_be_seen_is_explained(chosen, said, fills):
    picture = frame_at(run_of(truth_table(Gate.AND), **chosen), 0)["picture"]
    assert said in texts(picture)
    assert fills_at(picture, 0.5, 0.5) == [style.tint(fill) for fill in fills]


@pytest.mark.parametrize("scheme", ["winner", "rivals", "independent"])
@pytest.mark.parametrize("seed", range(3))
def test_every_place_has_the_colour_of_its_answer(scheme, seed):
    run = run_of(noise(12, 2, 4, seed=seed), scheme=scheme, max_epochs=2, weights="random", seed=seed)
    picture = scene_for(run, "en").picture(run.weights)
    for x, y in np.random.RandomState(seed).uniform(-2, 2, (40, 2)):
        nets = np.array(run.weights, float) @ [1, x, y]
        firing = 1 if scheme != "independent" else (nets >= 0).sum()
        expected = {0: [], 1: [style.tint(style.colour(nets.argmax()))]}.get(firing, [style.tint(style.GREY, 0.3)])
        assert fills_at(picture, x, y) == expected


def test_marks_are_exact_where_floats_would_be_wrong():
    # 0.1 + 0.2 − 0.3 is above 0 in floats, and exactly 0 on paper.
    run = run_of(truth_table(Gate.AND), weights=["-0.3", "0.1", "0.2"], at_zero="low")
    picture = frame_at(run, 0)["picture"]
    assert b64decode(picture["wrong"]) == bytes([0b0001_0000])
    assert picture["caption"]["count"] == "1 misclassified"


def test_a_sample_says_so_and_marks_the_points_that_it_shows():
    run = run_of(noise(2000, 2), max_epochs=1)
    scene = scene_for(run, "en")
    assert "sample of 1000 of 2000 rows" in scene.sample_note
    drawn = [(x, y, kind) for kind, t in enumerate(scene.figure()["data"]) for x, y in zip(t["x"], t["y"], strict=True)]
    table = Table.from_rows([[Fraction(str(x)), Fraction(str(y))] for x, y, _ in drawn], [kind for *_, kind in drawn])
    marked = np.unpackbits(np.frombuffer(b64decode(scene.picture(run.weights)["wrong"]), np.uint8))[:1000]
    assert marked.tolist() == mistakes(run.experiment, run.weights, table).tolist()


def test_three_inputs_are_cut_by_the_plane_of_the_weights():
    run = run_of(truth_table(Gate.MAJORITY))
    mesh = scene_for(run, "en").picture(run.weights)["data"]["sheets"]
    corners = np.array([[1] * len(mesh["x"]), mesh["x"], mesh["y"], mesh["z"]])
    assert len(mesh["i"]) == len(mesh["x"]) - 2 > 0
    assert np.abs(np.array(run.weights[0], float) @ corners).max() < 0.02


@pytest.mark.parametrize(("notation", "name", "sign"), [("bias", "b", "negative"), ("threshold", "θ", "positive")])
def test_many_inputs_show_nets_on_their_side_of_the_threshold_and_bars(notation, name, sign):
    run = run_of(truth_table(Gate.AND, 4), notation=notation)
    scene = scene_for(run, "en")
    data = scene.picture(run.weights)["data"]
    assert max(data["points0"]["y"]) < 0 <= min(data["points1"]["y"])
    assert scene.figure()["layout"]["xaxis2"]["ticktext"][0] == name
    assert 0 in data[sign]["x"]


@pytest.mark.parametrize("scheme", ["winner", "independent"])
def test_the_ring_follows_its_point_among_the_net_inputs(scheme):
    run = run_of(noise(9, 4, 3), scheme=scheme, max_epochs=1)
    for step in run.trace():
        frame = scene_for(run, "en").frame(step)
        for layers in (frame, frame.get("concealed", frame)):
            height = layers["picture"]["data"][f"points{step.row % 3}"]["y"][step.row // 3]
            ring = layers["overlay"]["shapes"][-1]
            assert (ring["xanchor"], ring["yanchor"]) == (step.row + 1, height)


@pytest.mark.parametrize(("inputs", "classes"), [(1, 3), (2, 3), (3, 3), (5, 3), (5, 8)])
def test_names_stay_text_in_every_figure(inputs, classes):
    hostile = tuple(f"<b>%{{x}}${number}" for number in range(8))
    table = replace(noise(16, inputs, classes), input_names=hostile[:inputs], classes=hostile[:classes])
    run = run_of(table, max_epochs=2)
    scene = scene_for(run, "en")
    sent = json.dumps([scene.figure(), scene.picture(run.weights), [chart.figure for chart in charts(run, "en")]])
    assert "&lt;b&gt;&#37;{x}&#36;" in sent
    assert "<b>%" not in sent and "}$" not in sent


@settings(max_examples=60)
@given(
    inputs=st.sampled_from([1, 2, 3, 4, 35]),
    rows=st.sampled_from([1, 2, 9]),
    kind=st.sampled_from(["single", "winner", "rivals", "independent", "outputs"]),
    unit=st.sampled_from([0, 1, Fraction(1, 10**99), 10**98]),
    rate=st.sampled_from(["1", "1e-100", "1e100"]),
    weights=st.sampled_from(["zeros", "random"]),
    language=st.sampled_from(["en", "es"]),
)
def test_any_run_can_be_drawn(inputs, rows, kind, unit, rate, weights, language):
    table = noise(rows, inputs, 2 if kind in ("single", "outputs") else 3, unit)
    if kind == "outputs":
        table = replace(table, targets=np.hstack([table.targets, table.targets[::-1]]), target_names=("d1", "d2"))
    run = run_of(table, scheme=None if kind == "outputs" else kind, rate=rate, weights=weights, max_epochs=2)
    scene = scene_for(run, language)
    frames = [scene.frame(step) for step in (None, *run.trace(1, 4))]
    json.dumps([scene.figure(), frames, [chart.figure for chart in charts(run, language)]], allow_nan=False)
    known = {trace.get("uid") for trace in scene.figure()["data"]}
    for layer in (frames[-1]["picture"], frames[-1]["overlay"]):
        go.Layout({key: layer.get(key) for key in ("shapes", "annotations", "images")})
        assert set(layer.get("data", ())) <= known


def test_a_scene_does_not_keep_its_run_alive():
    run = run_of(truth_table(Gate.OR))
    scene = weakref.ref(scene_for(run, "en"))
    assert scene() is scene_for(run, "en")
    del run
    gc.collect()
    assert scene() is None


def test_charts_tell_updates_from_accuracy():
    run = run_of(truth_table(Gate.OR), weights=["1.5", "0.5", "1.5"], notation="threshold")
    updates, accuracy, weights = (chart.figure["data"] for chart in charts(run, "en"))
    assert list(updates[0]["y"]) == [1, 1, 0]
    assert list(accuracy[0]["y"]) == [75, 75, 100, 100]
    assert (weights[0]["name"], list(weights[0]["y"])) == ("θ", [-1.5, -0.5, 0.5, 0.5])


def test_condensed_charts_keep_their_peaks_and_say_what_they_leave_out():
    run = run_of(noise(5, 1), order="shuffled", max_epochs=1100)
    steps = list(run.trace())
    per_epoch = np.array([step.updated for step in steps]).reshape(-1, 5).sum(axis=1)
    biases = [float(step.after[0][0]) for step in steps[4::5]]
    updates, accuracy, weights = charts(run, "en")
    for chart, values in ((updates, per_epoch), (weights, biases)):
        band = chart.figure["data"][0]["y"]
        assert (min(band), max(band)) == (min(values), max(values))
    assert [note.params for note in accuracy.notes] == [{"stride": 2}]
