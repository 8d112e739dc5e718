"""What students have typed and submitted, and what instructors have changed. Attempts and changes are only added."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey, Index, Row, bindparam, delete, exists, select, update
from sqlalchemy.orm import Mapped, Session, aliased, mapped_column, relationship

from webapp.store.assignments import Assignment, Extension, Question
from webapp.store.base import Base, Json, new_id
from webapp.store.courses import Course, SavedRun, Student
from webapp.store.database import Database
from webapp.store.sign_ins import SignIn
from webapp.store.statements import IDS, STUDENT, ForAllOrOne, insert_for


class Work(Base):
    """One student's variant of one question, and the answer as last typed."""

    __tablename__ = "works"

    student_id: Mapped[str] = mapped_column(ForeignKey(Student.id, ondelete="CASCADE"), primary_key=True)
    question_id: Mapped[str] = mapped_column(ForeignKey(Question.id, ondelete="CASCADE"), primary_key=True, index=True)
    seed: Mapped[int] = mapped_column(BigInteger)
    active_at: Mapped[datetime | None]  # none while the variant has only been printed
    typed_at: Mapped[int] = mapped_column(BigInteger, default=0)  # milliseconds since 1970; puts drafts in order
    unsubmitted: Mapped[bool] = mapped_column(default=False)
    draft: Mapped[Json] = mapped_column(default=dict)
    variant: Mapped[Json]


class Attempt(Base):
    __tablename__ = "attempts"
    __table_args__ = (Index(None, "student_id", "question_id"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    student_id: Mapped[str] = mapped_column(ForeignKey(Student.id, ondelete="CASCADE"))
    question_id: Mapped[str] = mapped_column(ForeignKey(Question.id, ondelete="CASCADE"), index=True)
    at: Mapped[datetime]
    automatic: Mapped[bool]  # a draft that was taken at the deadline
    score: Mapped[float | None]  # from 0 to 1; none for words, which an instructor marks
    habit: Mapped[str | None]
    variant: Mapped[Json]
    answer: Mapped[Json]
    grade: Mapped[Json]

    question: Mapped[Question] = relationship()

    @property
    def course(self) -> Course:
        return self.question.course


class Change(Base):
    """Something that an instructor did to marks. It concerns every student, or every question, that it leaves out."""

    __tablename__ = "changes"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    assignment_id: Mapped[str] = mapped_column(ForeignKey(Assignment.id, ondelete="CASCADE"), index=True)
    question_id: Mapped[str | None] = mapped_column(ForeignKey(Question.id, ondelete="CASCADE"), index=True)
    student_id: Mapped[str | None] = mapped_column(ForeignKey(Student.id, ondelete="CASCADE"), index=True)
    kind: Mapped[str]  # a classroom.marks.ChangeKind
    at: Mapped[datetime]
    author: Mapped[str]
    points: Mapped[int | None]
    due_at: Mapped[datetime | None]
    comment: Mapped[str] = mapped_column(default="")


_SAVE_DRAFT = (
    update(Work)
    .where(Work.student_id == STUDENT, Work.question_id == bindparam("question"))
    .where(Work.typed_at < bindparam("typed"))
    .values(draft=bindparam("answer"), typed_at=bindparam("typed"), active_at=bindparam("at"), unsubmitted=True)
)
_ACTIVITY = ForAllOrOne(
    select(Work.student_id, Work.question_id, Work.active_at, Work.unsubmitted)
    .where(Work.question_id.in_(IDS))
    .where(Work.active_at.is_not(None)),
    Work.student_id == STUDENT,
)
_SCORES = ForAllOrOne(
    select(Attempt.student_id, Attempt.question_id)
    .add_columns(Attempt.id, Attempt.at, Attempt.automatic, Attempt.score, Attempt.habit)
    .where(Attempt.question_id.in_(IDS))
    .order_by(Attempt.at),
    Attempt.student_id == STUDENT,
)
_CHANGES = ForAllOrOne(
    select(Change).where(Change.assignment_id.in_(IDS)).order_by(Change.at),
    (Change.student_id == STUDENT) | Change.student_id.is_(None),
)
_ATTEMPTS = select(Attempt).where(Attempt.question_id == bindparam("question")).order_by(Attempt.at)
_THEIR_ATTEMPTS = _ATTEMPTS.where(Attempt.student_id.in_(IDS))


def add_works(session: Session, works: Sequence[dict[str, Any]]) -> None:
    """Where two requests deal a variant at once, the first stands."""
    session.connection().execute(insert_for(session, Work).on_conflict_do_nothing(), works)


def save_draft(database: Database, key: tuple[str, str], answer: Json, typed_at: int, at: datetime) -> bool:
    """Says whether it was stored, which it is not if a later one is there."""
    return database.change(_SAVE_DRAFT, student=key[0], question=key[1], answer=answer, typed=typed_at, at=at) > 0


def works_of(session: Session, question_ids: Collection[str], student_ids: Collection[str]) -> Sequence[Work]:
    query = select(Work).where(Work.question_id.in_(question_ids), Work.student_id.in_(student_ids))
    return session.scalars(query).all()


def unsubmitted_works(
    session: Session, question_id: str, student_ids: Collection[str], *, lock: bool = False
) -> Sequence[Work]:
    """In one order, so that two who lock them cannot wait for each other."""
    query = select(Work).where(Work.question_id == question_id, Work.student_id.in_(student_ids), Work.unsubmitted)
    query = query.order_by(Work.student_id)
    return session.scalars(query.with_for_update(key_share=True) if lock else query).all()


def activity(
    session: Session, question_ids: Collection[str], student_id: str | None
) -> Sequence[Row[str, str, datetime | None, bool]]:
    """Without the drafts and variants, which would be most of the bytes."""
    return _ACTIVITY.run(session, question_ids, student_id).all()


def scores(
    session: Session, question_ids: Collection[str], student_id: str | None
) -> Sequence[Row[str, str, str, datetime, bool, float | None, str | None]]:
    """Attempts without their contents, oldest first."""
    return _SCORES.run(session, question_ids, student_id).all()


def attempts_at(session: Session, question_id: str, *student_ids: str) -> Sequence[Attempt]:
    """Everybody's, if no student is named."""
    query = _THEIR_ATTEMPTS if student_ids else _ATTEMPTS
    return session.scalars(query, {"question": question_id, "ids": student_ids}).all()


def attempts_by(session: Session, student_id: str) -> Sequence[Attempt]:
    return session.scalars(select(Attempt).where(Attempt.student_id == student_id).order_by(Attempt.at)).all()


def is_answered(session: Session, question_id: str) -> bool:
    """Whether anybody has an attempt or a mark that would go with the question."""
    marked = exists().where(Change.question_id == question_id, Change.student_id.is_not(None))
    return bool(session.scalar(select(exists().where(Attempt.question_id == question_id) | marked)))


def changes_to(session: Session, assignment_ids: Collection[str], student_id: str | None) -> Sequence[Change]:
    return _CHANGES.run(session, assignment_ids, student_id).scalars().all()


def move_coursework(session: Session, source_id: str, target_id: str) -> None:
    """Give one student another's work and browsers. Where both have a draft, the one typed last stays."""
    theirs = aliased(Work)
    typed_later = exists().where(
        theirs.student_id == source_id, theirs.question_id == Work.question_id, theirs.typed_at > Work.typed_at
    )
    session.execute(delete(Work).where(Work.student_id == target_id, typed_later))
    for model, column in ((Work, "question_id"), (Extension, "assignment_id"), (SavedRun, "run_id")):
        held = session.scalars(select(getattr(model, column)).filter_by(student_id=target_id)).all()
        free = getattr(model, column).not_in(held)
        session.execute(update(model).filter_by(student_id=source_id).where(free).values(student_id=target_id))
    for record in (Attempt, Change, SignIn):
        session.execute(update(record).filter_by(student_id=source_id).values(student_id=target_id))
