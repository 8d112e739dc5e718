"""Seven short lessons. A lesson's address holds the state of its figure, and htmx picks the part that changed."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.lab.lessons import LESSONS, Controls, Moment, Training
from webapp.web.context import lab
from webapp.web.languages import language
from webapp.web.responses import go_to

blueprint = Blueprint("lessons", __name__, url_prefix="/lessons")


def _controls(name: str) -> Controls:
    model = LESSONS.get(name) or abort(404)
    return model.parse({field: request.args[field] for field in model.model_fields if field in request.args})


@blueprint.get("/")
def index() -> str:
    return render_template("lessons/index.html", names=list(LESSONS))


@blueprint.get("/<name>")
def show(name: str) -> str:
    controls = _controls(name)
    return render_template(
        f"lessons/{name}.html",
        name=name,
        names=list(LESSONS),
        controls=controls,
        values=controls.model_dump(mode="json"),
        shown=controls.show(language()),
    )


@blueprint.post("/<name>/open")
def open_in_lab(name: str) -> ResponseReturnValue:
    controls = _controls(name)
    if not isinstance(controls, Training):
        abort(404)
    shown = controls.show(language())
    step = shown.step.number if isinstance(shown, Moment) else None
    run_id = lab().links.save_run(controls.run())
    return go_to(url_for("runs.show", run_id=run_id, step=step))
