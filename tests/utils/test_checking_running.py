"""Whatever an answer does or returns, the check ends, says why, and leaves nothing behind."""

import json
import math
import random
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from course_utils import check, progress, ready
from course_utils import lessons as content
from course_utils.checking import catalogue, mark
from course_utils.checking.bounds import bounded, guards
from course_utils.checking.catalogue import find
from course_utils.checking.exercise import BadExercise, Choice, Function, Number
from course_utils.checking.observe import STOPPED, observe_function
from course_utils.checking.validation import validate
from course_utils.checking.verdict import judge
from course_utils.checking.watching import TooLong
from tests.utils.test_checking import unhurried, written  # noqa: F401

PLAIN = {"points": 1, "hints": [], "reasoning": ""}
POLYNOMIAL = "def polynomial(x, w):\n return np.polyval(w[::-1], x)\n"
NO_HALF = "def sum_of_squares_error(x, t, w):\n return np.sum((polynomial(x, w) - t) ** 2)\n"
RMS = "def f(x, t, w):\n return np.sqrt(2 * sum_of_squares_error(x, t, w) / len(x))"


class Hostile:
    def refuse(self, *_, **__):
        raise RuntimeError("no")

    __array__ = __float__ = __len__ = __iter__ = __eq__ = __repr__ = __getattr__ = refuse


def odd_things(rng, depth=0):
    loop = []
    loop += [loop, loop]
    things = [None, ..., True, 1j, 10**400, np.nan, -np.inf, 1e308, "", "1/0", b"a", {1: 2}, {3}]
    things += [Decimal("sNaN"), Fraction(1, 3), range(10**12), iter([1]), print, np, int, loop]
    things += [Hostile(), np.poly1d([1, 2]), np.datetime64("2020"), np.zeros(2, "i4,f8")]
    things += [np.broadcast_to(1.0, (10**6, 10**6)), np.ma.masked, np.array(["a"]), np.array(None)]
    array = np.full([rng.randrange(4) for _ in range(rng.randrange(4))], rng.choice([0, 1, np.nan]))
    things += [array, array, array, np.ma.array(array), np.ones((3, 1)).view(np.matrix)]
    if depth < 2 and rng.random() < 0.4:
        return rng.choice([list, tuple])(
            odd_things(rng, depth + 1) for _ in range(rng.randrange(5))
        )
    return rng.choice(things)


@pytest.mark.parametrize(
    "name",
    [
        "polynomial",
        "cost",
        "design_matrix",
        "posterior",
        "line_by_hand",
        "first_step",
        "linear_models",
    ],
)
def test_no_object_makes_a_check_raise(name):
    rng, exercise = random.Random(name), find(name)
    for _ in range(25):
        same, several = odd_things(rng), [odd_things(rng) for _ in range(3)]
        for answer in (same, lambda *_, v=same: v, lambda *_, v=several: rng.choice(v)):
            result = mark(exercise, answer)
            assert not result.passed and result.text and result._repr_html_()


@pytest.mark.parametrize(
    "body",
    [
        "y = y + x",
        "try: y = inner(x)\n  except: pass",
        "try:\n   while True: y = x\n  except Exception: pass",
    ],
)
def test_an_endless_loop_is_stopped_at_its_line_with_what_it_printed(body):
    inner = "def inner(x):\n for v in x: y = v\n return x\n"
    answer = written(f"{inner}def f(x, w):\n y = 0\n print('begun')\n while len(w):\n  {body}")
    exercise, hooks = find("polynomial"), (sys.gettrace(), sys.getprofile())
    result = judge(exercise, observe_function(answer, exercise.inputs(), seconds=0.05))
    assert result.mistake == "timeout"
    assert ":\n    while " in result.detail and "printed:\nbegun" in result.detail
    assert (sys.gettrace(), sys.getprofile()) == hooks


def test_a_slow_answer_with_few_passes_is_given_more_time():
    answer = written(
        "def f(x, w):\n import time\n for _ in range(3 if len(x) == 3 else 0): time.sleep(0.05)\n"
        " return np.polyval(w[::-1], x)"
    )
    exercise = find("polynomial")
    assert judge(exercise, observe_function(answer, exercise.inputs(), seconds=0.06)).passed


def test_an_endless_generator_is_stopped():
    answer = written("def f(x, w):\n def ones():\n  while True: yield 1\n return sum(ones())")
    assert observe_function(answer, [(1, 1)], seconds=0.05).trials[0].error == STOPPED


@pytest.mark.parametrize(
    "line",
    [
        "n ** n ** n",
        "n **= n; n **= n",
        "np.ones(n**4)",
        "np.ones((n, n, n, n))",
        "np.ones(np.arange(5, 15))",
        "np.arange(0, n, 1e-7)",
        "[0] * n * n * n * n",
        "sum(range(n**6))",
        "math.factorial(n**4)",
        "np.repeat(n, n)",
        "f(n)",
    ],
)
def test_an_edited_copy_is_stopped_before_it_grows(line):
    names = {"np": np, "math": math} | guards(deadline=0)
    exec(bounded(f"def f(n):\n {line}"), names)
    with pytest.raises(TooLong):
        names["f"](50)


@pytest.mark.parametrize(
    ("name", "code", "untrue"),
    [
        ("straight_line", "def f(x, a, b):\n for v in x:\n  y = a + b * v\n  return y", "variable"),
        ("svd_solution", "def f(P, t, c):\n U, s, V = np.linalg.svd(P, False)\n"
         " s[s <= c * s.max()] = 0\n return V.T @ (U.T @ t / s)", "variable"),
        ("latest_rows", "f = lambda t, k: np.isin(np.arange(len(t)), np.argsort(t)[-k:])", "as they"),
        ("share_covered", "def f(a, b, v):\n m = (a <= v) & (v <= b)\n return len(m) / len(v)", "&"),
        ("error_gradient", "f = lambda x, t, w: [(y(x, w) - t) @ x ** (i - 1) for i in range(len(w))]",
         "dtype"),
    ],
)  # fmt: skip
def test_a_slip_that_was_not_made_is_not_named(name, code, untrue):
    result = check(name, written(code))
    assert not result.passed and untrue not in result.text, result


def test_a_number_that_is_only_near_a_listed_mistake_is_told_so():
    assert "may be another" in check("interval_by_hand", (0.1925, 2.2075)).text
    assert "may be another" not in check("interval_by_hand", (0.2, 2.2)).text


def test_an_interruption_shows_the_learners_line_alone():
    with pytest.raises(KeyboardInterrupt) as caught:
        check("polynomial", written("def f(x, w):\n print(7)\n raise KeyboardInterrupt"))
    assert caught.value._render_traceback_() == [
        "Interrupted.\nIn f, line 3:\n    raise KeyboardInterrupt\nIt printed:\n7"
    ]


def test_settings_and_figures_do_not_outlive_the_check():
    plt = pytest.importorskip("matplotlib.pyplot")
    before = np.get_printoptions(), plt.get_fignums()
    check("polynomial", lambda x, w: (np.set_printoptions(precision=1), plt.figure()))
    assert (np.get_printoptions(), plt.get_fignums()) == before


def test_exact_and_iterative_answers_pass():
    for answer in ("7/12", " 0.58", Decimal("0.583"), Fraction(7, 12)):
        assert check("cost_by_hand", answer).passed
    assert ready(line_by_hand=("1/6", "5/2")).line_by_hand == (1 / 6, 2.5)
    descent = """def f(x, t, M):
 A, b, w = Phi(x, M).T @ Phi(x, M), t @ Phi(x, M), np.zeros(M + 1)
 step = 1 / np.trace(A)
 while np.abs(g := A @ w - b).max() > 1e-4: w = w - step * g
 return w"""
    assert check("least_squares", written(descent)).passed
    assert not check(
        "least_squares", written("f = lambda x, t, M: np.polyfit(x, t, M)[::-1].round(4)")
    )


def test_libraries_pass_at_their_defaults():
    optimize, sympy = pytest.importorskip("scipy.optimize"), pytest.importorskip("sympy")

    def least_squares(x, t, M):
        Phi = np.vander(x, M + 1, increasing=True)
        return optimize.minimize(lambda w: np.sum((Phi @ w - t) ** 2) / 2, np.zeros(M + 1)).x

    assert check("least_squares", least_squares).passed
    assert check("memoriser_limit", sympy.sqrt(2) * sympy.Rational(3, 10)).passed


def test_ready_rounds_a_count():
    answer = written("f = lambda D, M: math.comb(D + M, M) * (1 - 1e-12)")
    assert ready(coefficient_count=answer).coefficient_count(10, 3) == 286


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("rms_error", POLYNOMIAL + NO_HALF + RMS, ["own `sum_of_squares_error`", "itself is right"]),
        ("rms_error", POLYNOMIAL + NO_HALF + RMS.replace("np.sqrt", ""), ["½", "second fault", "root"]),
        ("rms_error", "def polynomial(x, w): ...\n" + NO_HALF + RMS, ["`polynomial`, which is still"]),
        ("misses", "def f(column, t):\n column.ravel()\n return column - t", ["line 2", "throws"]),
        ("cost_gradient", "f = lambda X, y, v: X.T @ X @ v - y @ X / len(y)", ["Brackets"]),
        ("cost", "f = lambda X, y, v: np.sum((X @ v - y) ^ 2) / len(y)", ["Two things", "`^`", "2n"]),
        ("ridge", "f = lambda X, y, c: np.linalg.solve(X.T @ X + len(y) * c * np.eye(len(X.T)), y @ X)",
         ["intercept is penalised", "`lam` is multiplied"]),
        ("design_matrix", "f = lambda x, M: np.vander(x, M + 1, True) if M else x**0", ["`(5, 1)`"]),
        ("cost_gradient", "f = lambda X, y, v: ((X @ v - y) @ X / len(y))[:, None].view(np.matrix)",
         ["in a column"]),
        ("posterior", "def f(P, t, a, b):\n S = np.linalg.inv(a + b * P.T @ P)\n"
         " return b * S @ P.T @ t, S", ["every entry"]),
        ("band_coverage", "f = lambda t, m, v: np.mean(abs(t - m) < 2 * v**0.5)", ["1.96"]),
        ("polynomial", "def f(x, w):\n y = 0 * x\n for j, c in enumerate(w):\n  if c == 0: break\n"
         "  y = y + c * x**j\n return y", ["`if c == 0: break`, on line 4"]),
    ],
)  # fmt: skip
def test_the_fault_is_found_where_it_is(name, code, words):
    result = check(name, written(code))
    assert not result.passed and all(word in result.text for word in words), result


@pytest.mark.parametrize("step", ["y += c * x^j", "y = y + c * x^j", "y += x^j * c"])
def test_a_caret_is_read_as_the_learner_meant_it(step):
    code = f"def f(x, w):\n y = 0\n for j, c in enumerate(w):\n  {step}\n return y"
    text = check("polynomial", written(code)).text
    assert "`**`. One small change" in text and "Two things" not in text


def test_the_earlier_function_is_named_from_a_sandboxs_evidence():
    wire = pytest.importorskip("course_tools.grading.wire", exc_type=ImportError)
    inputs = {name: find(name).inputs() for name in ("rms_error", "sum_of_squares_error")}
    seen = observe_function(written(POLYNOMIAL + NO_HALF + RMS), inputs["rms_error"], inputs.get)
    seen = wire.decode(json.loads(json.dumps(wire.encode(seen))), inputs["rms_error"], inputs)
    assert "own `sum_of_squares_error`" in judge(find("rms_error"), seen).text


def test_the_search_for_a_repair_leaves_the_notebook_alone_and_stays_small():
    code = "def f(x, w):\n out, y = [], best\n for _ in range(40):\n  y = y + 1\n  last = y.sum()\n"
    answer = written(code + "  out.append(last)\n return np.array(out)[: len(x)] * w[0]")
    assert check("polynomial", answer).mistake == "notebook_variable"
    assert answer.__globals__["best"].tolist() == [1, 2]


def test_one_broken_lesson_breaks_neither_progress_nor_a_mistyped_name(monkeypatch):
    load = content.load
    monkeypatch.setattr(content, "load", lambda f: 1 / 0 if "l09" in f.parent.name else load(f))
    caches = (catalogue.lessons, catalogue.all_exercises)
    try:
        for cached in caches:
            cached.cache_clear()
        with pytest.warns(UserWarning, match="l09_probability is left out"):
            assert progress(2).points == 11
        with pytest.raises(ValueError, match="Did you mean 'rms_error'"):
            find("rms_eror")
    finally:
        for cached in caches:
            cached.cache_clear()


def inverse(x):
    return 1 / x


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Choice("q", "B", {"a": ("n", "w")}, **PLAIN), "small letter"),
        (lambda: Choice("q", "b", {}, **PLAIN), "at least one other option"),
        (lambda: Choice("q", "b", {"b": ("n", "w")}, **PLAIN), "listed twice"),
        (lambda: Choice("q", "b", {"a": "why"}, **PLAIN), "pair of texts"),
        (lambda: Number("q", 0.5, **PLAIN), "lambda: 0.5"),
        (lambda: Number("q", lambda: "a", **PLAIN), "must give numbers"),
        (lambda: Number("q", lambda: 1, **PLAIN | {"points": 0}), "points"),
        (lambda: Function(inverse, lambda rng: [(1,), (0,)], **PLAIN), "case 2, raises ZeroDiv"),
        (lambda: Function(inverse, lambda rng: [np.ones(2)], **PLAIN), "tuples"),
        (lambda: Function(inverse, lambda rng: [(random.random(),)], **PLAIN), "run to run"),
        (lambda: Function(inverse, lambda rng: [(1e12,)], **PLAIN), "0 would pass"),
    ],
)
def test_an_exercise_that_cannot_be_marked_is_refused(make, cause):
    with pytest.raises(BadExercise, match=cause):
        validate(make())


def test_the_default_tolerance_shrinks_with_a_small_value():
    small = Number("q", lambda: 0.00437, **PLAIN)
    answers = [0, -0.001, 0.008, 0.004, 0.0044, 0.00437]
    assert [answer for answer in answers if mark(small, answer)] == [0.0044, 0.00437]


@pytest.mark.parametrize("code", ["np.sum(np.c_)", "x + r_", "return np.s_", "np.r_[np.mgrid]"])
def test_an_edit_cannot_make_a_sequence_of_an_index_helper(code):
    bounded("def f(x): return np.c_[x, np.r_[x]]")
    with pytest.raises(ValueError, match="never ends"):
        bounded(f"def f(x): {code}")
