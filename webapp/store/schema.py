"""Create the schema and keep it up to date. A migration's file is named after its revision, and they sort in order."""

import importlib
import pkgutil
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, MetaData, func, inspect, select, text

from webapp import store
from webapp.learning.messages import Refusal
from webapp.store.base import Base
from webapp.store.database import Database

if TYPE_CHECKING:
    from alembic.config import Config

REVISIONS = sorted(file.stem for file in Path(__file__).with_name("migrations").glob("versions/[0-9]*.py"))

_MIGRATION_LOCK = 0x70657263  # any number that all our processes agree on


def models() -> MetaData:
    """The schema as the code expects it."""
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"{store.__name__}.{module.name}")
    return Base.metadata


def revision_of(connection: Connection) -> str | None:
    """None if the lab has never used this database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in REVISIONS:
        raise Refusal.of("database_too_new", revision=revision)
    return revision


def alembic_config(connection: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "webapp.store:migrations")
    config.set_main_option("file_template", "%%(rev)s")
    return config


def migrate(database: Database, revision: str = REVISIONS[-1]) -> None:
    """All or nothing. Processes that start together take turns, and those with nothing to do never load Alembic."""
    with database.snapshot() as connection:
        if revision_of(connection) == revision:
            return
    from alembic import command

    with database.engine.connect() as connection:
        if database.is_sqlite:
            # To alter a table SQLite must copy and drop it, which with foreign keys on would delete its dependants.
            connection.detach()
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        command.upgrade(alembic_config(connection), revision)
        connection.commit()
