"""Which job is working out what, so that a class that opens the same table shares one job on every worker."""

from contextlib import suppress
from datetime import datetime

from sqlalchemy import Connection, ForeignKey, bindparam, delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapped, mapped_column

from webapp.store.base import Base
from webapp.store.database import Database
from webapp.store.jobs import Job, State
from webapp.store.links import Link


class Finding(Base):
    """It goes when its job does, which holds the result."""

    __tablename__ = "findings"

    key: Mapped[str] = mapped_column(primary_key=True)
    job_id: Mapped[str] = mapped_column(ForeignKey(Job.id, ondelete="CASCADE"), index=True)


_JOB_OF = select(Finding.job_id).where(Finding.key == bindparam("key"))
_TABLE_OF = select(Link.table_id).where(Link.id == bindparam("id"))


def job_of(database: Database, key: str) -> str | None:
    return database.scalar(_JOB_OF, key=key)  # type: ignore[no-any-return]


def table_of(database: Database, link_id: str) -> str:
    """The same for all links on one table. The built-in example has no stored table, and stands for itself."""
    return database.scalar(_TABLE_OF, id=link_id) or link_id


def remember(database: Database, key: str, job_id: str) -> None:
    """If another worker was quicker, its job stands."""
    with suppress(IntegrityError), database.write() as session:
        session.add(Finding(key=key, job_id=job_id))


def forget(database: Database, key: str) -> None:
    with database.write() as session:
        session.execute(delete(Finding).where(Finding.key == key))


def forget_since(connection: Connection, moment: datetime) -> None:
    """The results found since then, which are worked out again when asked for. A job that made a link stays."""
    found = Job.id.in_(select(Finding.job_id)), Job.state != State.RUNNING, Job.heartbeat >= moment
    connection.execute(delete(Job).where(*found))
