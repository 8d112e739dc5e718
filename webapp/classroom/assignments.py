"""Write an assignment and its questions. An edit that can move a mark is recorded for both sides to see."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy.orm import Session

from webapp.classroom import limits, times
from webapp.classroom.forms import Form, Reader
from webapp.classroom.marks import ChangeKind, Keep
from webapp.classroom.variants import OWN_RUN, VARIED_RUN, Words
from webapp.exercises.kinds.trace import Trace
from webapp.exercises.registry import KINDS
from webapp.lab.lab import Lab
from webapp.learning.messages import Refusal
from webapp.store import assignments as rows
from webapp.store.accounts import Instructor
from webapp.store.assignments import Assignment, Question
from webapp.store.base import now
from webapp.store.courses import Course
from webapp.store.coursework import Change, is_answered
from webapp.store.database import Database
from webapp.store.statements import locked

QUESTION_KINDS = (*KINDS, Words.kind)
_TIMES = ("opens_at", "due_at", "solutions_at")


def of_course(database: Database, course: Course) -> Sequence[Assignment]:
    with database.read() as session:
        return rows.assignments_of(session, course.id)


def questions(database: Database, assignment: Assignment) -> Sequence[Question]:
    with database.read() as session:
        return rows.questions_of(session, assignment.id)


def as_typed(assignment: Assignment) -> dict[str, str]:
    """The form that would leave it as it is."""
    plain = {name: str(getattr(assignment, name)) for name in ("title", "instructions", "attempts", "keep")}
    return plain | {name: times.for_a_field(getattr(assignment, name), assignment.course.time_zone) for name in _TIMES}


def _read(form: Form, course: Course) -> dict[str, Any]:
    reader = Reader(form)
    opens_at, due_at, solutions_at = moments = [reader.moment(name, course.time_zone) for name in _TIMES]
    if opens_at and due_at and due_at <= opens_at:
        reader.refuse("due_at", "due_before_opening")
    if solutions_at and not (due_at and due_at <= solutions_at):
        reader.refuse("solutions_at", "solutions_before_due")
    fields = {
        "title": reader.line("title"),
        "instructions": reader.text("instructions"),
        "attempts": reader.count("attempts", limits.ATTEMPTS),
        "keep": reader.choice("keep", list(Keep)),
    }
    reader.finish()
    return fields | dict(zip(_TIMES, moments, strict=True))


def create(database: Database, course: Course, form: Form) -> Assignment:
    assignment = Assignment(course_id=course.id, **_read(form, course))
    with database.write() as session:
        session.add(assignment)
    return assignment


def change(database: Database, author: Instructor, assignment: Assignment, form: Form) -> None:
    fields = _read(form, assignment.course)
    with database.write() as session:
        stored = session.get_one(Assignment, assignment.id)
        if stored.published and fields["keep"] != stored.keep:
            record(session, author, stored, ChangeKind(f"keep_{fields['keep']}"))
        if stored.published and fields["due_at"] != stored.due_at:
            record(session, author, stored, ChangeKind.DUE, due_at=fields["due_at"])
        for name, value in fields.items():
            setattr(stored, name, value)


def record(session: Session, author: Instructor, about: Assignment | Question, kind: ChangeKind, **facts: Any) -> None:
    if isinstance(about, Question):
        facts |= {"assignment_id": about.assignment_id, "question_id": about.id}
    else:
        facts |= {"assignment_id": about.id}
    session.add(Change(kind=kind, at=now(), author=author.name, **facts))


def publish(database: Database, assignment: Assignment, published: bool) -> None:
    with database.write() as session:
        if published and not rows.questions_of(session, assignment.id):
            raise Refusal.of("assignment_has_no_questions")
        session.get_one(Assignment, assignment.id).published = published


def delete(database: Database, assignment: Assignment) -> None:
    with database.write() as session:
        rows.delete_assignment(session, assignment.id)


def add_question(database: Database, assignment: Assignment, form: Form) -> Question:
    reader = Reader(form)
    return _add(database, assignment, reader, Question(kind=reader.choice("kind", QUESTION_KINDS), variant={}))


def add_run(lab: Lab, assignment: Assignment, run_id: str, form: Form) -> Question:
    variant = Trace.from_run(lab.links.open_run(run_id)).to_json()
    kind = VARIED_RUN if form.get("varied") else OWN_RUN
    return _add(lab.database, assignment, Reader(form), Question(kind=kind, run_id=run_id, variant=variant))


def _read_wording(reader: Reader, question: Question) -> tuple[str, int]:
    wording = reader.text("prompt", required=question.kind == Words.kind), reader.points("points")
    reader.finish()
    return wording


def _add(database: Database, assignment: Assignment, reader: Reader, question: Question) -> Question:
    question.prompt, question.points = _read_wording(reader, question)
    with database.write() as session:
        locked(session, Assignment, assignment.id)
        question.assignment_id, question.position = assignment.id, len(rows.questions_of(session, assignment.id)) + 1
        if question.position > limits.QUESTIONS:
            raise Refusal.of("too_many_questions", limit=limits.QUESTIONS)
        session.add(question)
    return question


def change_question(database: Database, author: Instructor, question: Question, form: Form) -> None:
    prompt, points = _read_wording(Reader(form), question)
    with database.write() as session:
        stored = session.get_one(Question, question.id)
        if is_answered(session, question.id):
            if points != stored.points:
                record(session, author, stored, ChangeKind.WORTH, points=points)
            if prompt != stored.prompt:
                record(session, author, stored, ChangeKind.REWORDED, comment=stored.prompt)
        stored.prompt, stored.points = prompt, points


def move_question_up(database: Database, question: Question) -> None:
    with database.write() as session:
        ordered = list(rows.questions_of(session, question.assignment_id))
        place = max(1, question.position - 1)
        _number(sorted(ordered, key=lambda other: place - 0.5 if other.id == question.id else other.position))


def delete_question(database: Database, question: Question) -> None:
    with database.write() as session:
        if is_answered(session, question.id):
            raise Refusal.of("question_is_answered")
        session.delete(session.get_one(Question, question.id))
        _number(rows.questions_of(session, question.assignment_id))


def _number(ordered: Sequence[Question]) -> None:
    for position, question in enumerate(ordered, 1):
        question.position = position
