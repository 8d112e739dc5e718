import re
import urllib.error

import pytest
from click.testing import CliRunner

from tests.people import PASSWORD, Lesson, Person
from tests.postgres import Postgres
from tests.server import Server
from webapp.cli import main

OR = {"table": "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"}


def test_two_servers_on_one_database_serve_each_others_links_and_sign_ins(postgres, tmp_path_factory):
    url = postgres.new_database()
    spellings = (url, url.replace("postgresql:", "postgres:"))
    first, second = (Server(tmp_path_factory.mktemp("server"), environment={"DATABASE_URL": url}) for url in spellings)
    with first, second:
        run = first.api("/api/runs", OR)
        assert second.api(f"/api/runs/{run['id']}") == run
        lesson = Lesson(first)
        student = lesson.join(1)
        student.server = lesson.instructor.server = second
        student.post(lesson.questions[0], **{"answer-text": "Because it is separable."})
        marking = lesson.questions[0].replace("portal", "teach") + "/marking"
        assert "Because it is separable." in lesson.instructor.get(marking)

        lesson.instructor.post("/teach/logout")
        lesson.instructor.server = first
        lesson.instructor.get(marking)
        assert lesson.instructor.path == "/teach/login"
    assert not (first.folder / "data").exists()


def test_one_command_moves_a_laptops_data_and_its_people_stay_signed_in(postgres, tmp_path):
    url = postgres.new_database()
    with Server(tmp_path) as laptop:
        run, lesson = laptop.api("/api/runs", OR), Lesson(laptop)
        (student := lesson.join(1)).post(lesson.questions[0], **{"answer-text": "Porque sí."})
    command = ["move", url, "--data", str(tmp_path / "data")]
    moved, again = (CliRunner().invoke(main, command, env={"PERCEPTRON_LAB_DATA": ""}) for _ in range(2))
    assert "Copied 1 link, 1 course, 1 student, 1 attempt" in moved.output
    assert again.exit_code == 1 and "--replace" in again.output
    assert postgres.password not in moved.output + again.output

    with Server(tmp_path, environment={"DATABASE_URL": url}) as student.server:
        assert student.server.api(f"/api/runs/{run['id']}") == run
        assert "Porque sí." in student.get(lesson.questions[0])
        assert "Neural networks" in Person(student.server).post("/teach/login", login="instructor", password=PASSWORD)


def test_a_lost_database_is_never_a_false_saved_and_the_log_keeps_no_secret(tmp_path):
    with Postgres() as postgres, Server(tmp_path, environment={"DATABASE_URL": postgres.new_database()}) as server:
        run, lesson = server.api("/api/runs", OR), Lesson(server)
        student, stranger = lesson.join(1), Person(server)
        postgres.stop()
        try:
            for request in (
                lambda: server.fetch("/healthz"),
                lambda: server.api("/api/runs", OR),
                lambda: student.post(lesson.questions[0], **{"answer-text": "An answer."}),
                lambda: stranger.post("/portal/login", code=student.code),
                lambda: stranger.post("/teach/login", login="instructor", password=PASSWORD),
            ):
                with pytest.raises(urllib.error.HTTPError, match="503") as refusal:
                    request()
                assert b"nothing was saved" in refusal.value.read()
        finally:
            postgres.start()
        assert server.api(f"/api/runs/{run['id']}") == run
    assert "The database failed" in server.output
    secrets = (postgres.password, PASSWORD, student.code, lesson.join_code, "Traceback")
    assert not re.search("|".join(secret.replace("-", "-?") for secret in secrets), server.output)
