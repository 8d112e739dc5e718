from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tests.classroom.school import School
from webapp.store import schema
from webapp.store.database import Database
from webapp.store.server_values import secret_key


def test_the_migrations_make_exactly_what_the_models_describe(database_url):
    with closing(Database(database_url)) as database, database.snapshot() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.models()) == []


def test_the_migrations_form_one_line_in_the_order_of_their_files():
    scripts = ScriptDirectory.from_config(schema.alembic_config(None))
    chain = {script.revision: script.down_revision for script in scripts.walk_revisions()}
    assert chain == dict(zip(schema.REVISIONS, [None, *schema.REVISIONS], strict=False))


def start(url):
    with closing(Database(url)) as database:
        schema.migrate(database)
        return secret_key(database)


def test_processes_that_start_together_agree_on_the_schema_and_the_key(new_database):
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert len(set(processes.map(start, [new_database()] * 2))) == 1


def test_a_nul_in_what_people_send_is_never_a_fault(lab, client, new_client):
    school = School(lab, new_client)
    student = school.join(1)
    school.variant(student, school.words)
    answers = [
        client.post("/api/runs", json={"table": "p\x00,d\n0,a\x00\n1,b\n"}),
        client.post("/data", data={"text": "p,d\n0,0\n1,1\n", "name": "a\x00.csv"}, follow_redirects=True),
        client.post("/portal/join", data=school.join_form("2\x00")),
        client.post("/portal/login", data={"code": "\x00"}),
        client.post("/teach/login", data={"login": "\x00", "password": "\x00"}),
        school.submit(student, {"text": "a\x00b", "\x00": "\x00"}, school.words),
        student.post("/portal/runs/%00/forget"),
        *(student.get(f"/{section}/a%00") for section in ("r", "n", "jobs", "data", "portal/questions")),
    ]
    assert [answer.request.path for answer in answers if answer.status_code >= 500] == []
