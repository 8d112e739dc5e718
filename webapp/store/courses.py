"""Courses, their students, and the runs that students keep."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint, bindparam, delete, func, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from webapp.store.accounts import Instructor
from webapp.store.base import Base, new_id, now
from webapp.store.statements import insert_for


class Course(Base):
    __tablename__ = "courses"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    owner_id: Mapped[str] = mapped_column(ForeignKey(Instructor.id), index=True)
    name: Mapped[str]
    time_zone: Mapped[str]
    join_code: Mapped[str] = mapped_column(unique=True)
    joinable: Mapped[bool] = mapped_column(default=True)
    roster_only: Mapped[bool] = mapped_column(default=False)
    archived: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)


class Student(Base):
    """One person in one course. A roster creates the row, or joining does."""

    __tablename__ = "students"
    __table_args__ = (UniqueConstraint("course_id", "number_key"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    course_id: Mapped[str] = mapped_column(ForeignKey(Course.id, ondelete="CASCADE"))
    name: Mapped[str]
    number: Mapped[str]
    number_key: Mapped[str]  # the number without what people and spreadsheets write in different ways
    on_roster: Mapped[bool] = mapped_column(default=False)
    email: Mapped[str] = mapped_column(default="")
    section: Mapped[str] = mapped_column(default="")
    canvas_id: Mapped[str] = mapped_column(default="")
    canvas_login: Mapped[str] = mapped_column(default="")
    code_digest: Mapped[str | None] = mapped_column(unique=True)
    joined_as: Mapped[str] = mapped_column(default="")  # the name typed on joining, which may not be the roster's
    joined_at: Mapped[datetime | None]

    course: Mapped[Course] = relationship(lazy="joined", innerjoin=True)


class SavedRun(Base):
    __tablename__ = "saved_runs"

    student_id: Mapped[str] = mapped_column(ForeignKey(Student.id, ondelete="CASCADE"), primary_key=True)
    run_id: Mapped[str] = mapped_column(primary_key=True)  # no foreign key: the example is not stored
    title: Mapped[str]
    saved_at: Mapped[datetime]


# A class joins within a minute or two, one student at a time.
_TO_JOIN = select(Course).where(Course.join_code == bindparam("code")).with_for_update(key_share=True)
_COUNT = select(func.count()).where(Student.course_id == bindparam("course"))
_COUNT_JOINED = _COUNT.where(Student.joined_at.is_not(None))
_NUMBERED = select(Student).where(Student.course_id == bindparam("course"), Student.number_key == bindparam("number"))
_WITH_CODE = select(Student).where(Student.code_digest == bindparam("digest"))


def courses_of(session: Session, owner_id: str) -> list[tuple[Course, int]]:
    """Each with its number of students, the newest first."""
    size = select(func.count()).where(Student.course_id == Course.id).scalar_subquery()
    query = select(Course, size).where(Course.owner_id == owner_id).order_by(Course.created_at.desc())
    return [(course, count) for course, count in session.execute(query)]


def course_to_join(session: Session, join_code: str) -> Course | None:
    """Locked, so that those who join it take turns."""
    return session.scalar(_TO_JOIN, {"code": join_code})


def delete_course(session: Session, course_id: str) -> None:
    session.execute(delete(Course).where(Course.id == course_id))


def students_of(session: Session, course_id: str) -> Sequence[Student]:
    return session.scalars(select(Student).where(Student.course_id == course_id)).all()


def count_students(session: Session, course_id: str, *, joined: bool = False) -> int:
    return session.scalars(_COUNT_JOINED if joined else _COUNT, {"course": course_id}).one()


def student_numbered(session: Session, course_id: str, number_key: str) -> Student | None:
    return session.scalar(_NUMBERED, {"course": course_id, "number": number_key})


def student_with_code(session: Session, code_digest: str) -> Student | None:
    return session.scalar(_WITH_CODE, {"digest": code_digest})


def delete_student(session: Session, student_id: str) -> None:
    session.execute(delete(Student).where(Student.id == student_id))


def saved_runs(session: Session, student_id: str) -> Sequence[SavedRun]:
    query = select(SavedRun).where(SavedRun.student_id == student_id).order_by(SavedRun.saved_at.desc())
    return session.scalars(query).all()


def keep_run(session: Session, student_id: str, run_id: str, title: str) -> None:
    first = insert_for(session, SavedRun).values(student_id=student_id, run_id=run_id, title=title, saved_at=now())
    session.execute(first.on_conflict_do_update(index_elements=["student_id", "run_id"], set_={"title": title}))


def forget_run(session: Session, student_id: str, run_id: str) -> None:
    session.execute(delete(SavedRun).where(SavedRun.student_id == student_id, SavedRun.run_id == run_id))
