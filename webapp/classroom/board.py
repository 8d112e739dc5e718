"""The live board: who has started, who is stuck, and the class's mistakes by habit."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from webapp.classroom import limits, students
from webapp.classroom.results import Results, Standing
from webapp.classroom.times import Phase
from webapp.exercises.grade import Habit
from webapp.store.assignments import Assignment, Question
from webapp.store.base import now
from webapp.store.courses import Student
from webapp.store.database import Database


class Progress(StrEnum):
    """In the order in which the board lists students."""

    STUCK = "stuck"
    WORKING = "working"
    NOT_STARTED = "not_started"
    FINISHED = "finished"


@dataclass(frozen=True)
class Seat:
    student: Student
    alias: int  # stands for the name on a projector
    progress: Progress
    standings: list[Standing]  # one for each question
    total: int | None


@dataclass(frozen=True)
class Slip:
    seat: Seat
    question: Question
    attempt_id: str
    mended: bool


@dataclass(frozen=True)
class Mistake:
    habit: Habit
    slips: list[Slip]

    @property
    def students(self) -> int:
        return len({slip.seat.student.id for slip in self.slips})


@dataclass(frozen=True)
class Board:
    results: Results
    seats: list[Seat]
    mistakes: list[Mistake]  # the commonest first

    @classmethod
    def of(cls, database: Database, assignment: Assignment, *, anonymous: bool = False) -> Self:
        results, everyone = Results.of(database, assignment), students.of_course(database, assignment.course)
        # IDs are random, so neither an alias nor the order of the rows tells whose it is.
        by_chance = sorted(everyone, key=lambda student: student.id)
        aliases = {student.id: alias for alias, student in enumerate(by_chance, 1)}
        seats = [
            Seat(
                student,
                aliases[student.id],
                _progress(results, student),
                [results.at(student, question) for question in results.questions],
                results.total(student),
            )
            for student in (by_chance if anonymous else everyone)
        ]
        order = list(Progress)
        return cls(results, sorted(seats, key=lambda seat: order.index(seat.progress)), _mistakes(results, seats))

    @property
    def counts(self) -> Counter[Progress]:
        return Counter(seat.progress for seat in self.seats)


def _progress(results: Results, student: Student) -> Progress:
    """Stuck is being idle with work left to do, or having tried a question again and again without success."""
    standings = [results.at(student, question) for question in results.counted]
    active = [standing for standing in standings if standing.active_at]
    if not active:
        return Progress.FINISHED if results.total(student) is not None else Progress.NOT_STARTED
    if results.schedule(student).phase is not Phase.OPEN:
        return Progress.FINISHED
    current = max(active, key=lambda standing: standing.active_at or now())
    is_wrong = bool(current.tried) and current.tried[-1].score not in (None, 1)
    can_retry = is_wrong and current.attempts_used < results.assignment.attempts
    if all(standing.tried for standing in standings) and not can_retry:
        return Progress.FINISHED
    is_idle = now() - (current.active_at or now()) > limits.STUCK_AFTER
    keeps_failing = is_wrong and current.attempts_used >= limits.STUCK_ATTEMPTS
    return Progress.STUCK if is_idle or keeps_failing else Progress.WORKING


def _mistakes(results: Results, seats: list[Seat]) -> list[Mistake]:
    slips: dict[str, list[Slip]] = defaultdict(list)
    for seat in seats:
        for question, standing in zip(results.questions, seat.standings, strict=True):
            latest = {attempt.habit: attempt.id for attempt in standing.tried if attempt.habit and not question.voided}
            for habit, attempt_id in latest.items():
                slips[habit].append(Slip(seat, question, attempt_id, mended=standing.tried[-1].score == 1))
    return sorted((Mistake(Habit(habit), found) for habit, found in slips.items()), key=lambda m: -m.students)
