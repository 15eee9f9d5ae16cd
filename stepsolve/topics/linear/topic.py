"""Which part of a linear model's working gives each name."""

from functools import partial

from stepsolve.document import Group, text
from stepsolve.engine.deriving.straightening import Straightening
from stepsolve.engine.quantity import Outcome, Quantity
from stepsolve.engine.working import Working
from stepsolve.errors import NoAnswerError
from stepsolve.maths.tree import ONE, ZERO, Sym, call, substitute, times
from stepsolve.names import XY, names_for, opened
from stepsolve.topics.linear.estimates import Estimates
from stepsolve.topics.linear.fit import LinearModel
from stepsolve.topics.linear.interpretation import interpret
from stepsolve.topics.linear.reports import plot_of, report_equation, residual_table
from stepsolve.topics.linear.standard_errors import StandardErrors
from stepsolve.topics.linear.variation import Variation
from stepsolve.topics.linear.way_back import WayBack

_OF_THE_TWO_LINES = ("lines", "x", "angle", "tan_angle", "valid", "rho", "sum_d2", "range")


class LinearTopic(LinearModel):
    def __init__(self, working: Working, straightening: Straightening | None = None) -> None:
        super().__init__(working, straightening)
        self.variation, self.errors = Variation(self), StandardErrors(self)
        self.estimates, self.way_back = Estimates(self, self.errors), WayBack(self, self.errors)
        self.reporters |= self.inference.reporters() | {
            "line": partial(report_equation, self),
            "y()": self.estimates.report,
            "ci()": self.interval,
            "pi()": self.interval,
            "significant()": lambda name: self.inference.test(self.way_back.tested(name)),
            "t()": lambda name: self.report_number(self.way_back.tested(name)),
            "p()": lambda name: self.report_number(self.way_back.tested(name)),
            "residuals": partial(residual_table, self),
            "interpret": partial(interpret, self, self.variation),
            "means": lambda _: self.report_each(["mean_x", "mean_y"]),
            "all": self.everything,
        }
        if working.problem.data:
            working.fit = partial(plot_of, self, self.estimates)

    def usual(self) -> list[str]:
        return ["line"]

    def solve(self) -> None:
        self.variation.name_correlation()
        super().solve()
        self.conclude_on_scales()

    def work_out(self, name: str) -> Quantity | None:
        head, inside = opened(name)
        if name in self.way_back.steps:
            return self.way_back.value(name)
        if finder := self.variation.finders().get(name):
            return finder(name)
        if head in _OF_THE_TWO_LINES or name in names_for(XY) or inside in names_for(XY).keys() - {"r"}:
            raise NoAnswerError(
                f"{name} goes with the plain straight line, and not with this model. Ask for a parameter, such as "
                f"{self.typed.parameters[0].rstrip('_')}, or for r2, anova or all."
            )
        if head == "t" and self.way_back.coefficient(inside):
            return self.quantity(self.way_back.tested(name))
        match head if inside else "":
            case "y" | "fitted":
                return self.estimates.value(name)
            case "residual":
                return self.estimates.residual(name)
            case "se_new":
                return self.estimates.of_a_new_observation(name)
            case "se" if inside in self.model.parameters:
                return self.errors.of_coefficient(name, inside)
            case "se" if inside in self.way_back.steps:
                return self.way_back.standard_error(name, inside)
            case "se":
                return self.estimates.standard_error(name, inside)
            case "t":
                self.variation.require_residuals(name)
        return None

    def interval(self, name: str) -> Outcome | Group:
        return self.estimates.interval(name) if name[3:].startswith("y(") else self.way_back.interval(name)

    def everything(self, _: str) -> Group:
        variation = self.variation
        members = self.report_each(["line", *(["r2"] if variation.explains else [])]).members
        if variation.has_freedom:
            members += self.report_each([*(["adj_r2"] if variation.explains else []), "s"]).members
        if variation.has_freedom and self.quantity("ss_residual").true:
            members += self.report_each(["anova"] if variation.explains else []).members
            members += self.inference.table_of(self.model.parameters).members
        return Group(members + self.report_each(["residuals", "interpret"]).members)

    def conclude_on_scales(self) -> None:
        """Say which squared error was made least, and what the measures of fit then measure."""
        conclude, response = self.working.conclude, Sym(self.notation.response)
        if self.scale:
            weight, estimate = self.notation.counted or ONE, call("hat", response)
            least = call("sum", times(weight, (self.scale - substitute(self.scale, {response.name: estimate})) ** 2))
            remedy = (
                " For that, use --method gauss-newton." if self.straightening and self.typed.left == response else ""
            )
            conclude(
                "This fit makes {} least, and not {}.{}",
                least,
                call("sum", times(weight, (response - estimate) ** 2)),
                remedy,
            )
        if not self.shown.keys() & {"ss_total", "ss_explained", "ss_residual"}:
            return
        target, r2 = self.rows.in_full(self.basis.target), self.notation.symbol("r2")
        measures = text("{}, {}, {} and the sums of squares", r2, self.notation.symbol("s"), Sym("F"))
        if target != response:
            conclude("Measures of fit ({}) are those of {}, not of {}.", measures, target, response)
        if self.problem.weights:
            conclude("Measures of fit ({}) are weighted.", measures)
        if not self.variation.is_centred and self.shown.keys() & {"r2", "F"}:
            conclude(
                "The model has no constant, so variation is measured about {} and not about the mean: {} is "
                "uncentred, and cannot be compared with that of a model that has one.",
                ZERO,
                r2,
            )
