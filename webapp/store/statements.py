"""What SQLite and PostgreSQL spell differently, or only one of them needs."""

from typing import TypeVar

from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session, lazyload

from webapp.store.base import Base

Row = TypeVar("Row", bound=Base)


def insert_for(session: Session, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what happens on a conflict."""
    return sqlite.insert(model) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(model)


def locked(session: Session, model: type[Row], key: str | tuple[str, ...]) -> Row | None:
    """The row, which other writers wait for until this transaction ends. On SQLite they wait in any case."""
    return session.get(model, key, options=[lazyload("*")], with_for_update={"key_share": True})
