"""The answers about two variables that are more than one number: lines, estimates and groups."""

from functools import cache, partial

from stepsolve.document import Equation, Group, Text, text
from stepsolve.engine.quantity import Combination, Outcome, Quantity, Stated
from stepsolve.errors import NoAnswerError
from stepsolve.maths.tree import ONE, Expr, equals, num
from stepsolve.names import XY, Variables, numbers_in, opened
from stepsolve.topics.line.finder import LineFinder
from stepsolve.topics.line.interpretation import interpret
from stepsolve.topics.line.ranges import report_range
from stepsolve.topics.residuals import report_residuals
from stepsolve.topics.topic import Reporter


def coefficients(way: Variables) -> tuple[str, str]:
    """The names of the slope and the intercept."""
    return way.fill("b{y}{x}"), way.fill("a{y}{x}")


class LineReports:
    def __init__(self, topic: LineFinder) -> None:
        self.topic, self.working, self.notation, self.problem = topic, topic.working, topic.notation, topic.problem
        self.line = cache(self._line)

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
        }

    def is_only_x_on_y(self) -> bool:
        return not self.topic.totals and not self.topic.follows("byx") and self.topic.follows("axy")

    def _line(self, way: Variables) -> Group:
        topic, style, names = self.topic, self.problem.style, coefficients(way)
        if any(len(topic.possibilities(name)) > 1 for name in names):
            return topic.report_each(names)
        slope, intercept = map(topic.quantity, names)
        title = text("The regression of {} on {} is", self.notation.variable(way.y), self.notation.variable(way.x))
        errors = [f"se({name})" for name in reversed(names)]
        if style.line == "through-means" and slope.value and all(topic.follows(f"mean_{letter}") for letter in way):
            through_means = equals(self.deviation(way.y), Combination([(Stated(slope), self.deviation(way.x))]))
            self.working.conclude("{} {}, that is, {}.", title, through_means, self.equation(way, slope, intercept))
        elif style.errors_under_coefficients and all(map(topic.follows, errors)):
            equation = self.equation(way, slope, intercept, [Stated(topic.quantity(name)) for name in errors])
            self.working.conclusions.append(Equation(text("{}, with standard errors in brackets,", title), equation))
        else:
            self.working.conclude("{} {}.", title, self.equation(way, slope, intercept))
        topic.caution_about_rounding([slope] if way == XY else [])
        coded = self.problem.coded if way == XY else self.problem.coded.mirrored
        if topic.totals and len(self.problem.codings) == 1 and coded.y == way.y:
            in_code = [topic.quantity(name) for name in coefficients(coded)]
            self.working.conclude("In the code, it is {}.", self.equation(coded, in_code[0], in_code[1]))
        return topic.group({names[0]: slope, names[1]: intercept})

    def equation(self, way: Variables, slope: Quantity, intercept: Quantity, notes: list[Expr] | None = None) -> Expr:
        order = 1 if self.problem.style.line == "intercept-first" else -1
        pairs = [(Stated(intercept), ONE), (Stated(slope), self.notation.variable(way.x))]
        return equals(self.notation.fitted(way.y), Combination(pairs[::order], (notes or [])[::order]))

    def deviation(self, letter: str) -> Expr:
        less_mean = self.working.calculate("", None, -self.topic.quantity(f"mean_{letter}"), silent=True)
        return Combination([(ONE, self.notation.variable(letter)), (Stated(less_mean), ONE)])

    def estimate(self, name: str) -> Outcome | Group:
        topic, notation = self.topic, self.notation
        way, at = XY if opened(name)[0] == "y" else XY.mirrored, numbers_in(name)[0]
        if len(topic.possibilities(name)) > 1:
            return topic.report_number(name)
        is_given = self.problem.lines or coefficients(way)[1] in topic.facts.numbers
        if not is_given and all(map(topic.follows, coefficients(way))):
            self.line(way)
        estimate = topic.quantity(name)
        where = topic.outside_the_data(way.x, at)
        warning: Text = text(" This extrapolates: {} is {}.", num(at), where) if where else ()
        given = text("{} is {}{}", notation.called(way.x), num(at), notation.unit(way.x))
        found = text("{} is {}{}", notation.called(way.y), Stated(estimate), notation.unit(way.y))
        self.working.conclude("When {}, the estimated {}.{}", given, found, warning)
        return estimate

    def validity(self, _: str) -> bool:
        topic = self.topic
        if topic.impossible:
            self.working.conclude("No: {}.", topic.impossible.cause)
            return False
        if topic.follows("r2"):
            topic.quantity("r2")
        for name in self.problem.unknowns:
            if not topic.cases.settle(name):
                raise NoAnswerError(f"That depends on {name}. Ask for range({name}).")
        self.working.conclude("Yes: the slopes can share one sign with a product of at most 1, and no facts clash.")
        return True

    def residuals(self, _: str) -> Group:
        fit = self.topic.linear_fit()
        return report_residuals(self.topic, fit.observed, fit.fitted)
