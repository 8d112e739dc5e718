"""Every student's total for every published assignment, and its layouts for Moodle and Canvas."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from webapp.classroom import assignments, students
from webapp.classroom.marks import written
from webapp.classroom.results import Results
from webapp.store.courses import Course, Student
from webapp.store.database import Database


class Layout(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"


def published_results(database: Database, course: Course, only: Student | None = None) -> list[Results]:
    found = assignments.of_course(database, course)
    return [Results.of(database, assignment, only) for assignment in found if assignment.published]


@dataclass(frozen=True)
class Gradebook:
    students: list[Student]
    columns: list[Results]

    @classmethod
    def of(cls, database: Database, course: Course) -> Self:
        return cls(students.of_course(database, course), published_results(database, course))

    @property
    def to_mark(self) -> int:
        return sum(results.to_mark(question) for results in self.columns for question in results.questions)

    def rows(self, layout: Layout) -> Iterator[list[str]]:
        """The headings are those that each system looks for, so they are not translated. No mark is a blank."""
        if layout is Layout.CANVAS:
            yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *self._titles()]
            yield ["Points Possible", "", "", "", "", *(written(results.worth) for results in self.columns)]
        else:
            yield ["Full name", "ID number", "Email address", *self._titles()]
        for student in self.students:
            if layout is Layout.CANVAS:
                who = [student.name, student.canvas_id, student.number, student.canvas_login, student.section]
            else:
                who = [student.name, student.number, student.email]
            yield [*who, *(written(results.total(student)) for results in self.columns)]

    def _titles(self) -> Iterator[str]:
        """Distinct, and without the final "(12)" that Canvas would take for one of its own IDs."""
        seen: Counter[str] = Counter()
        for results in self.columns:
            title = results.assignment.title.replace("(", "[").replace(")", "]")
            seen[title] += 1
            yield title if seen[title] == 1 else f"{title} [{seen[title]}]"
