"""What must hold for every exercise. Run one lesson's with `-k 02-`."""

import pickle

import numpy as np
import pytest

from course_utils import check, hint, solution
from course_utils.checking import mark
from course_utils.checking.catalogue import all_exercises, lessons
from course_utils.checking.exercise import Choice, Function, Number
from course_utils.checking.guidance import solution_code
from course_utils.checking.observe import observe_function
from course_utils.checking.verdict import judge

SEEDS = [0, 1, 2, 77, 2027]


def each(kind=object):
    return pytest.mark.parametrize(
        "exercise",
        [
            pytest.param(exercise, id=f"{lesson.number:02}-{exercise.name}")
            for lesson in lessons()
            for exercise in lesson.exercises
            if isinstance(exercise, kind)
        ],
    )


def pasted_solution(exercise):
    notebook = {"np": np}
    exec(solution_code(exercise), notebook)
    return notebook[exercise.name]


def test_names_are_unique():
    assert len(all_exercises()) == sum(len(lesson.exercises) for lesson in lessons())


@each()
def test_the_pasted_solution_earns_full_points(exercise):
    answer = pasted_solution(exercise)
    result = check(exercise.name, answer)
    assert (result.passed, result.score, result.mistake) == (True, exercise.points, None)
    assert all(mark(exercise, answer, seed).passed for seed in SEEDS)


@each()
def test_a_blank_earns_nothing_calmly(exercise):
    result = check(exercise.name, (lambda *_: ...) if isinstance(exercise, Function) else ...)
    assert (result.score, result.mistake, result.attempted) == (0, None, False)


@each()
def test_hints_come_in_layers_before_the_solution(exercise):
    assert len(exercise.hints) >= (2 if isinstance(exercise, Function) else 1)
    assert exercise.hints[0] in repr(hint(exercise.name, 1))
    assert not any(later in repr(hint(exercise.name, 1)) for later in exercise.hints[1:])
    assert solution_code(exercise) in repr(solution(exercise.name))


@each(Function)
@pytest.mark.parametrize(
    "seeds", [SEEDS[:1], pytest.param(SEEDS[1:], marks=pytest.mark.slow)], ids=["default", "others"]
)
def test_each_wrong_function_gets_its_own_diagnosis(exercise, seeds):
    assert exercise.mistakes
    for seed in seeds:
        for mistake in exercise.mistakes:
            evidence = observe_function(mistake.answer, exercise.inputs(seed))
            evidence.called = []  # our wrong versions are built from the reference
            result = judge(exercise, evidence, seed)
            assert (result.passed, result.mistake) == (False, mistake.name), (seed, result)


@pytest.mark.slow
@each(Function)
def test_looking_for_a_mistake_gives_lapack_no_nan_to_complain_of(exercise, monkeypatch):
    solve, finite = np.linalg.lstsq, []

    def watched(A, *rest, **options):
        finite.append(np.isfinite(A).all())
        return solve(A, *rest, **options)

    def unexplained(*arguments):
        value = exercise.reference(*arguments)
        return [np.cos(part) + 2 for part in value] if exercise.parts else np.cos(value) + 2

    evidence = observe_function(unexplained, exercise.inputs())
    evidence.called = []
    monkeypatch.setattr(np.linalg, "lstsq", watched)
    assert not judge(exercise, evidence).passed and all(finite)


@pytest.mark.slow
@each(Function)
def test_shortcuts_earn_nothing(exercise):
    first = exercise.reference(*exercise.inputs()[0])
    assert check(exercise.name, lambda *_: first).score == 0
    assert check(exercise.name, lambda *a: exercise.reference(*a)).mistake == "borrowed"


@each(Function)
def test_inputs_follow_the_seed_and_can_be_sent_to_a_sandbox(exercise):
    assert len(exercise.inputs()) >= 5
    assert pickle.dumps(exercise.inputs(1)) == pickle.dumps(exercise.inputs(1))
    assert pickle.dumps(exercise.inputs(1)) != pickle.dumps(exercise.inputs(2))


@each(Number)
def test_each_wrong_number_gets_its_own_diagnosis(exercise):
    assert exercise.mistakes
    for mistake in exercise.mistakes:
        result = check(exercise.name, mistake.answer())
        assert (result.passed, result.mistake) == (False, mistake.name), result


@each(Choice)
def test_each_wrong_option_gets_its_own_explanation(exercise):
    for letter, (name, why) in exercise.wrong.items():
        result = check(exercise.name, letter)
        assert (result.score, result.mistake) == (0, name)
        assert why in result.message
    assert check(exercise.name, exercise.right + "".join(exercise.wrong)).score == 0
