import copy
import gzip
import io
import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.learning.random_runs import random_runs
from tests.web.test_exports import XOR, hostile_table
from webapp.lab import runs
from webapp.lab.exports import experiment_file, limits
from webapp.learning import limits as run_limits
from webapp.learning.messages import Refusal
from webapp.tables.testing import encode_pattern
from webapp.text.messages import explain

pytestmark = pytest.mark.shared_app

WORDS = "id,size,colour,sweet,fruit\n1,2.5,red,yes,apple\n2,9,green,no,pear\n3,4,blue,no,apple\n4,7,red,yes,pear\n"
ONE_HOT = "x,cat,dog,owl\n1,1,0,0\n2,0,1,0\n3,0,0,1\n4,0,0,1\n"


def download(client, run_id):
    return client.get(f"/r/{run_id}/experiment.json").data


def upload(client, content, address="/experiment"):
    return client.post(address, data={"file": (io.BytesIO(content), "experiment.json")})


def reopened(lab, content):
    return lab.links.open_run(runs.finished(lab, experiment_file.open_file(lab, content)))


def everything(run):
    table = run.experiment.source
    return (
        (table.inputs.rows(), table.targets.tolist(), table.input_names, table.target_names, table.classes),
        (table.notes, table.origin, dict(run.experiment.settings)),
        (run.outcome, run.epochs, run.updates, run.weights, run.hit_work_limit),
    )


def test_any_run_comes_back_equal(client, lab):
    for run in [*random_runs(25), *random_runs(8, holdout="0.4", notation="threshold")]:
        content = download(client, lab.links.save_run(run))
        assert everything(reopened(lab, content)) == everything(run)


@pytest.mark.parametrize(
    ("table", "settings"),
    [
        (hostile_table(), {"target": "class", "inputs": [1, 2, 3, 4], "max_epochs": 3}),
        (WORDS, {"encode": True, "rescale": "standard"}),
        (ONE_HOT, {}),
        (ONE_HOT, {"positive": "dog"}),
        ("a,b,and,or\n0,0,0,0\n0,1,0,1\n1,0,0,1\n1,1,1,1\n", {"target": ["and", "or"]}),
        ("x,d\n1e100,1\n-1.5e-100,0\n0,0\n", {"max_epochs": 2}),
    ],
    ids=["hostile", "words", "one-hot", "one against the rest", "outputs", "extremes"],
)
def test_the_file_opens_from_the_page_and_is_written_again_byte_for_byte(client, lab, make_run, table, settings):
    first = make_run(table, **settings)["id"]
    content = download(client, first)
    second = upload(client, content).location.rpartition("/")[2]
    assert second != first
    assert everything(lab.links.open_run(second)) == everything(lab.links.open_run(first))
    assert download(client, second) == content


def test_a_run_that_met_the_work_limit_stops_there_on_a_server_with_more(client, lab, make_run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(run_limits, "WORK", 300_000)
        run_id = make_run(XOR, order="shuffled")["id"]
    run = lab.links.open_run(run_id)
    assert run.hit_work_limit
    assert everything(reopened(lab, download(client, run_id))) == everything(run)


def test_a_large_file_is_written_in_pieces_packed_and_read_in_bulk(client, lab, make_run, monkeypatch):
    rows = (f"{n}.5,-0.{n}7,{n % 7}e-40,{'ab'[n % 2]}" for n in range(5_200))
    run_id = make_run("x,y,z,d\n" + "\n".join(rows), inputs=[1, 2, 3], max_epochs=1)["id"]
    monkeypatch.setattr(limits, "PIECE_CELLS", 8_000)
    monkeypatch.setattr(experiment_file, "FILE_BYTES", 1_000)
    response = client.get(f"/r/{run_id}/experiment.json")
    assert response.mimetype == "application/gzip"
    assert experiment_file.is_experiment_file(response.data)
    assert everything(reopened(lab, response.data)) == everything(lab.links.open_run(run_id))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_still_opens(client, lab, encoding):
    text = json.dumps(json.loads(download(client, "example")), indent=4, sort_keys=True).replace("\n", "\r\n")
    assert experiment_file.is_experiment_file(text.encode(encoding))
    assert everything(reopened(lab, text.encode(encoding))) == everything(lab.links.open_run("example"))


def test_an_experiment_file_is_told_from_a_table_wherever_it_names_its_format(client):
    backwards = dict(reversed(json.loads(download(client, "example")).items()))
    assert experiment_file.is_experiment_file(json.dumps(backwards).encode())
    assert not experiment_file.is_experiment_file(b"perceptron-lab-experiment,d\n0,1\n")


def test_the_drop_zone_for_tables_opens_an_experiment_file_too(client, lab):
    run_id = upload(client, download(client, "example"), "/data").location.rpartition("/")[2]
    assert everything(lab.links.open_run(run_id)) == everything(lab.links.open_run("example"))


def test_the_file_in_the_manual_gives_the_result_that_it_records(lab):
    manual = (Path(__file__).parents[2] / "docs/exports.md").read_text("utf-8")
    run = reopened(lab, re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1].encode())
    assert everything(run) == everything(lab.links.open_run("example"))


def test_an_edited_file_says_that_its_result_differs(client, lab):
    run = reopened(lab, download(client, "example").replace(b'"rate": "1"', b'"rate": 0.1'))
    assert run.epochs == 17
    assert [note.code for note in run.experiment.notes] == ["experiment_result_differs"]


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        (b"perceptron-lab-experiment", b"other", "not an experiment file"),
        (b'"version": 1', b'"version": 2', "newer Perceptron Lab"),
        (b"    ]\n  }\n}", b"", "cut short"),
        (b'"p1"', b'"p\xf1"', "Save it as UTF-8"),
        (b'"rate": "1"', b'"rate": "-1"', "settings.rate: Give a number greater than 0"),
        (b'"0 1 1"', b'"0 1"', "Row 2 needs 3 numbers"),
        (b'"0 1 1"', b'"0 1 2"', "Row 2 must end with the number of its class"),
        (b'"0 1 1"', b'"0 nan 1"', "row 2 cannot be read"),
        (b'"0 1 1"', b'"0 1e999 1"', "exponent"),
        (b'"p2"', b'"p1"', "table.inputs: No two"),
        (b'"origin": null', b'"origin": [' + b"0," * limits.FILE_VALUES + b"0]", "passes the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_its_cause(client, lab, old, new, sentence):
    content = download(client, "example")
    assert old in content
    with pytest.raises(Refusal) as refused:
        reopened(lab, content.replace(old, new))
    assert sentence in explain(refused.value, "en")


@pytest.mark.parametrize("content", [b"", b"p1,d\n0,1\n", b"[" * 9_000, b"\xff\xfe\x00", b"1" * 5_000], ids=len)
def test_another_file_is_refused_beside_the_field(client, content):
    response = upload(client, content)
    assert response.status_code == 422
    assert "not an experiment file" in BeautifulSoup(response.text, "html.parser").select_one(".error").text


def test_a_packed_file_may_not_unpack_past_the_limit(monkeypatch):
    monkeypatch.setattr(experiment_file.sizes, "UNPACKED_BYTES", 1_000)
    with pytest.raises(Refusal) as refused:
        experiment_file._json_object(gzip.compress(b" " * 2_000))
    assert refused.value.message.code == "experiment_too_large"


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def test_junk_anywhere_in_a_file_is_refused_or_gives_a_run_that_works(client, lab, make_run):
    good = json.loads(download(client, make_run(WORDS, encode=True, rescale="unit", max_epochs=1)["id"]))
    junk = [None, "", "0", "\x00", "\ud800", -1, 10**30, True, [], [[]], {"\ud800": 1}]
    opened = 0
    for path in list(places(good))[1:]:
        for value in junk:
            parent = changed = copy.deepcopy(good)
            for key in path[:-1]:
                parent = parent[key]
            parent[path[-1]] = value
            try:
                run = experiment_file._retrain(json.dumps(changed).encode(), experiment_file.train_quickly)
                table = run.experiment.source
                encode_pattern(table, [(source.words or ("1",))[0] for source in table.sources])
            except Refusal as refusal:
                assert explain(refusal, "es").encode()
            else:
                opened += 1
                assert client.get(f"/api/runs/{lab.links.save_run(run)}").status_code == 200
    assert 0 < opened < 400
