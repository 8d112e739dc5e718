"""How much may be stored: by all anonymous visitors together, and by one visitor in a day."""

import shutil
from dataclasses import dataclass
from datetime import date

from sqlalchemy import BigInteger, Connection, Date, bindparam, delete, insert, update
from sqlalchemy.orm import Mapped, mapped_column

from webapp.learning.messages import Refusal
from webapp.store.base import Base, now
from webapp.store.database import Database

DAILY_SHARE = 0.25  # of the cap, for one address
PERSON_DAILY_BYTES = 500_000_000  # for someone who is signed in, whatever the cap
SMALL_BYTES = 100_000  # a classroom run takes a few thousand
LARGE_SHARE = 0.8  # of either limit, so that a few big tables cannot shut out a class's small ones
RESERVED_DISK_BYTES = 200_000_000  # left free for coursework


class StorageFull(Refusal):
    pass


@dataclass(frozen=True)
class Visitor:
    """Whom storage and the process pool's time are charged to: a signed-in person, or else an address."""

    key: str = ""
    is_coursework: bool = False


class Counter(Base):
    __tablename__ = "counters"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[int] = mapped_column(BigInteger)


class Allowance(Base):
    __tablename__ = "allowances"

    visitor: Mapped[str] = mapped_column(primary_key=True)
    day: Mapped[date] = mapped_column(Date, primary_key=True)
    spent_bytes: Mapped[int] = mapped_column(BigInteger)


_COUNT = (
    update(Counter)
    .where(Counter.name == "anonymous_bytes")
    .values(value=Counter.value + bindparam("added"))
    .returning(Counter.value)
)
_SPEND = (
    update(Allowance)
    .where(Allowance.visitor == bindparam("key"), Allowance.day == bindparam("today"))
    .values(spent_bytes=Allowance.spent_bytes + bindparam("added"))
    .returning(Allowance.spent_bytes)
)


def count(connection: Connection, added: int = 0) -> int:
    """Anonymous bytes in all. This locks the counter, so that saves and deletions take turns on any database."""
    return connection.execute(_COUNT, {"added": added}).scalar_one()


def charge(connection: Connection, visitor: Visitor, size: int, cap: int) -> None:
    """Refuses what does not fit. The transaction must hold the counter's lock."""
    share, today = 1 if size <= SMALL_BYTES else LARGE_SHARE, now().date()
    if not visitor.is_coursework and count(connection, size) > share * cap:
        raise StorageFull.of("storage_full")
    spent = connection.scalar(_SPEND, {"key": visitor.key, "today": today, "added": size})
    if spent is None:
        connection.execute(insert(Allowance), {"visitor": visitor.key, "day": today, "spent_bytes": (spent := size)})
    if spent > share * (PERSON_DAILY_BYTES if visitor.is_coursework else DAILY_SHARE * cap):
        raise StorageFull.of("allowance_spent")


def require_disk(database: Database, visitor: Visitor, size: int) -> None:
    """A laptop's disk may fill before the cap is reached. How full PostgreSQL's is cannot be seen from here."""
    if database.file and not visitor.is_coursework:
        database.require_file()
        if shutil.disk_usage(database.file.parent).free - size < RESERVED_DISK_BYTES:
            raise StorageFull.of("disk_nearly_full")


def forget_past_days(connection: Connection) -> None:
    connection.execute(delete(Allowance).where(Allowance.day < now().date()))
