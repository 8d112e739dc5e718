import io
import random
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from tests.tables.helpers import xlsx
from webapp.lab import runs
from webapp.lab import uploads as waiting
from webapp.learning.proofs import Inseparable, Split
from webapp.learning.separability import decide_quickly
from webapp.store import uploads
from webapp.store.base import now
from webapp.store.quotas import StorageFull
from webapp.tables.gallery import DataSet
from webapp.tables.options import ReadOptions

TABLE = "Id;size;colour;weight;kind\n1;0,5;red;1;cat\n2;1,5;blue;0;dog\n3;2,5;red;0;dog\n4;0,1;blue;1;cat\n"


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


class Preview:
    """Uses the preview as a browser without scripts does."""

    def __init__(self, client, content, name="table.csv"):
        sent = content.encode() if isinstance(content, str) else content
        self.client, self.url = client, client.post("/data", data={"file": (io.BytesIO(sent), name)}).location
        self.page = soup(client.get(self.url))

    @property
    def fields(self):
        form = self.page.select_one("#preview")
        inputs = {field["name"]: field.get("value", "on") for field in form.select("[type=hidden], input[checked]")}
        chosen = {menu["name"]: menu.select_one("[selected]") or menu.option for menu in form.select("select")}
        return inputs | {name: option["value"] for name, option in chosen.items()}

    @property
    def roles(self):
        return "".join(field["value"] for field in self.page.select("[type=radio][checked]"))

    def text(self, selector):
        return " ".join(self.page.select_one(selector).text.split())

    def change(self, **changes):
        changes = {name.replace("role_", "role-"): value for name, value in changes.items()}
        self.page = soup(self.client.post(self.url, data=self.fields | changes))
        return self

    def train(self):
        address = self.client.post(f"{self.url}/train", data=self.fields).location
        return self.client.get(address.replace("/r/", "/api/runs/")).json


def test_the_preview_shows_its_guesses_and_the_run_keeps_its_notes(client, make_run):
    preview = Preview(client, TABLE)
    assert (preview.roles, preview.text("#preview-summary h2")) == ("-i-it", "4 patterns · 2 inputs · 2 classes")
    run = preview.train()
    assert run["data"]["notes"] == [note.text for note in preview.page.select("#preview-notes li")] != []
    assert run["weights"] == make_run(TABLE)["weights"]


def test_one_click_moves_the_target(client):
    preview = Preview(client, TABLE).change(role_3="t")
    assert preview.roles == "-i-t-"
    assert preview.change(role_0="i").change(rescale="unit").train()["data"]["inputs"] == ["Id", "size"]
    assert preview.change(role_4="t").roles == "ii-it"


def test_several_targets_can_be_chosen(client):
    preview = Preview(client, TABLE).change(targets="outputs").change(role_3="t")
    assert preview.train()["data"]["classes"] == ["weight", "kind"]
    assert preview.change(targets="one_hot").train()["data"]["classes"] == ["kind", "weight"]
    assert preview.change(targets="one").roles == "-i-it"


def test_a_table_without_a_role_says_what_is_missing(client):
    preview = Preview(client, TABLE).change(role_4="-")
    assert preview.text("#preview-error") == "Choose a column as the target."
    assert client.post(f"{preview.url}/train", data=preview.fields).status_code == 422
    assert "as an input" in preview.change(role_4="t", role_1="-", role_3="-").text("#preview-error")


def test_words_can_be_encoded_and_a_class_set_against_the_rest(client):
    data = Preview(client, TABLE).change(encode="true").change(positive="cat").train()["data"]
    assert (data["inputs"], data["classes"]) == (["size", "colour=red", "weight"], ["dog", "cat"])


def test_another_sheet_gets_fresh_guesses_even_if_the_first_is_damaged(client):
    book = xlsx(
        bad=[["a", "d"], [-6508, 0], ["2.0850", 1]], one=[["a", "d"], [1, 0], [2, 1]], two=[[3, 4, 0], [5, 6, 1]]
    )
    preview = Preview(client, book, "book.xlsx")
    assert "Row 2" in preview.text("#preview-error")
    assert preview.change(sheet="one").change(role_0="t").roles == "ti"
    assert preview.change(sheet="two").roles == "iit"


def test_a_damaged_cell_is_shown_and_can_be_mended_in_place(client):
    text = "\na,d\n" + "1,0\n2,1\n" * 10 + "3x,1\n"
    preview = Preview(client, text)
    assert (preview.text("td.wrong"), preview.text("#preview-error")[:6]) == ("3x", "Row 23")
    assert preview.page.textarea.text[1:] == text
    mended = client.post("/data", data={"text": text.replace("3x", "3")}, follow_redirects=True)
    assert "21 patterns" in mended.text


def test_the_hidden_columns_of_a_wide_table_keep_their_role(client):
    preview = Preview(client, "-2," * 200 + "0\n" + "3," * 200 + "1")
    assert len(preview.roles) == 64
    assert len(preview.change(role_0="-").train()["data"]["inputs"]) == 199
    assert len(preview.change(all_columns="on").roles) == 201


def test_names_and_labels_stay_text(client):
    name, label = '<img src=x onerror="alert(1)">%{x}', "=1+1</option><script>"
    preview = Preview(client, f"{name}\tkind\n1\t{label}\n2\tb\n", "<b>x</b>.csv").change(rescale="unit")
    assert not preview.page.select("main img, main script, h1 b")
    assert (preview.text("#column-0"), preview.text(".data-classes b")) == (name, label)
    assert preview.change(positive=label).train()["data"]["classes"] == ["b", label]


def test_a_dropped_experiment_file_opens_as_its_run(client, make_run):
    run = make_run(rate="0.3")
    saved = client.get(f"{run['url']}/experiment.json").data
    opened = client.post("/data", data={"file": (io.BytesIO(saved), "experiment.json")}).location
    assert client.get(opened.replace("/r/", "/api/runs/")).json["weights"] == run["weights"]


def test_an_experiment_file_that_finds_no_room_is_not_blamed(client, lab, monkeypatch):
    def full(_):
        raise StorageFull.of("busy")

    content = client.get("/r/example/experiment.json").data
    monkeypatch.setattr(lab.links, "save_run", full)
    assert client.post("/data", data={"file": (io.BytesIO(content), "experiment.json")}).status_code == 429


def test_random_bytes_get_a_message(client):
    for seed in range(15):
        content = random.Random(seed).randbytes(300)
        assert Preview(client, content).text("#preview-error")
        assert client.post("/api/runs", data={"file": (io.BytesIO(content), "x")}).status_code == 422
    assert "empty" in soup(client.post("/data", data={"text": " "})).select_one(".drop .error").text


@pytest.mark.parametrize("fields", [{"role-0": "?"}, {"shown_roles": "wwwwwwwwi", "role-8": "t"}, {"rescale": "x"}])
def test_a_form_that_was_tampered_with_is_no_fault(client, fields):
    preview = Preview(client, TABLE)
    assert client.post(preview.url, data=preview.fields | fields).status_code in (200, 422)


def test_an_upload_expires_and_is_then_deleted(client, lab, monkeypatch):
    url = Preview(client, TABLE).url
    monkeypatch.setattr(uploads, "now", lambda: now() + uploads.KEPT_FOR + timedelta(seconds=1))
    gone = client.get(url)
    assert (gone.status_code, "expired" in gone.text) == (404, True)
    monkeypatch.setattr(uploads, "now", now)
    assert client.get(url).status_code == 404


def test_the_largest_upload_makes_room_for_a_new_one(lab, monkeypatch):
    monkeypatch.setattr(uploads, "TOTAL_BYTES", 100_000)
    ids = [uploads.add(lab.database, "", bytes(size)) for size in (10, 60_000, 20_000)]
    assert [uploads.get(lab.database, each) is not None for each in ids] == [True, False, True]


def test_the_gallery_is_what_it_says(client, lab):
    made = {each: waiting.train(lab, waiting.find(lab.database, each), ReadOptions()) for each in DataSet}
    trained = {each: lab.links.open_run(runs.finished(lab, created)) for each, created in made.items()}
    unsettled = {each for each, run in trained.items() if run.outcome != "converged"}
    assert unsettled == {DataSet.OVERLAP, DataSet.RING, DataSet.IRIS}
    for table in (trained[each].experiment.table for each in (DataSet.OVERLAP, DataSet.RING)):
        assert isinstance(decide_quickly(Split(table.patterns, table.labels == 1)), Inseparable)
    assert trained[DataSet.NARROW].updates > 3 * trained[DataSet.WIDE].updates
    assert trained[DataSet.LETTERS].experiment.table.inputs.columns == 35
    assert trained[DataSet.IRIS].experiment.notes[0].code == "iris_credit"
    assert len(soup(client.get("/data")).select(".data-gallery li")) == len(DataSet)
    assert client.get("/data/gallery/iris.csv").text.count("\n") == 151
    assert client.get("/data/gallery/other.csv").status_code == 404


def test_pasted_text_stays_in_its_box_when_it_is_refused(client):
    text = '{"format": "perceptron-lab-experiment", "version": 1, <b>'
    response = client.post("/data", data={"text": text})
    assert response.status_code == 422
    assert soup(response).select_one("#table-text").text.strip() == text


def test_a_file_that_cannot_be_opened_is_offered_no_choices(client):
    assert Preview(client, "a,d\n1x,0\n2,1\n3,1").page.select("#preview-options")
    assert not Preview(client, b"%PDF-1.4").page.select("#preview-options")
