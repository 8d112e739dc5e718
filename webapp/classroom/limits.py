"""The classroom's limits and lifetimes."""

from datetime import timedelta

STUDENTS = 2_000  # in a course
QUESTIONS = 20  # in an assignment
ATTEMPTS = 20  # at a question
POINTS = 1_000  # for a question
SAVED_RUNS = 200  # for a student
ROSTER_BYTES = 2_000_000
PRINTED_STUDENTS = 50  # on one page of papers

LINE_CHARACTERS = 120  # a name or a title
TEXT_CHARACTERS = 10_000  # instructions, a comment or an answer in words
ANSWER_CHARACTERS = 50_000  # a whole answer, as a form sends it
PASSWORD_CHARACTERS = (10, 200)

TICKET_LIFE = timedelta(days=7)
INSTRUCTOR_SIGN_IN = timedelta(days=14)
STUDENT_SIGN_IN = timedelta(days=180)

TRIES_WINDOW = timedelta(minutes=15)
TRIES_FOR_A_LOGIN = 8
TRIES_FOR_AN_ADDRESS = 40
TRIES_FROM_EVERYWHERE = 100  # for one login

EXAM_MINUTES = 480
GRACE = timedelta(seconds=5)  # for what was on its way at the deadline
STUCK_AFTER = timedelta(minutes=5)
STUCK_ATTEMPTS = 2
