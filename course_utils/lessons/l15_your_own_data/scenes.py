"""Lesson 15: any table, and the faults that residuals show."""

from typing import Any

import ipywidgets as widgets
import numpy as np

from course_utils import datasets
from course_utils.draw import DATA, FIT, GUIDE, TEST_ERROR, TRAIN_ERROR, legend
from course_utils.draw.study import (
    input_axis,
    label,
    penalty_text,
    positions,
    target_name,
    thinned,
    thinning,
)
from course_utils.explore.scene import Scene, button, explorer, moving, panels, slider
from course_utils.maths.ailments import ailing_line
from course_utils.maths.curves import least_squares, polynomial
from course_utils.maths.reporting import neighbour_correlation
from course_utils.study.model import HIGHEST, LAMS, every_fit, squared_errors, validation_errors
from course_utils.study.splitting import Study
from course_utils.study.workbench import Workbench

SHIPPED = {"inputs": ["lpsa", "age", "gleason"], "target": "lcavol"}


def padded(values: np.ndarray) -> tuple[float, float]:
    pad = 0.05 * np.ptp(values) or 1 + abs(values[0])
    return values.min() - pad, values.max() + pad


def sweep(study: Study) -> tuple[np.ndarray, np.ndarray]:
    """Places across the first input's axis, and rows with the other inputs at their means."""
    first, train = study.columns[study.inputs[0]], study.train
    if first.levels:
        x = np.arange(len(first.levels), dtype=float)
        own = first.encode(x)
    else:
        own = np.linspace(train.X[:, 0].min(), train.X[:, 0].max(), 150)[:, np.newaxis]
        x = first.in_units(own[:, 0])
    rows = np.tile(train.X.mean(axis=0), (len(x), 1))
    rows[:, : own.shape[1]] = own
    return x, rows


@explorer
def your_table(
    source: Any = None,
    inputs: str | list[str] | None = None,
    target: str | None = None,
    time: str | None = None,
    group: str | None = None,
    log: str | list[str] | None = None,
    **options: Any,
) -> Scene:
    """Fit an upload, a path or a DataFrame. `result()` is the study that the controls describe.

    The columns are named as in `study.split`. An input or a target that is not named is guessed.
    `options` are `missing`, `real` and the keywords of `read_table`.
    """
    chosen: dict[str, Any] = {
        "inputs": inputs,
        "target": target,
        "time": time,
        "group": group,
        "log": log,
    }
    if source is None:
        source = datasets.table_path("prostate.csv")
        chosen |= {} if inputs or target else SHIPPED
    bench = Workbench(source, chosen, options)
    figure, (left, right) = panels(2, height=3.1, width_ratios=[3, 2])
    (dots,) = left.plot([], [], **DATA, markersize=3.5, alpha=0.7, label="training rows")
    curve = moving(left, **FIT, label="fit")
    right.set(xlim=(-0.3, HIGHEST + 0.3), xticks=range(HIGHEST + 1))
    right.set(xlabel="order M", ylabel="RMS error")
    marker = moving(right, **GUIDE, label="_chosen order")
    lines = [
        moving(right, **TRAIN_ERROR, label="training error"),
        moving(right, **TEST_ERROR, label="validation error"),
    ]
    legend(figure)
    now: dict[str, Any] = {}

    def prepare() -> None:
        """All the work that grows with the table: every M and λ is fitted and scored here."""
        study = bench.study()
        train, first, validation = study.train, study.inputs[0], validation_errors(study)
        basis, W = every_fit(train, len(validation) - 1)
        training = np.sqrt(squared_errors(basis, W, train) / len(train))
        x, rows = sweep(study)
        now.update(study=study, x=x, curves=W @ basis.design(rows).T)
        now.update(errors=np.array([training, validation]))
        drawn, places = thinned(train.t), positions(study, first)
        dots.set_data(places[drawn], train.t[drawn])
        left.set(xlim=padded(np.append(places, x)), ylim=padded(train.t))
        right.set_ylim(0, 1.4 * max(train.t.std(), validation[0, -1]))
        input_axis(left, study.columns[first], target_name(study))
        if study.columns[first].levels:  # there is nothing between two levels
            curve.set(linestyle="none", marker="_", markersize=30, markeredgewidth=3, zorder=4)
        else:
            curve.set(linestyle="-", marker="none", zorder=2)

    def update(M: int, lam: int, **_: Any) -> str:
        if now.get("state") != bench.state():
            now.clear()
            try:
                prepare()
            except (ValueError, TypeError, OSError) as error:
                now["problem"] = str(error)
                for line in [dots, curve, *lines]:
                    line.set_data([], [])
                label(left, "")
            now["state"] = bench.state()
            bench.upload.problem = now.get("problem", " ".join(bench.remarks))
        top = right.get_ylim()[1]
        marker.set_data([M, M], [0, top])
        if "problem" in now:
            return f"{bench.name}: nothing is fitted.\n{now['problem']}"

        study, errors = now["study"], now["errors"][:, :, lam]
        order = min(M, errors.shape[1] - 1)
        y, (low, high) = now["curves"][order, lam], left.get_ylim()
        curve.set_data(now["x"], y)
        for line, values in zip(lines, errors, strict=True):
            line.set_data(np.arange(len(values)), np.minimum(values, 2 * top))
        text = f"M = {order}, λ = {penalty_text(LAMS[lam])}: training error "
        text += f"{errors[0, order]:.3g}, validation error {errors[1, order]:.3g}."
        for holds, remark in [
            (order < M, f"These rows support no order above {order}."),
            (errors.max() > top, "Some errors are above the scale."),
            (y.min() < low or y.max() > high, "The fit leaves the picture."),
            (len(study.inputs) > 1, "The fit is drawn with the other inputs at their means."),
        ]:
            if holds:
                text += f" {remark}"
        text += "\n" + " ".join([*study.summary(), thinning(len(study.train))]).strip()
        if bench.upload.value:
            text += "\nTo keep these choices, put the file beside this notebook and write: "
            text += bench.call()
        return text

    def result() -> Study:
        if "problem" in now:
            raise ValueError(f"The workbench has no fit yet. {now['problem']}")
        return now["study"]

    penalties = [(penalty_text(lam), k) for k, lam in enumerate(LAMS)]
    controls = bench.controls | {
        "M": slider("M", 1, 0, HIGHEST),
        "lam": widgets.SelectionSlider(options=penalties, description="λ"),
    }
    alt = (
        "Left: the target against one input on a table's training rows, with the fitted curve. "
        "Right: training and validation error for each order, at the chosen penalty."
    )
    update(1, 0)  # fills the pickers
    return Scene(figure, update, alt, controls, ["M", "lam"], result=result)


@explorer
def residual_clinic() -> Scene:
    """A straight line fitted to data with one of three faults, at a strength that you set."""
    figure, (left, right) = panels(2, height=3.2, sharey=True)
    left.set(xlim=(-4.5, 4.5), ylim=(-5, 5), xlabel="prediction", ylabel="prediction − target")
    right.set(xlim=(-2, 82), xlabel="time")
    for ax in (left, right):
        ax.axhline(0, **GUIDE, label="_zero")
    by_prediction, by_time = (
        moving(ax, **DATA, markersize=4, label="_residuals") for ax in (left, right)
    )

    def update(fault: str, dose: float, sample: int) -> str:
        x, t = ailing_line(fault, dose, 80, np.random.default_rng(sample))
        y = polynomial(x, least_squares(x, t, 1))
        r, time = y - t, np.arange(len(x))
        by_prediction.set_data(y, r)
        by_time.set_data(time, r)
        text = f"Correlation of each residual with the next: {neighbour_correlation(r, time):z.2f}."
        if np.abs([r / 5, y / 4.5]).max() > 1:
            text += " A point is off the scale."
        return text

    faults = [("curvature", "bend"), ("unequal variance", "fan"), ("autocorrelation", "drift")]
    controls = {
        "fault": widgets.Dropdown(options=faults, description="fault", layout={"width": "220px"}),
        "dose": slider("strength", 0.5, 0, 1, 0.1),
        "sample": button("New sample"),
    }
    alt = "The residuals of a straight line, against its prediction (left) and time (right)."
    return Scene(figure, update, alt, controls, on_site=["fault", "dose"])
