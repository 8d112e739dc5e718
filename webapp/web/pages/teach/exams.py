"""The exam switch, and its check on every request to the server."""

from datetime import datetime
from math import ceil

from flask import current_app, g, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.classroom.exams import ExamSwitch
from webapp.store.base import now
from webapp.web.access import signed_in_instructor
from webapp.web.context import is_api, is_htmx
from webapp.web.pages.teach.routing import blueprint
from webapp.web.posting import done, shown_on
from webapp.web.security import Forbidden


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["exam_switch"] = ExamSwitch(state.app.extensions["lab"].database)


@blueprint.app_template_global("exam_switch")
def _switch() -> ExamSwitch:
    return current_app.extensions["exam_switch"]  # type: ignore[no-any-return]


@blueprint.app_template_filter()
def minutes_left(moment: datetime) -> int:
    return ceil((moment - now()).total_seconds() / 60)


@blueprint.before_app_request
def close_the_lab() -> ResponseReturnValue | None:
    """Everything is closed unless it is named here, so a new page cannot be forgotten."""
    until = _switch().closed_until()
    if until is None or request.blueprint in ("portal", "teach") or request.path == "/healthz":
        return None
    if request.endpoint == "static" or (not is_api() and signed_in_instructor()):
        return None
    refusal = Forbidden.of("exam_is_on", count=minutes_left(until))
    if is_api() or is_htmx():
        raise refusal
    return render_template("portal/exam.html", reason=refusal.message), 403


@blueprint.get("/exam")
def exam() -> str:
    return render_template("teach/exam.html", exams=_switch().running())


@blueprint.post("/exam")
@shown_on(exam)
def start_exam() -> ResponseReturnValue:
    _switch().start(g.instructor, request.form)
    return done(".exam")


@blueprint.post("/exam/end")
def end_exam() -> ResponseReturnValue:
    _switch().end(g.instructor)
    return done(".exam", _("Your exam switch is off."))
