from dataclasses import replace
from fractions import Fraction

import pytest

from tests.exercises import students
from tests.exercises.students import work
from webapp.exercises.kinds.trace import Trace
from webapp.exercises.marking import Row, mark
from webapp.learning.experiment import Experiment
from webapp.learning.gates import Gate, truth_table
from webapp.learning.messages import Refusal
from webapp.learning.settings import Settings
from webapp.learning.training import train_quickly
from webapp.text.messages import say


def gate_run(gate=Gate.OR, bipolar=False, **settings):
    settings = Settings.parse({"weights": ["1.5", "0.5", "1.5"]} | settings)
    return train_quickly(Experiment.create(truth_table(gate, bipolar=bipolar), settings))


@pytest.fixture(scope="module")
def exercises():
    return [Trace.generate(seed).run for seed in range(100)]


def test_exercises_have_12_steps_and_at_least_4_updates(exercises):
    assert all(run.steps == 12 and run.updates >= 4 and run.outcome == "converged" for run in exercises)


def test_the_first_wrong_cell_is_always_found_and_the_habit_named(exercises):
    for habit, count in students.habit_counts(exercises[:20] + students.gate_runs(50)).items():
        assert count["found"] == count["wrong"] > 0, habit
        assert count["named"] >= 0.95 * count["distinct"] > 0, habit
        assert habit == "stopped_early" or count["half_marks"] == count["wrong"], habit


def test_one_random_slip_seldom_scores_under_85(exercises):
    assert students.share_of_slips_that_score_well(exercises, each=6) >= 0.95


def test_shortcuts_average_under_60(exercises):
    for runs in (exercises[:30], [gate_run()]):
        assert max(students.shortcut_averages(runs).values()) < 0.6


def test_a_slip_that_is_carried_on_costs_one_step():
    marking = mark(gate_run(), work(gate_run(), slip=(2, 4, Fraction(1))))
    assert (marking.score, marking.first_wrong, marking.habit) == (Fraction(11, 12), (2, "weights"), "arithmetic")


def test_marking_stops_after_the_students_own_clean_epoch():
    rows = work(gate_run(), slip=(1, 2, Fraction(-1)))
    assert len(rows) == 8
    assert mark(gate_run(), rows + rows[4:]).score == Fraction(7, 12)


def test_a_miswritten_output_does_not_end_the_marking_if_the_update_was_made():
    rows = work(gate_run())
    rows[4] = replace(rows[4], output=0)
    assert mark(gate_run(), rows).score == Fraction(11, 12)


def test_with_two_unsound_steps_repeated_rows_earn_nothing():
    rows = work(gate_run())
    rows[1:3] = [replace(row, net=row.net + 7) for row in rows[1:3]]
    assert mark(gate_run(), rows).score == Fraction(7, 12)  # steps 10 to 12 repeat steps 6 to 8


def test_an_unfinished_table_does_not_get_the_half_marks_of_one_habit():
    rows = work(gate_run(), "error_sign_reversed")
    assert mark(gate_run(), rows[:2]).score == Fraction(1, 12)
    assert mark(gate_run(), rows).score >= Fraction(1, 2)


def test_steps_past_the_end_are_not_marked():
    marking = mark(gate_run(), [*work(gate_run()), Row(9, 9, (9, 9, 9))])
    assert (marking.score, marking.first_wrong) == (1, None)


@pytest.mark.parametrize(
    "settings",
    [
        {"bipolar": True},
        {"bipolar": True, "update": "sign", "at_zero": "mistake", "weights": "zeros"},
        {"coding": "bipolar", "rate": "0.5"},
        {"at_zero": "low", "rate": "0.1"},
        {"bias": "fixed", "gate": Gate.AND},
        {"notation": "threshold"},
        {"notation": "threshold", "bias": "fixed", "weights": ["-1", "0", "0"]},
        {"order": "shuffled", "seed": 5},
        {"gate": Gate.XOR},
        {"gate": Gate.XOR, "order": "shuffled", "max_epochs": 2},
        {"gate": Gate.NOT, "weights": "random"},
        {"holdout": "0.25"},
    ],
    ids=str,
)
def test_a_run_under_any_settings_becomes_an_exercise_with_the_same_steps(settings):
    run = gate_run(**settings)
    trace = Trace.parse(Trace.from_run(run).to_json()["given"])
    assert [(s.pattern, s.nets, s.after) for s in trace.run.trace()] == [
        (s.pattern, s.nets, s.after) for s in run.trace()
    ]
    assert [line.inputs for line in trace.lines[: run.steps]] == [step.pattern[1:] for step in run.trace()]
    assert trace.grade(trace.right_answer()).correct


def test_in_threshold_notation_cells_and_explanations_use_theta():
    trace = Trace.from_run(gate_run(notation="threshold"))
    assert trace.right_answer()["s1-w0-0"] == "−0.5"
    grade = trace.grade(trace.right_answer() | {"s1-w0-0": "-1,5"})
    assert (grade.habit, grade.first_wrong.field) == ("bias_not_updated", "s1-w0-0")
    sentence = " ".join(say(grade.feedback[0], "en").split())
    assert sentence.endswith("W = [−1.5 0.5 1.5] + 1·(−1)·[−1 0 0] = [−0.5 0.5 1.5].")


def test_an_unreadable_cell_is_not_wrong_and_costs_only_its_step():
    trace = Trace.from_run(gate_run())
    grade = trace.grade(trace.right_answer() | {"s1-w0-0": "o.5"})
    assert (list(grade.unreadable), grade.wrong, grade.habit, grade.percent) == (["s1-w0-0"], (), None, 92)


def test_the_blank_table_does_not_tell_when_to_stop():
    runs = [gate_run(), gate_run(weights="zeros"), gate_run(weights=["-1", "2", "2"])]
    assert len({run.epochs for run in runs}) == 3 and len({Trace.from_run(run).fields() for run in runs}) == 1


def test_a_long_run_is_not_of_hand_size():
    with pytest.raises(Refusal, match="check_run_too_long"):
        Trace.from_run(gate_run(rate="0.01"))
