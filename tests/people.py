"""People who use a real server's pages over HTTP, each with cookies of their own."""

import re
import urllib.request
from urllib.parse import urlencode

PASSWORD = "a long password"


def csrf_token(html):
    return re.search(r'name="csrf_token" value="([^"]+)"', html)[1]


class Person:
    """Redirects are followed, and a refusal raises. `server` may be changed to another on the same host."""

    def __init__(self, server):
        self.server = server
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )
        self._token = csrf_token(self.get("/portal/join"))

    def get(self, path, body=None, headers=None):
        request = urllib.request.Request(self.server.url + path, body, headers or {})
        with self._opener.open(request, timeout=120) as response:
            self.path = response.url.removeprefix(self.server.url)
            return response.read().decode()

    def post(self, path, **form):
        return self.get(path, urlencode(form | {"csrf_token": self._token}).encode())

    def upload(self, path, content):
        start = b'--part\r\nContent-Disposition: form-data; name="file"; filename="table.csv"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=part", "X-CSRFToken": self._token}
        return self.get(path, start + content + b"\r\n--part--\r\n", headers)


class Lesson:
    """The first instructor of a new server, with a course and a published assignment of these kinds of question."""

    def __init__(self, server, kinds=("open",)):
        self.server, self.instructor = server, (instructor := Person(server))
        ticket = re.search(r"/teach/setup#(\S+)", server.output)[1]
        instructor.post("/teach/setup", ticket=ticket, name="Instructor 1", login="instructor", password=PASSWORD)
        instructor.post("/teach/courses", name="Neural networks", time_zone="UTC")
        self.course = instructor.path
        self.join_code = re.search(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b", instructor.get(self.course))[0]
        instructor.post(f"{self.course}/assignments", title="Lab 1", attempts=20, keep="best")
        self.assignment = instructor.path
        for kind in kinds:
            page = instructor.post(f"{self.assignment}/questions", kind=kind, points=10, prompt="Explain.")
        instructor.post(f"{self.assignment}/publish", published="yes")
        self.questions = [f"/portal{path}" for path in dict.fromkeys(re.findall(r"/questions/\w{24}", page))]

    def join(self, number):
        student = Person(self.server)
        page = student.post("/portal/join", code=self.join_code, name=f"Student {number}", number=number)
        student.code = re.search(r'id="personal-code"[^>]* value="([^"]+)"', page)[1]
        return student
