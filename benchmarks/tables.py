"""Time read_table beside pandas on the same files: python -m benchmarks.tables

pandas is told the separator, the decimal mark and the date column, which read_table works out.
"""

import csv
import io
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from course_utils.datasets import read_table


def long_table(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "when": pd.date_range("2000-01-01", periods=rows, freq="min"),
            "site": rng.choice(["north", "south"], rows),
            "count": rng.integers(0, 5000, rows),
            "x": rng.random(rows).round(4),
            "y": rng.standard_normal(rows),
        }
    )


def files() -> Iterator[tuple[str, pd.DataFrame, dict[str, Any]]]:
    """What to call each file, its table, and how pandas is to write it."""
    long = long_table(1_000_000)
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 5000)).round(4)).add_prefix("x")
    wide["x0"] = [f"sample {i}" for i in wide.index]
    yield "CSV", long[:100], {}
    for table in (long, wide):
        yield "CSV", table, {}
        yield "semicolons, decimal commas", table, {"sep": ";", "decimal": ","}
        yield "every cell quoted", table, {"quoting": csv.QUOTE_ALL}
    yield "commas within quotes", long.assign(site=long.site + ", upper"), {}
    yield "a tenth of x is NA", long.assign(x=long.x.mask(long.x < 0.1)), {"na_rep": "NA"}
    yield "spaces", long.drop(columns="when"), {"sep": " "}
    yield "words", pd.DataFrame(np.where(np.eye(200, 5000), "yes", "no")).add_prefix("x"), {}


def compare(name: str, table: pd.DataFrame, data: bytes, peer: Callable[..., Any]) -> None:
    """Print the least processor time of three, with the readers taking turns."""
    times = np.zeros((3, 2))
    for repeat, reader in np.ndindex(times.shape):
        start = time.process_time()
        result = (read_table, peer)[reader](io.BytesIO(data))
        times[repeat, reader] = 1000 * (time.process_time() - start)
        assert result.shape == table.shape
    ours, theirs = times.min(axis=0)
    size = f"{len(table):,} × {table.shape[1]:,}"
    print(f"| {name} | {size} | {ours:,.1f} | {theirs:,.1f} | {ours / theirs:.1f} |", flush=True)


def main() -> None:
    print("| file | rows × columns | read_table, ms | pandas, ms | ratio |\n|---|--:|--:|--:|--:|")
    for name, table, form in files():
        told = {key: form[key] for key in form.keys() & {"sep", "decimal"}}
        peer = partial(pd.read_csv, parse_dates=["when"] if "when" in table else None, **told)
        compare(name, table, table.to_csv(index=False, **form).encode(), peer)
    table, book = long_table(10_000), io.BytesIO()
    table.to_excel(book, index=False)
    compare("xlsx", table, book.getvalue(), pd.read_excel)


if __name__ == "__main__":
    main()
