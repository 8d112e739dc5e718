import sqlite3
import threading
from contextlib import closing

import pytest
from click.testing import CliRunner
from sqlalchemy import func, select

from tests.classroom.school import School
from webapp.cli import main
from webapp.lab.links import Links
from webapp.store import quotas, schema
from webapp.store.database import Database
from webapp.store.links import Link, StoredTable


def command(url, *arguments):
    environment = {"DATABASE_URL": url, "PERCEPTRON_LAB_DATA": ""}
    return CliRunner().invoke(main, list(map(str, arguments)), env=environment, catch_exceptions=False)


def contents(url):
    tables = [table for name, table in schema.models().tables.items() if name not in ("allowances", "sign_in_tries")]
    with closing(Database(url)) as database, database.snapshot() as connection:
        return {table.name: connection.execute(select(table).order_by(*table.primary_key)).all() for table in tables}


@pytest.fixture
def backup(lab, new_client, make_run, database_url, tmp_path):
    school = School(lab, new_client)
    school.submit(school.join(1), {"text": "Señal"}, school.words)
    make_run()
    assert "Saved 1 link, 1 course, 1 student, 1 attempt" in command(database_url, "backup", tmp_path / "copy").output
    return tmp_path / "copy"


def test_a_backup_is_one_private_file_that_restores_every_row(backup, database_url, new_database):
    assert list(backup.parent.iterdir()) == [backup] and backup.stat().st_mode & 0o077 == 0
    before = backup.read_bytes()
    assert command(fresh := new_database(), "restore", backup).exit_code == 0
    assert contents(fresh) == contents(database_url)
    assert backup.read_bytes() == before


def test_nothing_is_overwritten_unasked(backup, database_url, make_run):
    saved, file = contents(database_url), backup.read_bytes()
    make_run(rate="2")
    newer = contents(database_url)
    refused = command(database_url, "restore", backup)
    assert refused.exit_code == 1 and "--replace" in refused.output
    assert "already exists" in command(database_url, "backup", backup).output
    assert (contents(database_url), backup.read_bytes()) == (newer, file)

    assert command(database_url, "restore", backup, "--replace").exit_code == 0
    assert contents(database_url) == saved != newer


@pytest.mark.parametrize("damage", [lambda data: data[: len(data) // 2], lambda _: b"", lambda _: b"p1,p2,d\n"])
def test_a_file_that_is_no_backup_replaces_nothing(damage, backup, database_url):
    before = contents(database_url)
    backup.write_bytes(damage(backup.read_bytes()))
    assert "is not a Perceptron Lab backup" in command(database_url, "restore", backup, "--replace").output
    assert contents(database_url) == before


def test_a_backup_from_a_newer_release_is_refused(backup, database_url):
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999_future'")
    assert "newer release" in command(database_url, "restore", backup, "--replace").output


def test_a_mistyped_folder_is_not_backed_up_as_an_empty_one(tmp_path):
    result = command("", "backup", tmp_path / "copy", "--data", tmp_path / "typo")
    assert result.exit_code == 1 and "no Perceptron Lab data" in result.output
    assert not list(tmp_path.iterdir())


def test_a_backup_made_during_writes_holds_one_moment(lab, make_run, database_url, new_database, tmp_path):
    done, first = threading.Event(), make_run()

    def keep_training():
        for number in range(2, 5_000):
            make_run(f"p,d\n0,0\n{number},1\n")
            if done.is_set():
                return

    (writer := threading.Thread(target=keep_training)).start()
    try:
        assert command(database_url, "backup", tmp_path / "copy").exit_code == 0
    finally:
        done.set()
        writer.join()
    command(fresh := new_database(), "restore", tmp_path / "copy")
    with closing(Database(fresh)) as restored, restored.transaction() as connection:
        charged = sum(connection.scalar(select(func.sum(model.anonymous_bytes))) for model in (Link, StoredTable))
        assert quotas.count(connection) == charged
        assert Links(restored, 0).open_run(first["id"]).epochs == first["epochs"]
