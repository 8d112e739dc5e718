"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, Row, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.orm import Session

from webapp.learning.messages import Refusal

FILE_NAME = "lab.sqlite3"

_DRIVERS = {"sqlite": "sqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}
_CONNECTIONS = 10  # kept open: one for each of a worker's threads
_WAIT_SECONDS = 20  # for another writer
_POSTGRES_OPTIONS = {"connect_timeout": "5", "tcp_user_timeout": "20000", "client_encoding": "utf8"}
_PRAGMAS = (
    f"busy_timeout={_WAIT_SECONDS * 1000}",
    "journal_mode=WAL",
    "synchronous=FULL",  # in WAL mode nothing less keeps the last commit through a power cut
    "foreign_keys=ON",
    "secure_delete=ON",
    "journal_size_limit=16000000",
)


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        try:
            parts = make_url(url)
            parts = parts.set(drivername=_DRIVERS[parts.get_backend_name()])
        except (ArgumentError, KeyError, ValueError):
            raise Refusal.of("database_url_unknown") from None  # the cause would quote the password
        self.is_sqlite = parts.drivername == "sqlite"
        self.file = Path(parts.database or "") if self.is_sqlite else None
        self.name = str(self.file or parts.set(drivername="postgresql", query={}))  # shows no password
        if not self.is_sqlite:
            parts = parts.set(query=_POSTGRES_OPTIONS | dict(parts.query))
        try:
            self.engine = create_engine(
                parts,
                hide_parameters=True,
                pool_size=_CONNECTIONS,
                pool_use_lifo=True,
                pool_pre_ping=not self.is_sqlite,
            )
        except ImportError:
            raise Refusal.of("postgres_extra_missing") from None
        # SQLite's connections always commit each statement outside `transaction`: switching would cost a statement.
        self._autocommit = (
            self.engine if self.is_sqlite else self.engine.execution_options(isolation_level="AUTOCOMMIT")
        )
        self._writing = threading.Lock()
        self._inode: int | None = None
        if self.is_sqlite:
            event.listen(self.engine, "do_connect", lambda *_: self.require_file())
            event.listen(self.engine, "connect", self._prepare_sqlite)

    def read(self) -> Session:
        """A session for `with`, whose queries each see the latest commit and wait for no writer."""
        return Session(self._autocommit)

    def scalar(self, query: Executable, **parameters: Any) -> Any:
        """One value, without the cost of a session."""
        with self._autocommit.connect() as connection:
            return connection.scalar(query, parameters)

    def row(self, query: Executable, **parameters: Any) -> Row[*tuple[Any, ...]] | None:
        with self._autocommit.connect() as connection:
            return connection.execute(query, parameters).first()

    def change(self, statement: Executable, **parameters: Any) -> int:
        """One statement, durable on return, and how many rows it changed.

        No Python runs while it holds SQLite's write lock, so it never keeps writers waiting for the GIL.
        """
        with self._autocommit.connect() as connection:
            changed = connection.execute(statement, parameters).rowcount
        self.require_file()
        return changed

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction, durable when the block ends."""
        with self.transaction() as connection, Session(connection, expire_on_commit=False) as session:
            yield session
            session.flush()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Like `write`, without the cost of a session."""
        if not self.is_sqlite:
            with self.engine.begin() as connection:
                yield connection
            return
        # SQLite's own waiting is a sleep of up to 100 ms between tries. A process's threads queue here instead.
        if not self._writing.acquire(timeout=_WAIT_SECONDS):
            raise _failure("database is locked")
        try:
            with self.engine.begin() as connection:
                # A deferred transaction that has read cannot wait for the write lock: it would fail at once.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
                self.require_file()
        finally:
            self._writing.release()

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Reads that all see the same moment, while others go on writing."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    def require_file(self) -> None:
        """SQLite would go on committing to a file that has been deleted or replaced, where nobody will find it."""
        if self.file and self._inode is not None and _inode_of(self.file) != self._inode:
            raise _failure(f"{self.file} was removed or replaced while in use")

    def erase_log(self) -> bool:
        """Empty SQLite's write-ahead log, which holds copies of deleted rows. False if a long read stopped it."""
        if not self.is_sqlite:
            return True
        with self._autocommit.connect() as connection:
            connection.detach()  # the short wait, which writers would share, must not return to the pool
            connection.exec_driver_sql("PRAGMA busy_timeout=500")
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    def close(self) -> None:
        self.engine.dispose()

    def _prepare_sqlite(self, connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        if self.file and self._inode is None:
            self._inode = _inode_of(self.file)


def sqlite_url(folder: Path) -> str:
    """The database in a data folder, which is made if need be, readable by its owner alone."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder.resolve() / FILE_NAME
    # Opening and closing the file outside SQLite would drop the locks that this process holds on it.
    if not file.exists():
        file.touch(mode=0o600)
    return file_url(file)


def file_url(file: Path) -> str:
    return make_url("sqlite://").set(database=str(file)).render_as_string()


def reason_of(error: Exception) -> str:
    """For logs. PostgreSQL's further lines quote the values of a row, which may be a code."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _inode_of(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None


def _failure(reason: str) -> OperationalError:
    return OperationalError(None, None, sqlite3.OperationalError(reason))
