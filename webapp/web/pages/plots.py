"""The replay's plot, its charts, and the page for editing points."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.figures import points
from webapp.figures.scenes import scene_for
from webapp.lab import runs
from webapp.lab.charts import charts_of
from webapp.lab.sketch import Row, Sketch, can_edit
from webapp.learning.messages import Refusal
from webapp.web.context import is_htmx, lab
from webapp.web.errors import status_of
from webapp.web.languages import language
from webapp.web.opening import open_when_ready
from webapp.web.responses import cached, to_json
from webapp.web.retrying import retried_when_busy
from webapp.web.templating import field_errors

blueprint = Blueprint("plots", __name__, url_prefix="/r/<run_id>")
blueprint.add_app_template_global(scene_for)
blueprint.add_app_template_global(can_edit, "can_edit_points")


@blueprint.get("/figure.json")
def figure(run_id: str) -> Response:
    scene = scene_for(lab().links.open_run(run_id), language())
    return cached(run_id, lambda: to_json(scene.figure()), "application/json")


@blueprint.get("/charts")
@retried_when_busy
def charts(run_id: str) -> Response:
    lab().links.open_run(run_id)
    return cached(
        run_id, lambda: render_template("plots/_chart_list.html", charts=charts_of(lab(), run_id, language()))
    )


@blueprint.get("/points")
def edit_points(run_id: str) -> str:
    return _editor(run_id, Sketch.of(lab().links.open_run(run_id)))


@blueprint.post("/points")
def change_points(run_id: str) -> ResponseReturnValue:
    run = lab().links.open_run(run_id)
    try:
        sketch = _after_action(Sketch(run, _posted_rows()))
    except (ValueError, OverflowError):
        abort(400)
    if "train" not in request.form:
        return _editor(run_id, sketch)
    try:
        return open_when_ready(runs.from_table(lab(), sketch.table(), run.experiment.settings))
    except Refusal as refusal:
        return _editor(run_id, sketch, refusal), status_of(refusal)


def _posted_rows() -> tuple[Row, ...]:
    columns = (request.form.getlist(name) for name in ("x", "y", "label"))
    return tuple(Row(x, y, int(label)) for x, y, label in zip(*columns, strict=True))


def _after_action(sketch: Sketch) -> Sketch:
    """What the button or the gesture asked for. A typed point that is still waiting joins the rest."""
    form = request.form
    if "add" in form or form.get("new_x") or form.get("new_y"):
        sketch = sketch.added(Row(form["new_x"], form["new_y"], int(form["new_label"])))
    if "remove" in form:
        return sketch.removed(int(form["remove"]))
    if "clear" in form:
        return Sketch(sketch.run, ())
    if "paint" in form:
        return sketch.changed(int(form["paint"]), label=int(form["tool"]))
    if "at_x" not in form:
        return sketch
    x, y = sketch.clicked(float(form["at_x"]), float(form["at_y"]))
    if "move" in form:
        return sketch.changed(int(form["move"]), x=x, y=y)
    return sketch.added(Row(x, y, int(form["tool"])))


def _editor(run_id: str, sketch: Sketch, refusal: Refusal | None = None) -> str:
    return render_template(
        "plots/_points.html" if is_htmx() else "plots/points.html",
        run_id=run_id,
        sketch=sketch,
        classes=list(enumerate(points.groups(sketch.source)[0])),
        keys=points.keys(sketch.source),
        errors=field_errors(refusal or Refusal(*sketch.problems)),
    )
