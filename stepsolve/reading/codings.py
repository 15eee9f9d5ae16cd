"""A change of origin and scale that makes data easy to work by hand."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from stepsolve.maths.column import Column
from stepsolve.problem import Coding, Data

_FIRST_YEAR = 1500


def sensible_codings(data: Data) -> dict[str, Coding]:
    return dict(_codings(data))


def _codings(data: Data) -> Iterator[tuple[str, Coding]]:
    x, y = data.columns[data.predictors[0]], data.columns[data.response]
    values = sorted(x.numerators)
    gaps = {second - first for first, second in pairwise(values)}
    if len(gaps) == 1 and (gap := gaps.pop()) and data.frequencies is None:
        # Equal steps, as in a trend: count from the middle, in half steps if it falls between two values.
        middle, step = Fraction(values[0] + values[-1], 2 * x.denominator), Fraction(gap, x.denominator)
        yield "x", Coding(middle, step if len(values) % 2 else step / 2)
        if values[0] >= _FIRST_YEAR * x.denominator:
            return
    else:
        yield "x", _about_an_assumed_mean(x)
    yield "y", _about_an_assumed_mean(y)


def _about_an_assumed_mean(column: Column) -> Coding:
    """The origin is the value nearest to the mean, and the scale the largest step that divides every deviation."""
    cells, total = column.numerators, sum(column.numerators)
    origin = min(cells, key=lambda cell: abs(cell * len(cells) - total))
    step = math.gcd(*(cell - origin for cell in cells)) or column.denominator
    return Coding(Fraction(origin, column.denominator), Fraction(step, column.denominator))
