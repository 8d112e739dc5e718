"""A fixed cast, who use the pages as people do."""

from datetime import timedelta

from bs4 import BeautifulSoup

from webapp.classroom import accounts, assignments, students, variants
from webapp.store.assignments import Assignment
from webapp.store.base import now
from webapp.store.courses import Course
from webapp.store.coursework import Work

PASSWORD = "a long password"
ASSIGNMENT = {"title": "Lab 1", "instructions": "By hand.", "attempts": "2", "keep": "best"}


def page(response):
    return BeautifulSoup(response.text, "html.parser")


def text(response, selector="main"):
    return " ".join(page(response).select_one(selector).get_text().split())


def created(response):
    assert response.status_code == 303, text(response)
    return response.location.rpartition("/")[2]


def fields(answer):
    return {f"answer-{name}": value for name, value in answer.items()}


class School:
    """One instructor, with a course and a published assignment: a trace of 10 points, and 5 for words."""

    def __init__(self, lab, new_client):
        self.database, self.new_client = lab.database, new_client
        self.owner = self.register("owner", accounts.setup_path(lab.database))
        self.course = self.new_course(self.owner)
        self.url = f"/teach/courses/{self.course.id}"
        self.assignment = created(self.owner.post(f"{self.url}/assignments", data=ASSIGNMENT))
        self.trace, self.words = self.add_question("trace", "10"), self.add_question("open", "5")
        created(self.owner.post(f"/teach/assignments/{self.assignment}/publish", data={"published": "yes"}))

    def get(self, model, key):
        with self.database.read() as session:
            return session.get(model, key)

    def register(self, login, link):
        client = self.new_client()
        form = {"ticket": link.partition("#")[2], "name": f"Instructor {login}", "login": login, "password": PASSWORD}
        created(client.post("/teach/setup", data=form))
        return client

    def invitation(self):
        invited = self.owner.post("/teach/account/invitation", follow_redirects=True)
        return page(invited).select_one("#invitation")["value"]

    def new_course(self, instructor):
        form = {"name": "Neural networks", "time_zone": "America/Bogota"}
        return self.get(Course, created(instructor.post("/teach/courses", data=form)))

    def questions(self):
        return assignments.questions(self.database, self.get(Assignment, self.assignment))

    def add_question(self, kind, points="10"):
        form = {"kind": kind, "points": points, "prompt": "Explain."}
        created(self.owner.post(f"/teach/assignments/{self.assignment}/questions", data=form))
        return self.questions()[-1].id

    def students(self, course=None):
        return students.of_course(self.database, course or self.course)

    def join_form(self, number, course=None):
        return {"code": (course or self.course).join_code, "name": f"Student {number}", "number": str(number)}

    def join(self, number, course=None):
        """A student's browser, with their `id` and personal `code`."""
        client = self.new_client()
        welcome = client.post("/portal/join", data=self.join_form(number, course), follow_redirects=True)
        client.code = page(welcome).select_one("#personal-code")["value"]
        client.id = next(one.id for one in self.students(course) if one.joined_as == f"Student {number}")
        return client

    def variant(self, student, question=None):
        assert student.get(f"/portal/questions/{question or self.trace}").status_code == 200
        return variants.restore(self.get(Work, (student.id, question or self.trace)).variant)

    def submit(self, student, answer, question=None):
        return student.post(f"/portal/questions/{question or self.trace}", data=fields(answer), follow_redirects=True)

    def save(self, student, answer, question=None, typed_at=10**14):
        form = fields(answer) | {"student": student.id, "typed_at": typed_at}
        return student.post(f"/portal/questions/{question or self.trace}/draft", data=form).status_code

    def mark(self, student, question=None):
        return text(student.get(f"/portal/questions/{question or self.trace}"), "#mark")

    def schedule(self, **minutes_from_now):
        with self.database.write() as session:
            for name, minutes in minutes_from_now.items():
                setattr(session.get(Assignment, self.assignment), name, now() + timedelta(minutes=minutes))
