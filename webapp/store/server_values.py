"""Named values that all of a server's processes share, such as its secret key."""

import secrets

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Mapped, mapped_column

from webapp.store.base import Base
from webapp.store.database import Database


class ServerValue(Base):
    __tablename__ = "server_values"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


def secret_key(database: Database) -> str:
    """Generated once, by whichever process asks first."""
    try:
        with database.write() as session:
            if (stored := session.get(ServerValue, "secret_key")) is None:
                session.add(stored := ServerValue(name="secret_key", value=secrets.token_hex(32)))
    except IntegrityError:
        return secret_key(database)
    return stored.value
