"""Behind the shipped nginx file: HTTPS, a path prefix and a port of its own, in Chromium."""

import re
import urllib.error
from types import SimpleNamespace

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.chromium import HOST
from tests.hosting.nginx import nginx, shipped_site
from tests.people import PASSWORD, Lesson, Person
from tests.server import Server, free_port

OR = "p1,p2,d\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    url = f"https://{HOST}:{port}/perceptron"
    settings = {"PERCEPTRON_LAB_PROXIES": "127.0.0.1", "PERCEPTRON_LAB_PUBLIC_URL": url}
    with Server(folder, environment=settings) as server, nginx(folder, shipped_site(folder, port, server.port), port):
        yield SimpleNamespace(url=url, port=port, server=server)
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def visit(site, new_page):
    """Any request outside the prefix fails the test."""
    strays = []

    def open_at(path, **options):
        page = new_page(server=site, ignore_https_errors=True, **options)
        page.on("request", lambda sent: sent.url.startswith((site.url, "blob:", "data:")) or strays.append(sent.url))
        page.goto(site.url + path)
        return page

    yield open_at
    assert not strays


def assert_cookies_stay_with_the_lab(page, *names):
    cookies = {cookie["name"]: (cookie["path"], cookie["secure"]) for cookie in page.context.cookies()}
    assert {name: cookies[name] for name in names} == dict.fromkeys(names, ("/perceptron", True))
    assert {path for path, _ in cookies.values()} == {"/perceptron"}


def test_a_run_is_trained_replayed_and_shared(site, visit):
    page = visit("?lang=en")
    page.fill("[name=rate]", "0.1")
    page.click("#train")
    page.wait_for_url(re.compile(r"/perceptron/r/\w{24}"))
    link = page.url.partition("?")[0]
    page.wait_for_selector('.plot-canvas[data-step="0"]')
    page.locator("#timeline").press("End")
    expect(page.locator("#current-step")).to_have_attribute("data-step", "68")
    expect(page.locator("#share-link")).to_have_value(re.compile(f"^{re.escape(link)}"))
    picture = page.evaluate("async url => (await fetch(url)).text()", f"{link}/qr.svg")
    assert segno.make_qr(link, error="m").svg_inline(scale=8, light="#fff").partition("<path")[2] in picture
    assert_cookies_stay_with_the_lab(page, "perceptron_lab")


def test_every_section_loads_whole(site, visit):
    page = visit("/")
    sections = page.eval_on_selector_all("#site-menu a", "links => links.map(link => link.href)")
    assert len(sections) == 5
    for url in [*sections, *(site.url + path for path in ("/data", "/practice/trace", "/r/example/embed", "/teach"))]:
        assert page.goto(url, wait_until="networkidle").ok
        targets = page.eval_on_selector_all(
            "a[href], form", "all => all.map(one => one.href ?? one.getAttribute('action'))"
        )
        assert all(target.startswith((site.url, "/perceptron/")) for target in filter(None, targets)), (url, targets)


def test_a_large_file_is_uploaded_and_trained_in_the_pool(visit):
    page = visit("/data")
    rows = "".join(f"{n / 7:.6f},{n % 97},{int(n > 40_000)}\n" for n in range(80_000))  # over nginx's default 1 MB
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": f"x,y,d\n{rows}".encode()}
    page.set_input_files("[type=file]", file)
    page.get_by_role("button", name="Train").first.click(timeout=120_000)
    page.wait_for_url(re.compile(r"/perceptron/r/\w{24}"), timeout=120_000)


def test_the_api_knows_its_own_origin_and_forms_need_their_token(site, visit):
    page = visit("/", expected="400")
    post = """async ([url, body]) => {
        const response = await fetch(url, {method: "POST", body: JSON.stringify(body)});
        return [response.status, await response.text()];
    }"""
    status, summary = page.evaluate(post, [f"{site.url}/api/runs", {"table": OR}])
    assert status == 201 and '"url":"/perceptron/r/' in summary
    assert page.evaluate(post, [f"{site.url}/train", {}])[0] == 400
    lies = {"Origin": "https://other.test", "X-Forwarded-Host": "other.test"}
    direct = f"https://127.0.0.1:{site.port}/perceptron/api/runs"
    assert page.request.post(direct, data={"table": OR}, headers=lies).status == 403


def test_an_instructor_sets_up_from_the_printed_link_and_a_student_joins(site, visit):
    teacher = visit(re.search(rf"{re.escape(site.url)}(/teach/setup#\S+)", site.server.output)[1])
    for name, value in {"name": "Instructor 1", "login": "instructor", "password": PASSWORD}.items():
        teacher.fill(f"[name={name}]", value)
    teacher.get_by_role("button", name="Create the account").click()
    teacher.wait_for_url(f"{site.url}/teach/")
    teacher.fill("[name=name]", "Neural networks")
    teacher.press("[name=name]", "Enter")
    teacher.wait_for_url(re.compile("/teach/courses/"))
    teacher.goto(f"{teacher.url}/projector")
    code = re.search(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}\b", teacher.inner_text("main"))[0]
    expected = (segno.make_qr(f"{site.url}/portal/join#{form}", error="m") for form in (code, code.replace("-", "")))
    assert teacher.get_attribute("main img", "src") in [qr.svg_data_uri(scale=8, light="#fff") for qr in expected]

    student = visit(f"/portal/join#{code}", size="phone")
    student.fill("[name=name]", "Student 1")
    student.fill("[name=number]", "1")
    student.get_by_role("button", name="Join").click()
    expect(student.locator("#personal-code")).to_be_visible()
    assert_cookies_stay_with_the_lab(teacher, "perceptron_lab", "perceptron_lab_instructor")
    assert_cookies_stay_with_the_lab(student, "perceptron_lab", "perceptron_lab_student")


def test_a_bare_proxy_on_this_machine_does_not_let_passwords_through_plain_http(tmp_path):
    port = free_port()
    with Server(tmp_path) as server:
        Lesson(server)
        bare = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; }} }}"
        with nginx(tmp_path, bare, port), pytest.raises(urllib.error.HTTPError, match="403"):
            proxied = SimpleNamespace(url=f"http://127.0.0.1:{port}")
            Person(proxied).post("/teach/login", login="instructor", password=PASSWORD)
