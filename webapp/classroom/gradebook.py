"""Every student's total for every published assignment, and its layouts for Moodle and Canvas."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from webapp.classroom import students
from webapp.classroom.marks import written
from webapp.classroom.results import Results, published_results
from webapp.store.courses import Course, Student
from webapp.store.database import Database

# Canvas takes a final "(12)" for one of its own IDs. A semicolon would have the first heading quoted too, and
# Canvas's parser refuses a quote after the byte order mark.
_IN_A_TITLE = str.maketrans("();", "[],")
# Canvas silently skips a column whose heading holds the name of one of its own totals, in just these capitals.
_A_TOTAL = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")


class Layout(StrEnum):
    MOODLE = "moodle"
    CANVAS = "canvas"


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
        """The headings are those that each system looks for, so they are not translated."""
        return self._for_canvas() if layout is Layout.CANVAS else self._for_moodle()

    def _for_canvas(self) -> Iterator[list[str]]:
        yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *self._titles()]
        yield ["Points Possible", "", "", "", "", *(written(results.worth) for results in self.columns)]
        for student in self.students:
            # Canvas takes any row whose name holds these words for the row above, and a student types their own name.
            name = student.name.replace("Points Possible", "points possible")
            yield [name, student.canvas_id, student.number, student.canvas_login, student.section, *self._of(student)]

    def _for_moodle(self) -> Iterator[list[str]]:
        """Moodle gives the marks of a row with a blank address to the student above, and its "no grade" is a dash."""
        yield ["Full name", "ID number", "Email address", *self._titles()]
        has_emails = any(student.email for student in self.students)
        for student in self.students:
            email = student.email or (f"no address for {student.number}" if has_emails else "")
            yield [student.name, student.number, email, *(total or "-" for total in self._of(student))]

    def _of(self, student: Student) -> Iterator[str]:
        return (written(results.total(student)) for results in self.columns)

    def _titles(self) -> Iterator[str]:
        seen: Counter[str] = Counter()
        for results in self.columns:
            title = _A_TOTAL.sub(lambda words: words[0].capitalize(), results.assignment.title.translate(_IN_A_TITLE))
            seen[title] += 1
            yield title if seen[title] == 1 else f"{title} [{seen[title]}]"
