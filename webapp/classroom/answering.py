"""A student's side of a question: get a variant, save drafts, and submit."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import product

from sqlalchemy.orm import Session

from webapp.classroom import variants
from webapp.classroom.forms import Form
from webapp.classroom.times import Phase, Schedule, milliseconds
from webapp.exercises.grade import Grade
from webapp.lab.links import NotFound
from webapp.learning.messages import Refusal
from webapp.store import coursework as rows
from webapp.store.assignments import Question, extended_to
from webapp.store.base import Json, now
from webapp.store.courses import Student
from webapp.store.coursework import Attempt, Work
from webapp.store.database import Database
from webapp.store.statements import locked

Key = tuple[str, str]  # a student's ID and a question's

_DRAFTS_AT_ONCE = 50  # in one transaction, which keeps other writers waiting


class Closed(Refusal):
    """No answer can be taken now, however it is written."""


class Unreadable(Refusal):
    def __init__(self, grade: Grade) -> None:
        super().__init__(*Refusal.of("answer_unreadable").problems)
        self.grade = grade


def schedule_for(database: Database, student: Student, question: Question) -> Schedule:
    with database.read() as session:
        return Schedule.of(question.assignment, extended_to(session, question.assignment_id, student.id))


def works_for(database: Database, students: Sequence[Student], questions: Sequence[Question]) -> dict[Key, Work]:
    """Deals the variants that are missing. From then on paper and portal show the same ones."""

    def stored() -> dict[Key, Work]:
        with database.read() as session:
            works = rows.works_of(session, [question.id for question in questions], [s.id for s in students])
        return {(work.student_id, work.question_id): work for work in works}

    works, dealt = stored(), []
    for student, question in product(students, questions):
        if (student.id, question.id) not in works:
            seed = variants.new_seed()
            variant = variants.deal(question, seed).to_json()
            dealt.append({"student_id": student.id, "question_id": question.id, "seed": seed, "variant": variant})
    if not dealt:
        return works
    with database.write() as session:
        rows.add_works(session, dealt)
    return stored()


def begin(database: Database, student: Student, question: Question) -> Work:
    """The student's work on the question, which counts as started if it can still be answered."""
    with database.read() as session:
        work = session.get(Work, (student.id, question.id))
    if work and work.active_at:
        return work
    seed, is_open = variants.new_seed(), schedule_for(database, student, question).phase is Phase.OPEN
    variant = work.variant if work else variants.deal(question, seed).to_json()
    with database.write() as session:
        rows.add_works(
            session, [{"student_id": student.id, "question_id": question.id, "seed": seed, "variant": variant}]
        )
        work = session.get_one(Work, (student.id, question.id))
        work.active_at = now() if is_open else None
    return work


def _require_open(database: Database, student: Student, question: Question) -> None:
    if question.voided:
        raise Closed.of("question_voided")
    # Extra time matters only once the class's time is up, which spares most saves a query.
    open_to_all = Schedule.of(question.assignment).phase is Phase.OPEN
    if not open_to_all and schedule_for(database, student, question).phase is not Phase.OPEN:
        raise Closed.of("assignment_closed")


def save_draft(database: Database, student: Student, question: Question, typed: Form, typed_at: int) -> None:
    """Of two drafts the one typed later stays, whichever arrives last. A browser cannot date one in the future."""
    _require_open(database, student, question)
    moment, key = now(), (student.id, question.id)
    draft = {name: text for name, text in typed.items() if text}
    if not rows.save_draft(database, key, draft, min(typed_at, milliseconds(moment)), moment):
        with database.read() as session:
            if session.get(Work, key) is None:
                raise NotFound.of("no_such_page")


def submit(database: Database, student: Student, question: Question, typed: Form) -> None:
    """Sending the last attempt's answer again changes nothing, so a double click or a retry counts once.

    An answer that cannot be taken as it is stays as the draft.
    """
    _require_open(database, student, question)
    work = begin(database, student, question)
    answer, grade = _marked(work.variant, typed)
    if not answer or (grade and grade.unreadable):
        save_draft(database, student, question, answer, milliseconds(now()))
        raise Unreadable(grade) if answer and grade else Refusal.of("answer_empty")
    with database.write() as session:
        work = locked(session, Work, (student.id, question.id)) or work
        made = [attempt for attempt in rows.attempts_at(session, question.id, student.id) if not attempt.automatic]
        moment = now()
        if not (made and made[-1].answer == answer):
            if len(made) >= question.assignment.attempts:
                raise Closed.of("no_attempts_left")
            _add_attempt(session, work, answer, grade, moment, automatic=False)
        work.draft, work.unsubmitted = answer, False
        work.typed_at, work.active_at = milliseconds(moment), moment


def take_drafts(database: Database, question: Question, deadlines: Mapping[str, datetime]) -> None:
    """Count these students' overdue drafts: each that is a new answer, and for which an attempt was left."""
    student_ids = list(deadlines)
    for start in range(0, len(student_ids), _DRAFTS_AT_ONCE):
        batch = student_ids[start : start + _DRAFTS_AT_ONCE]
        with database.read() as session:
            drafts = rows.unsubmitted_works(session, question.id, batch)
        marked = {(work.student_id, work.typed_at): _marked(work.variant, work.draft) for work in drafts}
        with database.write() as session:
            works = rows.unsubmitted_works(session, question.id, batch, lock=True)
            attempts = rows.attempts_at(session, question.id, *batch)
            for work in works:
                if (work.student_id, work.typed_at) not in marked:
                    continue  # another request has just changed it
                answer, grade = marked[work.student_id, work.typed_at]
                work.unsubmitted = False
                made = [attempt for attempt in attempts if attempt.student_id == work.student_id]
                is_new = answer and not (made and made[-1].answer == answer)
                if is_new and sum(not attempt.automatic for attempt in made) < question.assignment.attempts:
                    deadline = deadlines[work.student_id]
                    at = max(deadline, work.active_at or deadline)  # it may have been moved into the past
                    _add_attempt(session, work, answer, grade, at, automatic=True)


def _marked(stored: Json, typed: Form) -> tuple[dict[str, str], Grade | None]:
    """Never called inside a transaction, which other writers would wait for."""
    variant = variants.restore(stored)
    answer = variant.answer_from(typed)
    return answer, variant.grade(answer)


def _add_attempt(
    session: Session, work: Work, answer: Form, grade: Grade | None, at: datetime, *, automatic: bool
) -> None:
    attempt = Attempt(student_id=work.student_id, question_id=work.question_id, at=at, automatic=automatic)
    attempt.variant, attempt.answer, attempt.grade = work.variant, dict(answer), grade.to_json() if grade else {}
    if grade:
        attempt.score, attempt.habit = grade.score, grade.habit
    session.add(attempt)
