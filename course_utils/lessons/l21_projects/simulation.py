"""One learner's table for one brief, and the truth behind it."""

import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from course_utils.lessons.l21_projects.briefs import Brief, Column

Table = dict[str, np.ndarray]

CODES = [-999, -200, -99, 777, 999, 9999]


@dataclass(frozen=True)
class World:
    """`mean`, `sd` and `effect` are of the target's log, if the brief's effects multiply."""

    brief: Brief
    table: Table
    new: Table
    outcomes: np.ndarray  # the new rows' targets
    mean: np.ndarray  # of each new row's target
    sd: np.ndarray
    table_sd: np.ndarray
    effect: float  # of one more unit of the treatment, by every route
    code: int
    # The names of the columns that play each part:
    bent: str
    coded: str
    fanned: str
    earlier: str
    mediator: str
    harmless: str
    leak: str

    @property
    def new_labels(self) -> range:
        """The new rows are numbered on from the table's."""
        return range(len(self.table_sd), len(self.table_sd) + len(self.sd))


def to_scale(brief: Brief, target: np.ndarray) -> np.ndarray:
    """The target on the scale where effects add. A value with no log counts as a tiny one."""
    return np.log(np.maximum(target, 1e-3)) if brief.log else target


def to_units(brief: Brief, values: np.ndarray) -> np.ndarray:
    return np.exp(values) if brief.log else values


def as_answer(brief: Brief, effect: np.ndarray | float) -> np.ndarray:
    """An effect in the units that the brief asks for."""
    return np.asarray(100 * np.expm1(effect) if brief.log else effect)


def spread(column: Column, values: np.ndarray) -> np.ndarray:
    """Turn −1 into the column's `low` and 1 into its `high`."""
    middle, half = (column.low + column.high) / 2, (column.high - column.low) / 2
    return np.round(middle + half * values, column.decimals)


@lru_cache(12)
def simulate(brief: Brief, owner: str) -> World:
    """The same for the same owner on any machine: RandomState's streams never change."""
    return generate(brief, np.random.RandomState(zlib.crc32(f"{brief.name} {owner}".encode())))


def generate(brief: Brief, rng: np.random.RandomState) -> World:
    def either_sign(least: float, most: float) -> float:
        return rng.choice([-1, 1]) * rng.uniform(least, most)

    rows = brief.layout(rng)
    n, old, new = len(rows.noise), slice(rows.known), slice(rows.known, None)
    bent, coded, fanned = (brief.plain[i] for i in rng.permutation(3))
    earlier, mediator = (brief.causes[i].column for i in rng.permutation(2))
    harmless, leak = (brief.records[i].column for i in rng.permutation(2))

    # Until `unit` is applied below, the target is measured in typical sds of its noise.
    u_bent, u_coded, u_fanned = rng.uniform(-1, 1, (3, n))
    size = np.ones(n) if brief.log else 1 + either_sign(0.65, 0.75) * u_fanned
    effect, treated = either_sign(2.2, 3), rows.treatment - rows.treatment.mean()
    confounder = rows.confounder - rows.confounder.mean()
    bias = either_sign(1.3, 1.5) * effect  # of a comparison that ignores the confounder
    pull = np.polyfit(treated[old], confounder[old], 1)[0]
    # The mediator moves by 4 for each unit of treatment, and carries over half of the effect.
    own = size * rng.standard_normal(n)
    carried = rng.uniform(0.52, 0.6) * effect / 4
    levels, level = np.unique(rows.category, return_inverse=True)
    mean = (
        effect * treated
        + carried * own
        + bias / pull * confounder
        + either_sign(3, 4) * ((u_bent - rng.uniform(-0.15, 0.15)) ** 2 - 1 / 3)
        + either_sign(1.6, 2) * u_coded
        + either_sign(0.4, 0.8) * u_fanned
        + rng.permutation(np.linspace(-0.4, 0.4, len(levels)))[level]
        + 0.3 * rows.earlier
        + rows.trend
    )
    scale = rng.uniform(0.75, 1.25)
    unit = brief.noise * scale
    typical = brief.typical * scale * rng.uniform(0.95, 1.15)
    mean, sd = to_scale(brief, np.array(typical)) + unit * mean, unit * size
    outcome = mean + sd * rows.noise

    # The leak is nearly a copy of the target. In the new rows it is still an unrelated guess.
    echo = outcome + 0.35 * unit * rng.standard_normal(n)
    echo = (echo - echo.mean()) / echo.std()
    echo[new] = rng.choice(echo[old], n - rows.known)
    # Seaweed may raise thirst or lower it, but more views or calls always bring more passengers.
    direction = np.sign(effect) if brief.log else rng.choice([-1, 1])
    values = {
        brief.label.name: rows.label,
        brief.category.name: rows.category,
        brief.treatment.name: rows.treatment,
        bent.name: spread(bent, u_bent),
        coded.name: spread(coded, u_coded),
        fanned.name: spread(fanned, u_fanned),
        earlier.name: spread(earlier, rows.earlier / 2.5),
        mediator.name: spread(mediator, direction * (4 * treated + own) / 6),
        harmless.name: spread(harmless, rng.standard_normal(n) / 2.5),
        leak.name: spread(leak, echo / 2.5),
        brief.target.name: np.round(to_units(brief, outcome), brief.target.decimals),
    }
    table = {name: column[old].copy() for name, column in values.items()}
    unseen = {name: column[new] for name, column in values.items()}
    outcomes = unseen.pop(brief.target.name)

    far = [code for code in CODES if abs(code - coded.low) > 3 * (coded.high - coded.low)]
    code = int(rng.choice(far))
    table[coded.name][rng.uniform(size=rows.known) < rng.uniform(0.04, 0.07)] = code
    table[brief.target.name][rng.uniform(size=rows.known) < 0.01] = np.nan
    parts = [column.name for column in (bent, coded, fanned, earlier, mediator, harmless, leak)]
    truth = mean[new], sd[new], sd[old], effect * unit
    return World(brief, table, unseen, outcomes, *truth, code, *parts)
