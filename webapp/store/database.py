"""Connections, transactions and migration."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, create_engine, event, func, select
from sqlalchemy.orm import Session

_MIGRATION_LOCK = 0x70657263  # any number that all our processes agree on


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self.engine = create_engine(url, hide_parameters=True)
        self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT")
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)

    def read(self) -> Session:
        """A session for `with`, whose queries each see the latest commit and wait for no writer."""
        return Session(self._reader)

    def scalar(self, query: Executable, **parameters: Any) -> Any:
        """One value, without the cost of a session."""
        with self._reader.connect() as connection:
            return connection.scalar(query, parameters)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, durable when the block ends."""
        with self._transaction() as connection, Session(connection, expire_on_commit=False) as session:
            yield session
            session.flush()

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            if self.is_sqlite:
                # A deferred transaction that has read cannot wait for the write lock: it would fail at once.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def migrate(self) -> None:
        """Create or upgrade the schema. Processes that start together take turns."""
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", "webapp.store:migrations")
        with self._transaction() as connection:
            if not self.is_sqlite:
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            command.upgrade(config, "heads")


def sqlite_url(folder: Path) -> str:
    """The database in a data folder, which is made if need be, readable by its owner alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder.resolve() / "lab.sqlite3"
    # Opening and closing the file outside SQLite would drop the locks that this process holds on it.
    if not file.exists():
        file.touch(mode=0o600)
    return f"sqlite:///{file}"


def _prepare_sqlite(connection: Any, _: Any) -> None:
    # In WAL mode only synchronous=FULL keeps the last commit through a power cut.
    for pragma in ("busy_timeout=20000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
