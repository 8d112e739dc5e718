"""Find the students in a grid of text, as a registrar, Moodle or Canvas lists them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.classroom import limits
from webapp.classroom.forms import one_line
from webapp.learning.messages import Message, Refusal

Rows = Sequence[Sequence[str]]

# Headings as `folded` writes them. Of several columns that could hold the number, the earliest here is taken.
_NUMBER = (
    *("sisuserid", "idnumber", "numerodeid", "studentnumber", "studentno", "studentid", "numerodeestudiante"),
    *("codigo", "codigoestudiante", "codigodeestudiante", "codigodelestudiante", "cod", "code", "matricula"),
    *("carnet", "carne", "legajo", "nia", "niu", "cedula", "documento", "identificacion", "dni", "rut"),
    *("sisloginid", "id", "number", "numero", "num", "nro", "no", "n"),
)
_EMAIL = (
    *("email", "emailaddress", "mail", "correo", "correoelectronico", "direcciondecorreo", "direccionemail"),
    "correoinstitucional",
)
_WHOLE_NAME = (
    *("fullname", "student", "studentname", "nombrecompleto", "estudiante", "alumno", "alumna", "alumnoa"),
    *("apellidosynombres", "apellidosynombre", "nombresyapellidos", "nombreyapellidos", "nombreyapellido"),
    *("apellidoynombre", "nombredelestudiante", "nombredelalumno"),
)
_GIVEN_NAMES = ("name", "firstname", "givenname", "nombre", "nombres", "primernombre", "segundonombre")
_SURNAME = re.compile("apellido|paterno|materno|surname|lastname|familyname")
_SECTION = ("section", "seccion", "group", "grupo")
_NOT_STUDENTS = ("pointspossible", "puntosposibles", "studenttest", "teststudent", "total", "totales")
_HEADINGS = frozenset((*_NUMBER, *_EMAIL, *_WHOLE_NAME, *_GIVEN_NAMES, *_SECTION))
_WHOLE_AS_FLOAT = re.compile(r"^(\d+)[.,]0$")
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_ROWS_ABOVE_HEADER = 20


@dataclass(frozen=True)
class Entry:
    name: str
    number: str
    email: str = ""
    section: str = ""
    canvas_id: str = ""
    canvas_login: str = ""


@dataclass(frozen=True)
class Roster:
    entries: tuple[Entry, ...]
    notes: tuple[Message, ...]


@dataclass(frozen=True)
class _Columns:
    name: Sequence[int]
    number: int
    email: int | None = None
    section: int | None = None
    canvas_id: int | None = None
    canvas_login: int | None = None

    def entry(self, row: Sequence[str]) -> Entry:
        name = " ".join(filter(None, (row[column] for column in self.name)))
        others = (self.email, self.section, self.canvas_id, self.canvas_login)
        number = _WHOLE_AS_FLOAT.sub(r"\1", row[self.number])
        return Entry(name, number, *("" if column is None else row[column] for column in others))


def folded(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def number_key(number: str) -> str:
    """What 0012345, 12.345 and 12345.0 have in common: spreadsheets drop zeros and add marks."""
    key = folded(_WHOLE_AS_FLOAT.sub(r"\1", number.strip()))
    return key.lstrip("0") or key[:1]


def read_roster(grid: Rows) -> Roster:
    if len(grid) > limits.STUDENTS + _ROWS_ABOVE_HEADER:
        raise Refusal.of("course_full", limit=limits.STUDENTS)
    width = min(max(map(len, grid), default=0), 200)  # a gradebook's marks follow the columns that matter
    rows = [
        [one_line(cell)[: limits.LINE_CHARACTERS] for cell in row[:width]] + [""] * (width - len(row)) for row in grid
    ]
    # A title block above the list may say "Name:" too, of the course, so the row most like a header is tried first.
    for place, row in sorted(enumerate(rows[:_ROWS_ABOVE_HEADER]), key=lambda pair: -_likeness_to_header(pair[1])):
        body = rows[place + 1 :]
        if (columns := _named_columns(row, body)) and not row[columns.number].isdigit():
            note = Message.of("roster_number_column", column=row[columns.number])
            return _roster(columns, [line for line in body if line != row], note)
    columns = _guessed_columns(rows)
    return _roster(columns, rows, Message.of("roster_number_guessed", column=columns.number + 1))


def _likeness_to_header(row: Sequence[str]) -> float:
    """Each known heading counts for it. A value counts against it, such as the code beside "Code:"."""
    known = sum(heading in _HEADINGS or bool(_SURNAME.search(heading)) for heading in map(folded, row))
    return known - any(cell.isdigit() or cell.endswith(":") for cell in row) / 2


def _named_columns(header: Sequence[str], body: Rows) -> _Columns | None:
    headings = [folded(cell) for cell in header]

    def find(names: Sequence[str]) -> list[int]:
        found = (headings.index(name) for name in names if name in headings)
        return [column for column in found if any(row[column] for row in body)]

    def first(*names: str) -> int | None:
        return next(iter(find(names)), None)

    name = find(_WHOLE_NAME)[:1] or find([*_GIVEN_NAMES, *dict.fromkeys(filter(_SURNAME.search, headings))])
    if not name:
        return None
    number = _number_column(body, name, find(_NUMBER), first(*_EMAIL))
    is_two_lists = all(headings[column] and headings.count(headings[column]) > 1 for column in (name[0], number))
    if is_two_lists or (not _mostly(body, number, r"\d|@") and _spills_over(header, body)):
        raise Refusal.of("roster_needs_headings")
    canvas_id = first("id") if {"sisuserid", "sisloginid"} & set(headings) else None
    return _Columns(name, number, first(*_EMAIL), first(*_SECTION), canvas_id, first("sisloginid"))


def _number_column(body: Rows, name: Sequence[int], headed: Sequence[int], email: int | None) -> int:
    """One that counts the rows, or that most students leave blank, is taken only if nothing else could be."""
    for column in headed:
        if _mostly(body, column, ".") and not _counts_rows(body, column):
            return column
    unnamed = [column for column in _numbered(body) if column not in name]
    counting = [column for column in headed if _counts_rows(body, column)]
    others = unnamed or [*counting, *([] if email is None else [email]), *headed][:1]
    if len(others) != 1:
        raise Refusal.of("roster_needs_headings")
    return others[0]


def _spills_over(header: Sequence[str], body: Rows) -> bool:
    """As when nothing but spaces stands between the columns, and between the words of a name."""
    return any(cell and not heading for row in body for heading, cell in zip(header, row, strict=True))


def _guessed_columns(rows: Rows) -> _Columns:
    numbers = _numbered(rows)
    columns = range(len(rows[0]) if rows else 0)
    emails = [column for column in columns if _mostly(rows, column, "@")]
    name = [
        column
        for column in columns
        if _mostly([row for row in rows if row[column]], column, r"[^\W\d]{2}") and column not in numbers + emails
    ]
    if len(numbers) != 1 or not name:
        raise Refusal.of("roster_needs_headings")
    return _Columns(name, numbers[0], next(iter(emails), None))


def _numbered(rows: Rows) -> list[int]:
    """The columns that could hold student numbers: mostly one word with three digits or more, and seldom repeated."""
    return [
        column
        for column in range(len(rows[0]) if rows else 0)
        if _mostly(rows, column, r"^(?=(\D*\d){3})[\w.-]+$")
        and 2 * len({row[column] for row in rows}) > len(rows)
        and not _counts_rows(rows, column)
    ]


def _mostly(rows: Rows, column: int, pattern: str) -> bool:
    return 2 * sum(bool(re.search(pattern, row[column])) for row in rows) > len(rows)


def _counts_rows(rows: Rows, column: int) -> bool:
    numbers = [row[column] for row in rows if row[column].isdigit()]
    return bool(numbers) and numbers == [str(number) for number in range(1, len(numbers) + 1)]


def _roster(columns: _Columns, rows: Rows, note: Message) -> Roster:
    entries: dict[str, Entry] = {}
    left_out = []
    needs_digit = _mostly(rows, columns.number, r"^[\d\W]+$")  # then "N/A" or "#REF!" is no number
    for row in rows:
        entry = columns.entry(row)
        if folded(entry.name) in _NOT_STUDENTS:
            continue
        if _ROUNDED.fullmatch(entry.number):
            raise Refusal.of("roster_number_rounded", name=entry.name, number=entry.number)
        has_number = re.match(r"[^#]*\d", entry.number) if needs_digit else number_key(entry.number)
        if not (entry.name and has_number):
            left_out.append(entry.name or entry.number)
        elif (other := entries.setdefault(number_key(entry.number), entry)).name != entry.name:
            raise Refusal.of("roster_number_twice", number=entry.number, first=other.name, second=entry.name)
    if not entries:
        raise Refusal.of("roster_needs_headings")
    left_out = list(filter(None, left_out))
    skipped = (Message.of("roster_rows_left_out", count=len(left_out), rows=left_out[:5]),) if left_out else ()
    return Roster(tuple(entries.values()), (note, *skipped))
