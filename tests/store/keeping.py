"""Make a kept dump: python -m tests.store.keeping

Each folder of kept/ holds a database as one schema revision wrote it, an experiment that it exported, and what it
showed. Add one for a release that stores something new. Never change one: it stands for data that users have.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.people import PASSWORD, Lesson
from tests.server import Server
from webapp.classroom import variants
from webapp.exercises.registry import KINDS
from webapp.store.courses import Student
from webapp.store.coursework import Work
from webapp.store.database import Database, sqlite_url
from webapp.store.schema import REVISIONS

KEPT = Path(__file__).with_name("kept")
OR, XOR = (f"p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,{last}\n" for last in (1, 0))
THREE = "Tamaño;Color;Clase\n0,5;rojo;a\n1,25;azul;b\n3;rojo;c\n-2;verde;a\n2,5;azul;c\n"
DIGITS = "x,y,d\n0.1234567890123456789,1,0\n0.1234567890123456788,2,1\n3,-0.3333333333333333333,1\n1,1,0\n"
RUNS = [
    {"table": OR, "rate": "0.1", "weights": [["1.5", "0.5", "1.5"]]},
    {"table": XOR, "coding": "bipolar", "at_zero": "mistake", "update": "sign", "notation": "threshold"},
    {"table": THREE, "scheme": "rivals", "weights": "random", "seed": 3, "max_epochs": 30},
    {"table": THREE, "scheme": "independent", "max_epochs": 30},
    {"table": DIGITS, "order": "shuffled", "seed": 7, "max_epochs": 40},
    {"table": OR, "rate": "0.0001", "weights": [["1.5", "0.5", "1.5"]], "max_epochs": 100_000},  # a long one
]
NETWORKS = [
    {"table": XOR, "method": "given", "layers": [[["-0.5", "1", "1"], ["-1.5", "1", "1"]], [["-0.5", "1", "-1"]]]},
    {"table": XOR, "method": "construct"},
    {"table": XOR, "method": "backprop", "hidden": [3], "seed": 1, "max_epochs": 40},
]
_RUN_FACTS = ("outcome", "epochs", "steps", "updates", "misclassified", "weights")


def shown_run(get, run_id):
    """`get` takes a path and gives its JSON. Sentences are left out, since they may be reworded."""
    run = get(f"/api/runs/{run_id}")
    starts = (1, run["steps"] // 2, run["steps"] - 2)
    return {name: run[name] for name in _RUN_FACTS} | {
        "data": [*(run["data"][name] for name in ("rows", "inputs", "classes")), len(run["data"]["notes"])],
        "trace": [get(f"/api/runs/{run_id}/steps?start={start}&count=3") for start in starts],
    }


def shown_network(get, network_id):
    network = get(f"/api/networks/{network_id}")
    layers = [[[round(float(weight), 9) for weight in row] for row in layer] for layer in network["layers"]]
    return {"layers": layers, "activation": network["activation"], "misclassified": network["misclassified"]}


def _hold_class(server, run_id):
    """One student is right throughout, and one is wrong. A mark is set by hand, and a draft is left."""
    lesson = Lesson(server, kinds=(*KINDS, "open"))
    students = {str(number): lesson.join(number) for number in (1, 2)}
    with closing(Database(sqlite_url(server.folder / "data"))) as database, database.read() as session:
        for stored in session.query(Student).all():
            student, is_right = students[stored.number], stored.number == "1"
            for question in lesson.questions[:-1]:
                student.get(question)
                variant = variants.restore(session.get(Work, (stored.id, question[-24:])).variant)
                answer = variant.right_answer() if is_right else variant.wrong_answer()
                student.post(question, **{f"answer-{name}": value for name, value in answer.items()})
            student.post(f"/portal/runs/{run_id}", title="OR")
            student.post(lesson.questions[-1], **{"answer-text": "Una recta separa las dos clases. ¿Señal?"})
            student.post(f"{lesson.questions[-1]}/draft", **{"answer-text": "A draft."})
            record = f"{lesson.questions[-1].replace('portal', 'teach')}/students/{stored.id}"
            lesson.instructor.post(record, points="7.5" if is_right else "2", comment="Say which line.")
    return {
        "instructor": {"login": "instructor", "password": PASSWORD},
        "course": lesson.course,
        "gradebook": lesson.instructor.get(f"{lesson.course}/gradebook/moodle.csv").splitlines(),
        "codes": [student.code for student in students.values()],
        "questions": lesson.questions,
    }


def main():
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as server:
        runs = [server.api("/api/runs", run)["id"] for run in RUNS]
        networks = [server.api("/api/networks", network)["id"] for network in NETWORKS]
        shown = _hold_class(server, runs[0]) | {
            "runs": {run_id: shown_run(server.api, run_id) for run_id in runs},
            "networks": {network_id: shown_network(server.api, network_id) for network_id in networks},
            "exported": runs[4],
        }
        (folder := KEPT / REVISIONS[-1]).mkdir()
        (folder / "experiment.json").write_bytes(server.fetch(f"/r/{runs[4]}/experiment.json"))
        lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in shown.items())
        (folder / "shown.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
        with closing(sqlite3.connect(server.folder / "data/lab.sqlite3")) as connection:
            (folder / "dump.sql").write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
