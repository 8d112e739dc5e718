"""Marks, times and rosters, without a database."""

from datetime import UTC, datetime

import pytest

from webapp.classroom.forms import Reader
from webapp.classroom.marks import Judged, Keep, Tried, mark_of, points_for
from webapp.classroom.roster import number_key, read_roster
from webapp.learning.messages import Refusal
from webapp.tables.reading import read_rows


def history(*events):
    """A float is an attempt's score, "words" an open answer, ("draft", score) one taken at the deadline."""
    for second, event in enumerate(events):
        at = datetime(2030, 1, 1, 0, 0, second, tzinfo=UTC)
        match event:
            case ("mark", points):
                yield Judged(at, points, "")
            case ("draft", score):
                yield Tried("", at, True, score, None)
            case _:
                yield Tried("", at, False, None if event == "words" else event, None)


@pytest.mark.parametrize(
    ("keep", "events", "points", "awaited"),
    [
        (Keep.BEST, [], None, False),
        (Keep.BEST, [0.9, 0.5], 900, False),
        (Keep.LAST, [0.9, 0.5], 500, False),
        (Keep.LAST, [0.9, ("draft", 0.1)], 900, False),
        (Keep.LAST, [0.5, ("draft", 1.0)], 1000, False),
        (Keep.BEST, [1.0, ("mark", 200)], 200, False),
        (Keep.BEST, [1.0, ("mark", 200), 0.5], 500, False),
        (Keep.BEST, [0.7, ("mark", 200), ("mark", None)], 700, False),
        (Keep.BEST, [1.0, ("mark", 200), 0.5, ("mark", None)], 500, False),
        (Keep.BEST, [("mark", 5000)], 1000, False),
        (Keep.BEST, ["words", ("mark", None)], None, True),
        (Keep.BEST, ["words", ("mark", 300)], 300, False),
        (Keep.BEST, ["words", ("mark", 300), ("mark", None)], None, True),
        (Keep.BEST, ["words", ("mark", 300), "words"], 300, True),
    ],
)
def test_a_mark_follows_its_history(keep, events, points, awaited):
    mark = mark_of(1000, keep, history(*events))
    assert (mark.points, mark.awaited) == (points, awaited)


def test_only_a_correct_answer_rounds_to_full_marks():
    assert [points_for(score, 100) for score in (0, 11 / 12, 0.999, 1)] == [0, 92, 99, 100]


def test_a_repeated_hour_means_the_later_and_a_skipped_one_is_refused():
    reader = Reader({"autumn": "2030-10-27T02:30", "spring": "2030-03-31T02:30", "junk": "0001-01-01T00:00"})
    assert reader.moment("autumn", "Europe/Madrid") == datetime(2030, 10, 27, 1, 30, tzinfo=UTC)
    reader.moment("spring", "Europe/Madrid")
    reader.moment("junk", "Europe/Madrid")
    with pytest.raises(Refusal) as refusal:
        reader.finish()
    assert [problem.message.code for problem in refusal.value.problems] == ["field_time_skipped", "field_not_a_time"]


def test_a_number_is_one_however_it_is_written():
    assert {number_key(typed) for typed in ("0012340", "12.340", "12340.0", " 12-340", "１２３４０")} == {"12340"}
    assert number_key("a12") == number_key("A-12") != number_key("12")


@pytest.mark.parametrize(
    "content",
    [
        "Name,Student number\nStudent Uno,1001\nStudent Dós,1002\n",
        "Redes, grupo A\n\nNº;Código;Apellidos;Nombres\n1;1001;Uno;Student\n2;1002;Dós;Student\n".encode("cp1252"),
        "First name,Last name,ID number,Email address\nStudent,Uno,1001,a@x.example\nStudent,Dós,1002,b@x.example\n",
        "No.\tRegistro\tEstudiante\n1\t1001\tStudent Uno\n2\t1002\tStudent Dós\n".encode("utf-16"),
        "1001\tStudent Uno\n1002\tStudent Dós\n",
        "1,Student Uno,1001\n2,Student Dós,1002\n",
        "Name,ID\nStudent Uno,1001\nName,ID\nStudent Dós,1002\nStudent Uno,1001\n",
        "Nombre:;Redes neuronales\nGrupo;A\n\nNo.;Código;Estudiante\n1;1001;Student Uno\n2;1002;Student Dós\n",
        "Código;1155;Nombre;Redes\n\nCódigo;Estudiante;Correo\n1001;Student Uno;a@x.example\n1002;Student Dós;\n",
        "Matrícula,Ap. Paterno,Ap. Materno,Nombre(s)\n1001,Uno,,Student\n1002,,Dós,Student\n",
        "Nombre,1er apellido,No. de control\nStudent,Uno,1001.0\nStudent,Dós,1002.0\n",
    ],
)
def test_a_roster_is_read_as_spreadsheets_save_it(content):
    entries = read_roster(read_rows(content)).entries
    assert [(entry.name, entry.number) for entry in entries] == [("Student Uno", "1001"), ("Student Dós", "1002")]


def test_without_headings_every_word_of_a_name_is_kept_and_none_is_taken_for_a_heading():
    entries = read_roster(read_rows("1001 Student Uno\n1002 Student Paterno\n1003 Student de Tres\n")).entries
    assert [entry.name for entry in entries] == ["Student Uno", "Student Paterno", "Student de Tres"]


def test_where_most_have_no_number_students_join_by_their_address():
    rows = [["Name", "ID number", "Email address"], ["A", "", "a@x"], ["B", "", "b@x"], ["C", "1003", "c@x"]]
    assert [entry.number for entry in read_roster(rows).entries] == ["a@x", "b@x", "c@x"]


def test_rows_left_out_of_a_roster_are_named():
    roster = read_roster([["Name", "ID"], ["A", "1001"], ["B", ""], ["C", "1003"], ["D", "1004"], ["E", "#DIV/0!"]])
    assert roster.notes[-1].params == {"count": 2, "rows": ["B", "E"]}


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ([["Name", "ID"], ["A", "1001"], ["B", "01001"]], "roster_number_twice"),
        ([["Name", "ID"], ["A", "1,09E+09"]], "roster_number_rounded"),
        ([["Student Uno", "1001", "5551"], ["Student Dos", "1002", "5552"]], "roster_needs_headings"),
        ([["Name"], ["Student Uno"]], "roster_needs_headings"),
        ([["Name", "ID"], ["Student", "Uno", "1001"], ["Student", "Dos", "1002"]], "roster_needs_headings"),
        ([["ID", "Name", "ID", "Name"], ["1001", "A", "1002", "B"]], "roster_needs_headings"),
        ([], "roster_needs_headings"),
    ],
)
def test_an_ambiguous_roster_is_refused_with_its_cause(rows, code):
    with pytest.raises(Refusal) as refusal:
        read_roster(rows)
    assert refusal.value.message.code == code
