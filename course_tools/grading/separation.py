"""Whether a question told students apart: the correlation of its marks with the rest of theirs."""

from dataclasses import dataclass

import numpy as np

FEWEST = 12  # students
USEFUL = 0.25  # a correlation that a question should reach
ALIKE = 0.95  # if this share of the class got one mark, the correlation rests on too few


@dataclass(frozen=True)
class Separation:
    """`verdict` is a key of VERDICTS. The correlation has a 90% interval from `low` to `high`."""

    verdict: str
    correlation: float | None = None
    low: float = -1.0
    high: float = 1.0

    @property
    def failed(self) -> bool:
        return self.verdict in ("alike", "no", "backwards")

    @property
    def words(self) -> str:
        return VERDICTS[self.verdict]


VERDICTS = {
    "few": "too few marks to say",
    "alike": "no: nearly everyone got the same mark",
    "backwards": "no: stronger students did worse, so check its answer",
    "no": "no: its marks have little to do with the rest",
    "unsure": "not clear from this class",
    "yes": "yes",
}


def correlation_interval(a: np.ndarray, b: np.ndarray) -> tuple[float, float, float] | None:
    """Pearson's r, with an interval on Fisher's scale. None if either hardly varies.

    Marks are far from Gaussian, so the standard error is the jackknife's where that is the larger.
    """
    from scipy.special import stdtrit

    N, a, b = len(a), a - a.mean(), b - b.mean()
    # The sums of squares and products about the mean, with each student left out in turn.
    aa, bb, ab = (u @ v - u * v * N / (N - 1) for u, v in [(a, a), (b, b), (a, b)])
    if min(aa.min(), bb.min()) < 1e-9:
        return None
    r = float(a @ b / np.sqrt((a @ a) * (b @ b)))
    z = np.arctanh(np.clip([r, *(ab / np.sqrt(aa * bb))], -0.9999, 0.9999))
    error = max(np.sqrt((N - 1) * z[1:].var()), 1 / np.sqrt(N - 3))
    margin = stdtrit(N - 3, 0.95) * error
    return r, float(np.tanh(z[0] - margin)), float(np.tanh(z[0] + margin))


def separation(own: np.ndarray, rest: np.ndarray) -> Separation:
    """A question is blamed only when the whole interval falls short."""
    if len(own) < FEWEST:
        return Separation("few")
    if np.unique(own.round(6), return_counts=True)[1].max() >= ALIKE * len(own):
        return Separation("alike")
    if not (found := correlation_interval(own, rest)):
        return Separation("unsure")
    _, low, high = found
    if high < USEFUL:
        return Separation("backwards" if high < -0.1 else "no", *found)
    return Separation("yes" if low > 0 else "unsure", *found)


def separations(scores: np.ndarray, points: np.ndarray) -> list[Separation]:
    """`scores` has a row for each student and a column for each question, with nan for no mark."""
    marked, earned = ~np.isnan(scores), np.nan_to_num(scores)
    rest = earned.sum(axis=1, keepdims=True) - earned
    out_of = (marked @ points)[:, None] - marked * points
    usable = marked & (marked.sum(axis=1, keepdims=True) >= 3)
    return [
        separation(scores[rows, k], rest[rows, k] / out_of[rows, k])
        for k, rows in enumerate(usable.T)
    ]
