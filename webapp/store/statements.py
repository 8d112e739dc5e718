"""Statements that several tables need, and what SQLite and PostgreSQL spell differently."""

from collections.abc import Collection
from functools import cache
from typing import Any, TypeVar

from sqlalchemy import BindParameter, ColumnElement, Executable, Result, Select, bindparam, inspect, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session, lazyload

from webapp.store.base import Base

Row = TypeVar("Row", bound=Base)

# Building a statement costs about as much as running it, so those of the busiest pages are built once.
IDS: BindParameter[Any] = bindparam("ids")
STUDENT: BindParameter[str] = bindparam("student")


class ForAllOrOne:
    """A query about IDS, for every student or, with the condition, for STUDENT alone."""

    def __init__(self, query: Select[*tuple[Any, ...]], condition: ColumnElement[bool]) -> None:
        self._for_all, self._for_one = query, query.where(condition)

    def run(self, session: Session, ids: Collection[str], student_id: str | None) -> Result[*tuple[Any, ...]]:
        query = self._for_one if student_id else self._for_all
        return session.execute(query, {"ids": list(ids), "student": student_id})


def by_id(session: Session, model: type[Row], key: str) -> Row | None:
    return session.scalar(_by_id(model), {"id": key})  # type: ignore[no-any-return]


@cache
def _by_id(model: type[Base]) -> Executable:
    return select(model).where(inspect(model).primary_key[0] == bindparam("id"))


def insert_for(session: Session, model: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what happens on a conflict."""
    return sqlite.insert(model) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(model)


def locked(session: Session, model: type[Row], key: str | tuple[str, ...]) -> Row | None:
    """The row, which other writers wait for until this transaction ends. On SQLite they wait in any case."""
    return session.get(model, key, options=[lazyload("*")], with_for_update={"key_share": True})
