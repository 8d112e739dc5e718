"""Assignments, their questions, and the extra time given to single students."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ForeignKey, bindparam, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from webapp.store.base import Base, Json, new_id, now
from webapp.store.courses import Course, Student
from webapp.store.statements import IDS, STUDENT, ForAllOrOne, insert_for


class Assignment(Base):
    __tablename__ = "assignments"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    course_id: Mapped[str] = mapped_column(ForeignKey(Course.id, ondelete="CASCADE"), index=True)
    title: Mapped[str]
    instructions: Mapped[str]
    attempts: Mapped[int]  # at each question
    keep: Mapped[str]  # a classroom.marks.Keep
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    solutions_at: Mapped[datetime | None]
    published: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)

    course: Mapped[Course] = relationship(lazy="joined", innerjoin=True)


class Question(Base):
    __tablename__ = "questions"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    assignment_id: Mapped[str] = mapped_column(ForeignKey(Assignment.id, ondelete="CASCADE"), index=True)
    position: Mapped[int]  # from 1
    kind: Mapped[str]
    prompt: Mapped[str]
    points: Mapped[int]  # in hundredths, as all points are
    voided: Mapped[bool] = mapped_column(default=False)
    run_id: Mapped[str | None]  # of an instructor's own run
    variant: Mapped[Json]  # that run as an exercise, which outlives its link; otherwise empty

    assignment: Mapped[Assignment] = relationship(lazy="joined", innerjoin=True)

    @property
    def course(self) -> Course:
        return self.assignment.course


class Extension(Base):
    __tablename__ = "extensions"

    student_id: Mapped[str] = mapped_column(ForeignKey(Student.id, ondelete="CASCADE"), primary_key=True)
    assignment_id: Mapped[str] = mapped_column(
        ForeignKey(Assignment.id, ondelete="CASCADE"), primary_key=True, index=True
    )
    due_at: Mapped[datetime]


_ASSIGNMENTS = select(Assignment).where(Assignment.course_id == bindparam("course")).order_by(Assignment.created_at)
_QUESTIONS = select(Question).where(Question.assignment_id.in_(IDS)).order_by(Question.position)
_EXTENSIONS = ForAllOrOne(select(Extension).where(Extension.assignment_id.in_(IDS)), Extension.student_id == STUDENT)
_EXTENDED_TO = select(Extension.due_at).where(
    Extension.student_id == STUDENT, Extension.assignment_id == bindparam("assignment")
)


def assignments_of(session: Session, course_id: str) -> Sequence[Assignment]:
    return session.scalars(_ASSIGNMENTS, {"course": course_id}).all()


def questions_of(session: Session, *assignment_ids: str) -> Sequence[Question]:
    return session.scalars(_QUESTIONS, {"ids": assignment_ids}).all()


def extended_to(session: Session, assignment_id: str, student_id: str) -> datetime | None:
    return session.scalar(_EXTENDED_TO, {"student": student_id, "assignment": assignment_id})


def extensions_of(session: Session, assignment_ids: Collection[str], student_id: str | None) -> Sequence[Extension]:
    return _EXTENSIONS.run(session, assignment_ids, student_id).scalars().all()


def extend(session: Session, assignment_id: str, student_id: str, due_at: datetime | None) -> None:
    key = {"student_id": student_id, "assignment_id": assignment_id}
    if due_at is None:
        session.execute(delete(Extension).filter_by(**key))
    else:
        first = insert_for(session, Extension).values(due_at=due_at, **key)
        session.execute(first.on_conflict_do_update(index_elements=list(key), set_={"due_at": due_at}))


def delete_assignment(session: Session, assignment_id: str) -> None:
    session.execute(delete(Assignment).where(Assignment.id == assignment_id))
