"""Links: stored runs and networks, each on a table that is stored once however many links use it."""

import hashlib
from datetime import datetime
from enum import StrEnum

import orjson
from sqlalchemy import BigInteger, ForeignKey, bindparam, delete, exists, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from webapp.learning.messages import Refusal
from webapp.store.base import Base, Json, new_id, now
from webapp.store.database import Database
from webapp.store.packing import Packed

_ROW_BYTES = 300  # what a row and its index entries take beside their contents


class Kind(StrEnum):
    RUN = "run"
    NETWORK = "network"


class StorageFull(Refusal):
    pass


class Counter(Base):
    __tablename__ = "counters"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[int] = mapped_column(BigInteger)


class StoredTable(Base):
    __tablename__ = "data_tables"

    id: Mapped[str] = mapped_column(primary_key=True)  # a digest of the contents
    anonymous_bytes: Mapped[int] = mapped_column(BigInteger)
    facts: Mapped[Json]
    arrays: Mapped[bytes]


class Link(Base):
    __tablename__ = "links"

    id: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[str]
    table_id: Mapped[str] = mapped_column(ForeignKey(StoredTable.id), index=True)
    created_at: Mapped[datetime]
    anonymous_bytes: Mapped[int] = mapped_column(BigInteger)  # what counts against the cap; 0 for coursework
    facts: Mapped[Json]
    arrays: Mapped[bytes]


_KIND_OF = select(Link.kind).where(Link.id == bindparam("id"))


def save(database: Database, kind: Kind, content: Packed, table: Packed, cap: int | None) -> str:
    """Store both in one transaction and return the new ID. With no `cap`, this is coursework and always fits."""
    digest = hashlib.sha256(orjson.dumps(table.facts))
    digest.update(table.arrays)
    link_id, table_id = new_id(), digest.hexdigest()
    with database.write() as session:
        used = _count(session, 0)  # locks the counter, so that saves and deletions take turns on any database
        rows: list[StoredTable | Link] = [
            Link(id=link_id, kind=kind, table_id=table_id, created_at=now(), **vars(content))
        ]
        if not session.scalar(select(exists().where(StoredTable.id == table_id))):
            rows.insert(0, StoredTable(id=table_id, **vars(table)))
        for row in rows:
            row.anonymous_bytes = 0 if cap is None else len(row.arrays) + len(orjson.dumps(row.facts)) + _ROW_BYTES
        added = sum(row.anonymous_bytes for row in rows)
        if cap is not None and used + added > cap:
            raise StorageFull.of("storage_full")
        _count(session, added)
        for row in rows:
            session.add(row)
            session.flush()
    return link_id


def kind_of(database: Database, link_id: str) -> Kind | None:
    kind = database.scalar(_KIND_OF, id=link_id) if link_id.isalnum() else None
    return Kind(kind) if kind else None


def load(database: Database, link_id: str) -> tuple[Packed, str] | None:
    """The link's contents, and the ID of its table."""
    with database.read() as session:
        link = session.get(Link, link_id)
        return (Packed(link.facts, link.arrays), link.table_id) if link else None


def load_table(database: Database, table_id: str) -> Packed:
    with database.read() as session:
        table = session.get_one(StoredTable, table_id)
        return Packed(table.facts, table.arrays)


def remove(session: Session, link_id: str) -> bool:
    """Delete the link, and its table if nothing else uses it. Says whether there was such a link."""
    _count(session, 0)
    link = session.execute(
        delete(Link).where(Link.id == link_id).returning(Link.table_id, Link.anonymous_bytes)
    ).first()
    if link is None:
        return False
    unused = delete(StoredTable).where(StoredTable.id == link.table_id, ~exists().where(Link.table_id == link.table_id))
    _count(session, -link.anonymous_bytes - (session.scalar(unused.returning(StoredTable.anonymous_bytes)) or 0))
    return True


def _count(session: Session, added: int) -> int:
    counter = update(Counter).where(Counter.name == "anonymous_bytes").values(value=Counter.value + added)
    return session.scalars(counter.returning(Counter.value), execution_options={"synchronize_session": False}).one()
