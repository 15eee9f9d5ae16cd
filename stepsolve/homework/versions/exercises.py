"""A pattern for each kind of fresh exercise. Its numbers only set the scale: no version repeats them."""

from collections.abc import Mapping

_DATA = {"x": [2, 4, 5, 7, 8, 10], "y": [11, 18, 16, 25, 23, 33]}

EXERCISES: Mapping[str, Mapping[str, object]] = {
    "line": {"title": "Fitting a line", **_DATA, "find": ["line", "y(9)"]},
    "correlation": {"title": "Correlation and both lines", **_DATA, "find": ["r", "lines"]},
    "test": {"title": "Testing a correlation", **_DATA, "find": ["r", "significant(r)"]},
    "ranks": {"title": "Rank correlation", "x": [1, 2, 3, 4, 5, 6, 7, 8], "y": [2, 1, 5, 3, 4, 8, 6, 7], "find": "rho"},
    "sums": {
        "title": "A line from the sums",
        "given": ["n=10", "sum_x=80", "sum_y=200", "sum_xy=1840", "sum_x2=800", "sum_y2=4640"],
        "find": ["line", "r"],
    },
    "facts": {
        "title": "A line from summary figures",
        "given": ["mean_x=40", "mean_y=60", "sd_x=5", "sd_y=8", "r=0.7"],
        "find": ["line", "y(48)"],
    },
    "two-lines": {
        "title": "Two regression lines",
        "given": ["4x - 5y + 33 = 0", "20x - 9y - 107 = 0", "var_x=9"],
        "find": ["means", "r", "var_y"],
    },
    "parabola": {"title": "Fitting a parabola", "x": [0, 1, 2, 3, 4], "y": [5, 5, 16, 21, 38], "model": "parabola"},
    "exponential": {
        "title": "Fitting an exponential curve",
        "x": [1, 2, 3, 4, 5],
        "y": [8, 12, 21, 32, 53],
        "model": "y = a*b^x",
    },
}
OTHER_NAMES = {"data": "line", "lines": "two-lines", "model": "parabola", "curve": "exponential"}
