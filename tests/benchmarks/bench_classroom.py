"""300 students behind one address join, autosave and submit, all at once, on a real server with two workers."""

import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

from sqlalchemy import select

from tests.benchmarks.timing import print_table
from tests.people import Lesson, Person
from tests.server import Server
from webapp.classroom import variants
from webapp.store.assignments import Assignment
from webapp.store.base import now
from webapp.store.courses import Student
from webapp.store.coursework import Attempt, Work
from webapp.store.database import Database, sqlite_url

STUDENTS = 300


def together(name, calls):
    barrier = Barrier(len(calls) + 1)

    def timed(call):
        barrier.wait()
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    with ThreadPoolExecutor(len(calls)) as threads:
        waits = threads.map(timed, calls)
        barrier.wait()
        start = time.perf_counter()
        waits = list(waits)
        total = time.perf_counter() - start
    return name, len(calls), f"{total:.2f}", f"{statistics.median(waits) * 1000:.0f}", f"{max(waits) * 1000:.0f}"


def scenes(server, database):
    lesson, phones = Lesson(server, kinds=("trace",)), {}
    (question,), course, assignment = lesson.questions, lesson.course, lesson.assignment

    def everybody(name, act, clicks=1):
        return together(name, [partial(act, str(number)) for number in range(1, STUDENTS + 1)] * clicks)

    def alone(name, path):
        return together(name, [partial(lesson.instructor.get, path)])

    def join(number):
        phones[number].post("/portal/join", code=lesson.join_code, name=f"Student {number}", number=number)

    yield everybody("Open the join page", lambda number: phones.setdefault(number, Person(server)))
    yield everybody("Join, and the page that follows", join)
    yield everybody("Open a question (deals a variant)", lambda number: phones[number].get(question))
    with database.read() as session:
        dealt = session.execute(select(Student.number, Student.id, Work.variant).join(Work)).all()
    ids = {number: key for number, key, _ in dealt}
    right = {number: variants.restore(variant).right_answer() for number, _, variant in dealt}

    def typed(number, cells):
        return {f"answer-{name}": text for name, text in list(right[number].items())[:cells]}

    def submit(number):
        phones[number].post(question, **typed(number, 20))

    def autosave(number):
        phones[number].post(f"{question}/draft", **typed(number, None), student=ids[number], typed_at=10**14)

    yield everybody("Submit with a double click, and the pages that follow", submit, clicks=2)
    yield everybody("Autosave", autosave)
    yield alone("The board", f"{assignment}/board")
    with database.write() as session:
        session.scalar(select(Assignment)).due_at = now() - timedelta(minutes=1)
    yield alone("The gradebook, taking every draft at the deadline", f"{course}/gradebook/canvas.csv")
    yield alone("The gradebook again", f"{course}/gradebook/canvas.csv")
    yield alone("50 papers", f"{assignment}/papers")


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder, workers=2) as server:
        database = Database(sqlite_url(server.folder / "data"))
        print_table(
            ["Classroom", "Requests at once", "All done, s", "Median, ms", "Slowest, ms"], scenes(server, database)
        )
        with database.read() as session:
            attempts = session.execute(select(Attempt.student_id, Attempt.automatic, Attempt.score)).all()
    submitted = Counter(student for student, automatic, _ in attempts if not automatic)
    taken = Counter(student for student, automatic, score in attempts if automatic and score == 1)
    lost = 2 * STUDENTS - len(submitted) - len(taken)
    twice = len(attempts) - len(submitted) - len(taken)
    print(f"{STUDENTS} students, each with a submission and a later draft: {lost} lost, {twice} counted twice.\n")
    assert lost == twice == 0


if __name__ == "__main__":
    main()
