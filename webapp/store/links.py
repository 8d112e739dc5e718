"""Links: stored runs and networks, each on a table that is stored once however many links use it."""

import hashlib
from datetime import datetime
from enum import StrEnum

import orjson
from sqlalchemy import BigInteger, Connection, ForeignKey, bindparam, delete, exists, insert, select
from sqlalchemy.orm import Mapped, mapped_column

from webapp.store import quotas
from webapp.store.base import Base, Json, new_id, now
from webapp.store.database import Database
from webapp.store.packing import Packed
from webapp.store.quotas import StorageFull as StorageFull
from webapp.store.quotas import Visitor
from webapp.store.uploads import Upload

UPLOAD = "upload"  # the key, in a link's facts, of the waiting file that it was trained from
_ROW_BYTES = 300  # what a row and its index entries take beside their contents


class Kind(StrEnum):
    RUN = "run"
    NETWORK = "network"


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
_LOAD = select(Link.facts, Link.arrays, Link.table_id).where(Link.id == bindparam("id"), Link.kind == bindparam("kind"))
_LOAD_TABLE = select(StoredTable.facts, StoredTable.arrays).where(StoredTable.id == bindparam("id"))
_HAS_TABLE = select(exists().where(StoredTable.id == bindparam("id")))


def save(database: Database, kind: Kind, content: Packed, table: Packed, visitor: Visitor, cap: int) -> str:
    """Store both in one transaction, if the quotas allow, and return the new ID."""
    digest = hashlib.sha256(orjson.dumps(table.facts))
    digest.update(table.arrays)
    link_id, table_id = new_id(), digest.hexdigest()
    link_bytes, table_bytes = _size(content), _size(table)
    quotas.require_disk(database, visitor, link_bytes + table_bytes)
    with database.transaction() as connection:
        quotas.count(connection)
        is_new = not connection.scalar(_HAS_TABLE, {"id": table_id})
        quotas.charge(connection, visitor, link_bytes + is_new * table_bytes, cap)
        if visitor.is_coursework:
            link_bytes = table_bytes = 0
        if is_new:
            connection.execute(insert(StoredTable), vars(table) | {"id": table_id, "anonymous_bytes": table_bytes})
        link = {"id": link_id, "kind": kind, "table_id": table_id, "created_at": now(), "anonymous_bytes": link_bytes}
        connection.execute(insert(Link), vars(content) | link)
    return link_id


def _size(packed: Packed) -> int:
    return len(packed.arrays) + len(orjson.dumps(packed.facts)) + _ROW_BYTES


def kind_of(database: Database, link_id: str) -> Kind | None:
    kind = database.scalar(_KIND_OF, id=link_id) if link_id.isalnum() else None
    return Kind(kind) if kind else None


def load(database: Database, kind: Kind, link_id: str) -> tuple[Packed, str] | None:
    """The link's contents, and the ID of its table."""
    link = database.row(_LOAD, id=link_id, kind=kind) if link_id.isalnum() else None
    return (Packed(link.facts, link.arrays), link.table_id) if link else None


def load_table(database: Database, table_id: str) -> Packed | None:
    table = database.row(_LOAD_TABLE, id=table_id)
    return Packed(table.facts, table.arrays) if table else None


def remove(connection: Connection, link_id: str) -> datetime | None:
    """Delete the link, and its table and its waiting file if no other link uses them. Returns when it was made."""
    quotas.count(connection)
    gone = delete(Link).where(Link.id == link_id)
    link = connection.execute(gone.returning(Link.table_id, Link.anonymous_bytes, Link.created_at, Link.facts)).first()
    if link is None:
        return None
    unused = delete(StoredTable).where(StoredTable.id == link.table_id, ~exists().where(Link.table_id == link.table_id))
    table_bytes = connection.scalar(unused.returning(StoredTable.anonymous_bytes))
    quotas.count(connection, -link.anonymous_bytes - (table_bytes or 0))
    if upload_id := link.facts.get(UPLOAD):
        is_used = exists().where(Link.facts[UPLOAD].as_string() == upload_id)
        connection.execute(delete(Upload).where(Upload.id == upload_id, ~is_used))
    return link.created_at  # type: ignore[no-any-return]
