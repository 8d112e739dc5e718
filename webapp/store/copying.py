"""Copy a whole database, between SQLite and PostgreSQL in either direction. A backup is such a copy in one file."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, LargeBinary, MetaData, Table, delete, exists, insert, select
from sqlalchemy.exc import DatabaseError

from webapp.learning.messages import Refusal
from webapp.store import schema
from webapp.store.database import Database, sqlite_url

Counts = dict[str, int]  # rows by table

_PASSING = {"jobs", "findings", "uploads", "allowances", "sign_in_tries"}  # they expire within a day, and stay behind
_OF_A_NEW_SERVER = {"server_values", "counters", "tickets"}  # rows that exist before anyone has stored anything
_ROWS_AT_ONCE = 500
_BINARY_ROWS_AT_ONCE = 8  # one may hold tens of megabytes


def back_up(source: Database, file: Path) -> Counts:
    """One moment of a database that may be in use, which is neither changed nor upgraded. `file` appears only whole."""
    if file.exists():
        raise Refusal.of("backup_exists", file=str(file))
    with _scratch(file.parent) as copy:
        counts = _copy_as_it_is(source, copy)
        with copy.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=DELETE")  # so that it can be read from a read-only place
        copy.close()
        Path(copy.name).rename(file)
    return counts


def restore(file: Path, target: Database, *, replace: bool) -> Counts:
    """The backup may be from an older release, and is left as it is."""
    if Path(f"{file}-wal").exists():
        raise Refusal.of("backup_in_use", file=str(file))
    with _scratch() as copy:
        shutil.copyfile(file, copy.name)
        try:
            with copy.snapshot() as connection:
                is_whole = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
                is_backup = is_whole and schema.revision_of(connection)
        except DatabaseError:
            is_backup = False
        if not is_backup:
            raise Refusal.of("not_a_backup", file=str(file))
        return _upgrade_into(copy, target, replace)


def move(source: Database, target: Database, *, replace: bool) -> Counts:
    """Like a backup and its restoring in one. The source is left as it is."""
    with _scratch() as copy:
        _copy_as_it_is(source, copy)
        return _upgrade_into(copy, target, replace)


def copy_rows(source: Connection, target: Database, *, replace: bool = False) -> Counts:
    """Between two databases of one revision, in one transaction."""
    with target.transaction() as connection:
        tables, originals = _tables(connection), _tables(source)
        if not target.is_sqlite:  # or a running server could add a row between the look and the deletion
            connection.exec_driver_sql(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        lasting = [table for name, table in tables.items() if name not in _PASSING | _OF_A_NEW_SERVER]
        if not replace and any(connection.scalar(select(exists().select_from(table))) for table in lasting):
            raise Refusal.of("database_not_empty", database=target.name)
        for table in reversed(tables.values()):
            connection.execute(delete(table))
        kept = (name for name in tables if name not in _PASSING)
        return {name: _copy_table(source, originals[name], connection, tables[name]) for name in kept}


def _copy_as_it_is(source: Database, empty: Database) -> Counts:
    if source.file and not source.file.exists():
        raise Refusal.of("database_never_used", database=source.name)
    with source.snapshot() as connection:
        if not (revision := schema.revision_of(connection)):
            raise Refusal.of("database_never_used", database=source.name)
        schema.migrate(empty, revision)
        return copy_rows(connection, empty)


def _upgrade_into(copy: Database, target: Database, replace: bool) -> Counts:
    schema.migrate(copy)
    schema.migrate(target)
    with copy.snapshot() as connection:
        counts = copy_rows(connection, target, replace=replace)
    target.erase_log()
    return counts


def _tables(connection: Connection) -> dict[str, Table]:
    """As the database has them, which for an older release is not as the models do. Parents come first.

    A PostgreSQL database may hold another program's tables too, and they are none of our business.
    """
    found, ours = MetaData(), schema.models().tables
    found.reflect(connection, only=lambda name, _: name in ours)
    return {table.name: table for table in found.sorted_tables}


def _copy_table(source: Connection, original: Table, target: Connection, table: Table) -> int:
    is_binary = any(isinstance(column.type, LargeBinary) for column in table.columns)
    query = select(original).execution_options(yield_per=_BINARY_ROWS_AT_ONCE if is_binary else _ROWS_AT_ONCE)
    copied = 0
    for rows in source.execute(query).mappings().partitions():
        target.execute(insert(table), list(map(dict, rows)))
        copied += len(rows)
    return copied


@contextmanager
def _scratch(beside: Path | None = None) -> Iterator[Database]:
    with (
        TemporaryDirectory(prefix=".perceptron-lab-", dir=beside) as folder,
        closing(Database(sqlite_url(Path(folder)))) as database,
    ):
        yield database
