"""What must hold for every kind of problem. Each lesson's own tests check the answers themselves."""

import math
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from course_utils import problems
from course_utils.problems import record
from course_utils.problems.catalogue import kinds
from course_utils.problems.sitting import as_svg
from tests.kinds import SEEDS

each_kind = pytest.mark.parametrize("kind", kinds(), ids=lambda k: f"{k.lesson:02}-{k.name}")


def test_names_are_unique():
    assert len(set(problems.names())) == len(problems.names())


@each_kind
def test_it_has_an_independent_solver(kind):
    (path,) = Path(__file__).parent.glob(f"test_{kind.lesson:02}_*.py")
    assert f'@solver("{kind.name}")' in path.read_text("utf-8")


@each_kind
@pytest.mark.parametrize("seeds", SEEDS)
def test_the_answer_passes_as_asked_and_each_mistake_is_named(kind, seeds):
    for seed in seeds:
        problem = problems.draw(kind.name, seed)
        words = " ".join([problem.text, problem.hint, problem.solution])
        assert not re.search(r"\b(nan|inf)\b|np\.(float|int)64|\$|[−-]0\.0+\b", words), words
        if problem.options:
            assert 4 <= len(problem.options) <= 7 and problem.mark(problem.answer).passed
            wrong = {letter: name for letter, (name, _) in problem.item.wrong.items()}
            assert all(len(why) > 15 for _, why in problem.item.wrong.values())
        else:
            places = round(-math.log10(problem.item.tolerance / 0.51))
            assert problem.mark(f"{problem.answer:.{places}f}").passed
            wrong = {f"{m.answer():.{places}f}": m.name for m in problem.item.mistakes}
            assert len(wrong) >= 2
        for answer, name in wrong.items():
            result = problem.mark(answer)
            assert (result.passed, result.mistake) == (False, name), (seed, problem.text)
            assert re.fullmatch(r"\w{1,40}", name, re.ASCII)


@each_kind
@pytest.mark.slow
def test_problems_are_fresh_and_no_fixed_guess_beats_chance_by_much(kind):
    drawn = [problems.draw(kind.name, seed) for seed in range(1000)]
    assert len({record.digest(problem) for problem in drawn}) >= 60
    luck = sum(problem.luck for problem in drawn) / len(drawn)
    if not drawn[0].options:
        places = [round(p.answer / p.item.tolerance * 0.51) for p in drawn]
        assert Counter(places).most_common(1)[0][1] <= 1000 * (luck + 0.02)
        return
    wins = Counter()
    for problem in drawn:
        right, lengths = problem.options[problem.answer], [*map(len, problem.options.values())]
        wins[f"always {problem.answer}"] += 1
        for rule in (min, max):
            if len(right) == rule(lengths):
                wins[f"{rule.__name__} length"] += 1 / lengths.count(len(right))
        # Pick these words whenever they are on offer, and otherwise guess.
        for words in {re.sub(r"(?<!Line )\d+\.\d+", "#", w) for w in problem.options.values()}:
            alike = [
                w
                for w in problem.options.values()
                if re.sub(r"(?<!Line )\d+\.\d+", "#", w) == words
            ]
            wins[words, "offered"] += (right in alike) / len(alike) - problem.luck
    for guess, count in wins.items():
        share = count / 1000 + (luck if isinstance(guess, tuple) else 0)
        assert share <= luck + 0.1, guess


@each_kind
def test_the_same_seed_gives_the_same_problem_and_its_picture_draws(kind):
    first, again = problems.draw(kind.name, 5), problems.draw(kind.name, 5)
    assert (first.text, first.answer, record.digest(first)) == (
        again.text,
        again.answer,
        record.digest(again),
    )
    if first.picture:
        svg = ElementTree.fromstring(
            as_svg(first.picture).replace("<svg", '<svg xmlns:xlink="x"', 1)
        )
        assert svg.find(".//path") is not None and len(first.picture.alt) > 40 and first.facts
