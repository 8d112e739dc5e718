"""The live board, a student's answer beside the right one, and marking."""

from flask import g, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.classroom import marking
from webapp.classroom.access import load
from webapp.classroom.board import Board, Progress
from webapp.classroom.records import Record
from webapp.store.assignments import Assignment, Question
from webapp.store.courses import Student
from webapp.store.coursework import Attempt
from webapp.web.context import is_htmx, lab
from webapp.web.pages.teach.routing import blueprint
from webapp.web.posting import done, shown_on


def _is_anonymous() -> bool:
    return request.args.get("names") == "hidden"


@blueprint.get("/assignments/<assignment>/board")
def board(assignment: Assignment) -> str:
    return render_template(
        "teach/_board.html" if is_htmx() else "teach/board.html",
        assignment=assignment,
        board=Board.of(lab().database, assignment, anonymous=_is_anonymous()),
        anonymous=_is_anonymous(),
        paused="paused" in request.args,
        Progress=Progress,
    )


@blueprint.get("/attempts/<attempt>", endpoint="attempt")
def show_attempt(attempt: Attempt) -> str:
    student = load(lab().database, g.instructor, Student, attempt.student_id)
    record = Record.of(lab().database, student, attempt.question)
    submission = next(one for one in record.submissions if one.attempt.id == attempt.id)
    return render_template("teach/attempt.html", record=record, submission=submission, anonymous=_is_anonymous())


@blueprint.get("/questions/<question>/students/<student>", endpoint="record")
def show_record(question: Question, student: Student) -> str:
    return render_template("teach/record.html", record=Record.of(lab().database, student, question))


@blueprint.post("/questions/<question>/students/<student>")
@shown_on(show_record)
def change_mark(question: Question, student: Student) -> ResponseReturnValue:
    marking.set_mark(lab().database, g.instructor, student, question, request.form)
    return done(".record", _("Saved."), question=question.id, student=student.id)


@blueprint.get("/questions/<question>/marking", endpoint="marking")
def show_papers(question: Question) -> str:
    return render_template("teach/marking.html", question=question, papers=marking.papers(lab().database, question))


def _paper(question: Question, student: Student) -> ResponseReturnValue:
    """One student's card alone, so that saving it leaves what is typed in the others."""
    if not is_htmx():
        return show_papers(question) if "refusal" in g else done(".marking", question=question.id)
    return render_template(
        "teach/_papers.html", question=question, papers=marking.papers(lab().database, question, student)
    )


@blueprint.post("/questions/<question>/marking/<student>")
@shown_on(_paper)
def mark_paper(question: Question, student: Student) -> ResponseReturnValue:
    marking.set_mark(lab().database, g.instructor, student, question, request.form)
    return _paper(question, student)
