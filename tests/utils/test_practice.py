"""The practice card, the record of attempts, mastery and the order of reviews."""

import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from course_utils import check, practice, problems, progress
from course_utils.checking.catalogue import lessons
from course_utils.checking.progress_folder import folder
from course_utils.problems import record, schedule
from course_utils.problems.catalogue import kinds
from course_utils.problems.record import Attempt
from course_utils.problems.sitting import as_html

DAY = 24 * schedule.HOUR


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Seeded, with no pictures, and a second passes at each look at the time."""
    time = [1_800_000_000_000]

    def now():
        time[0] += 1000
        return time[0]

    monkeypatch.setattr(record, "now", now)
    monkeypatch.setattr(schedule, "CHANCE", random.Random(0))
    monkeypatch.setattr("course_utils.problems.sitting.picture_of", lambda name, seed: "<svg/>")
    return time


def press(card, action, answer=""):
    card.receive(None, {"do": action, "serial": card.asked["serial"], "answer": answer}, [])
    assert "went wrong" not in card.reply["feedback"]
    return card.reply["feedback"]


def solve(card):
    assert "Correct" in press(card, "check", str(card.sitting.problem.answer))
    press(card, "next")


def miss(card):
    wrong = min(card.sitting.problem.item.wrong) if card.sitting.problem.options else "987654"
    assert "Not yet" in press(card, "check", wrong)


def earn(*numbers):
    folder().mkdir(exist_ok=True)
    for lesson in lessons():
        for item in lesson.exercises if lesson.number in numbers else []:
            (folder() / f"{item.name}@1.000000").touch()


def mastered():
    return {name for name, known in schedule.standings(record.attempts()).items() if known.mastered}


def history(outcomes, odds=4, gap=DAY // 2):
    return tuple(Attempt(n * gap, "kind", str(n), odds, o, "") for n, o in enumerate(outcomes))


def test_only_the_first_thing_done_with_a_problem_counts():
    card = practice(2)
    assert "Not attempted" in press(card, "check", "") and not record.attempts()
    solve(card)
    miss(card)
    solve(card)
    assert press(card, "hint") == as_html(f"Hint. {card.sitting.problem.hint}")
    solve(card)
    press(card, "solution")
    solve(card)
    assert [a.outcome for a in record.attempts()] == ["right", "wrong", "helped", "wrong"]
    assert progress(2).score == 0


def test_the_browser_is_not_sent_the_answer_and_a_late_click_does_nothing():
    card = practice(2)
    assert as_html(card.sitting.problem.solution) not in str(card.get_state())
    stale = {"do": "solution", "serial": card.asked["serial"]}
    press(card, "next")
    card.receive(None, stale, [])
    assert not record.attempts() and not card.reply["feedback"]


@pytest.mark.parametrize("text", ["1e999999999", "nan", "1/0", "0,5", "__import__('os')", "1 2 x"])
def test_what_is_no_number_is_no_attempt(text):
    assert not problems.draw("error_of_a_line", 0).mark(text).attempted


def test_a_number_may_be_a_fraction_with_a_true_minus():
    problem = problems.draw("error_of_a_line", 1)
    assert problem.mark(f"{2 * problem.answer:.0f}/2").passed
    assert problem.mark(f"−{problem.answer}").mistake


def test_a_steady_learner_masters_a_lesson_but_not_in_one_sitting(clock):
    card = practice(2)
    for _ in range(8 * len(kinds(2))):
        solve(card)
    assert not mastered() and "on another day" in repr(progress(2))
    clock[0] += DAY
    assert f"due for review: {len(kinds(2))}" in progress().advice
    for _ in range(3 * len(kinds(2))):
        solve(card)
    assert mastered() == set(problems.names(2))
    assert f"{len(kinds(2))} / {len(kinds(2))} ✓" in repr(progress())
    miss(card)
    assert len(mastered()) == len(kinds(2)) - 1


def test_hints_solutions_and_repeated_problems_master_nothing():
    assert schedule.standing(history(["right"] * 6)).mastered
    assert schedule.standing(history(["right"] * 4, odds=10)).mastered
    assert not schedule.standing(history(["right"] * 5)).mastered
    assert not schedule.standing(history(["helped"] * 50)).mastered
    assert not schedule.standing(history((["right"] * 5 + ["helped"]) * 9)).mastered
    same = tuple(attempt._replace(problem="same") for attempt in history(["right"] * 50))
    assert not schedule.standing(same).mastered


def test_a_learner_who_began_badly_can_still_master_it():
    assert schedule.standing(history(["wrong"] * 10 + ["right"] * 8)).mastered


@pytest.mark.slow
def test_a_guesser_masters_nothing(clock, monkeypatch):
    """First at the card itself, for a month. Then 2,000 guessers who each try one skill 60 times."""
    rng, card = random.Random(1), practice(2)
    for _ in range(30):
        clock[0] += DAY
        for _ in range(20):
            press(
                card,
                "check",
                rng.choice([*card.sitting.problem.options] or ["0", "1", "2", "0.5", "9"]),
            )
            press(card, "next")
            assert not mastered()
    monkeypatch.setattr(schedule, "due", lambda attempts: 0)
    ever = 0
    for _ in range(2000):
        tries = history(rng.choices(["right", "wrong"], [1, 3], k=60), gap=DAY // 5)
        ends = [
            n + 1 for n in range(5, 60) if {a.outcome for a in tries[n - 5 : n + 1]} == {"right"}
        ]
        ever += any(schedule.standing(tries[:end]).mastered for end in ends)
    assert ever <= 3


def test_reviews_grow_further_apart_and_a_miss_is_due_at_once():
    attempts, time, gaps = (), 0, []
    for n in range(4):
        attempts += (Attempt(round(time), "kind", str(n), 4, "right", ""),)
        gaps.append(schedule.standing(attempts).due - time)
        time += gaps[-1]
    assert gaps[0] > DAY and all(
        later > 2 * gap for gap, later in zip(gaps, gaps[1:], strict=False)
    )
    missed = (*attempts, Attempt(round(time), "kind", "last", 4, "wrong", ""))
    assert schedule.standing(missed).due == round(time)


def test_review_keeps_to_what_was_begun_mixes_lessons_and_returns_to_a_miss():
    assert "Nothing to review yet" in practice().asked["question"]
    check("trap_size", 25)
    earn(2, 3)
    card, seen = practice(), []
    missed = card.sitting.problem.name
    miss(card)
    for _ in range(len(kinds(2) + kinds(3)) + 1):
        solve(card)
        seen.append(card.sitting.problem.name)
    assert set(seen) == {*problems.names(2), *problems.names(3)}
    assert seen.index(missed) == 2
    lesson = [name in problems.names(2) for name in seen]
    assert sum(a != b for a, b in zip(lesson, lesson[1:], strict=False)) >= 3
    solve(card)
    assert "Nothing is due" in card.reply["standing"]


def test_a_lesson_just_begun_offers_only_its_first_skill():
    (lesson,) = [each for each in lessons() if each.number == 2]
    folder().mkdir(exist_ok=True)
    (folder() / f"{min(lesson.exercises, key=lambda e: e.points).name}@1.000000").touch()
    assert schedule.taught(schedule.standings([])) == kinds(2)[:1]


def test_among_skills_that_are_due_past_mistakes_come_first():
    known = {kind.name: schedule.Standing(1, 4, due=0) for kind in kinds(2)}
    known[kinds(2)[1].name] = schedule.Standing(1, 4, due=0, mistakes=("no_half",) * 5)
    counts = Counter(schedule.choose(kinds(2), known, []) for _ in range(200))
    assert counts[kinds(2)[1]] > 100


def test_progress_says_what_to_do_next(clock):
    assert "in lesson 00" in progress().advice
    earn(2)
    assert "`practice(2)`" in progress().advice
    solve(practice(2))
    clock[0] += 30 * DAY
    assert "due for review: 1" in progress().advice


def test_several_writers_and_damaged_entries_lose_nothing_else():
    drawn = [problems.draw("error_of_a_line", seed) for seed in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda problem: record.save(problem, "right"), drawn))
    first, second, *_ = (folder() / "practice").iterdir()
    first.write_bytes(b"\xff\0junk")
    second.rename(second.with_name(second.name[5:-9]))
    for name in [".DS_Store", "9" * 20 + "@a@b@4@right@", "5@gone@b@4@right@", "5@gone@b@0@right@"]:
        (folder() / "practice" / name).touch()
    assert len([a for a in record.attempts() if a.kind == "error_of_a_line"]) == 39
    assert "due" not in progress().advice
    solve(practice(2))


def test_a_wrong_lesson_or_name_is_refused_plainly():
    with pytest.raises(ValueError, match="Give a number from 1 to 20"):
        practice(99)
    with pytest.raises(ValueError, match="problems.names"):
        problems.draw("nothing_like_it", 0)
    with pytest.raises(TypeError, match="whole number"):
        problems.draw("error_of_a_line", 0.5)


def test_every_problem_is_drawn_and_marked_with_numpy_alone():
    code = """
import sys
from course_utils import problems
for name in problems.names():
    problem = problems.draw(name, 3)
    assert problem.mark(problem.answer).passed
print({"scipy", "pandas", "matplotlib", "sklearn", "statsmodels", "fsrs", "anywidget"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_there_are_three_kinds_or_more_for_each_lesson():
    assert min(len(kinds(lesson)) for lesson in range(1, 21)) >= 3 and len(kinds()) >= 80


def test_a_seed_means_the_same_problem_in_every_release():
    assert "(0, −1), (3, −1), (5, 12)" in problems.draw("error_of_a_line", 1).text
