"""Instructors, the one-time tickets that create them, failed sign-ins, and the exam switch."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ForeignKey, delete, func, select
from sqlalchemy.orm import Mapped, Session, mapped_column, relationship

from webapp.store.base import Base, new_id, now
from webapp.store.statements import insert_for


class Instructor(Base):
    __tablename__ = "instructors"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    login: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    password_hash: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Ticket(Base):
    """The right to create one instructor's account. A set-up ticket is the one that nobody sent."""

    __tablename__ = "tickets"

    digest: Mapped[str] = mapped_column(primary_key=True)
    sender_id: Mapped[str | None] = mapped_column(ForeignKey(Instructor.id, ondelete="CASCADE"))
    expires_at: Mapped[datetime]


class Tries(Base):
    """Passwords tried lately under one heading, such as an address."""

    __tablename__ = "sign_in_tries"

    heading: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    expires_at: Mapped[datetime]


class Exam(Base):
    __tablename__ = "exams"

    instructor_id: Mapped[str] = mapped_column(ForeignKey(Instructor.id, ondelete="CASCADE"), primary_key=True)
    ends_at: Mapped[datetime]

    instructor: Mapped[Instructor] = relationship(lazy="joined", innerjoin=True)


def instructors(session: Session) -> Sequence[Instructor]:
    return session.scalars(select(Instructor).order_by(Instructor.login)).all()


def instructor_called(session: Session, login: str) -> Instructor | None:
    return session.scalar(select(Instructor).where(Instructor.login == login))


def ticket_stands(session: Session, digest: str) -> bool:
    ticket = session.get(Ticket, digest)
    return ticket is not None and ticket.expires_at > now()


def spend_ticket(session: Session, digest: str) -> bool:
    """Every set-up ticket goes with it, in one statement, so that only one of two racing set-ups finds its own."""
    spent = delete(Ticket).where((Ticket.digest == digest) | Ticket.sender_id.is_(None)).returning(Ticket.digest)
    return digest in session.scalars(spent).all()


def withdraw_tickets(session: Session, sender_id: str) -> None:
    session.execute(delete(Ticket).where(Ticket.sender_id == sender_id))


def count_try(session: Session, heading: str, expires_at: datetime) -> int:
    """Add one under this heading, and say how many there are now."""
    session.execute(delete(Tries).where(Tries.expires_at < now()))
    first = insert_for(session, Tries).values(heading=heading, count=1, expires_at=expires_at)
    counted = first.on_conflict_do_update(index_elements=[Tries.heading], set_={"count": Tries.count + 1})
    return session.scalars(counted.returning(Tries.count)).one()


def forget_tries(session: Session, headings: Collection[str] | None = None) -> None:
    session.execute(delete(Tries) if headings is None else delete(Tries).where(Tries.heading.in_(headings)))


def set_exam(session: Session, instructor_id: str, ends_at: datetime) -> None:
    first = insert_for(session, Exam).values(instructor_id=instructor_id, ends_at=ends_at)
    session.execute(first.on_conflict_do_update(index_elements=[Exam.instructor_id], set_={"ends_at": ends_at}))


def running_exams(session: Session) -> Sequence[Exam]:
    return session.scalars(select(Exam).where(Exam.ends_at > now()).order_by(Exam.ends_at)).all()


LAST_EXAM_END = select(func.max(Exam.ends_at))
