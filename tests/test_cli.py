import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.server import COMMAND
from webapp.cli import main

OR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"


def train(*arguments, table=OR):
    return CliRunner().invoke(main, ["train", "-", *arguments], input=table)


def test_train_prints_the_trace_and_w():
    lines = train("--weights", "1.5 0.5 1.5").stdout.splitlines()
    assert " ".join(lines[5].split()) == "5 2 0 0 0 0.5 1 -1 [-0.5 0.5 1.5]"
    assert lines[-2:] == ["Epoch 3 had no mistake, so training has converged.", "W = [-0.5 0.5 1.5]"]


def test_json_is_the_apis_summary_without_the_link(make_run):
    served = make_run(OR, rate="0.1", at_zero="low", weights="random", seed=3, inputs=["p2", "p1"])
    printed = train("--json", "--rate=0.1", "--at-zero=low", "--weights=random", "--seed=3", "--inputs=p2,p1").stdout
    assert json.loads(printed) | {"id": served["id"], "url": served["url"]} == served


def test_several_classes_print_a_row_each():
    result = train("--scheme", "rivals", "--weights", "0 0 0; 0 0 0; 0 0 0", table="x,y,d\n0,0,a\n1,1,b\n-1,1,c\n")
    assert result.stdout.splitlines()[-3:] == ["W(a) = [0 0 -2]", "W(b) = [-2 2 0]", "W(c) = [-2 -2 0]"]


def test_a_cut_trace_says_that_it_is_cut():
    assert "… de 16 pasos" in train("--steps", "2", "--lang", "es").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["--rate", "0"], "greater than 0"), (["--at-zero", "up"], "Choose one of"), (["--weights", "1 2"], "1 row of 3")],
)
def test_bad_input_exits_with_the_message(arguments, words):
    result = train(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_a_short_run_on_a_middling_file_loads_neither_numba_nor_arrow():
    table = "x,y,d\n" + "".join(f"{row / 7:.6f},{row % 97},{row % 2}\n" for row in range(2_000))
    command = [sys.executable, "-X", "importtime", COMMAND, "train", "-", "--json", "--max-epochs=3"]
    result = subprocess.run(command, input=table, text=True, capture_output=True, check=True)
    assert json.loads(result.stdout)["steps"] == 6_000
    assert {name for name in ("numpy", "numba", "pyarrow") if name in result.stderr} == {"numpy"}


@pytest.mark.parametrize("command", [["delete", "0" * 24], ["reset-password", "someone", "--password=a long one"]])
def test_a_mistyped_folder_is_named_and_not_made(command, tmp_path):
    environment = {"DATABASE_URL": "", "PERCEPTRON_LAB_DATA": ""}
    result = CliRunner().invoke(main, [*command, "--data", str(tmp_path / "typo")], env=environment)
    assert result.exit_code == 1 and "no Perceptron Lab data" in result.output
    assert not list(tmp_path.iterdir())


def test_delete_removes_a_link_and_says_when_there_is_none(make_run, client, database_url):
    run = make_run()
    results = [CliRunner().invoke(main, ["delete", run["id"]], env={"DATABASE_URL": database_url}) for _ in range(2)]
    assert [result.exit_code for result in results] == [0, 1]
    assert client.get(run["url"]).status_code == 404
