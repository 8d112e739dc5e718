import csv
import io

import pytest
from bs4 import BeautifulSoup

from webapp.lab import predictions
from webapp.learning.messages import Refusal

pytestmark = pytest.mark.shared_app

HTMX = {"HX-Request": "true"}
CORNERS = "x,y,kind\n1,0,a\n0,1,b\n-1,-1,c\n"


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def words(element):
    return " ".join(element.text.split())


def matrix(page):
    return [[cell.text for cell in row.select("th, td")][1:] for row in page.select(".confusion tr")]


def typed(client, run_id, *cells):
    return client.post(f"/r/{run_id}/predict/pattern", data={"p": list(cells)}, headers=HTMX)


def upload(client, run_id, text, **more):
    return client.post(f"/r/{run_id}/predict/table", data={"file": (io.BytesIO(text.encode()), "test.csv"), **more})


def downloaded(client, run_id, text):
    return list(csv.reader(io.StringIO(upload(client, run_id, text, download="1").data.decode("utf-8-sig"))))


def test_a_typed_pattern_is_worked_exactly(client):
    page = soup(typed(client, "example", "0,7", "0.1"))
    assert "n = (−0.5)·1 + 0.5·0.7 + 1.5·0.1 = 0, a = 1" in words(page)
    assert words(page.select_one("#prediction")) == "Predicted d: 1"
    assert "exactly on a boundary" in page.text


def test_a_typed_pattern_follows_the_notation_and_the_coding(client, make_run):
    run = make_run(weights=["-0.5", "1", "1"], notation="threshold", coding="bipolar")
    assert "n = 0.5·(−1) + 1·(−2) + 1·0 = −2.5, a = −1" in words(soup(typed(client, run["id"], "−2", "0")))


def test_a_wrong_value_gets_its_message_and_is_kept(client):
    response = typed(client, "example", "1", "abc")
    page = soup(response)
    assert response.status_code == 422
    assert [field["value"] for field in page.select("[name=p]")] == ["1", "abc"]
    assert "not a number" in page.select_one("#new-p2-error").text
    assert typed(client, "example", "1").status_code == 422


@pytest.mark.parametrize("text", ["0,5 1 2", "0,5; 1; 2", "0.5,1,2", "[0.5, 1, 2]", "0,5\t1\t2\r\n", "0,5, 1, 2"])
def test_a_long_pattern_may_be_typed_in_any_usual_way(text):
    assert [cell.replace(",", ".") for cell in predictions.split_pattern(text, 3)] == ["0.5", "1", "2"]


@pytest.mark.parametrize("text", ["", "1 2", "1 2 3 4", "0,5 1", "1,,2,3"])
def test_a_pattern_of_another_length_is_refused_rather_than_guessed_at(text):
    with pytest.raises(Refusal):
        predictions.split_pattern(text, 3)


def test_a_labelled_table_gets_accuracy_and_a_confusion_matrix(client):
    page = soup(upload(client, "example", "p2;p1;d\n0;0;0\n0;0,5;1\n1;1;1\n"))
    assert words(page.select_one(".accuracy")) == "Test rows 66.6% 2 of 3 right"
    assert matrix(page) == [["0", "1"], ["1", "0"], ["1", "1"]]


def test_a_table_without_labels_gets_predictions_alone(client):
    text = "p1,p2\n0.7,0.1\n0.0000000000000000001,0\n"
    assert not soup(upload(client, "example", text)).select(".accuracy")
    assert downloaded(client, "example", text) == [
        ["Row", "p1", "p2", "n", "Predicted d"],
        ["2", "0.7", "0.1", "0", "1"],
        ["3", "0.0000000000000000001", "0", "-0.49999999999999999995", "0"],
    ]


def test_independent_neurons_may_give_no_answer_or_several(client, make_run):
    weights = [["-0.5", "1", "0"], ["-0.5", "0", "1"], ["-0.5", "-1", "-1"]]
    run = make_run(CORNERS, scheme="independent", weights=weights)
    rows = matrix(soup(upload(client, run["id"], "x,y,kind\n0,0,a\n1,1,a\n1,0,a\n")))
    assert rows[:2] == [["a", "b", "c", "none fires", "several fire"], ["1", "0", "0", "1", "1"]]


@pytest.mark.parametrize(
    "chosen",
    [{"scheme": "winner"}, {"scheme": "rivals"}, {"scheme": "independent", "at_zero": "mistake"}, {"positive": "a"}],
)
def test_testing_the_training_rows_agrees_with_the_run(client, make_run, chosen):
    table = CORNERS + "0,0,a\n0,0,b\n1,0,c\n"
    run = make_run(table, max_epochs=3, **chosen)
    assert sum(row[-1] == "0" for row in downloaded(client, run["id"], table)[1:]) == run["misclassified"] > 0


def test_names_stay_text_on_the_page_and_in_the_download(client, make_run):
    table = "=1+1,<i>y</i>,@d\n-1,0,<script>x</script>\n1,1,=cmd()\n"
    run = make_run(table)
    panel = soup(upload(client, run["id"], table)).select_one("#predict")
    assert not panel.select("script, i") and "<script>x</script>" in panel.text
    header, low, high = downloaded(client, run["id"], table)
    assert (header[1], header[-2], low[1], high[-3:]) == ("'=1+1", "'@d", "-1", ["'=cmd()", "'=cmd()", "1"])


def test_a_file_that_does_not_fit_gets_a_message(client):
    for response in (upload(client, "example", "a\n1\n2\n"), client.post("/r/example/predict/table")):
        assert response.status_code == 422
        assert soup(response).select("#test-report .error")


def test_the_pool_gives_the_same_download(client, monkeypatch):
    text = "p1,p2,d\n0,0,0\n0.25,1,0\n"
    in_request = downloaded(client, "example", text)
    monkeypatch.setattr(predictions, "QUICK_WORK", 0)
    assert downloaded(client, "example", text) == in_request


def test_holding_rows_out_shows_both_accuracies(client, make_run):
    run = make_run("x,d\n" + "".join(f"{x + 0.5 + 40 * (x > 9)},{int(x > 9)}\n" for x in range(20)))
    url = f"/r/{run['id']}/predict/held-out"
    assert client.get(url).status_code == 422
    for percent in ("0", "100", "1", "x"):
        assert soup(client.post(url, data={"percent": percent})).select("#field-percent-error")
    page = soup(client.get(client.post(url, data={"percent": "25 %"}).location + "/predict/held-out"))
    training, held_out = map(words, page.select(".accuracy"))
    assert training == "Training rows 100% 15 of 15 right"
    assert held_out.startswith("Held-out rows") and held_out.endswith("of 5 right")
