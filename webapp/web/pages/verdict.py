"""Whether any line can work: the panel under a run, its pocket, and the same verdict for the API."""

from typing import Any

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from webapp.figures.verdict import conflict_figure, most_drawn, separator_figure
from webapp.lab import verdicts
from webapp.lab.findings import Pending
from webapp.learning.contradiction import Contradiction
from webapp.learning.run import Run
from webapp.learning.trials import affordable_epochs
from webapp.learning.verdict import Outlook, Verdict, has_two_classes, outlook
from webapp.web.context import is_htmx, lab
from webapp.web.languages import language
from webapp.web.responses import cached, json_response

blueprint = Blueprint("verdict", __name__)

FEW_ROWS = 8  # in a conflict that is drawn and written out

_WITHOUT_FORMS = (Outlook.LEARNED, Outlook.NEVER, Outlook.UNKNOWN)  # the rest hold a CSRF token, which is one person's


@blueprint.app_template_test("pending")
def _is_pending(value: object) -> bool:
    return isinstance(value, Pending)


@blueprint.get("/api/runs/<run_id>/verdict")
def api(run_id: str) -> Response:
    return json_response(verdicts.summary(lab(), run_id))


@blueprint.get("/r/<run_id>/verdict")
def show(run_id: str) -> ResponseReturnValue:
    run, verdict = lab().links.open_run(run_id), verdicts.verdict(lab(), run_id)
    if isinstance(verdict, Pending):
        return _render("verdict", run=run, run_id=run_id, verdict=verdict)

    def render() -> str:
        return _render("verdict", run=run, run_id=run_id, verdict=verdict, **_explained(run, verdict))

    return cached(run_id, render) if is_htmx() and outlook(run, verdict) in _WITHOUT_FORMS else render()


@blueprint.get("/r/<run_id>/pocket")
def pocket(run_id: str) -> str:
    return _render("pocket", run=lab().links.open_run(run_id), run_id=run_id, pocket=verdicts.pocket(lab(), run_id))


def _render(part: str, **context: Any) -> str:
    template = f"verdict/_{part}.html"
    return render_template(template if is_htmx() else "verdict/page.html", part=template, **context)


def _explained(run: Run, verdict: Verdict) -> dict[str, Any]:
    experiment, table = run.experiment, run.experiment.table
    context: dict[str, Any] = {
        "outlook": outlook(run, verdict),
        "two_classes": has_two_classes(table),
        "few_rows": FEW_ROWS,
        "most_points": most_drawn(table),
        "most_epochs": affordable_epochs(experiment),
    }
    if verdict.margin:
        context["bound"] = verdict.margin.most_updates(experiment)
        context["picture"] = separator_figure(table, verdict.margin.separator, language())
    elif verdict.witness and len(rows := list(verdict.witness)) <= FEW_ROWS:
        context["proof"] = proof = Contradiction.of(experiment, verdict.witness)
        if len(rows) > 2 or table.inputs.columns == 2:
            context["picture"] = conflict_figure(table, rows, table.labels[rows].tolist(), proof.meeting_point)
    elif verdict.conflicts and table.inputs.columns == 2:
        rows = list(verdict.conflicts[0].conflict)
        context["picture"] = conflict_figure(table, rows, table.labels[rows].tolist())
    return context
