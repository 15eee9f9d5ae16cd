"""What a plot of a question on two variables can show."""

from stepsolve.document import Fit
from stepsolve.engine.quantity import Quantity
from stepsolve.maths.numbers import Number, as_fraction
from stepsolve.maths.tree import Expr, Sym, num
from stepsolve.names import XY, Variables, numbers_in
from stepsolve.topics.line.finder import LineFinder
from stepsolve.topics.line.reports import coefficients


def fit_of(topic: LineFinder) -> Fit | None:
    if topic.impossible:
        return None

    def value(name: str) -> Number | None:
        return topic.cases.open[0].find(name) if topic.follows(name) else None

    def formula(way: Variables) -> Expr | None:
        slope, intercept = map(value, coefficients(way))
        if slope is None or intercept is None:
            return None
        return num(as_fraction(intercept)) + num(as_fraction(slope)) * Sym(way.x)

    curve, other = formula(XY), formula(XY.mirrored) if topic.notation.both_lines else None
    columns = topic.totals.columns if topic.totals and not topic.is_corrected else None
    if not (curve or other or columns):
        return None
    marks = [
        (numbers_in(name)[0], found.true) if name[0] == "y" else (found.true, numbers_in(name)[0])
        for name, found in topic.reported.items()
        if name.startswith(("x(", "y(")) and isinstance(found, Quantity)
    ]
    mean_x, mean_y, angle = value("mean_x"), value("mean_y"), value("angle") if other else None
    wanted = frozenset({"residuals", "assumptions"} & topic.reported.keys())
    rows = topic.linear_fit() if wanted else None
    return Fit(
        variables=("x", "y"),
        axis_labels=(topic.notation.axis_label("x"), topic.notation.axis_label("y")),
        points=(columns["x"], columns["y"]) if columns else None,
        curve=curve,
        other_line=other,
        means=None if mean_x is None or mean_y is None else (mean_x, mean_y),
        angle=None if angle is None else topic.working.precision.show(angle),
        marks=tuple(marks),
        fitted=rows.fitted if rows else None,
        residuals=rows.observed - rows.fitted if rows else None,
        wanted=wanted,
        frequencies=topic.totals.data.frequencies if topic.totals and columns else None,
    )
