"""General probes: ways in which any result can differ from the expected one.

Each takes the learner's results and the expected ones, one per input, and names a relation only
if it holds on every input. A wrong diagnosis is worse than none.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from course_utils.checking.compare import same
from course_utils.checking.errors import UNEVEN
from course_utils.checking.observe import BLANK, Value
from course_utils.checking.result import Diagnosis

Arrays = Sequence[np.ndarray]
CLOSE = 1e-6
# Diagnoses that describe a symptom, or guess at its cause. `repairs.py` tries to do better.
VAGUE = {
    "broadcast", "constant", "constant_factor", "first_entry",
    "first_pass_only", "fixed_size", "last_entry", "not_finite", "not_summed",
    "notebook_variable", "one_number", "size_factor", "special_input", "unused_argument",
    "wrong_order", "wrong_shape",
}  # fmt: skip

# (name, why, the learner's result as a function of the expected one)
DISGUISES: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("transposed", "Your rows are the expected columns: the result is transposed.", lambda e: e.T),
    ("axis_lost", "The numbers are right, but where an axis has length 1 you leave it out. The "
     "result has the same number of axes on every input.", np.squeeze),
    ("column_for_vector", "The numbers are right, in a column of shape `(N, 1)` where `(N,)` is "
     "wanted. A column minus a plain vector broadcasts to N × N, so flatten it.",
     lambda e: e[:, None]),
    ("row_for_vector", "The numbers are right, inside one pair of brackets too many: shape "
     "`(1, N)` where `(N,)` is wanted.", lambda e: e[None]),
    ("flattened", "The numbers are right, but run together in one long vector.", np.ravel),
    ("flattened", "The right columns are joined end to end, in one long vector. `np.column_stack` "
     "stands them side by side.", lambda e: e.T.ravel()),
    ("reversed", "The numbers are right, in reverse order.", lambda e: e[..., ::-1]),
    ("first_put_last", "What belongs first, such as the constant term, is last in your result.",
     lambda e: np.roll(e, -1, axis=-1)),
    ("first_missing", "Your result lacks its first entry or column.",
     lambda e: e[..., 1:]),
    ("one_short", "Your result stops one entry or column short. `range(n)` ends at `n - 1`.",
     lambda e: e[..., :-1]),
    ("early_return", "You return only the first entry or row. Is there a `return` inside a "
     "loop, which ends the function on the first pass?", lambda e: e[0]),
    ("early_return", "You return only the first entry or row. Is there a `return` inside a "
     "loop, which ends the function on the first pass?", lambda e: e[:1]),
    ("last_only", "You return only the last entry or row. Does each pass of a loop overwrite the "
     "one before?", lambda e: e[-1]),
    ("summed_too_far", "You return the sum of all the expected entries. Is there a sum or a `@` too "
     "many, or a sum without its `axis`?", np.sum),
    ("averaged_too_far", "You return the mean of all the expected entries. Is there a mean too many, "
     "or one without its `axis`?", np.mean),
    ("running_total", "Each entry includes all those before it. A total has to start again from "
     "zero for each entry.", lambda e: np.cumsum(e, axis=-1)),
    ("missing_root", "Your result is the square of the expected one. Is a square root missing?",
     np.square),
    ("extra_root", "Your result is the square root of the expected one. Is there a root too many, "
     "or a square too few?", np.sqrt),
    ("sign_lost", "The sizes are right, but every sign is positive. Signs matter here.", np.abs),
    ("reciprocal", "Your result is one over the expected one. Is a ratio upside down?",
     lambda e: 1 / e),
    ("integer_arrays", "Your result has lost its fractional part. An array of integers cuts off "
     "whatever is stored in it, and so do `int` and `//`.", np.trunc),
]  # fmt: skip

FACTORS = [
    (-1.0, "wrong_sign", "The sign is the wrong way round."),
    (2.0, "doubled", "The result is twice the expected one. Is a ½ missing, or a 2 too many?"),
    (0.5, "halved", "The result is half the expected one. Is a 2 missing, or a ½ too many?"),
    (100.0, "percent", "The result is 100 times the expected one, as a percentage would be."),
    (2**0.5, "root_two", "The result is √2 times too large. Is a 2 under a square root wrong?"),
    (0.5**0.5, "root_two", "The result is √2 times too small. Is a 2 under a square root wrong?"),
]


def holds(relation: Callable[..., bool], got: Sequence[Any], expected: Arrays) -> bool:
    """Whether a relation is true on every input. One that cannot be evaluated is not."""
    try:
        return all(relation(g, e) for g, e in zip(got, expected, strict=True))
    except (ValueError, IndexError, TypeError):
        return False


def agree(got: Value, expected: Any) -> bool:
    expected = np.asarray(expected)
    return same(got, expected, CLOSE) and not (expected.size and np.isnan(expected).all())


def reordered(got: np.ndarray, expected: np.ndarray) -> bool:
    """The same numbers, in whatever order and shape."""
    return got.size == expected.size and agree(np.sort(got, None), np.sort(expected, None))


def wrong_kind(got: Sequence[Value], expected: Arrays) -> Diagnosis | None:
    """Results that are not numbers at all."""
    odd = [value for value in got if not isinstance(value, np.ndarray)]
    if not odd:
        return None
    if odd[0] is None and any(value is not None for value in got):
        why = (
            "On this input your function gives `None`, though on others it gives a result. Can it "
        )
        return Diagnosis("no_return", why + "end without reaching a `return`?")
    if odd[0] is None:
        why = "Your function gives `None`. Either it reaches no `return`, or it returns the result of "
        return Diagnosis("no_return", why + "something like `print` or `.sort()`, which is `None`.")
    if odd[0] == BLANK:
        return Diagnosis("unfinished", "There is still a `...` where your result should be.")
    if holds(lambda g, e: isinstance(g, list) and any(agree(p, e) for p in g), got, expected):
        why = "You return several things, and one of them is right. Pick that one out."
        return Diagnosis("extra_values", why)
    if isinstance(odd[0], list) and all(isinstance(piece, np.ndarray) for piece in odd[0]):
        return UNEVEN
    if odd[0] in ("<generator>", "<map>", "<zip>"):
        why = "You return a generator, which has worked nothing out yet. Collect its values in a list."
        return Diagnosis("generator", why)
    if odd[0] == "<an enormous array>":
        return Diagnosis(
            "wrong_type", "You return an enormous array. Print the sizes that you use."
        )
    kind = "a mixture of things" if isinstance(odd[0], list) else "text"
    if isinstance(odd[0], str) and (named := re.fullmatch(r"<([\w ]+)>", odd[0])):
        kind = f"an object of the kind `{named[1]}`"
    return Diagnosis("wrong_type", f"You return {kind}, and plain numbers are wanted.")


def disguised(got: Arrays, expected: Arrays) -> Diagnosis | None:
    """The right numbers, rearranged or put through one function too many."""
    for name, why, change in DISGUISES:
        if holds(lambda g, e, change=change: agree(g, change(e)), got, expected):
            return Diagnosis(name, why)
    for places in range(6):
        if holds(lambda g, e, p=places: same(g, np.asarray(e.round(p)), 0.0), got, expected):
            return Diagnosis(
                "rounded", f"Your result is the expected one, rounded to {places} decimals."
            )
    for part in (np.s_[..., :-1], np.s_[..., 1:], np.s_[:-1]):
        if holds(lambda g, e, part=part: agree(g[part], e), got, expected):
            why = "Your result is the expected one with an entry, row or column too many."
            return Diagnosis("one_too_many", why)
    if holds(lambda g, e: agree(g.reshape(e.shape), e), got, expected):
        g, e = max(zip(got, expected, strict=True), key=lambda pair: pair[0].shape != pair[1].shape)
        why = f"The numbers are right, in the shape `{g.shape}` where `{e.shape}` is wanted."
        return Diagnosis("reshaped", why)
    varied = any(len(np.unique(e)) > 2 for e in expected)  # any two masks may have as many ones
    if varied and holds(reordered, got, expected):
        return Diagnosis("wrong_order", "All the right numbers are there, in the wrong places.")
    return None


def ratios(got: Arrays, expected: Arrays) -> np.ndarray | None:
    """For each input, c such that got = c · expected, or NaN if both are zero."""
    found = []
    for g, e in zip(got, expected, strict=True):
        if g.size != e.size or not (np.isfinite(g).all() and np.isfinite(e).all()):
            return None
        c = np.vdot(g, e) / np.vdot(e, e) if np.abs(e).sum() > 1e-10 else np.nan
        if not same(g, np.asarray(e if np.isnan(c) else c * e), CLOSE) or c == 0:
            return None
        found.append(c)
    return np.array(found)


def constant(values: np.ndarray) -> float | None:
    known = [value for value in values.tolist() if not math.isnan(value)]
    alike = len(known) > 2 and max(known) - min(known) <= 10 * CLOSE * abs(known[0]) < math.inf
    return known[0] if alike else None


def size_factors(sizes: dict[str, np.ndarray]) -> Iterator[tuple[str, str, np.ndarray]]:
    """Factors that depend on the size of the input, as (name, why, one value per input)."""
    for (label, n), (power, root) in product(sizes.items(), [(1, ""), (0.5, "√")]):
        grows = f"The result is {root}`{label}` times the expected one. Is a division missing, as "
        shrinks = f"The result is the expected one divided by {root}`{label}`. Is there a division "
        yield "sum_for_mean", grows + "with a sum in place of a mean?", n**power
        yield "mean_for_sum", shrinks + "too many, as with a mean in place of a sum?", n**-power
        for step, sign in product((-1, 1), repeat=2):
            why = f"The result is as if `{label} {'-+'[step > 0]} 1` and `{label}` were mixed up."
            yield "count_off_by_one", why, ((n + step) / n) ** (sign * power)


def scaled(got: Arrays, expected: Arrays, sizes: dict[str, np.ndarray]) -> Diagnosis | None:
    """A factor too many or too few."""
    c = ratios(got, expected)
    if c is None:
        return None
    if (factor := constant(c)) is not None:
        for value, name, why in FACTORS:
            if abs(factor / value - 1) < 10 * CLOSE:
                return Diagnosis(name, why)
        why = f"The result is {factor:.4g} times what it should be."
        return Diagnosis("constant_factor", why)
    for name, why, n in size_factors(sizes):
        if (factor := constant(c / n)) is not None and abs(factor - 1) < 10 * CLOSE:
            return Diagnosis(name, why)
        if factor is not None and name != "count_off_by_one":
            return Diagnosis("size_factor", f"But for a factor of {factor:.3g}, t{why[1:]}")
    return None


def could_be_related(got: Arrays, other: Sequence[Any], growth: np.ndarray) -> bool:
    """A quick look at two results that are single numbers, since any two have some ratio.

    `growth` holds the ways in which a factor may change from the first input to the second.
    """
    if not all(isinstance(a, np.ndarray) and a.size == 1 and a.item() for a in [*got, *other]):
        return True
    g, o = got[0].item(), np.float64(other[0].item())
    change = g / o / (got[-1].item() / np.float64(other[-1].item()))
    disguises = [o * o, o**0.5, abs(o), 1 / o]
    return bool((np.abs(np.r_[growth / change, np.divide(disguises, g)] - 1) < 1e-4).any())


def unchanging(got: Arrays, expected: Arrays) -> Diagnosis | None:
    if len(got) > 1 and holds(lambda g, _: same(g, got[0], 0.0), got, expected):
        why = "The result is the same whatever your function is given."
        return Diagnosis("constant", why) if np.isfinite(got[0]).all() else None
    return None


def handed_back(got: Arrays, arguments: Arrays, name: str) -> Diagnosis | None:
    if not holds(lambda g, a: same(g, np.asarray(a), 0.0), got, arguments):
        return None
    why = f"You return `{name}` just as it came. Is your result kept under another name? Assigning "
    return Diagnosis("argument_returned", why + "to a loop's variable does not change the array.")


def misshapen(got: Arrays, expected: Arrays) -> Diagnosis | None:
    """A wrong shape, when the numbers in it explain nothing more."""
    pairs = zip(got, expected, strict=True)
    wrong = [(g, e) for g, e in pairs if g.shape != e.shape and not (e.ndim == 0 and g.size == 1)]
    if not wrong:
        return None
    g, e = wrong[0]
    if e.ndim == 0:
        why = f"One number is wanted, and you return an array of shape `{g.shape}`. "
        return Diagnosis("not_summed", why + "Is a sum or a mean missing, or over one axis only?")
    shapes = f"Your result has shape `{g.shape}` where `{e.shape}` is wanted. "
    if holds(lambda g, e: e.ndim == 1 and g.shape == 2 * e.shape, got, expected):
        why = "A vector combined entry by entry with a column `(N, 1)`, or with a matrix, gives a table."
        return Diagnosis("broadcast", shapes + why)
    if all(a.ndim == 0 for a in got):
        why = "You return one number, where an array is wanted. Does a sum or a search lack its "
        return Diagnosis("one_number", why + "`axis`? Does a loop overwrite its result each time?")
    if len(wrong) < len(got) / 2:
        shapes += "On most inputs the shape is right, so look for what is special in this one. "
    return Diagnosis("wrong_shape", shapes + "Follow the shape through each step of your code.")


def partly_right(got: Arrays, expected: Arrays) -> Diagnosis | None:
    """Right everywhere but at one end, or not a number."""
    for name, part, why in [
        ("first_entry", np.s_[..., 1:], "Only the first entry or column, at index 0, is wrong."),
        ("last_entry", np.s_[..., :-1], "Only the last entry or column is wrong."),
        ("last_entry", np.s_[:-1], "Only the last row is wrong."),
    ]:
        if holds(lambda g, e, part=part: agree(g[part], e[part]), got, expected):
            return Diagnosis(name, why)
    if any(not np.isfinite(g).all() for g in got):
        why = "Your result holds `nan` or `inf`. Look for a division by zero, an overflow, or the "
        return Diagnosis("not_finite", why + "root or logarithm of a number that is not positive.")
    return None


def first_pass_only(got: Arrays, expected: Arrays) -> Diagnosis | None:
    """For code with a loop. A first entry that hardly varies could be right by luck."""
    first_right = holds(lambda g, e: e.size and agree(g[:1], e[:1]), got, expected)
    if not first_right or len({e.flat[0] for e in expected}) <= 2:
        return None
    return Diagnosis(
        "first_pass_only",
        "The first entry or row is right on every input, and later ones are not. Does a value last "
        "from one pass of your loop into the next, or is the loop's variable misused?",
    )


def nearly(got: Arrays, expected: Arrays) -> Diagnosis | None:
    if not holds(lambda g, e: same(g, e, 2e-3), got, expected):
        return None
    why = "Your results are close on every input, but agree to a few digits only. Is a "
    return Diagnosis("imprecise", why + "constant or a step rounded, or a small term wrong?")
