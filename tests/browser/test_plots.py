import random

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import assert_accessible

# Found and measured in one call, since a redraw replaces the marks.
BOXES = "(plot, marks) => [...plot.querySelectorAll(marks)].map((mark) => mark.getBoundingClientRect().toJSON())"


def table_of(inputs, rows=12):
    draw = random.Random(inputs)
    lines = [[*(f"x{number}" for number in range(inputs)), "kind"]]
    lines += [[*(f"{draw.uniform(0, 1) + row % 2:.2f}" for _ in range(inputs)), "AB"[row % 2]] for row in range(rows)]
    return "\n".join(map(",".join, lines))


def painted(page, step):
    canvas = page.locator(".plot-canvas")
    expect(canvas).to_have_attribute("data-step", str(step))
    return canvas


def place_on(plot, x, y):
    """Where these coordinates are in the window."""
    plot.scroll_into_view_if_needed()
    return plot.evaluate(
        """(plot, [x, y]) => {
            const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
            return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
        }""",
        [x, y],
    )


def drag(page, size, start, end):
    if size == "phone":
        finger = page.context.new_cdp_session(page)
        for kind, places in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            finger.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in places]}
            )
    else:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()


def test_the_line_moves_and_the_axes_stay(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/r/example?step=4")
    canvas = painted(page, 4)
    corner = place_on(canvas, 1, 1)
    expect(page.locator("#plot")).to_contain_text("1 misclassified")
    page.keyboard.press("ArrowRight")
    expect(painted(page, 5)).to_contain_text("before")
    expect(page.locator("#plot")).to_contain_text("−0.5 + 0.5·p₁ + 1.5·p₂ = 0")
    assert place_on(canvas, 1, 1) == corner
    ink = page.evaluate("getComputedStyle(document.body).color")
    ring = canvas.locator(".layer-above .shapelayer path[d*='A']")
    expect(ring).to_have_css("stroke", ink)

    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="light")
    expect(ring).to_have_css("stroke", "rgb(22, 34, 46)")
    page.wait_for_function("() => document.querySelector('.plot-canvas svg').clientWidth < 390")
    expect(canvas).to_contain_text("before")


@pytest.mark.parametrize(("inputs", "bundle"), [(1, "basic"), (3, "gl3d"), (60, "basic")])
def test_any_number_of_inputs_has_its_picture(new_page, server, inputs, bundle):
    page, requests = new_page(), []
    page.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    page.goto(
        server.api(
            "/api/runs", {"table": table_of(inputs), "weights": [-inputs] + [1] * inputs if inputs == 3 else "zeros"}
        )["url"]
    )
    painted(page, 0)
    page.keyboard.press("ArrowRight")
    canvas = painted(page, 1)
    if inputs == 3:
        expect(canvas.locator("canvas")).to_be_visible()
        assert canvas.evaluate("plot => plot._fullData.find(trace => trace.type === 'mesh3d').x.length") >= 3
        eye = "plot => plot._fullLayout.scene.camera.eye.x.toFixed(3)"
        first = canvas.evaluate(eye)
        page.get_by_label("Turn the box to the left").click()
        turned = canvas.evaluate(eye)
        page.keyboard.press("ArrowRight")
        assert painted(page, 2).evaluate(eye) == turned != first
    else:
        expect(canvas.locator(".scatterlayer .point")).to_have_count(12)
        assert (canvas.locator(".barlayer .point").count() > 50) == (inputs == 60)
    assert [name for name in requests if name.startswith("plotly-") and ".min" in name] == [f"plotly-{bundle}.min.js"]


def test_a_figure_is_drawn_once_until_its_size_changes(new_page):
    page = new_page()
    page.add_init_script(
        "window.draws = 0; addEventListener('lab:drawn', e => draws += e.target.matches('.plot-canvas'))"
    )
    page.goto("/")
    painted(page, 0)
    page.wait_for_timeout(500)  # Plotly puts a resize off for 100 ms
    assert page.evaluate("draws") == 1
    page.set_viewport_size({"width": 1200, "height": 700})
    page.wait_for_function("() => draws > 1")


def test_a_figure_that_is_redrawn_just_as_its_size_changes_takes_the_new_size(new_page):
    page = new_page()
    page.goto("/lessons/xor")
    page.locator("#lesson-figure[data-drawn]").evaluate(
        """async (figure) => {
            const { draw } = await import("/static/js/plotly-loader.js");
            figure.style.width = "300px";
            await draw(figure, JSON.parse(document.getElementById("shown").dataset.still));
        }"""
    )
    expect(page.locator("#lesson-figure svg").first).to_have_attribute("width", "300")


def test_a_crowd_of_points_is_drawn_in_place_and_answers_the_pointer(new_page, server):
    rows = [f"{x},{y},{int(x > 9)}" for x in range(20) for y in range(20)]
    page = new_page()
    page.goto(server.api("/api/runs", {"table": "\n".join(["x,y,d", *rows]), "weights": [-14.5, 1, 0]})["url"])
    for size in ({"width": 1366, "height": 768}, {"width": 390, "height": 844}):
        page.set_viewport_size(size)
        page.wait_for_function("() => document.querySelector('.plot-canvas svg')?.clientWidth < innerWidth")
        canvas = painted(page, 0)
        boxes = canvas.evaluate(BOXES, ".crowd > path, .crosses")
        for box, (first, last) in zip(boxes, [(0, 9), (10, 19), (10, 14)], strict=True):
            corners = [*place_on(canvas, first, 19), *place_on(canvas, last, 0)]
            assert [box[side] for side in ("left", "top", "right", "bottom")] == pytest.approx(corners, abs=7)
    assert canvas.locator(".crosses").get_attribute("d").count("M") == 100
    page.mouse.move(*place_on(canvas, 12, 3))
    expect(canvas.locator(".hovertext")).to_contain_text("(12, 3)")


def test_names_stay_text_in_the_plot_and_its_hover(new_page, server):
    name, label = "<a href='/x'>%{x}</a>", "<b>%{y}$x$</b>"
    page = new_page()
    page.goto(server.api("/api/runs", {"table": f"{name},y,d\n0,0,{label}\n1,2,other\n"})["url"])
    canvas = painted(page, 0)
    expect(canvas.locator(".xtitle")).to_contain_text(name)
    expect(page.locator(".plot-legend li").first).to_have_text(label)
    page.mouse.move(*place_on(canvas, 0, 0))
    expect(canvas.locator(".hovertext")).to_contain_text(label)
    assert canvas.locator("a").count() == 0


def test_a_chart_jumps_and_the_trained_neuron_predicts(page):
    page.goto("/")
    page.locator("#charts").scroll_into_view_if_needed()
    expect(page.locator("#charts [data-drawn]").first).to_be_visible()
    page.mouse.click(*place_on(page.locator("#charts .figure").first, 2, 0.5))
    expect(page.locator("#current-step")).to_have_attribute("data-step", "8")

    panel = page.locator("#predict")
    panel.get_by_label("p1").fill("0,2")
    panel.get_by_label("p2").fill("0.1")
    panel.get_by_label("p2").press("Enter")
    expect(panel).to_contain_text("= −0.25")
    test = {"name": "test.csv", "mimeType": "text/csv", "buffer": b"p1,p2,d\n0,0,1\n2,2,1\n"}
    panel.locator("[type=file]").set_input_files(test)
    panel.get_by_role("button", name="Test this file").click()
    expect(panel).to_contain_text("1 of 2 right")
    with page.expect_download() as download:
        panel.get_by_role("button", name="Download the predictions").click()
    assert download.value.path().read_text().splitlines()[1:] == ["2,0,0,-0.5,0,1,0", "3,2,2,3.5,1,1,1"]
    assert_accessible(page)


def test_points_are_edited_on_the_plane_and_trained(page, size):
    page.goto("/r/example/points")
    plane = page.locator(".sketch-plane[data-drawn]")
    tap = page.touchscreen.tap if size == "phone" else page.mouse.click

    tap(*place_on(plane, 0.52, 1.31))
    expect(page.locator("#x-4")).to_have_value("0.5")
    expect(plane.locator(".point")).to_have_count(5)

    drag(page, size, place_on(plane, 0, 0), place_on(plane, -0.3, 0.2))
    expect(page.locator("#x-0")).to_have_value("-0.3")

    page.get_by_label("Remove points").check()
    tap(*place_on(plane, 1, 1))
    expect(plane.locator(".point")).to_have_count(4)

    page.locator("[name=new_x]").fill("0,25")
    page.locator("[name=new_y]").fill("3")
    page.keyboard.press("Enter")
    expect(plane.locator(".point")).to_have_count(5)
    assert_accessible(page)

    page.locator("#y-4").fill("2")
    page.get_by_role("button", name="Train again").click()
    points = painted(page, 0).evaluate("plot => plot.data.map(({ x, y }) => [x, y])")
    assert points == [[[-0.3], [0.2]], [[0, 1, 0.5, 0.25], [1, 0, 1.3, 2]]]
