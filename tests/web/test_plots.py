import pytest
from bs4 import BeautifulSoup

from webapp.lab import charts, predictions, sketch
from webapp.lab.jobs import Busy

pytestmark = pytest.mark.shared_app

POINTS = {"x": ["0", "1"], "y": ["0", "1"], "label": ["0", "1"], "tool": "1"}


def post(client, **changes):
    return client.post("/r/example/points", data=POINTS | changes)


def listed(response):
    rows = BeautifulSoup(response.text, "html.parser").select(".sketch-rows tbody tr")
    return [" ".join(field["value"] for field in row.select("input, [selected]")) for row in rows]


def test_the_figure_holds_the_points(client):
    low, high = client.get("/r/example/figure.json").json["data"]
    assert (low["x"], high["x"], high["y"]) == ([0], [0, 1, 1], [1, 0, 1])


@pytest.mark.parametrize("path", ["figure.json", "charts", "points"])
def test_a_deleted_run_is_not_served_from_a_cache(client, lab, make_run, path):
    run = make_run()
    assert client.get(f"{run['url']}/{path}").status_code == 200
    lab.links.delete(run["id"])
    assert client.get(f"{run['url']}/{path}").status_code == 404


def test_the_pool_draws_the_same_charts(lab, monkeypatch):
    in_request = charts.charts_of(lab, "example", "es")
    monkeypatch.setattr(charts, "QUICK_WORK", 0)
    assert charts.charts_of(lab, "example", "es") == in_request


@pytest.mark.parametrize(("path", "part"), [("charts", ".chart"), ("predict/held-out", ".accuracy")])
def test_a_part_that_loads_by_itself_asks_a_busy_pool_again(client, lab, make_run, monkeypatch, path, part):
    def busy(*_):
        raise Busy.of("busy")

    address, htmx = f"{make_run(holdout='0.25')['url']}/{path}?lang=es", {"HX-Request": "true"}
    with monkeypatch.context() as patched:
        patched.setattr(charts, "QUICK_WORK", 0)
        patched.setattr(predictions, "QUICK_WORK", 0)
        patched.setattr(lab.jobs, "wait", busy)
        waiting = client.get(address, headers=htmx)
        assert client.get(address).status_code == 429
    assert waiting.status_code == 202 and "HX-Retarget" not in waiting.headers
    assert BeautifulSoup(waiting.text, "html.parser").p["hx-get"] == address
    assert BeautifulSoup(client.get(address, headers=htmx).text, "html.parser").select(part)


@pytest.mark.parametrize(
    ("action", "rows"),
    [
        ({"at_x": "0.30000000000000004", "at_y": "-0.2499"}, ["0 0 0", "1 1 1", "0.3 -0.2 1"]),
        ({"move": "0", "at_x": "0.68", "at_y": "-1e300"}, ["0.7 -0.6 0", "1 1 1"]),
        ({"paint": "0"}, ["0 0 1", "1 1 1"]),
        ({"remove": "0"}, ["1 1 1"]),
        ({"clear": "1"}, []),
        ({"new_x": "0,125", "new_y": "40", "new_label": "0"}, ["0 0 0", "1 1 1", "0,125 40 0"]),
    ],
)
def test_points_are_added_moved_and_removed(client, action, rows):
    assert listed(post(client, **action)) == rows


def test_the_grid_follows_the_size_of_the_data():
    assert [sketch.snapped(1234.5678, span) for span in (0.05, 2, 5000)] == ["1234.568", "1234.6", "1200"]


def test_edited_points_train_with_the_same_settings_and_a_note(client):
    url = post(client, x=["0,5", "1"], train="1").location
    api = url.replace("/r/", "/api/runs/")
    assert client.get(api).json["data"]["notes"] == ["The points were edited on the plane."]
    first = client.get(f"{api}/steps?count=1").json[0]
    assert (first["inputs"], first["net"]) == (["0.5", "0"], ["1.75"])


def test_a_wrong_coordinate_is_kept_with_its_message(client):
    response = post(client, y=["0", "one"], train="1")
    assert (response.status_code, listed(response)) == (422, ["0 0 0", "1 one 1"])
    assert 'id="y-1-error"' in response.text
    assert "Add a point first" in post(client, x=[], y=[], label=[], train="1").text


@pytest.mark.parametrize(
    "change",
    [
        {"label": ["0", "7"]},
        {"label": ["0"]},
        {"remove": "x"},
        {"at_x": "nan", "at_y": "0"},
        {"at_x": "0"},
        {"x": ["0"] * 501, "y": ["0"] * 501, "label": ["0"] * 501},
    ],
)
def test_a_malformed_post_is_refused(client, change):
    assert post(client, **change).status_code in (400, 422)


def test_only_a_plane_can_be_edited(client, make_run):
    response = client.get(make_run("p1,d\n0,1\n1,0\n")["url"] + "/points")
    assert response.status_code == 422 and "two inputs" in response.text
