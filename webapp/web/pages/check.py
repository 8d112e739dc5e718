"""Check my table: a student's own working of a run, on a page and through the API."""

from dataclasses import replace

from flask import Blueprint, Response, render_template, request

from webapp.exercises import checking
from webapp.exercises.kinds.trace import Trace, why_not_by_hand
from webapp.exercises.pasting import read_pasted
from webapp.learning.messages import Refusal
from webapp.web.context import is_htmx, json_object, lab
from webapp.web.pages.practice import Attempt
from webapp.web.responses import json_response

blueprint = Blueprint("check", __name__)
blueprint.add_app_template_global(why_not_by_hand)


@blueprint.route("/r/<run_id>/check", methods=["GET", "POST"])
def table(run_id: str) -> str:
    trace = Trace.from_run(lab().links.open_run(run_id))
    attempt, pasted, problem = Attempt.from_form(trace), request.form.get("pasted", ""), None
    # Whoever pastes and then presses Check means the pasted table, unless the cells already hold another.
    if attempt.action == "paste" or (attempt.action == "check" and pasted.strip() and not attempt.answer):
        try:
            answer = read_pasted(trace, pasted)
            attempt, pasted = replace(attempt, answer=answer, action="check", grade=trace.grade(answer)), ""
        except Refusal as refusal:
            attempt, problem = replace(attempt, action="paste", grade=None), refusal.message
    template = "check/_attempt.html" if is_htmx() else "check/table.html"
    return render_template(template, attempt=attempt, run_id=run_id, pasted=pasted, problem=problem)


@blueprint.post("/api/runs/<run_id>/check")
def api(run_id: str) -> Response:
    return json_response(checking.check(lab().links.open_run(run_id), json_object()))
