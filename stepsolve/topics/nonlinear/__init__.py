"""Least squares for a model that is not linear in its parameters, by Gauss–Newton steps."""

from stepsolve.document import Group, Text, text
from stepsolve.engine.quantity import Outcome, Quantity, Stated
from stepsolve.engine.undoing import inverse_of
from stepsolve.engine.working import Working, statement
from stepsolve.errors import NoAnswerError
from stepsolve.maths.column import Column
from stepsolve.maths.evaluate import evaluate_with
from stepsolve.maths.iteration.arrays import DECIMALS, as_number, without_traps
from stepsolve.maths.iteration.losses import OBSERVED, SQUARES, WEIGHT
from stepsolve.maths.iteration.surface import Patch, Surface
from stepsolve.maths.numbers import UndefinedError
from stepsolve.maths.printing import plain
from stepsolve.maths.tree import ONE, Expr, Sym, call, equals, times
from stepsolve.names import numbers_in, opened
from stepsolve.topics.nonlinear.fit import NonlinearFit
from stepsolve.topics.residuals import report_residuals


class NonlinearTopic(NonlinearFit):
    def __init__(self, working: Working) -> None:
        super().__init__(working)
        self.finders |= {
            "ss_residual": self.least_sum,
            "ss_total": self.total_variation,
            "r2": self.share,
            "df_model": lambda name: working.given(name, None, len(self.model.parameters) - 1),
            "y()": self.estimate,
        }
        self.finders |= dict.fromkeys(("ss_explained", "ms_explained", "F"), self.refuse_split)
        self.reporters |= {"residuals": self.residuals, "interpret": self.interpret, "all": self.everything}
        self.reporters |= {"anova": self.refuse_split, "ci()": self.interval, "pi()": self.interval}

    # Numbers

    def least_sum(self, name: str) -> Quantity:
        least = self.working.known(name, self.total_symbol, as_number(self.minimum.total))
        total = call("sum", times(self.letters.weight, self.symbols.error**2))
        self.working.display(text("The sum of squares at the fitted values"), equals(self.total_symbol, total, least))
        return least

    def total_variation(self, name: str) -> Quantity:
        working, weight, left = self.working, self.letters.weight, self.model.left
        observed, counted = self.inputs[OBSERVED], self.inputs[WEIGHT]
        weighted = observed * counted
        sum_of_squares = working.known("", call("sum", times(weight, left**2)), weighted.dot(observed), in_full=True)
        total = working.known("", call("sum", times(weight, left)), weighted.total(), in_full=True)
        count = (
            self.quantity("n")
            if weight == ONE
            else working.known("", call("sum", weight), counted.total(), in_full=True)
        )
        formula = sum_of_squares - total**2 / count
        return working.calculate(name, self.notation.symbol(name), formula, text("Total variation about the mean"))

    def share(self, name: str) -> Quantity:
        formula = 1 - self.quantity("ss_residual") / self.quantity("ss_total")
        reason = text("Coefficient of determination, which for such a model only compares it with the mean")
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    def refuse_split(self, name: str) -> Quantity:
        raise NoAnswerError(
            f"{name} does not apply to a nonlinear fit, whose total variation does not split into explained and "
            "unexplained parts. Ask for ss_residual, s or r2."
        )

    def scaled(self, error: Expr) -> Expr:
        if self.rows.count <= len(self.model.parameters):
            raise NoAnswerError(
                "Standard errors need more points than parameters, or nothing is left to measure the error."
            )
        return self.quantity("s") * error

    def estimate(self, name: str) -> Quantity:
        working, left, reason = self.working, self.model.left, text("Estimate at {}", self.notation.place(name))
        formula, symbol = self.at(self.model.right, name), self.notation.symbol(name)
        if isinstance(left, Sym):
            return working.calculate(name, symbol, formula, reason)
        level = working.calculate("", left, formula, reason)
        response = self.data.response
        if not (inverse := inverse_of(response, left, self.data.columns[response].extremes())):
            raise NoAnswerError(f"{plain(left)} does not give one value of {response}. Give it as its own column.")
        if inverse.back(level.true) is None:
            raise NoAnswerError(f"{name} has no value: no {response} gives the estimated {plain(left)} there.")
        return working.calculate(name, symbol, inverse.at(level), text("Undo the transformation"))

    def slope_at(self, symbol: Expr, formula: Expr, reason: Text) -> Quantity:
        try:
            evaluate_with(formula, lambda quantity: quantity.value)
        except UndefinedError:  # the model has a value here, so this is a flat end such as 0ᵇ·ln(0)
            flat = self.working.given("", symbol, 0)
            self.working.display(text("{}, as a limit", reason), equals(symbol, flat))
            return flat
        except ArithmeticError:
            pass
        return self.working.calculate("", symbol, formula, reason)

    def error_of_estimate(self, name: str) -> Quantity:
        estimate = opened(name)[1]
        if not isinstance(self.model.left, Sym):
            raise NoAnswerError(
                f"The errors of this model are those of {plain(self.model.left)}, so {estimate} has no standard error. "
                f"Write the model with {self.data.response} alone on the left."
            )
        self.quantity(estimate)
        pairs = zip(self.letters.parameters, self.symbols.slopes, self.curve.slopes, strict=True)
        place = self.notation.place(estimate)
        slopes = [
            self.slope_at(symbol, self.at(slope, estimate), text("The derivative by {} at {}", by, place))
            for by, symbol, slope in pairs
        ]
        reason = text("Standard error of the estimate, to first order")
        return self.working.calculate(name, self.notation.symbol(name), self.scaled(self.spread(slopes)), reason)

    # Answers

    def state_model(self, right: Expr) -> None:
        left = self.model.left
        fitted = self.notation.fitted(left.name) if isinstance(left, Sym) else left
        kind = "weighted " if self.problem.weights else ""
        self.working.conclude(
            "The fit that minimises the {}squared errors in {} is {}.", kind, left, equals(fitted, right)
        )

    def with_unit(self, estimate: Quantity) -> Text:
        return text("{}{}", statement(estimate), self.notation.unit(self.data.response))

    def interval(self, name: str) -> Outcome:
        if opened(name)[0] == "pi" and self.problem.weights:
            raise NoAnswerError(
                "A prediction interval would need the weight of the new observation. Ask for ci instead."
            )
        subject = opened(name)[1]
        limits = self.inference.limits(name)
        outside = self.rows.outside(numbers_in(subject)) if opened(subject)[1] else ()
        note = text(" It is approximate, as it treats the model as linear near the fit.{}", outside)
        return self.inference.state(name, *limits, after=note)

    def residuals(self, _: str) -> Group:
        self.report("line")
        with without_traps():
            surface = Surface.of(self.curve, SQUARES, DECIMALS, self.inputs)
            cells = [cell for block in surface.blocks for cell in Patch(surface, self.final, block).fitted]
        fitted = Column.of(map(as_number, cells))
        return report_residuals(self, self.inputs[OBSERVED], fitted, self.model.left, self.rows.weights)

    def has_error_left(self) -> bool:
        return self.rows.count > len(self.model.parameters)

    def has_variation(self) -> bool:
        low, high = self.inputs[OBSERVED].extremes()
        return low != high

    def interpret(self, _: str) -> Group:
        working, left = self.working, self.model.left
        self.report("line")
        about: Text = self.notation.called(self.data.response) if isinstance(left, Sym) else (left,)
        found: dict[str, Outcome | Group] = {}
        if not self.minimum.total:
            working.conclude("The curve passes exactly through every point.")
            return Group(())
        if self.has_error_left():
            found["s"] = error = self.quantity("s")
            which = " of weight 1" if self.problem.weights else ""
            working.conclude("A value of {}{} typically lies about {} from the curve.", about, which, Stated(error))
        if self.has_variation():
            found["r2"] = share = self.quantity("r2")
            left_over = working.calculate("", None, 100 * (1 - share), silent=True)
            working.conclude(
                "Since {}, the curve's squared error is about {} of that of the mean of {}.",
                statement(share),
                call("percent", Stated(left_over)),
                about,
            )
        working.conclude("This describes how the variables go together. It does not show that one causes the other.")
        return self.group(found)

    def everything(self, _: str) -> Group:
        members = self.report_each(["line", "ss_residual"]).members
        if self.has_error_left() and self.quantity("s").value:
            members += self.inference.table_of(self.model.parameters).members
        return Group(members + self.report_each(["residuals", "interpret"]).members)

    def plotted(self, right: Expr) -> tuple[str, Column, Expr]:
        left = self.model.left
        return (
            self.notation.axis_label(self.data.response) if isinstance(left, Sym) else plain(left),
            self.inputs[OBSERVED],
            right,
        )
