"""Signed-in browsers. The database holds only a digest of each one's token."""

from datetime import datetime

from sqlalchemy import ForeignKey, bindparam, delete, select
from sqlalchemy.orm import Mapped, Session, mapped_column

from webapp.store.accounts import Instructor
from webapp.store.base import Base, now
from webapp.store.courses import Student


class SignIn(Base):
    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    instructor_id: Mapped[str | None] = mapped_column(ForeignKey(Instructor.id, ondelete="CASCADE"), index=True)
    student_id: Mapped[str | None] = mapped_column(ForeignKey(Student.id, ondelete="CASCADE"), index=True)
    expires_at: Mapped[datetime] = mapped_column(index=True)


_CURRENT = (SignIn.digest == bindparam("digest"), SignIn.expires_at > bindparam("now"))
_INSTRUCTOR = select(Instructor).join(SignIn).where(*_CURRENT)
_STUDENT = select(Student).join(SignIn).where(*_CURRENT)


def instructor(session: Session, digest: str) -> Instructor | None:
    return session.scalar(_INSTRUCTOR, {"digest": digest, "now": now()})


def student(session: Session, digest: str) -> Student | None:
    return session.scalar(_STUDENT, {"digest": digest, "now": now()})


def end(session: Session, digest: str) -> None:
    session.execute(delete(SignIn).where((SignIn.digest == digest) | (SignIn.expires_at < now())))


def end_all(session: Session, person_id: str) -> None:
    session.execute(delete(SignIn).where((SignIn.instructor_id == person_id) | (SignIn.student_id == person_id)))
