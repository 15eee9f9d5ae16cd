"""The figures that judge a fit by its residuals, whatever the model."""

from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate

from stepsolve.document import text
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import as_fraction
from stepsolve.maths.tree import Sym
from stepsolve.writers.figures.curves import trace
from stepsolve.writers.figures.points import MOST_POINTS, Points, points_of
from stepsolve.writers.figures.scales import Scale
from stepsolve.writers.figures.shapes import BLUE, Figure, Layer, Stroke


def observed_against_fitted(observed: Column, fitted: Column, frequencies: Column | None, name: str) -> Figure:
    points = points_of(fitted, observed, frequencies)
    scale = Scale.around(value for pair in points.pairs for value in pair)
    layers: tuple[Layer, ...] = (Stroke((((0, 0), (1, 1)),), BLUE, 1.1), *points.dots(scale, scale))
    caption = text("Observed against fitted values. A perfect fit would put every point on the line.{}", points.note)
    return Figure(caption, scale.axis("Fitted value"), scale.axis(name), layers)


def residual_plot(residuals: Column, fitted: Column, frequencies: Column | None, name: str) -> Figure:
    points = points_of(fitted, residuals, frequencies)
    x, y = Scale.around(a for a, _ in points.pairs), Scale.around(e for _, b in points.pairs for e in (b, -b))
    layers: tuple[Layer, ...] = (Stroke((((0, 0.5), (1, 0.5)),), BLUE, 1.1), *points.dots(x, y))
    caption = text("{}s against fitted values. A good model leaves an even band, with no curve.{}", name, points.note)
    return Figure(caption, x.axis("Fitted value"), y.axis(name), layers)


def normal_plot(residuals: Column, frequencies: Column | None, name: str) -> Figure:
    """Each residual against Blom's normal score, with the line through the quartiles. Frequencies are whole."""
    from statistics import NormalDist

    order = sorted(range(len(residuals)), key=residuals.numerators.__getitem__)
    counts = (1 if frequencies is None else frequencies.numerators[row] // frequencies.denominator for row in order)
    so_far, normal = list(accumulate(counts)), NormalDist()
    count, drawn = so_far[-1], min(so_far[-1], MOST_POINTS)

    def ranked(rank: int) -> Fraction:
        return as_fraction(residuals[order[bisect_right(so_far, rank)]])

    def score(rank: int) -> Fraction:
        from_end = min(rank, count - 1 - rank)  # a float cannot tell a share from 1, as it can from 0
        return Fraction(normal.inv_cdf((from_end + 0.625) / (count + 0.25))) * (1 if from_end == rank else -1)

    def quartile(which: int) -> Fraction:
        rank, rest = divmod(which * (count - 1), 4)
        return (ranked(rank) * (4 - rest) + ranked(rank + bool(rest)) * rest) / 4

    ranks = [step * (count - 1) // max(1, drawn - 1) for step in range(drawn)]
    pairs = [(score(rank), ranked(rank)) for rank in ranks]
    x, y = Scale.around(a for a, _ in pairs), Scale.around(b for _, b in pairs)
    slope = (quartile(3) - quartile(1)) / Fraction(2 * normal.inv_cdf(0.75))
    line = trace((quartile(1) + quartile(3)) / 2 + slope * Sym("z"), "z", x, y)
    thinning = f" Only {drawn} of the {count:,} points are drawn, evenly spaced in rank." * (drawn < count)
    caption = text("Normal plot of the residuals. Normal errors lie near the line through the quartiles.{}", thinning)
    return Figure(caption, x.axis("Normal score"), y.axis(name), (Stroke(line, BLUE, 1.1), *Points(pairs).dots(x, y)))
