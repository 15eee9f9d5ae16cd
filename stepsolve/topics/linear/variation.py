"""The sums of squares of a linear model, their degrees of freedom, and its correlation."""

from collections.abc import Callable
from functools import cached_property

from stepsolve.document import capitalised, text
from stepsolve.engine.deriving.closed_forms import about_the_means
from stepsolve.engine.identities import of_a_line
from stepsolve.engine.quantity import Quantity, in_symbols
from stepsolve.engine.systems.elimination import MOST_LISTED
from stepsolve.engine.working import statement
from stepsolve.errors import NoAnswerError
from stepsolve.maths.numbers import Real
from stepsolve.maths.tree import ONE, Expr, Sym, add, call, equals, names_in, substitute
from stepsolve.names import XY
from stepsolve.topics.linear.fit import LinearModel
from stepsolve.topics.linear.rows import as_typed


class Variation:
    def __init__(self, topic: LinearModel) -> None:
        self.topic, self.working, self.notation = topic, topic.working, topic.notation
        self.size, self.target = len(topic.functions), topic.basis.target

    def finders(self) -> dict[str, Callable[[str], Quantity | None]]:
        """One that returns None has only checked that the shared formula applies."""
        totals = list(self.plain_totals())
        means = [f"mean_{letter}" for letter in XY if f"sum_{letter}" in totals]
        return (
            dict.fromkeys([*totals, *means], self.plain_total)
            | {
                "n": self.count,
                "df": self.residual_freedom,
                "df_model": self.model_freedom,
                "ss_total": self.total,
                "ss_explained": self.explained,
                "ss_residual": self.unexplained,
                "r2": self.require_variation,
                "r": self.correlation,
                "t(r)": self.correlation_test,
                "F": self.require_residuals,
            }
            | dict.fromkeys(("s", "ms_residual", "adj_r2", "t_critical", "t_interval"), self.require_freedom)
        )

    @cached_property
    def is_centred(self) -> bool:
        """Whether the model has a constant, perhaps as a combination of its terms, as in ax + b(1 − x)."""
        topic = self.topic
        if not all(map(names_in, topic.functions)):
            return True
        totals = [topic.sums.value(function) for function in topic.functions]
        multiples = topic.system.solve(totals)
        return topic.sums.value(ONE) == sum(m * total for m, total in zip(multiples, totals, strict=True))

    @property
    def has_freedom(self) -> bool:
        return self.topic.rows.count > self.size

    @property
    def explains(self) -> bool:
        """Whether there is variation to explain, and a term to explain it."""
        low, high = self.topic.rows.column(self.target).extremes()
        return self.size > self.is_centred and (low != high or not (self.is_centred or low == 0))

    def _step(self, name: str, formula: Expr, note: str = "") -> Quantity:
        reason = capitalised(self.notation.meaning(name)) + ((f", {note}",) if note else ())
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    def count(self, name: str) -> Quantity:
        return self.working.given(name, self.notation.symbol(name), self.topic.rows.count)

    def residual_freedom(self, name: str) -> Quantity:
        note = f"with {self.size} parameter{'s' * (self.size > 1)}"
        return self._step(name, self.topic.quantity("n") - self.size, note)

    def model_freedom(self, name: str) -> Quantity:
        if not (count := self.size - self.is_centred):
            raise NoAnswerError("The model's only parameter is a constant, so there is no regression to test.")
        quantity = self.working.given(name, self.notation.symbol(name), count)
        besides = " besides the constant" if self.is_centred else ""
        self.working.say("The model has {} term{}{}.", statement(quantity), "s" * (count > 1), besides)
        return quantity

    def require_freedom(self, name: str) -> None:
        if not self.has_freedom:
            raise NoAnswerError(
                f"With no more observations than its {self.size} parameters, the model leaves no degrees of freedom "
                "from which to estimate its error. Give more points, or choose a simpler model."
            )

    def require_variation(self, name: str) -> None:
        if not self.topic.quantity("ss_total").true:
            target = as_typed(self.topic.rows.in_full(self.target))
            raise NoAnswerError(f"Every value of {target} is the same, so there is no variation for R² to measure.")

    def require_residuals(self, name: str) -> None:
        self.require_freedom(name)
        if not self.topic.quantity("ss_residual").true:
            raise NoAnswerError(f"The model fits every point exactly, so {name} would divide by zero.")

    def total(self, name: str) -> Quantity:
        sums = self.topic.sums
        squares = sums.quantity(self.target, self.target)
        if not self.is_centred:
            return self._step(name, squares, "about 0, as the model has no constant")
        total = sums.quantity(self.target)
        return self._step(name, about_the_means(squares, total, total, sums.quantity(ONE)))

    @cached_property
    def has_endless_sums(self) -> bool:
        """Sums of logarithms and the like would need many digits to outlast the cancellation in SST − SSR."""
        totals = [self.topic.sums.value(term, self.target) for term in (*self.topic.functions, self.target)]
        return any(isinstance(t, Real) or pow(10, t.denominator.bit_length(), t.denominator) for t in totals)

    def unexplained(self, name: str) -> Quantity | None:
        if not self.has_endless_sums:
            return None
        topic, sums, symbol = self.topic, self.topic.sums, self.notation.symbol(name)
        terms = zip(topic.model.parameters, topic.functions, strict=True)
        fitted = sum(topic.quantity(each).true * sums.value(function, self.target) for each, function in terms)
        squares, value = topic.squared_residuals
        found = self.working.known(name, symbol, value, sums.value(self.target, self.target) - fitted)
        if name not in topic.problem.use:
            reason = text("{}, from the table", capitalised(self.notation.meaning(name)))
            self.working.display(reason, equals(symbol, squares, found))
        return found

    def explained(self, name: str) -> Quantity:
        topic, sums = self.topic, self.topic.sums
        if self.has_endless_sums:
            return self._step(name, topic.quantity("ss_total") - topic.quantity("ss_residual"))
        terms = zip(topic.model.parameters, topic.functions, strict=True)
        products = add(
            topic.quantity(each) * sums.quantity(function, self.target, printed=self.size <= MOST_LISTED)
            for each, function in terms
        )
        formula = products
        if self.is_centred:
            total = sums.quantity(self.target)
            formula = about_the_means(products, total, total, sums.quantity(ONE))
        if self.size <= MOST_LISTED:
            return self._step(name, formula, "" if self.is_centred else "about 0")
        symbol = self.notation.symbol(name)
        explained = self.working.calculate(name, symbol, formula, silent=True)
        reason = text("{}, with every digit kept", capitalised(self.notation.meaning(name)))
        self.working.display(reason, equals(symbol, in_symbols(formula), explained))
        return explained

    def plain_totals(self) -> dict[str, tuple[Expr, Expr]]:
        """The factors of each raw sum that can be asked for by name."""
        x, *others, y = map(Sym, (*self.notation.predictors, self.notation.response))
        of_x = {} if others else {"sum_x": (x, ONE), "sum_x2": (x, x), "sum_xy": (x, y)}
        return {"sum_y": (y, ONE), "sum_y2": (y, y), **of_x}

    def plain_total(self, name: str) -> Quantity:
        """A raw sum, or the mean that it gives. Both are weighted if the fit is."""
        total = self.topic.sums.quantity(*self.plain_totals()[name.replace("mean", "sum")])
        if name.startswith("sum"):
            return total
        return self._step(name, total / self.topic.sums.quantity(ONE), "weighted" if self.topic.problem.weights else "")

    def _slope(self) -> str | None:
        """The parameter of the one term besides the constant, if the model is like that."""
        terms = zip(self.topic.model.parameters, self.topic.functions, strict=True)
        slopes = [name for name, function in terms if names_in(function)]
        return slopes[0] if len(slopes) == 1 and self.size == 2 else None

    def name_correlation(self) -> None:
        if slope := self._slope():
            function = self.topic.functions[self.topic.model.parameters.index(slope)]
            pair = map(self.topic.rows.in_full, (function, self.target))
            self.notation.meanings["r"] = text("correlation between {} and {}", *pair)
        else:
            self.notation.own["r"], self.notation.meanings["r"] = Sym("R"), text("multiple correlation coefficient")

    def correlation(self, name: str) -> Quantity:
        if not self.is_centred:
            raise NoAnswerError("A correlation goes with a model that has a constant. Ask for r2, which is uncentred.")
        root, slope = call("sqrt", self.topic.quantity("r2")), self._slope()
        if slope and self.topic.quantity(slope).value < 0:
            return self._step(name, -root, "negative like the slope")
        return self._step(name, root)

    def correlation_test(self, name: str) -> Quantity:
        if not self._slope():
            raise NoAnswerError("A multiple correlation is tested by F, not by t. Ask for anova.")
        self.require_residuals(name)
        formula = next(each for each in of_a_line(XY, "n") if each.names[0] == name).equation.sides[1]
        return self._step(name, substitute(formula, {each: self.topic.quantity(each) for each in names_in(formula)}))
