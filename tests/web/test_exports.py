import csv
import io
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from tests.learning.random_runs import random_runs
from webapp.lab import predictions
from webapp.lab.exports import latex, limits, streaming, trace
from webapp.lab.exports.limits import TraceLimit
from webapp.learning.numbers import plain

pytestmark = pytest.mark.shared_app

NAMES = ['=cmd|"x"', '"""); raise SystemExit #', r"\input{x} 50% a_b & $ ^ ~", "<script>Tamaño 中</script>"]
CLASSES = ["'''", "@SUM(A1)", r"\end{longtable}"]
XOR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"


def hostile_table():
    text = io.StringIO()
    rows = [[n, n * n % 5, "0.1234567890123456789", -n, CLASSES[n % 3]] for n in range(2, 11)]
    rows[0][2] = "1e-60"
    csv.writer(text).writerows([[*NAMES, "class"], *rows])
    return text.getvalue()


@pytest.fixture
def hostile(make_run):
    run = make_run(hostile_table(), target="class", inputs=[1, 2, 3, 4], max_epochs=3)
    assert run["data"]["inputs"] == NAMES
    return run


def cells(response, **options):
    return list(csv.reader(io.StringIO(response.data.decode("utf-8-sig")), **options))


def printed_weights(output):
    return [list(map(Fraction, row.split())) for row in re.findall(r"^W = \[(.*?)\]", output, re.MULTILINE)]


def test_the_csv_is_the_course_table(client):
    rows = cells(client.get("/r/example/trace.csv"))
    assert ",".join(rows[0]) == "Step,Epoch,Row,p1,p2,d,n,a,e,b,w1,w2"
    assert ",".join(rows[5]) == "5,2,1,0,0,0,0.5,1,-1,-0.5,0.5,1.5"
    assert len(rows) == 13


def test_the_csv_follows_threshold_notation_bipolar_outputs_and_decimal_commas(client, make_run):
    run = make_run(weights=["1.5", "0.5", "1.5"], notation="threshold", coding="bipolar")
    header, first, *_ = cells(client.get(f"{run['url']}/trace.csv?commas=on&lang=es"), delimiter=";")
    assert header[:2] + header[-3:] == ["Paso", "Época", "θ", "w1", "w2"]
    assert first[5:] == ["-1", "1,5", "1", "-2", "0,5", "0,5", "1,5"]


def test_every_row_of_any_trace_matches_its_step():
    for run in [*random_runs(40), *random_runs(10, notation="threshold")]:
        experiment, steps = run.experiment, range(2, run.steps + 1)
        sheet, names, low = trace.Sheet.of(run, steps, "en"), experiment.neuron_names, experiment.low
        assert len(sheet.columns) == trace.count_columns(experiment)
        for row, step in zip(sheet.rows[1:], run.trace(2), strict=True):
            d, a = ([str(1 if high else low) for high in each] for each in (step.desired, step.outputs))
            if experiment.scheme.competes:
                d, a = [names[step.teacher]], [names[step.winner]]
            assert row == [
                *map(str, (step.number, step.epoch, step.row + 1)),
                *map(plain, step.pattern[1:]),
                *(*d, *map(plain, step.nets), *a),
                *(str(error * (1 - low)) for error in step.errors),
                *(plain(weight) for each in step.after for weight in experiment.settings.notation.shown(each)),
            ]
        first = [plain(weight) for each in run.weights_after(1) for weight in experiment.settings.notation.shown(each)]
        assert list(filter(None, sheet.rows[0])) == first


@pytest.mark.parametrize(("query", "separator"), [("", ","), ("?commas", ";")])
def test_a_class_whose_name_holds_a_separator_stays_one_cell(client, make_run, query, separator):
    run = make_run('x\td\n1\ta,b\n2\t"c;""d"\n3\t1.5\n', max_epochs=1, target="d", separator="tab", header=True)
    rows = cells(client.get(f"{run['url']}/trace.csv{query}"), delimiter=separator)
    assert [row[4] for row in rows] == ["d", "a,b", 'c;"d', "1.5"]
    assert len(set(map(len, rows))) == 1


def test_a_spreadsheet_runs_nothing_from_the_csv(client, hostile):
    rows = cells(client.get(f"{hostile['url']}/trace.csv"))
    assert rows[0][3:7] == [f"p{number} ({name})" for number, name in enumerate(NAMES, 1)]
    assert "'@SUM(A1)" in {row[7] for row in rows}
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@"))]


def test_a_large_csv_comes_in_pieces_that_join_up(client, monkeypatch):
    whole = client.get("/r/xor-4/trace.csv").data
    monkeypatch.setattr(limits, "QUICK_CELLS", 0)
    monkeypatch.setattr(limits, "PIECE_CELLS", 200)
    pieces = list(client.get("/r/xor-4/trace.csv").iter_encoded())
    assert len(pieces) > 3
    assert b"".join(pieces) == whole


def test_too_many_large_downloads_are_refused_until_one_is_dropped(lab, monkeypatch):
    monkeypatch.setattr(limits, "QUICK_CELLS", 0)

    def start():
        return trace.csv_file(lab, "example", range(1, 13), "en")

    under_way = [start() for _ in range(limits.LARGE_DOWNLOADS)]
    with pytest.raises(streaming.Busy):
        start()
    under_way.clear()
    assert "".join(start()).count("\n") == 13


def test_a_long_run_is_exported_in_named_ranges(client, make_run):
    run = make_run(XOR, order="shuffled", max_epochs=600)
    most = TraceLimit.LATEX.steps(12)
    assert run["steps"] > most
    assert f"trace-1-{most}-of-2400.tex" in client.get(f"{run['url']}/trace.tex").headers["Content-Disposition"]
    rows = cells(client.get(f"{run['url']}/trace.csv?first=2398&last=9999"))
    assert [row[0] for row in rows[1:]] == ["2398", "2399", "2400"]
    assert rows[-1][-3:] == run["weights"][0]
    refused = client.get(f"{run['url']}/trace.tex?first=2&last=2400")
    assert refused.status_code == 422
    assert f"End at step {most + 1} or before" in refused.text


@pytest.mark.parametrize(
    ("query", "field"), [("first=13", "first"), ("first=x", "first"), ("first=5&last=4", "last"), ("last=0", "last")]
)
def test_a_wrong_range_is_pointed_out_beside_its_field(client, query, field):
    response = client.get(f"/r/example/report?{query}")
    page = BeautifulSoup(response.text, "html.parser")
    assert response.status_code == 422
    assert page.select_one(f"#export-{field}-error").text
    assert f"{field}={page.select_one(f'#export-{field}')['value']}" in query


def test_the_script_of_any_run_prints_its_weights(client, lab, capsys):
    runs = [*random_runs(50), *random_runs(20, notation="threshold"), *random_runs(10, holdout="0.4")]
    for run in runs:
        exec(client.get(f"/r/{lab.links.save_run(run)}/perceptron.py").text, {})
        output = capsys.readouterr().out
        assert printed_weights(output) == [list(run.experiment.settings.notation.shown(row)) for row in run.weights]
        assert f"Epochs: {run.epochs}\n" in output
    assert {run.outcome for run in runs} == {"converged", "cycle", "limit"}


def test_the_script_trains_several_outputs(client, make_run, capsys):
    run = make_run("a,b,and,or\n0,0,0,0\n0,1,0,1\n1,0,0,1\n1,1,1,1\n", target=["and", "or"], rate="0.1")
    exec(client.get(f"{run['url']}/perceptron.py").text, {})
    assert printed_weights(capsys.readouterr().out) == [list(map(Fraction, row)) for row in run["weights"]]


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_script_needs_only_the_standard_library_whatever_the_names(client, hostile, tmp_path, language):
    script = tmp_path / "perceptron.py"
    script.write_bytes(client.get(f"{hostile['url']}/perceptron.py?lang={language}").data)
    done = subprocess.run([sys.executable, "-IS", "-Xutf8", script], capture_output=True, encoding="utf-8", check=True)
    assert printed_weights(done.stdout) == [list(map(Fraction, row)) for row in hostile["weights"]]


def test_names_bring_no_command_into_the_latex(client, hostile):
    text = client.get(f"{hostile['url']}/trace.tex?lang=es").data.decode("ascii")
    assert r"\input" not in text
    assert text.count(r"\end{longtable}") == text.count(r"\begin{longtable}") > 1
    assert not re.search(r"(?<!\\)[%#]", text)


@pytest.mark.parametrize(
    ("text", "written"),
    [("año_1 & 5%", r"a\~{n}o\_1 \& 5\%"), ("í", r"\'{\i}"), ("θ<2", r"$\theta$$<$2"), ("中", "{[U+4E2D]}")],
)
def test_latex_escapes(text, written):
    assert latex.escape(text) == written


def test_a_wide_trace_is_cut_into_sheets_that_lose_nothing(lab, hostile):
    whole = trace.Sheet.of(lab.links.open_run(hostile["id"]), range(3, 6), "en")
    sheets = whole.cut(100)
    assert [cell for sheet in sheets for cell in sheet.rows[-1][1:]] == whole.rows[-1][1:]
    assert {sheet.rows[-1][0] for sheet in sheets} == {"5"}
    assert max(sum(min(width, trace.WIDEST_CELL) for width in sheet.widths) for sheet in sheets) <= 100


def test_the_report_has_every_digit_and_shows_names_as_text(client, hostile):
    page = BeautifulSoup(client.get(f"{hostile['url']}/report").text, "html.parser")
    shown = [vector.text.replace("−", "-").split() for vector in page.select("#final-weights .vector")]
    assert shown == hostile["weights"]
    assert NAMES[3] in page.select_one(".patterns").text
    assert not page.select("main script")


@pytest.mark.parametrize("address", ["/r/example", "/r/example/compare", "/r/example/report"])
def test_the_settings_are_named_in_each_readers_language(client, address):
    shown = [client.get(f"{address}?lang={language}").text for language in ("en", "es", "en")]
    assert ["Order of the rows" in text for text in shown] == [True, False, True]


def test_the_report_leaves_many_held_out_rows_to_the_pool(client, lab, make_run, monkeypatch):
    run = make_run(XOR, holdout="0.25")  # the line that fits any three rows of XOR gets the fourth wrong
    tasks, wait = [], lab.jobs.wait
    monkeypatch.setattr(predictions, "QUICK_WORK", 0)
    monkeypatch.setattr(lab.jobs, "wait", lambda *args: tasks.append(args) or wait(*args))
    assert "Held-out rows that it gets wrong</dt><dd>1 / 1<" in client.get(f"{run['url']}/report").text
    assert len(tasks) == 1


@pytest.mark.parametrize("gate", ["not-1", "xor-2", "xor-3", "xor-5"])
def test_a_still_crosses_out_the_misclassified_points(client, lab, gate):
    figures = client.get(f"/r/{gate}/stills.json?step=3").json
    [crosses] = [
        each for each in figures["final"]["data"] if each.get("uid") == "wrong" or "x-thin" in str(each.get("marker"))
    ]
    assert len(crosses["x"]) == lab.links.open_run(gate).misclassified
    assert figures["step"]["layout"]["title"]["text"] == "After step 3"


def test_only_the_embedded_view_may_be_framed_and_it_sets_no_cookie(app):
    embedded = app.test_client().get("/r/example/embed")
    assert "frame-ancestors" not in embedded.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in embedded.headers
    assert "<form" not in embedded.text
    for address in ("/r/example", "/r/example/report", "/r/example/export", "/r/missing/embed", "/lessons/neuron"):
        assert "frame-ancestors 'none'" in app.test_client().get(address).headers["Content-Security-Policy"]
