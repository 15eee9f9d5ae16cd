"""The answers about two variables that are more than one number: lines, estimates and groups."""

from functools import partial

from stepsolve.document import Equation, Fit, Group, Text, text
from stepsolve.engine.quantity import Combination, Outcome, Quantity, Stated
from stepsolve.errors import NoAnswerError
from stepsolve.maths.numbers import Number, as_fraction
from stepsolve.maths.tree import ONE, Expr, Sym, equals, num
from stepsolve.names import XY, Variables, numbers_in, opened
from stepsolve.topics.line.finder import LineFinder
from stepsolve.topics.line.interpretation import interpret
from stepsolve.topics.line.ranges import report_range
from stepsolve.topics.residuals import report_residuals
from stepsolve.topics.topic import Reporter

_SPREADS = ("var_x", "var_y", "sd_x", "sd_y")
_VARIATION = ("ss_total", "ss_explained", "ss_residual")


class LineReports:
    def __init__(self, topic: LineFinder) -> None:
        self.topic, self.working, self.notation, self.problem = topic, topic.working, topic.notation, topic.problem
        self.working.fit = self.fit

    def reporters(self) -> dict[str, Reporter]:
        topic = self.topic
        return {
            "line": lambda _: self.line(XY.mirrored if self.is_only_x_on_y() else XY),
            "lines": lambda _: Group(self.line(XY).members + self.line(XY.mirrored).members),
            "means": lambda _: topic.report_each(["mean_x", "mean_y"]),
            "y()": self.estimate,
            "x()": self.estimate,
            "valid": self.validity,
            "residuals": self.residuals,
            "range()": partial(report_range, topic),
            "interpret": partial(interpret, topic),
            "all": self.everything,
        }

    def is_only_x_on_y(self) -> bool:
        return not self.topic.totals and not self.topic.follows("byx") and self.topic.follows("axy")

    def usual(self) -> list[str]:
        """For data, the line. For facts, the main things that follow from them."""
        topic, problem = self.topic, self.problem
        if topic.totals:
            return [*problem.unknowns, "line"]
        stated = topic.facts.numbers.keys()
        names = [*problem.unknowns, "mean_x", "mean_y"]
        if topic.follows("ayx") and topic.follows("byx"):
            is_given = len(problem.lines) == 1 and not topic.follows("bxy")
            names += [] if is_given else ["lines" if topic.follows("axy") and topic.follows("bxy") else "line"]
        names += (
            [] if "lines" in names else ["bxy", "axy"] if "line" in names or problem.lines else ["byx", "bxy", "axy"]
        )
        names += ["r", "r2", "rho", *(name for name in _SPREADS if name[:-1] + "xy"[name[-1] == "x"] in stated)]
        names += _VARIATION if stated & set(_VARIATION) else ()
        sure = {*problem.unknowns, "line", "lines", *(["r"] if topic.follows("r2") else [])}
        found = [name for name in names if name not in stated and (name in sure or topic.follows(name))]
        return found or ["interpret" if any(map(topic.follows, ("byx", "bxy", "r", "residual"))) else "line"]

    def everything(self, _: str) -> Group:
        topic = self.topic
        needs = {"means": "mean_x mean_y", "lines": "byx ayx bxy axy", "line": "byx ayx"}
        needs |= {name: name for name in ("byx", "bxy", *_SPREADS, "cov", "r", "r2", "angle", "s")}
        needs |= {"anova": "F ss_total", "significant(r)": "t(r) r", "ci(byx)": "se(byx) byx df"}
        names = [name for name, needed in needs.items() if all(map(topic.follows, needed.split()))]
        covered = {"line", "byx", "bxy"} if "lines" in names else {"byx"} if "line" in names else set()
        names = [name for name in names if name not in covered]
        return topic.report_each([*names, *(["residuals"] if topic.totals else []), "interpret"])

    def line(self, way: Variables) -> Group:
        topic, notation, style = self.topic, self.notation, self.problem.style
        names = [way.fill("b{y}{x}"), way.fill("a{y}{x}")]
        if any(len(topic.possibilities(name)) > 1 for name in names):
            return topic.report_each(names)
        slope, intercept = map(topic.quantity, names)
        x, y = notation.variable(way.x), notation.variable(way.y)
        pairs: list[tuple[Expr, Expr]] = [(Stated(intercept), ONE), (Stated(slope), x)]
        equation = equals(notation.fitted(way.y), Combination(pairs[:: 1 if style.line == "intercept-first" else -1]))
        means = [f"mean_{letter}" for letter in way]
        title = text("The regression of {} on {} is", y, x)
        errors = [f"se({name})" for name in reversed(names)]
        if style.line == "through-means" and slope.value and all(map(topic.follows, means)):
            x_part, y_part = (
                Combination(
                    [
                        (ONE, variable),
                        (Stated(self.working.calculate("", None, -topic.quantity(name), silent=True)), ONE),
                    ]
                )
                for variable, name in zip((x, y), means, strict=True)
            )
            self.working.conclude(
                "{} {}, that is, {}.", title, equals(y_part, Combination([(Stated(slope), x_part)])), equation
            )
        elif style.errors_under_coefficients and all(map(topic.follows, errors)):
            with_errors = Combination(pairs, [Stated(topic.quantity(name)) for name in errors])
            reason = text("{}, with standard errors in brackets,", title)
            if (
                displayed := Equation(reason, equals(notation.fitted(way.y), with_errors))
            ) not in self.working.conclusions:
                self.working.conclusions.append(displayed)
        else:
            self.working.conclude("{} {}.", title, equation)
        return topic.group({names[0]: slope, names[1]: intercept})

    def estimate(self, name: str) -> Outcome | Group:
        topic, notation = self.topic, self.notation
        way, at = XY if opened(name)[0] == "y" else XY.mirrored, numbers_in(name)[0]
        if len(topic.possibilities(name)) > 1:
            return topic.report_number(name)
        slope, intercept = way.fill("b{y}{x}"), way.fill("a{y}{x}")
        if (
            topic.follows(slope)
            and topic.follows(intercept)
            and not self.problem.lines
            and intercept not in topic.facts.numbers
        ):
            self.line(way)
        estimate = topic.quantity(name)
        where = topic.outside_the_data(way.x, at)
        warning: Text = text(" This extrapolates: {} is {}.", num(at), where) if where else ()
        self.working.conclude(
            "When {} is {}{}, the estimated {} is {}{}.{}",
            notation.called(way.x),
            num(at),
            notation.unit(way.x),
            notation.called(way.y),
            Stated(estimate),
            notation.unit(way.y),
            warning,
        )
        return estimate

    def validity(self, _: str) -> bool:
        topic = self.topic
        if topic.impossible:
            self.working.conclude("No. {}", str(topic.impossible))
            return False
        if topic.follows("r2"):
            topic.quantity("r2")
        if self.problem.unknowns and not all(topic.cases.settle(name) for name in self.problem.unknowns):
            raise NoAnswerError(
                f"That depends on {self.problem.unknowns[0]}. Ask for range({self.problem.unknowns[0]})."
            )
        self.working.conclude(
            "Yes: the slopes can share one sign with a product of at most 1, and no fact clashes with another."
        )
        return True

    def residuals(self, _: str) -> Group:
        fit = self.topic.linear_fit()
        return report_residuals(self.topic, fit.observed, fit.fitted)

    def fit(self) -> Fit | None:
        topic, notation, answers = self.topic, self.notation, self.topic.reported
        if topic.impossible:
            return None

        def value(name: str) -> Number | None:
            return topic.cases.open[0].find(name) if topic.follows(name) else None

        def formula(way: Variables) -> Expr | None:
            slope, intercept = value(way.fill("b{y}{x}")), value(way.fill("a{y}{x}"))
            if slope is None or intercept is None:
                return None
            return num(as_fraction(intercept)) + num(as_fraction(slope)) * Sym(way.x)

        curve, other = formula(XY), formula(XY.mirrored) if notation.both_lines else None
        points = (
            (topic.totals.columns["x"], topic.totals.columns["y"]) if topic.totals and not topic.is_corrected else None
        )
        if not (curve or other or points):
            return None
        marks = [
            (numbers_in(name)[0], found.true)[:: 1 if name[0] == "y" else -1]
            for name, found in answers.items()
            if name[:2] in ("x(", "y(") and isinstance(found, Quantity)
        ]
        mean_x, mean_y, slope, intercept, angle = map(value, ("mean_x", "mean_y", "byx", "ayx", "angle"))
        wanted = frozenset({"residuals", "assumptions"} & answers.keys())
        fitted = (
            points[0] * slope + intercept if wanted and points and slope is not None and intercept is not None else None
        )
        return Fit(
            ("x", "y"),
            (notation.axis_label("x"), notation.axis_label("y")),
            points,
            curve,
            other,
            None if mean_x is None or mean_y is None else (mean_x, mean_y),
            self.working.precision.show(angle) if other and angle is not None else None,
            tuple((mark[0], mark[1]) for mark in marks),
            fitted,
            points[1] - fitted if points and fitted is not None else None,
            wanted,
        )
