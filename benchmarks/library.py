"""Calls to the loaded library, each with new data, beside statsmodels' fit and summary."""

import random
import statistics
import time
import warnings

import numpy as np
import pandas as pd
import statsmodels.api as sm

import stepsolve
from benchmarks import inputs


def _ols(y, columns):
    return sm.OLS(y, sm.add_constant(columns)).fit().summary().as_latex()


def _logit(d):
    return sm.Logit(d.y, sm.add_constant(d.x)).fit(disp=False).summary().as_latex()


def _three(rng, rows):
    return inputs.several(rng, rows, 3)


# The name, the data and its rows, our options, and statsmodels' call
CALLS = [
    ("line, 12 rows", inputs.line, 12, {"predict": 20}, lambda d: _ols(d.y, d.x)),
    ("line, 10,000 rows", inputs.line, 10_000, {"predict": 20}, lambda d: _ols(d.y, d.x)),
    ("parabola, 12 rows", inputs.line, 12, {"model": "parabola"}, lambda d: _ols(d.y, np.c_[d.x, d.x**2])),
    ("3 predictors, 20 rows", _three, 20, {}, lambda d: _ols(d.y, d.drop(columns="y"))),
    ("exponential, 20 rows", inputs.growth, 20, {"model": "y = a*b^x"}, lambda d: _ols(np.log(d.y), d.x)),
    ("logistic, 20 rows", inputs.outcomes, 20, {"model": "logistic"}, _logit),
]


def _seconds(call, *arguments, **keys) -> float:
    start = time.perf_counter()
    call(*arguments, **keys)
    return time.perf_counter() - start


def _ours(**keys):
    return stepsolve.explain(**keys).latex()


def measure(seed: int, only: str):
    """Yields each call's name, and the median seconds for us and for statsmodels."""
    warnings.simplefilter("ignore")
    rng = random.Random(seed)
    for name, kind, rows, options, peer in CALLS:
        if only not in f"library: {name}":
            continue
        ours, theirs = [], []
        for _ in range(100 if rows < 100 else 10):
            columns = [list(map(float, column)) for column in zip(*kind(rng, rows), strict=True)]
            names = ["x", "y"] if len(columns) == 2 else ["x1", "x2", "x3", "y"]
            data = dict(zip(names, columns, strict=True))
            ours.append(_seconds(_ours, **data, **options))
            theirs.append(_seconds(peer, pd.DataFrame(data)))
        yield name, statistics.median(ours), statistics.median(theirs)
