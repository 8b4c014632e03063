"""What is mastered, what is due, and which problem comes next."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache

from course_utils.checking.catalogue import lessons
from course_utils.checking.scores import best_shares
from course_utils.problems import record
from course_utils.problems.catalogue import draw, kinds
from course_utils.problems.problem import Kind
from course_utils.problems.record import Attempt

HOUR = 3_600_000
LONG_ODDS = 4000
PAUSE = 8 * HOUR
CHANCE = random.SystemRandom()  # whatever seed the notebook has set


@dataclass(frozen=True)
class Standing:
    """Where a learner stands on one skill. A run is of first-try successes, with no help."""

    run: int = 0
    needed: int = 0  # how long a run must be
    mastered: bool = False
    due: float = math.inf  # when it should next be reviewed
    failing: bool = False  # whether the last attempt was wrong
    mistakes: tuple[str, ...] = ()  # those made since it was last mastered

    def __str__(self) -> str:
        if self.mastered:
            return "mastered"
        if not self.needed:
            return "not tried"
        if self.run >= self.needed:
            return f"{self.run} in a row; one more, on another day, masters it"
        return f"{self.run} of {self.needed} in a row"


@lru_cache(maxsize=500)
def standing(attempts: tuple[Attempt, ...]) -> Standing:
    """A skill is mastered by a run that spans a night, and that luck would very rarely give.

    A guesser who keeps trying gets more chances, so the odds must lengthen with each miss. A problem
    that was met before can break a run, and cannot add to it.
    """
    if not attempts:
        return Standing()
    seen: set[str] = set()
    run: list[Attempt] = []
    now, misses = Standing(), 0
    for attempt in attempts:
        mistakes = now.mistakes
        if attempt.outcome != "right":
            run, misses = [], misses + (attempt.outcome == "wrong")
            mistakes += (attempt.mistake,)
        elif attempt.problem not in seen:
            run.append(attempt)
        seen.add(attempt.problem)
        odds = min(each.odds for each in run or [attempt])
        needed = math.ceil(math.log(LONG_ODDS * (1 + misses), max(odds, 2)))
        mastered = len(run) >= needed and run[-1].time - run[0].time >= PAUSE
        if mastered:
            mistakes, misses = (), 0
        now = Standing(len(run), needed, mastered, mistakes=mistakes)
    review = due(attempts)
    if now.run >= now.needed and not now.mastered:  # only the night is missing
        review = min(review, run[0].time + PAUSE)
    return replace(now, due=review, failing=attempts[-1].outcome == "wrong")


def due(attempts: Sequence[Attempt]) -> float:
    """When FSRS expects the skill to be nine tenths remembered. After a miss, that is at once."""
    from fsrs import Card, Rating, Scheduler

    if attempts[-1].outcome == "wrong":
        return attempts[-1].time
    ratings = {"right": Rating.Good, "helped": Rating.Hard, "wrong": Rating.Again}
    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = Card(card_id=0)
    for attempt in attempts[-100:]:
        when = datetime.fromtimestamp(attempt.time / 1000, UTC)
        card, _ = scheduler.review_card(card, ratings[attempt.outcome], when)
    return 1000 * card.due.timestamp() - 6 * HOUR  # a sitting may start earlier than the last did


def standings(attempts: Sequence[Attempt]) -> dict[str, Standing]:
    by_kind = defaultdict(list)
    for attempt in attempts:
        by_kind[attempt.kind].append(attempt)
    return defaultdict(Standing, {name: standing(tuple(own)) for name, own in by_kind.items()})


def taught(known: dict[str, Standing]) -> list[Kind]:
    """The skills that were tried, and each lesson's first ones, in step with its share of points."""
    shares, found = best_shares(), []
    if not shares and not known:
        return []
    for lesson in lessons():
        earned = sum(shares.get(item.name, 0) * item.points for item in lesson.exercises)
        own = kinds(lesson.number)
        reached = len(own) * earned / sum(item.points for item in lesson.exercises)
        found += [kind for k, kind in enumerate(own) if k < reached or known[kind.name].needed]
    return found


def urgency(known: Standing) -> int:
    """From 0, for a skill that was just missed, to 4, for one that can wait."""
    if known.due <= record.now():
        return 0 if known.failing else 1
    if not known.needed:
        return 2
    return 3 if known.run < known.needed and not known.mastered else 4


def choose(offered: Sequence[Kind], known: dict[str, Standing], recent: Sequence[str]) -> Kind:
    """The most urgent skill, but not one of the last two. Past mistakes and a change of lesson help."""
    last = {kind.lesson for kind in offered if kind.name in recent[-1:]}

    def rank(kind: Kind) -> tuple:
        own = known[kind.name]
        weight = (1 + len(own.mistakes)) * (1 if kind.lesson in last else 4)
        return (
            kind.name in recent[-1:],
            kind.name in recent[-2:],
            urgency(own),
            CHANCE.expovariate(weight),
        )

    return min(offered, key=rank)


def fresh(name: str, seeds: Iterable[int], seen: set[str]) -> int:
    """The first of these seeds whose problem the learner has not met, or else the last."""
    for seed in seeds:
        if record.digest(draw(name, seed)) not in seen:
            break
    return seed
