"""A row for each job that a page is waiting for, so that any worker can answer its poll."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import BigInteger, Connection, delete, select, update
from sqlalchemy.orm import Mapped, mapped_column

from webapp.store.base import Base, Json, new_id, now
from webapp.store.database import Database

KEPT_FOR = timedelta(hours=1)
MOST_KEPT = 2_000


class State(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class Job(Base):
    __tablename__ = "jobs"

    id: Mapped[str] = mapped_column(primary_key=True)
    state: Mapped[str]
    done: Mapped[int] = mapped_column(BigInteger)
    total: Mapped[int] = mapped_column(BigInteger)
    heartbeat: Mapped[datetime] = mapped_column(index=True)
    result: Mapped[Json]


def add(database: Database) -> str:
    job = Job(id=new_id(), state=State.RUNNING, done=0, total=0, heartbeat=now(), result={})
    with database.write() as session:
        forget_old(session.connection())
        session.add(job)
    return job.id


def forget_old(connection: Connection) -> None:
    last_kept = select(Job.heartbeat).order_by(Job.heartbeat.desc()).offset(MOST_KEPT - 1).limit(1).scalar_subquery()
    connection.execute(delete(Job).where((Job.heartbeat < now() - KEPT_FOR) | (Job.heartbeat < last_kept)))


def get(database: Database, job_id: str) -> Job | None:
    with database.read() as session:
        return session.get(Job, job_id) if job_id.isalnum() else None


def change(database: Database, job_ids: Collection[str], **values: Any) -> None:
    """Change these jobs, and refresh their heartbeats, unless they have ended."""
    with database.write() as session:
        running = update(Job).where(Job.id.in_(job_ids), Job.state == State.RUNNING)
        session.execute(running.values(heartbeat=now(), **values))


def cancelled(database: Database, job_ids: Collection[str]) -> list[str]:
    with database.read() as session:
        return list(session.scalars(select(Job.id).where(Job.id.in_(job_ids), Job.state == State.CANCELLED)))
