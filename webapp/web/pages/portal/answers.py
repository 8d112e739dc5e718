"""An assignment, and answering its questions."""

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from webapp.classroom import answering, limits, saved_runs, times
from webapp.classroom.records import Record
from webapp.classroom.results import Results
from webapp.classroom.variants import Words
from webapp.learning.messages import Refusal
from webapp.store.assignments import Assignment, Question
from webapp.store.base import now
from webapp.web.context import lab
from webapp.web.pages.portal.routing import blueprint
from webapp.web.posting import done, shown_on

PREFIX = "answer-"


def typed_answer() -> dict[str, str]:
    typed = {name.removeprefix(PREFIX): text for name, text in request.form.items() if name.startswith(PREFIX)}
    if sum(len(name) + len(text) for name, text in typed.items()) > limits.ANSWER_CHARACTERS:
        raise Refusal.of("answer_too_long")
    return typed


@blueprint.get("/assignments/<assignment>", endpoint="assignment")
def show_assignment(assignment: Assignment) -> str:
    results = Results.of(lab().database, assignment, g.student)
    return render_template("portal/assignment.html", student=g.student, results=results)


@blueprint.get("/questions/<question>", endpoint="question")
def show_question(question: Question) -> str:
    database, refusal = lab().database, g.get("refusal")
    answering.begin(database, g.student, question)
    return render_template(
        "portal/question.html",
        record=Record.of(database, g.student, question),
        runs=saved_runs.of_student(database, g.student) if question.kind == Words.kind else (),
        refusal=refusal,
        unreadable=refusal.grade if isinstance(refusal, answering.Unreadable) else None,
        server_time=times.milliseconds(now()),
        prefix=PREFIX,
    )


@blueprint.post("/questions/<question>")
@shown_on(show_question)
def submit(question: Question) -> ResponseReturnValue:
    answering.submit(lab().database, g.student, question, typed_answer())
    return done(".question", question=question.id)


@blueprint.post("/questions/<question>/draft")
def save_draft(question: Question) -> ResponseReturnValue:
    """A script gets 204, which no captive portal or sign-in page sends, and 409 when it is too late."""
    is_script = "typed_at" in request.form
    if is_script and request.form.get("student") != g.student.id:  # somebody else has signed in, in another tab
        return "", 403
    typed_at = request.form.get("typed_at", times.milliseconds(now()), type=int)
    try:
        answering.save_draft(lab().database, g.student, question, typed_answer(), max(0, typed_at))
    except answering.Closed:
        if is_script:
            return "", 409
        raise
    return ("", 204) if is_script else done(".question", question=question.id)
