import csv
import io

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import func, select

from tests.web.experimenting import AND, OR, XOR, page, press, random_table, text
from webapp.store.links import Link

pytestmark = pytest.mark.shared_app

COURSE = ["1.5", "0.5", "1.5"]


def epochs(soup):
    return [int(cell.text) for cell in soup.select("#trials .epochs")]


def sheet(response):
    assert response.mimetype == "text/csv"
    return list(csv.DictReader(io.StringIO(response.text.lstrip("\ufeff"))))


@pytest.mark.parametrize("rates", ["0.01 0.1 1", "0,01 0,1 1", "1; 0,1; 0,01", "[0.01, 0.1, 1]", "0.01,0.1,1,1"])
def test_a_sweep_reads_rates_as_people_type_them(client, rates):
    assert epochs(page(client, "/r/example/sweep", rates=rates)) == [152, 17, 3]


def test_nothing_is_stored_until_a_run_is_opened(client, lab):
    links = select(func.count(Link.id))
    before = lab.database.scalar(links)
    sweep = page(client, "/r/example/sweep", rates="0.1 1")
    for name in ("seeds", "float64"):
        page(client, f"/r/example/{name}")
    page(client, "/r/example/compare", rate="2")
    assert lab.database.scalar(links) == before
    assert press(client, sweep.select_one("#open-0"))["epochs"] == 17
    assert lab.database.scalar(links) == before + 1


def test_from_zero_the_sweep_is_flat_and_offers_another_start(client, make_run):
    flat = page(client, f"{make_run(AND)['url']}/sweep")
    assert len(set(epochs(flat))) == 1
    other = BeautifulSoup(client.get(flat.select_one("#flat a")["href"]).text, "html.parser")
    assert len(set(epochs(other))) > 1
    assert other.select_one("#flat") is None


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("sweep", "rates", "0.1 fast"),
        ("sweep", "rates", "0"),
        ("sweep", "rates", " ".join(map(str, range(1, 40)))),
        ("sweep", "seed", "-1"),
        ("seeds", "count", "31"),
        ("seeds", "low", "5"),
        ("seeds", "high", '"><b>'),
        ("compare", "rate", "-1"),
        ("compare", "other", "http://lab.test/r/" + "0" * 24),
        ("compare", "other", "\x00"),
    ],
)
def test_an_error_stands_beside_its_field_and_keeps_what_was_typed(client, name, field, value):
    soup = page(client, f"/r/example/{name}", status=422, **{field: value})
    assert soup.select_one(f"#field-{field}[aria-invalid]")["value"] == value
    assert soup.select_one(f"#field-{field}-error").text


@pytest.mark.parametrize("changes", ["", "[]", '{"self": 1}', '{"rate": "0"}', '{"weights": [1]}'])
def test_a_bad_variant_is_refused(client, changes):
    assert client.post("/r/example/variant", data={"changes": changes}).status_code == 422


def test_the_download_of_seeds_holds_the_runs_that_the_api_gives(client, make_run):
    test = "p1,p2,d\n0.5,0.5,1\n-1,-1,0\n0,0,1\n"
    rows = sheet(client.post("/r/example/seeds?count=3&seed=7", data={"download": "runs", "test": test}))
    assert [row["Seed"] for row in rows] == ["7", "8", "9"]
    for row in rows:
        run = make_run(OR, weights="random", seed=int(row["Seed"]))
        again = make_run(OR, weights=[row[f"Starting {name}"] for name in ("b", "w1", "w2")])
        assert [[row[f"Final {name}"] for name in ("b", "w1", "w2")]] == run["weights"] == again["weights"]
        assert (int(row["Epochs"]), row["Training accuracy"], row["Test accuracy"]) == (
            run["epochs"],
            "1.0",
            "0.666667",
        )


def test_every_seed_answers_an_uploaded_table_without_labels(client):
    upload = {"download": "predictions", "file": (io.BytesIO(b"p1;p2\n1,5;1\n0;0\n"), "test.csv")}
    assert sheet(client.post("/r/example/seeds?count=2", data=upload)) == [
        {"Row": "2", "p1": "1.5", "p2": "1", "Seed 1": "1", "Seed 2": "1"},
        {"Row": "3", "p1": "0", "p2": "0", "Seed 1": "0", "Seed 2": "0"},
    ]


@pytest.mark.parametrize("test", ["", "1 2 3 4 5\n6 7 8 9 0"])
def test_an_unusable_test_table_is_explained_and_kept(client, test):
    response = client.post("/r/example/seeds", data={"test": test})
    soup = BeautifulSoup(response.text, "html.parser")
    assert (response.status_code, soup.textarea.text) == (422, test)
    assert soup.select_one("#test-error").text


def test_a_comparison_takes_a_link_or_other_settings(client, make_run):
    link = "http://lab.test" + make_run(OR, weights=COURSE, at_zero="low")["url"] + "?step=3"
    for query in ({"other": link}, {"at_zero": "low"}):
        assert text(page(client, "/r/example/compare", **query).select_one("#parting")) == "The runs part at step 7."


def test_a_comparison_says_when_a_run_has_ended_or_cannot_be_matched(client, make_run):
    assert "already ended" in text(page(client, "/r/example/compare", max_epochs="1"))
    assert "cannot be matched" in text(page(client, "/r/example/compare", other=make_run("x,d\n0,1\n1,0\n")["id"]))


@pytest.mark.parametrize("link", ["or-2", "http://lab.test/r/or-2?step=1", "http://lab.test:8000/?step=4"])
def test_a_comparison_takes_the_link_of_a_built_in_run(client, link):
    assert "The runs part" in text(page(client, "/r/and-2/compare", other=link))


def test_float64_shows_the_net_input_that_should_be_zero(client, make_run):
    soup = page(client, f"{make_run(OR, weights=COURSE, rate='0.1')['url']}/float64")
    assert "at step 61" in text(soup.select_one("#slip"))
    assert soup.select_one("mark code").text.endswith("e-16")
    assert "changes no decision" in text(page(client, f"{make_run(XOR)['url']}/float64"))


def test_long_experiments_go_through_the_pool(client, make_run):
    url = make_run(random_table(300, 3, noise=0.1)[0], max_epochs=20, order="shuffled", holdout="0.2")["url"]
    assert epochs(page(client, f"{url}/sweep", rates="1 2")) == [20, 20]
    assert "Held-out accuracy" in text(page(client, f"{url}/seeds", count="2"))
    assert "part at step 1." in text(page(client, f"{url}/compare", seed="5"))
    assert "changes no decision" in text(page(client, f"{url}/float64"))
    assert "of 240" in text(page(client, f"{url}/pocket"))
