"""Files that wait in a preview. They are in the database so that any worker can serve them, and they expire."""

from datetime import datetime, timedelta

from sqlalchemy import BigInteger, delete, exists, func, select
from sqlalchemy.orm import Mapped, mapped_column

from webapp.store.base import Base, new_id, now
from webapp.store.database import Database

KEPT_FOR = timedelta(hours=2)
TOTAL_BYTES = 300_000_000
_ROW_BYTES = 10_000  # charged for each, which bounds their number too


class Upload(Base):
    __tablename__ = "uploads"

    id: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[datetime] = mapped_column(index=True)
    size: Mapped[int] = mapped_column(BigInteger)
    name: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)


def add(database: Database, name: str, content: bytes) -> str:
    """When there is no room, the largest files go first, so that a few huge ones cannot push out a whole class's."""
    forget_expired(database)
    upload = Upload(id=new_id(), created_at=now(), size=len(content) + _ROW_BYTES, name=name, content=content)
    with database.write() as session:
        excess = (session.scalar(select(func.sum(Upload.size))) or 0) + upload.size - TOTAL_BYTES
        while excess > 0:
            largest = select(Upload.id, Upload.size).order_by(Upload.size.desc(), Upload.created_at).limit(1)
            upload_id, size = session.execute(largest).one()
            session.execute(delete(Upload).where(Upload.id == upload_id))
            excess -= size
        session.add(upload)
    return upload.id


def forget_expired(database: Database) -> None:
    expired = Upload.created_at < now() - KEPT_FOR
    if database.scalar(select(exists().where(expired))):  # looking first spares most calls the write lock
        with database.write() as session:
            session.execute(delete(Upload).where(expired))


def get(database: Database, upload_id: str, most_bytes: int | None = None) -> tuple[str, bytes | None] | None:
    """Its name, and its content unless that is longer than `most_bytes`."""
    if not upload_id.isalnum():
        return None
    forget_expired(database)
    with database.read() as session:
        if (upload := session.get(Upload, upload_id)) is None:
            return None
        wanted = most_bytes is None or upload.size - _ROW_BYTES <= most_bytes
        return upload.name, session.scalar(select(Upload.content).where(Upload.id == upload_id)) if wanted else None
