import pytest
from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict


class Form:
    """The Train form as a browser without scripts uses it."""

    def __init__(self, client, url="/"):
        self.client = client
        self._read(client.get(url))

    def _read(self, response):
        self.status, self.page = response.status_code, BeautifulSoup(response.text, "html.parser")
        self.form = self.page.select_one("#train-form")

    def type(self, **values):
        for name, value in values.items():
            field = self.form.find(attrs={"name": name}) or self.form.find(id=name.replace("_", "-"))
            field["value"] = value
        return self

    def press(self, action):
        sent = MultiDict({"action": action})
        for field in self.form.select("input[name], select, textarea"):
            chosen = field.select_one("[selected]")
            sent.add(field["name"], field.get("value", chosen["value"] if chosen else field.get_text()))
        self._read(self.client.post("/train", data=sent, follow_redirects=True))
        return self

    @property
    def rows(self):
        rows = ([cell["value"] for cell in row.select("[name=cell]")] for row in self.form.select("tbody tr"))
        return [" ".join(row) for row in rows if row]

    @property
    def weights(self):
        return " ".join(field["value"] for field in self.form.select("[name=weight]"))

    @property
    def final(self):
        assert self.status == 200, self.errors
        return " ".join(self.page.select_one("#final-weights").get_text().split())

    @property
    def errors(self):
        return {error["id"].removesuffix("-error"): error.get_text() for error in self.form.select(".error")}


@pytest.fixture
def form(client):
    return Form(client)


@pytest.mark.parametrize(
    ("gate", "outputs"),
    [
        ("and", "0001"),
        ("or", "0111"),
        ("nand", "1110"),
        ("nor", "1000"),
        ("xor", "0110"),
        ("xnor", "1001"),
        ("not", "10"),
        ("implication", "1101"),
        ("majority", "00010111"),
    ],
)
def test_one_click_fills_in_a_gate_that_then_trains(form, gate, outputs):
    assert "".join(row[-1] for row in form.press(f"gate-{gate}").rows) == outputs
    assert len(form.press("train").final.split()) == len(form.rows[0].split())


def test_a_typed_table_trains(form):
    form.type(cell_1_2="0", cell_2_2=" 0,0").press("zeros").press("train")
    assert form.final == "−3 2 1"


def test_bipolar_inputs_stay_for_the_next_gate_and_set_the_coding(form):
    assert form.press("bipolar").press("gate-and").rows == ["−1 −1 −1", "−1 1 −1", "1 −1 −1", "1 1 1"]
    assert form.press("zeros").press("train").final == "−2 2 2"
    assert form.press("binary").rows[0] == "0 0 0"


def test_rows_are_added_moved_and_removed(form):
    assert form.press("up-3").press("down-0").rows == ["0 1 1", "0 0 0", "1 1 1", "1 0 1"]
    assert form.press("remove_row-1").press("reverse").press("add_row").rows == ["1 0 1", "1 1 1", "0 1 1", "  "]
    assert len(form.press("train").rows) == 3


def test_a_gate_grows_to_six_inputs_and_no_further(form):
    for _ in range(5):
        form.press("add_input")
    assert (len(form.rows), form.rows[1], form.weights) == (64, "0 0 0 0 0 1 1", "1.5 0.5 1.5 0 0 0 0")


def test_a_table_of_ones_own_stays_whole_as_inputs_come_and_go(form):
    form.type(cell_1_2="0").press("add_input")
    assert form.rows[2:6] == ["0 1 0 0", "0 1 1 0", "1 0 0 1", "1 0 1 1"]
    assert form.press("remove_input").press("remove_input").rows == ["0 0", "1 1"]


def test_every_wrong_cell_and_setting_gets_its_message_and_keeps_its_text(form):
    form.type(cell_0_1="o", cell_2_2="l", cell_3_0="", rate="-1", weights_0_1="1..5", seed="x").press("train")
    assert form.status == 422
    assert set(form.errors) == {"cell-0-1", "cell-2-2", "cell-3-0", "field-rate", "weights-0-1", "field-seed"}
    assert "“o” is not a number" in form.errors["cell-0-1"]
    assert (form.rows[0], form.weights) == ("0 o 0", "1.5 1..5 1.5")
    assert form.form.select_one("#conventions").has_attr("open")


def test_the_threshold_is_asked_for_as_minus_the_bias(form, client):
    assert form.type(notation="threshold").press("refresh").weights == "−1.5 0.5 1.5"
    assert form.press("train").final == "0.5 0.5 1.5"
    assert client.get(f"/api/runs/{form.form.find(attrs={'name': 'source'})['value']}").json["weights"][0][0] == "-0.5"


def test_a_preset_gives_its_textbooks_result(client, make_run):
    """Example 2.1 of Li Hang's Statistical Learning Methods."""
    form = Form(client, make_run("p1,p2,d\n3,3,1\n4,3,1\n1,1,-1\n")["url"])
    assert form.press("preset-sklearn").press("train").final == "−3 1 1"
    assert form.form.select_one("#do-preset-sklearn")["aria-pressed"] == "true"


def test_random_weights_are_the_seeds_and_change_when_asked_again(form, make_run, client):
    first = form.type(seed="7").press("random").weights
    assert first == Form(client, make_run(weights="random", seed=7)["url"]).weights
    assert form.press("random").weights != first


def test_a_third_class_gets_its_own_row_of_weights(form):
    assert "3 rows of 3 starting weights" in form.type(cell_3_2="2").press("train").errors["weights"]
    assert form.weights == "1.5 0.5 1.5 0 0 0 0 0 0"
    assert [len(row.split()) for row in form.press("train").final.split("class")[1:]] == [4, 4, 4]


def test_several_outputs_train_a_neuron_each(form):
    form.press("add_output").type(cell_3_3="1").press("zeros").press("train")
    assert form.final == "d −1 1 1 d2 −3 2 1"


def test_a_wide_table_trains_again_with_typed_weights_and_keeps_its_notes(client, make_run):
    header = ",".join(["id", *(f"x{n}" for n in range(1, 51)), "d"])
    rows = [",".join(map(str, [row + 1, *((row * n) % 7 for n in range(1, 51)), row % 2])) for row in range(6)]
    form = Form(client, make_run("\n".join([header, *rows]))["url"])
    assert "1 row of 51" in form.type(weights="1 2 3").press("train").errors["weights"]
    form.type(weights="0,5 " * 51).press("train")
    assert form.form.select_one("textarea").get_text() == " ".join(["0.5"] * 51)
    assert "id" in form.page.select_one("#notes").get_text()


def test_the_summary_of_the_conventions_follows_the_number_of_classes(form):
    assert "f(0) = 1" in form.form.select_one("#conventions summary").text
    summary = form.type(cell_3_2="2").press("refresh").form.select_one("#conventions summary").text
    assert summary.split() == ["Conventions:", *form.form.select_one("option[value=winner]").text.split()]
