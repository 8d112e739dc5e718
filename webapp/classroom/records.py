"""The whole history of one student at one question, which the student and the instructor both see."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from webapp.classroom import variants
from webapp.classroom.marks import points_for
from webapp.classroom.results import Results, Standing
from webapp.classroom.times import Phase, Schedule
from webapp.classroom.variants import Words
from webapp.exercises.grade import Grade
from webapp.exercises.variant import Variant
from webapp.store.assignments import Question
from webapp.store.courses import Student
from webapp.store.coursework import Attempt, Change, Work, attempts_at
from webapp.store.database import Database


@dataclass(frozen=True)
class Submission:
    """An attempt, with the variant that it answered and the grade that it got at the time."""

    attempt: Attempt
    number: int
    worth: int

    @cached_property
    def variant(self) -> Variant | Words:
        return variants.restore(self.attempt.variant)

    @cached_property
    def grade(self) -> Grade | None:
        return Grade.from_json(self.attempt.grade) if self.attempt.grade else None

    @property
    def points(self) -> int | None:
        return None if self.attempt.score is None else points_for(self.attempt.score, self.worth)


@dataclass(frozen=True)
class Record:
    student: Student
    question: Question
    results: Results
    work: Work | None
    submissions: Sequence[Submission]

    @classmethod
    def of(cls, database: Database, student: Student, question: Question) -> Self:
        results = Results.of(database, question.assignment, student)
        with database.read() as session:
            work, attempts = session.get(Work, (student.id, question.id)), attempts_at(session, question.id, student.id)
        submissions = [Submission(attempt, number, question.points) for number, attempt in enumerate(attempts, 1)]
        return cls(student, question, results, work, submissions)

    @cached_property
    def variant(self) -> Variant | Words | None:
        return variants.restore(self.work.variant) if self.work else None

    @property
    def draft(self) -> dict[str, str]:
        return self.variant.answer_from(self.work.draft) if self.work and self.variant else {}

    @property
    def standing(self) -> Standing:
        return self.results.at(self.student, self.question)

    @cached_property
    def schedule(self) -> Schedule:
        return self.results.schedule(self.student)

    @property
    def attempts_left(self) -> int:
        return max(0, self.question.assignment.attempts - self.standing.attempts_used)

    @property
    def can_answer(self) -> bool:
        return self.schedule.phase is Phase.OPEN and self.attempts_left > 0 and not self.question.voided

    @property
    def history(self) -> list[Submission | Change]:
        """Newest first."""
        changes = [change for change in self.results.changes if change.question_id in (None, self.question.id)]
        events: list[Submission | Change] = [*self.submissions, *changes]
        return sorted(events, key=lambda e: e.attempt.at if isinstance(e, Submission) else e.at, reverse=True)
