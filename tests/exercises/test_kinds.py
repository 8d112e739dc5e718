from webapp.exercises.kinds.classes import SeveralClasses
from webapp.exercises.kinds.line import DrawLine
from webapp.exercises.kinds.separable import IsItSeparable
from webapp.exercises.kinds.weights import FindWeights
from webapp.exercises.kinds.wiring import WireNetwork
from webapp.learning.experiment import Experiment
from webapp.learning.settings import Settings
from webapp.learning.table import Table
from webapp.learning.training import train_quickly
from webapp.text.messages import say

CORNERS = ((0, 0), (0, 1), (1, 0), (1, 1))
AND = FindWeights(points=CORNERS, labels=(0, 0, 0, 1), fitting=("-1.5", 1, 1))
LINE = DrawLine(points=((0, 0), (0, 1), (2, 2), (-1, -1)), labels=(1, 1, 0, 0), weights=(-2, 1, 2))
CROSSED = IsItSeparable(points=(*CORNERS, (3, 3), (3, 2)), labels=(0, 1, 1, 0, 1, 1))
XOR = WireNetwork(points=CORNERS, labels=(0, 1, 1, 0), neurons=(("-0.5", 1, 1), ("1.5", -1, -1), ("-1.5", 1, 1)))
THREE = SeveralClasses(points=((1, 2),), labels=(1,), start=((1, 0, 0), (0, 0, 0), (1, 0, 0)), rate=2)


def graded(variant, cells, picks="", **others):
    answer = dict(zip(variant.fields(), cells.split(), strict=False)) | {f"pick-{name}": "1" for name in picks}
    grade = variant.grade(answer | others)
    return grade.score, grade.habit


def test_any_weights_that_fit_pass_even_through_a_point():
    assert graded(AND, "-2 1 1") == graded(AND, "-2/3 1/3 0,4") == (1, None)


def test_wrong_weights_are_diagnosed():
    assert graded(AND, "-1 1 1")[1] == "wrong_side_at_zero"
    assert graded(AND, "1.5 -1 -1")[1] == "sides_swapped"
    assert graded(AND, "1.5 1 1")[1] == "bias_sign_reversed"
    assert graded(AND, "-1 0 0") == graded(AND, "0 0 0") == (0, "line_misplaced")


def test_any_two_points_of_the_line_will_do():
    assert graded(LINE, "1 1/2 -10 6", picks="AC") == (1, None)
    assert graded(LINE, "1 0 0 2", picks="AC") == (0.5, "axes_swapped")
    assert graded(LINE, "0 1 2 0", picks="ABC") == (0.75, "wrong_side_at_zero")
    assert graded(LINE, "0 1 2 0", picks="ABCD") == (0.5, "wrong_rows_picked")
    assert "x2" in LINE.grade({"x1": "0", "y1": "1", "x2": "0", "y2": "1.0"}).unreadable


def test_any_small_conflict_proves_that_no_line_exists():
    assert graded(CROSSED, "no", picks="ABCD") == graded(CROSSED, "no", picks="BCDE") == (1, None)
    assert graded(CROSSED, "no", picks="ABC") == graded(CROSSED, "no", picks="EF") == (0.25, "wrong_rows_picked")
    assert graded(CROSSED, "yes -0.5 1 1") == (0, "wrong_verdict")
    assert CROSSED.grade({"separable": "no"} | dict.fromkeys(CROSSED.pick_fields, "1")).unreadable


def test_the_solution_shows_a_point_that_both_classes_claim():
    sentence = say(IsItSeparable(points=CORNERS, labels=(0, 1, 1, 0)).solution()[1], "en")
    assert "is 0.5·B + 0.5·C, a mixture of class 1" in sentence and "also 0.5·A + 0.5·D" in sentence


def test_about_half_of_the_sets_are_separable():
    assert 35 <= sum(IsItSeparable.generate(seed).right_answer()["separable"] == "yes" for seed in range(100)) <= 65


def test_any_wiring_passes_and_good_hidden_neurons_earn_half():
    assert graded(XOR, "-1 1 -1  -1 -1 1  -1 1 1") == (1, None)
    assert graded(XOR, "-1 1 -1  -1 -1 1  -2 1 1") == (0.5, "output_neuron_miswired")
    assert graded(XOR, "-1 1 0  -1 0 1  -1 1 1") == (0, "hidden_lines_misplaced")


def test_habits_with_several_classes_are_named():
    assert graded(THREE, "1 0 1  1  -1 -2 -4  2 2 4  1 0 0") == (1, None)
    for cells, habit in {
        "1 0 1  3  1 0 0  2 2 4  -1 -2 -4": "wrong_winner",
        "1 0 1  1  1 0 0  2 2 4  1 0 0": "winner_not_weakened",
        "1 0 1  1  -1 -2 -4  0 0 0  1 0 0": "teacher_not_reinforced",
        "1 0 1  1  -1 -2 -4  2 2 4  -1 -2 -4": "bystander_changed",
        "1 0 1  1  0 -1 -2  1 1 2  1 0 0": "rate_left_out",
        "1 0 1  1  1 -2 -4  0 2 4  1 0 0": "bias_not_updated",
        "0 0 0  1  -1 -2 -4  2 2 4  1 0 0": "bias_left_out_of_net",
    }.items():
        assert graded(THREE, cells) == (0, habit)


def test_the_steps_of_several_classes_are_those_of_the_lab():
    for variant in map(SeveralClasses.generate, range(20)):
        settings = Settings.parse({"weights": variant.start, "rate": variant.rate, "max_epochs": 1})
        run = train_quickly(Experiment.create(Table.from_rows(variant.points, variant.labels, "123"), settings))
        cells = [cell for s in run.trace() for cell in (*s.nets, s.outputs.index(1) + 1, *sum(s.after, ()))]
        assert graded(variant, " ".join(map(str, cells))) == (1, None)
