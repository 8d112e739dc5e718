"""The Train page: a run's replay, whole or as fragments."""

from functools import partial
from typing import Any

from cachetools.func import ttl_cache
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.lab.built_in import EXAMPLE_ID
from webapp.lab.draft import Draft
from webapp.lab.links import Links
from webapp.learning.run import Run
from webapp.web.context import is_htmx, lab
from webapp.web.languages import language
from webapp.web.pages.runs.diagram import diagram_of
from webapp.web.pages.runs.timeline import timeline_of
from webapp.web.pages.runs.window import Paging, Window
from webapp.web.qr import qr_svg
from webapp.web.responses import cached, json_response

blueprint = Blueprint("runs", __name__)
blueprint.add_app_template_global(diagram_of)
blueprint.add_app_template_global(timeline_of)

_NUMBERS_A_PAGE = 5_000
_STEPS_A_PAGE = 100
_TRUSTED_SECONDS = 2  # a deleted run's fragments can outlive its page by this long


def asked_step(run: Run | Paging) -> int:
    """A link to a step that the run does not have opens on the nearest one."""
    return max(0, min(request.args.get("step", 0, int), run.steps))


def replay(run_id: str, run: Run) -> dict[str, Any]:
    """What the partials in templates/runs/ need to show the step in the address."""
    step = asked_step(run)
    return {"run": run, "run_id": run_id, "number": step, "window": Window.around(run, step, language())}


@blueprint.get("/")
def home() -> ResponseReturnValue:
    return show(EXAMPLE_ID)


@blueprint.get("/r/<run_id>")
def show(run_id: str) -> ResponseReturnValue:
    if is_htmx():
        paging = _paging(lab().links, run_id)
        return cached((run_id, paging.around(asked_step(paging)).start), partial(_fragment, run_id))
    run = lab().links.open_run(run_id)
    if request.args.get("view") == "projector":
        return render_template("runs/projector.html", **replay(run_id, run))
    return render_template("runs/run.html", draft=Draft.of(run_id, run.experiment), errors={}, **replay(run_id, run))


@ttl_cache(maxsize=4096, ttl=_TRUSTED_SECONDS)
def _paging(links: Links, run_id: str) -> Paging:
    """Asking the database whether the run still exists would take as long as the rest of serving a fragment."""
    return Paging.of(links.open_run(run_id))


def _fragment(run_id: str) -> str:
    return render_template("runs/_window.html", **replay(run_id, lab().links.known_run(run_id)))


@blueprint.get("/r/<run_id>/next-update")
def next_update(run_id: str) -> ResponseReturnValue:
    """After the last update, this leads to the end."""
    run = lab().links.open_run(run_id)
    step = run.next_update(asked_step(run)) or run.steps
    if request.accept_mimetypes.best == "application/json":
        return json_response({"step": step})
    return redirect(url_for(".show", run_id=run_id, step=step))


@blueprint.get("/r/<run_id>/trace")
def trace(run_id: str) -> str:
    run = lab().links.open_run(run_id)
    size = max(1, min(_STEPS_A_PAGE, _NUMBERS_A_PAGE // sum(map(len, run.experiment.start))))
    first = max(0, asked_step(run) - 1) // size * size + 1
    return render_template("runs/trace.html", run=run, run_id=run_id, steps=list(run.trace(first, size)), size=size)


@blueprint.get("/r/<run_id>/qr.svg")
def qr(run_id: str) -> Response:
    step = asked_step(lab().links.open_run(run_id))
    link = url_for(".show", run_id=run_id, step=step or None, _external=True)
    return Response(qr_svg(link), mimetype="image/svg+xml")
