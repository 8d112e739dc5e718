"""Downloads, the lab report, the embedded view, and opening an experiment file."""

from itertools import chain

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from webapp.figures.equations import boundary_equation
from webapp.lab import predictions
from webapp.lab.exports import experiment_file, latex, limits, pictures, trace
from webapp.lab.exports.limits import TraceLimit
from webapp.lab.exports.rows import write_rows
from webapp.lab.exports.streaming import gzipped
from webapp.learning.messages import Refusal
from webapp.learning.run import Run
from webapp.text.messages import explain
from webapp.web.context import lab
from webapp.web.errors import status_of
from webapp.web.languages import language
from webapp.web.opening import open_when_ready
from webapp.web.pages.runs import asked_step, replay
from webapp.web.responses import cached, download, to_json
from webapp.web.security import allow_framing
from webapp.web.templating import field_errors

blueprint = Blueprint("exports", __name__)
blueprint.add_app_template_filter(repr, "python_literal")
blueprint.add_app_template_global(boundary_equation)

_REPORT_CHARACTERS = 92
_ROWS_GO_HERE = "\x00"  # no name can hold it, and the script writes names with repr()


class _WrongRange(Refusal):
    pass


@blueprint.app_template_global()
def most_exported_steps(run: Run) -> dict[str, int]:
    columns = trace.count_columns(run.experiment)
    return {limit.name.lower(): limit.steps(columns) for limit in TraceLimit}


@blueprint.get("/r/<run_id>/export")
def menu(run_id: str, refusal: Refusal | None = None) -> str:
    run, errors = lab().links.open_run(run_id), field_errors(refusal) if refusal else {}
    return render_template("exports/menu.html", run=run, run_id=run_id, range_errors=errors)


@blueprint.errorhandler(_WrongRange)
def _ask_again(refusal: Refusal) -> ResponseReturnValue:
    return menu((request.view_args or {})["run_id"], refusal), 422


def _asked_steps(run: Run, limit: TraceLimit) -> range:
    try:
        return trace.chosen_steps(run, request.args, limit)
    except Refusal as refusal:
        raise _WrongRange(*refusal.problems) from None


def _trace_name(run: Run, steps: range) -> str:
    """The name of a part says which part it is."""
    return "trace" if len(steps) == run.steps else f"trace-{steps.start}-{steps[-1]}-of-{run.steps}"


@blueprint.get("/r/<run_id>/trace.csv")
def csv(run_id: str) -> Response:
    run = lab().links.open_run(run_id)
    steps = _asked_steps(run, TraceLimit.CSV)
    parts = trace.csv_file(lab(), run_id, steps, language(), commas="commas" in request.args)
    return download(parts, f"{_trace_name(run, steps)}.csv")


@blueprint.get("/r/<run_id>/trace.tex")
def tex(run_id: str) -> Response:
    run = lab().links.open_run(run_id)
    steps = _asked_steps(run, TraceLimit.LATEX)
    sheets = trace.sheets(lab(), run_id, steps, language(), latex.PAGE_CHARACTERS)
    return download(latex.document(run, steps, sheets, language()), f"{_trace_name(run, steps)}.tex", "text/x-tex")


@blueprint.get("/r/<run_id>/perceptron.py")
def script(run_id: str) -> Response:
    run = lab().links.open_run(run_id)
    text = render_template("exports/script.py.jinja", run=run, rows=_ROWS_GO_HERE, cap=experiment_file.epoch_cap(run))
    before, after = text.split(_ROWS_GO_HERE)
    parts = chain([before], write_rows(lab().jobs, run.experiment.table, "\n"), [after])
    return download(parts, "perceptron.py", "text/x-python")


@blueprint.get("/r/<run_id>/experiment.json")
def experiment(run_id: str) -> Response:
    run = lab().links.open_run(run_id)
    parts = experiment_file.write(lab().jobs, run)
    if experiment_file.needs_packing(run):
        return download(gzipped(parts), "experiment.json.gz", "application/gzip")
    return download(parts, "experiment.json", "application/json")


@blueprint.route("/experiment", methods=["GET", "POST"])
def open_experiment() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("exports/open.html", errors={})
    content = request.files["file"].read() if "file" in request.files else b""
    try:
        return open_when_ready(experiment_file.open_file(lab(), content))
    except Refusal as refusal:
        return render_template("exports/open.html", errors={"file": explain(refusal, language())}), status_of(refusal)


@blueprint.get("/r/<run_id>/stills.json")
def stills(run_id: str) -> Response:
    run = lab().links.open_run(run_id)
    step = asked_step(run)
    return cached((run_id, step), lambda: to_json(pictures.plots(run, step, language())), "application/json")


@blueprint.get("/r/<run_id>/charts.json")
def charts(run_id: str) -> Response:
    lab().links.open_run(run_id)
    return cached(run_id, lambda: to_json(pictures.charts(lab(), run_id, language())), "application/json")


@blueprint.get("/r/<run_id>/report")
def report(run_id: str) -> str:
    run = lab().links.open_run(run_id)
    steps = _asked_steps(run, TraceLimit.REPORT)
    sheets = trace.sheets(lab(), run_id, steps, language(), _REPORT_CHARACTERS)
    return render_template(
        "exports/report.html",
        run=run,
        run_id=run_id,
        steps=steps,
        sheets=sheets,
        held_out=predictions.held_out_score(lab(), run_id) if run.experiment.settings.holdout else None,
        limits=limits,
        widest=trace.WIDEST_CELL,
    )


@blueprint.get("/r/<run_id>/embed")
def embed(run_id: str) -> str:
    page = render_template("exports/embed.html", **replay(run_id, lab().links.open_run(run_id)))
    allow_framing()
    return page
