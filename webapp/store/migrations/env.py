"""Alembic's entry point. `schema.migrate` hands it a connection that already holds the write lock."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator

from webapp.store.schema import models


def _plain_type(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """A migration must not import the models' own types, which may change after it."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=models(),
    render_as_batch=True,
    render_item=_plain_type,
)
context.run_migrations()
