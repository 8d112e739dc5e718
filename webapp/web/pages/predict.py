"""Use the trained neuron: a typed pattern, a test table, and held-out rows."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lab import predictions, runs
from webapp.learning.messages import Refusal
from webapp.learning.numbers import read_number
from webapp.web.context import is_htmx, lab
from webapp.web.errors import status_of
from webapp.web.languages import language
from webapp.web.opening import open_when_ready
from webapp.web.responses import download
from webapp.web.retrying import retried_when_busy
from webapp.web.templating import field_errors

blueprint = Blueprint("predict", __name__, url_prefix="/r/<run_id>/predict")
blueprint.add_app_template_global(predictions.answer_names)


@blueprint.post("/pattern")
def pattern(run_id: str) -> ResponseReturnValue:
    run, cells = lab().links.open_run(run_id), request.form.getlist("p")
    try:
        if "pattern" in request.form:
            cells = predictions.split_pattern(request.form["pattern"], len(run.experiment.source.sources))
        return _show("pattern", run_id, worked=predictions.work_out(run, cells))
    except Refusal as refusal:
        return _show("pattern", run_id, pattern_errors=field_errors(refusal)), status_of(refusal)


@blueprint.post("/table")
def table(run_id: str) -> ResponseReturnValue:
    lab().links.open_run(run_id)
    try:
        if not (upload := request.files.get("file")):
            raise Refusal.of("test_file_missing")
        if "download" not in request.form:
            return _show("report", run_id, report=predictions.report(lab(), run_id, upload.read()))
        content = predictions.download(lab(), run_id, upload.read(), language())
    except Refusal as refusal:
        return _show("report", run_id, file_errors=field_errors(refusal)), status_of(refusal)
    return download([content], "predictions.csv")


@blueprint.get("/held-out")
@retried_when_busy
def held_out(run_id: str) -> str:
    return _show("holdout", run_id, held_out=predictions.held_out_score(lab(), run_id))


@blueprint.post("/held-out")
def hold_out(run_id: str) -> ResponseReturnValue:
    experiment = lab().links.open_run(run_id).experiment
    try:
        percent = read_number(request.form["percent"].strip().removesuffix("%"))
        if not 0 < percent < 100:
            raise Refusal.of("percent_out_of_range")
        return open_when_ready(
            runs.from_table(lab(), experiment.source, experiment.changed(holdout=percent / 100).settings)
        )
    except Refusal as refusal:
        return _show("holdout", run_id, holdout_errors=field_errors(refusal)), status_of(refusal)


def _show(part: str, run_id: str, **context: Any) -> str:
    """The part that changed, or without scripts the whole panel on a page of its own."""
    template = f"predict/_{part}.html" if is_htmx() else "predict/page.html"
    return render_template(template, run=lab().links.open_run(run_id), run_id=run_id, **context)
