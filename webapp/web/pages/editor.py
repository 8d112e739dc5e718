"""The Train form. Every button posts the whole form, so it works without scripts and loses nothing typed."""

from collections.abc import Sequence

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.lab import runs
from webapp.lab.draft import FIELDS, Draft
from webapp.lab.grid import MOST_OUTPUTS, MOST_ROWS, Grid, Row
from webapp.learning.gates import MOST_INPUTS
from webapp.learning.messages import Refusal
from webapp.learning.settings import Notation
from webapp.web.context import is_htmx, lab
from webapp.web.errors import status_of
from webapp.web.opening import open_when_ready
from webapp.web.pages.runs import replay
from webapp.web.templating import field_errors

blueprint = Blueprint("editor", __name__)


@blueprint.post("/train")
def submit() -> ResponseReturnValue:
    draft, action, links = _typed_draft(), request.form.get("action", "refresh"), lab().links
    run = links.open_run(draft.source_id)
    errors, status = {}, 200
    try:
        if action == "train":
            experiment = draft.experiment(links)
            return open_when_ready(runs.from_table(lab(), experiment.source, experiment.settings))
        draft = draft.edited(action, links)
    except Refusal as refusal:
        draft, errors, status = draft.fitted(links), field_errors(refusal), status_of(refusal)
    form = {"draft": draft, "errors": errors, "action": action}
    if is_htmx():
        return render_template("editor/_form.html", run=run, **form), status
    return render_template("runs/run.html", **form, **replay(draft.source_id, run)), status


def _typed_draft() -> Draft:
    form = request.form
    weights = form.get("weights")
    return Draft(
        source_id=form["source"],
        grid=_typed_grid() if "name" in form else None,
        weights=_rows(form.getlist("weight"), form.get("width", 0, int)) if weights is None else weights,
        written_in=form.get("written_in", Notation.BIAS, Notation),
        fields={name: form.get(name, "").strip() for name in FIELDS},
    )


def _typed_grid() -> Grid:
    names = tuple(request.form.getlist("name"))
    grid = Grid(names, request.form.get("inputs", 0, int), _rows(request.form.getlist("cell"), len(names)))
    if not (0 < grid.inputs <= MOST_INPUTS and 0 < grid.outputs <= MOST_OUTPUTS and len(grid.rows) <= MOST_ROWS):
        abort(400)
    return grid


def _rows(cells: Sequence[str], width: int) -> tuple[Row, ...]:
    if width < 1 or not cells or len(cells) % width:
        abort(400)
    return tuple(tuple(cell.strip() for cell in cells[first : first + width]) for first in range(0, len(cells), width))
