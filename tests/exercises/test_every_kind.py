import json
from random import Random

import pytest

from webapp.exercises.grade import Grade, Habit
from webapp.exercises.registry import KINDS, from_json
from webapp.learning.messages import Refusal
from webapp.text.messages import say

JUNK = ["abc", "1..2", "1/0", "<b>", "--1", "1 2", "nan", "inf", "1e999", "9" * 500, "\x00", "٣", "/", "()", "1/2/3"]

every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


def assert_sayable(*messages):
    for message in messages:
        assert say(message, "en") != say(message, "es")


@every_kind
def test_its_own_solution_passes_a_wrong_answer_fails_and_junk_gets_a_message(kind):
    for seed in range(90):
        variant = kind.generate(seed)
        right = variant.grade(variant.right_answer())
        assert (right.score, right.habit, right.first_wrong, right.wrong, right.unreadable) == (1, None, None, (), {})

        wrong = variant.grade(variant.wrong_answer())
        assert 0 <= wrong.score < 1 and wrong.habit and not wrong.unreadable
        assert wrong.first_wrong.field in variant.fields()

        junk = variant.grade(dict.fromkeys(variant.right_answer(), JUNK[seed % len(JUNK)]))
        assert junk.unreadable and junk.score < 1
        assert_sayable(*right.feedback, *wrong.feedback, *junk.unreadable.values())


@every_kind
def test_there_are_300_distinct_variants(kind):
    assert len({json.dumps(kind.generate(seed).to_json()) for seed in range(400)}) >= 300


@every_kind
def test_a_variant_and_its_grade_come_back_from_json(kind):
    for seed in range(12):
        variant = kind.generate(seed)
        stored = from_json(json.loads(json.dumps(variant.to_json())))
        assert stored == variant == kind.generate(seed)
        grade = stored.grade(variant.wrong_answer())
        assert Grade.from_json(json.loads(json.dumps(grade.to_json()))) == grade
        assert_sayable(kind.title(), kind.summary(), *stored.hint(), *stored.solution())


@every_kind
def test_a_blank_answer_is_asked_for_again_and_earns_nothing(kind):
    for seed in range(12):
        grade = kind.generate(seed).grade({})
        assert grade.unreadable and grade.score == 0


@every_kind
def test_any_mixture_of_cells_is_graded_and_explained(kind):
    random = Random(1)
    for seed in range(40):
        variant = kind.generate(seed)
        answer = variant.right_answer()
        for field in random.sample(variant.fields()[:60], random.randint(1, 3)):
            answer[field] = random.choice(["", "0", "1", "2", "-1", "1/3", "1e99", "-1e-99", "yes", "no"])
        grade = variant.grade(answer)
        assert 0 <= grade.score <= 1
        assert grade.correct or grade.unreadable or (grade.habit and grade.feedback)
        assert {*grade.wrong, *grade.unreadable} <= set(variant.fields())
        assert_sayable(*grade.feedback, *grade.unreadable.values())


def test_every_habit_has_a_name_and_advice():
    assert_sayable(*(message for habit in Habit for message in (habit.label, habit.advice)))


def test_only_the_questions_own_fields_are_taken_from_a_form():
    form = {"q1-b": "1" * 999, "q1-w1": " ", "q1-other": "2", "q2-w2": "3"}
    assert KINDS["weights"].generate(1).answer_from(form, "q1-") == {"b": "1" * 200}


def test_a_variant_of_a_later_release_is_refused():
    with pytest.raises(Refusal, match="exercise_from_later_release"):
        from_json(KINDS["weights"].generate(1).to_json() | {"version": 99})
