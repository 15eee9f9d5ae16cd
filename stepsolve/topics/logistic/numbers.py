"""The numbers that follow from a logistic fit: likelihoods, odds ratios and probabilities."""

from decimal import Decimal
from functools import cached_property

from stepsolve.document import Text, text
from stepsolve.engine.identities import constant
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.undoing import inverse_of
from stepsolve.engine.working import Working
from stepsolve.errors import InputError, NoAnswerError
from stepsolve.maths.evaluate import evaluate_with
from stepsolve.maths.iteration.arrays import as_number
from stepsolve.maths.numbers import Real, as_fraction, trusted_digits
from stepsolve.maths.symbolic import derivative
from stepsolve.maths.tree import Expr, Sym, add, call, equals, substitute, times
from stepsolve.names import numbers_in, opened
from stepsolve.topics.logistic.fit import LogisticFit, probability

_OF_LEAST_SQUARES = ("r2", "adj_r2", "s", "F", "ss_total", "ss_explained", "ss_residual", "ms_explained", "ms_residual")


class LogisticNumbers(LogisticFit):
    def __init__(self, working: Working) -> None:
        super().__init__(working)
        self._log_odds: dict[str, Quantity] = {}
        self.finders |= {
            "log_likelihood": self.log_likelihood,
            "deviance": self.deviance,
            "null_deviance": self.deviance,
            "odds_ratio()": self.odds_ratio,
            "y()": self.estimate,
            "x()": self.inverse_estimate,
            "t()": lambda name: self.quantity(f"z{name[1:]}"),
            "t_critical": lambda _: self.quantity("z_critical"),
        }
        self.finders |= dict.fromkeys((*_OF_LEAST_SQUARES, "se_new()"), self.refuse_least_squares)

    @cached_property
    def greatest(self) -> Quantity:
        """The log-likelihood at the fit, without binomial coefficients."""
        symbols, name = self.symbols, "" if self.letters.has_trials else "log_likelihood"
        found = self.working.known(name, symbols.likelihood, -as_number(self.minimum.total) / 2)
        term = self.model.left * symbols.log_odds - times(symbols.trials, call("ln", 1 + call("exp", symbols.log_odds)))
        total = call("sum", times(self.letters.weight, term))
        self.working.display(text("The log-likelihood at the fitted values"), equals(symbols.likelihood, total, found))
        return found

    def log_likelihood(self, name: str) -> Quantity:
        if not self.letters.has_trials:
            return self.greatest
        formula = self.greatest + self.working.known("", None, self.outcomes.orderings())
        reason = text("With the logarithms of the binomial coefficients added")
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    @cached_property
    def saturated(self) -> Quantity:
        symbol, y, m = Sym(self.symbols.likelihood.name + "_s"), self.model.left, self.symbols.trials
        found = self.working.known("", symbol, self.outcomes.saturated())
        total = call("sum", times(self.letters.weight, y * call("ln", y / m) + (m - y) * call("ln", 1 - y / m)))
        reason = text("The log-likelihood if each group had its own observed proportion as its probability")
        self.working.display(reason, equals(symbol, total, found))
        return found

    def without_predictors(self) -> Quantity:
        working, outcomes = self.working, self.outcomes
        won, every = (
            working.known("", None, count, in_full=True) for count in (outcomes.all_successes, outcomes.all_trials)
        )
        lost = working.calculate("", None, every - won, silent=True)
        formula = add(count * call("ln", count / every) for count in (won, lost) if count.value)
        reason = text("The log-likelihood with one probability for all, from {} successes and {} failures", won, lost)
        return working.calculate("", Sym(self.symbols.likelihood.name + "0"), formula, reason)

    def deviance(self, name: str) -> Quantity:
        reached = self.greatest if name == "deviance" else self.without_predictors()
        formula = 2 * (self.saturated - reached) if self.letters.has_trials else -(2 * reached)
        reason = text("Deviance" if name == "deviance" else "Deviance of the model with no predictor")
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    def odds_ratio(self, name: str) -> Quantity:
        parameter = self.quantity(opened(name)[1])
        reason = text("Odds ratio for {}", Sym(parameter.name))
        return self.working.calculate(name, self.notation.symbol(name), call("exp", parameter), reason)

    def log_odds(self, estimate: str) -> Quantity:
        if estimate not in self._log_odds:
            formula, reason = self.at(self.model.right, estimate), text("Log-odds at {}", self.notation.place(estimate))
            self._log_odds[estimate] = self.working.calculate("", self.symbols.log_odds, formula, reason)
        return self._log_odds[estimate]

    def estimate(self, name: str) -> Quantity:
        return self.probability_at(self.log_odds(name), text("Probability"), name)

    def probability_at(self, log_odds: Quantity, reason: Text, name: str = "") -> Quantity:
        """One whose trusted digits cannot tell it from 1 is kept just below, so that it is never said to equal 1."""
        chance = self.working.calculate(
            name, self.notation.symbol(name) if name else None, probability(log_odds), reason
        )
        nearly_one = 1 - Real(Decimal(1).scaleb(-trusted_digits()))
        chance.true = nearly_one if as_fraction(chance.true) == 1 else chance.true
        chance.value = nearly_one if as_fraction(chance.value) == 1 and not chance.fixed else chance.value
        return chance

    def inverse_estimate(self, name: str) -> Quantity:
        predictor, *others = self.data.predictors
        chance = constant(self.symbols.chance, numbers_in(name)[0])
        if not 0 < chance.value < 1:
            raise InputError(f"{name} needs a probability between 0 and 1 in its brackets, as in x(0.5).")
        known = {each: self.shown[each].true for each in self.model.parameters}
        ends, level = self.data.columns[predictor].extremes(), call("ln", chance / (1 - chance))
        if others or not (inverse := inverse_of(predictor, self.model.right, ends, known)):
            raise NoAnswerError(f"{name} cannot be found: the model does not give one value of one predictor.")
        if inverse.back(evaluate_with(level, lambda quantity: quantity.true)) is None:
            raise NoAnswerError(f"{name} has no value: the fitted model never gives that probability.")
        reason = text("The model, solved for {}", Sym(predictor))
        return self.working.calculate(
            name, self.notation.symbol(name), substitute(inverse.at(level), self.shown), reason
        )

    def expected(self, estimate: Quantity) -> Expr:
        if self.letters.has_trials:
            raise NoAnswerError("The residual of one group depends on its number of trials. Ask for residuals.")
        return estimate

    def scaled(self, error: Expr) -> Expr:
        return error

    def error_of_log_odds(self, estimate: str) -> Quantity:
        key = f"se({estimate})"
        if key not in self._log_odds:
            formula = self.spread([self.at(term, estimate) for term in self.curve.slopes])
            reason = text("Standard error of the log-odds at {}", self.notation.place(estimate))
            self._log_odds[key] = self.working.calculate("", call("se", self.symbols.log_odds), formula, reason)
        return self._log_odds[key]

    def error_of_estimate(self, name: str) -> Quantity:
        found = self.quantity(subject := opened(name)[1])
        if opened(subject)[0] == "x":
            return self.error_of_inverse(name, found)
        reason = text("The probability of the other outcome")
        other = self.working.calculate("", self.symbols.other, 1 / (1 + call("exp", self.log_odds(subject))), reason)
        formula = found * other * self.error_of_log_odds(subject)
        reason = text("Standard error of the probability, to first order")
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    def error_of_inverse(self, name: str, place: Quantity) -> Quantity:
        predictor, working = self.data.predictors[0], self.working
        values = {**self.shown, predictor: place}
        formula = self.spread([substitute(term, values) for term in self.curve.slopes])
        reason = text("Standard error of the log-odds there")
        error = working.calculate("", call("se", self.symbols.log_odds), formula, reason)
        slope = substitute(derivative(self.model.right, predictor), values)
        reason = text("Divide by the slope of the log-odds, for the standard error to first order (the delta method)")
        return working.calculate(name, self.notation.symbol(name), error / call("abs", slope), reason)

    def refuse_least_squares(self, name: str) -> Quantity:
        raise NoAnswerError(
            f"{name} belongs to least squares, not to a logistic model. Ask for deviance, anova or ci(y(...)) instead."
        )
