"""What earlier releases stored opens whole, after every migration since."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.store.keeping import KEPT, shown_network, shown_run
from webapp.lab import runs
from webapp.lab.exports.experiment_file import open_file
from webapp.store import copying, schema
from webapp.store.database import Database, sqlite_url


@pytest.fixture(params=sorted(folder.name for folder in KEPT.iterdir()))
def kept(request):
    return KEPT / request.param


@pytest.fixture
def shown(kept):
    return json.loads((kept / "shown.json").read_text())


@pytest.fixture
def database_url(kept, new_database, tmp_path):
    """The dump's rows in a database of the dump's own revision, which the app then has to upgrade."""
    with closing(Database(sqlite_url(tmp_path))) as dump, closing(Database(new_database())) as database:
        with closing(sqlite3.connect(dump.file)) as connection:
            connection.executescript((kept / "dump.sql").read_text(encoding="utf-8"))
        schema.migrate(database, kept.name)
        with dump.snapshot() as connection:
            copying.copy_rows(connection, database)
    return database.url


@pytest.fixture
def get(client):
    return lambda path: client.get(path).json


def test_links_show_the_same_steps_and_networks(shown, client, get):
    assert {run_id: shown_run(get, run_id) for run_id in shown["runs"]} == shown["runs"]
    assert {link_id: shown_network(get, link_id) for link_id in shown["networks"]} == shown["networks"]
    pages = [f"/r/{run_id}?step=5" for run_id in shown["runs"]] + [f"/n/{link_id}" for link_id in shown["networks"]]
    assert {client.get(page).status_code for page in pages} == {200}


def test_people_sign_in_and_find_the_same_marks(shown, new_client):
    instructor = new_client()
    instructor.post("/teach/login", data=shown["instructor"])
    assert instructor.get(f"{shown['course']}/gradebook/moodle.csv").text.splitlines() == shown["gradebook"]
    for code in shown["codes"]:
        (student := new_client()).post("/portal/login", data={"code": code})
        pages = [student.get(question) for question in shown["questions"]]
        assert {page.status_code for page in pages} == {200}
        assert all(words in pages[-1].text for words in ("¿Señal?", "A draft.", "Say which line."))


def test_an_exported_experiment_trains_the_same_run(kept, shown, lab, get):
    run_id = runs.finished(lab, open_file(lab, (kept / "experiment.json").read_bytes()))
    assert shown_run(get, run_id) == shown["runs"][shown["exported"]]
