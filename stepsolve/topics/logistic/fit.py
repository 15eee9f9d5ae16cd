"""Fitting a logistic model by Newton's method, and the numbers that follow from the fit."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from stepsolve.document import Text, text
from stepsolve.engine.identities import constant
from stepsolve.engine.letters import Letters
from stepsolve.engine.newton import column_of
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.working import TableColumn, Working
from stepsolve.errors import InputError, NoAnswerError, listed
from stepsolve.maths.column import Column
from stepsolve.maths.isolate import isolate
from stepsolve.maths.iteration.arrays import DECIMALS, Array, as_number
from stepsolve.maths.iteration.descent import Fitted, SingularError, follow, inverse
from stepsolve.maths.iteration.surface import Point, binomial
from stepsolve.maths.tree import ONE, Expr, Sym, call, equals, num, substitute, times
from stepsolve.names import numbers_in, opened
from stepsolve.problem import Problem
from stepsolve.topics.iterated import IteratedTopic
from stepsolve.topics.linear.notation import ModelNotation
from stepsolve.topics.linear.rows import as_typed
from stepsolve.topics.logistic.derivation import MaximumLikelihood, Symbols
from stepsolve.topics.logistic.outcomes import Outcomes, refuse_separation

_SURELY_SEPARATED, _PROBABLY_SEPARATED = 1e-12, 1e-5
_OF_LEAST_SQUARES = ("r2", "adj_r2", "s", "F", "ss_total", "ss_explained", "ss_residual", "ms_explained", "ms_residual")


def probability(log_odds: Expr) -> Expr:
    return 1 / (1 + call("exp", -log_odds))


def _refuse_other_options(problem: Problem) -> None:
    assert problem.model
    if problem.weights:
        raise InputError("A logistic model takes no --weights. Use --freq for repeated rows, or --trials for groups.")
    if problem.method:
        raise InputError(
            f"A logistic model is fitted by maximum likelihood, not by --method {problem.method}. Leave it out."
        )
    if not isinstance(problem.model.left, Sym):
        raise InputError(
            'The response of a logistic model is not transformed. Give the log-odds alone, as in "logistic: a + b*x".'
        )


class LogisticNotation(ModelNotation):
    """An estimate is a probability. `event` says of what."""

    def __init__(self, problem: Problem, letters: Letters, symbols: Symbols, event: Text) -> None:
        super().__init__(problem, letters.model)
        self.chance, self.event = call("hat", symbols.chance), event
        self.own["log_likelihood"] = Sym(symbols.likelihood.name + "_full" * letters.has_trials)
        self.meanings["line"] = text("maximum-likelihood fit")

    def symbol(self, name: str) -> Expr:
        return self.chance if name.startswith("y(") else super().symbol(name)

    def meaning(self, name: str) -> Text:
        if name.startswith("y("):
            return text("probability {} at {}", self.event, self.place(name))
        if name.startswith("x("):
            return text("{} at which the probability is {}", self.called(self.predictors[0]), num(numbers_in(name)[0]))
        return super().meaning(name)


class LogisticFit(IteratedTopic):
    method, statistic = "Newton", "z"

    def __init__(self, working: Working) -> None:
        problem, letters = working.problem, Letters.of(working.problem)
        _refuse_other_options(problem)
        self.symbols = symbols = Symbols(letters)
        self.event = self._event(problem)
        notation = LogisticNotation(problem, letters, symbols, self.event)
        super().__init__(working, letters, notation, binomial)
        if self.curve.bends:
            raise InputError(
                f"The log-odds {as_typed(self.model.right)} must be linear in the parameters, as b0 + b1*x + b2*x^2 is."
            )
        self.sums, self.matrix_symbol, self.total_symbol = symbols.sums, symbols.matrix, -(2 * symbols.likelihood)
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

    @staticmethod
    def _event(problem: Problem) -> Text:
        data = problem.data
        assert problem.model
        if data and data.levels:
            return text("of “{}”", data.levels[1])
        return (
            text("of success") if data and data.trials is not None else text("that {}", equals(problem.model.left, 1))
        )

    def derive(self) -> None:
        letters = self.letters
        self.refs = self.working.derivation(
            (self.method, letters), "Derivation", lambda first: MaximumLikelihood(letters, first).derived()
        )

    def state_given(self) -> None:
        super().state_given()
        chance = self.symbols.chance
        model = equals(call("ln", chance / (1 - chance)), self.model.right)
        self.working.say("The model is {}, where {} is the probability {}.", model, chance, self.event)

    # The fit

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes(self.data)

    def columns(self) -> dict[str, Column]:
        return self.outcomes.columns()

    def find_minimum(self) -> Fitted:
        given, parameters, outcomes = self.problem.start, self.model.parameters, self.outcomes
        zeros = [Fraction(0)] * len(parameters)
        self.refuse_dependent_terms(Point(self.precise, DECIMALS.numbers(zeros)))
        if ONE in self.curve.slopes and outcomes.all_successes in (0, outcomes.all_trials):
            raise NoAnswerError(
                "Every outcome is the same, an extreme case of complete separation, so no maximum-likelihood fit "
                "exists. The data need both successes and failures."
            )
        if any(start := [given.get(name, Fraction(0)) for name in parameters]):
            if (fitted := follow(self.rough, self.precise, start)).minimum:
                return fitted
            self.working.say("The given values are too far out for the steps to settle, so others are needed.")
        self.working.say("With no better guess, give no term any effect.")
        predictors = listed(self.data.predictors)
        fitted = follow(
            self.rough,
            self.precise,
            zeros,
            lambda path: refuse_separation(self.rough, path, predictors, _SURELY_SEPARATED),
        )
        if not fitted.minimum:
            refuse_separation(self.rough, fitted.path, predictors, _PROBABLY_SEPARATED)
            raise NoAnswerError(
                "Newton's steps do not converge. The outcomes may be separated, or the predictors too large or too "
                "nearly dependent: try them in other units, measured from near their means."
            )
        return fitted

    def refuse_dependent_terms(self, point: Point) -> None:
        if not point.is_defined:
            for term in self.curve.slopes:
                self.rows.column(term)
        try:
            inverse(point.matrix, DECIMALS.unit() * 10**10)
        except SingularError as error:
            terms = ["the constant" if (term := self.curve.slopes[j]) == ONE else as_typed(term) for j in error.places]
            cause = (
                f"a {'combination' if terms[2:] else 'multiple'} of {listed(terms[:-1])}" if terms[1:] else "always 0"
            )
            raise NoAnswerError(
                f"In these data {terms[-1]} is {cause}, so {self.named(error.places)} cannot be found. "
                "Leave out a term, or give more varied data."
            ) from None

    def chances(self, log_odds: Array) -> Array:
        return 1 / (1 + DECIMALS.algebra.functions["exp"](-log_odds))

    def outcome_columns(self) -> list[TableColumn]:
        trials = [] if self.data.trials is None else [TableColumn(self.symbols.trials, self.data.trials, in_full=True)]
        observed = TableColumn(self.model.left, self.data.columns[self.data.response], in_full=True)
        return [*self.data_columns(), *trials, observed]

    def show_rows(self, point: Point, start: Mapping[str, Quantity]) -> None:
        symbols = self.symbols
        self.working.say(
            "In each row, work out {}, {} and {}.",
            equals(symbols.log_odds, self.model.right),
            equals(symbols.chance, probability(symbols.log_odds)),
            equals(symbols.variance, symbols.variance_formula),
        )
        columns = [column_of(symbols.log_odds, point.fitted), column_of(symbols.chance, self.chances(point.fitted))]
        self.working.table(
            text("The model at the starting values"), [*self.outcome_columns(), *columns], self.data.rows
        )

    def say_settled(self, moved: bool) -> None:
        self.working.say(
            "{} There the scores are zero, so the likelihood is greatest.",
            "The changes shrink to zero." if moved else "The starting values need no change.",
        )

    # Numbers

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
        formula = won * call("ln", won / every) + lost * call("ln", lost / every)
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
        formula = probability(self.log_odds(name))
        return self.working.calculate(name, self.notation.symbol(name), formula, text("Probability"))

    def inverse_estimate(self, name: str) -> Quantity:
        predictor, *others = self.data.predictors
        chance = constant(self.symbols.chance, numbers_in(name)[0])
        formula = None if others else isolate(predictor, call("ln", chance / (1 - chance)), self.model.right)
        if formula is None:
            raise NoAnswerError(
                f"{name} cannot be found: the model cannot be rearranged to give one predictor's value."
            )
        if not 0 < chance.value < 1:
            raise InputError(f"{name} needs a probability between 0 and 1 in its brackets, as in x(0.5).")
        reason = text("The model, solved for {}", Sym(predictor))
        return self.working.calculate(name, Sym(predictor), substitute(formula, self.shown), reason)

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
        chance = self.quantity(opened(name)[1])
        formula = chance * (1 - chance) * self.error_of_log_odds(chance.name)
        reason = text("Standard error of the probability, to first order")
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    def refuse_least_squares(self, name: str) -> Quantity:
        raise NoAnswerError(
            f"{name} belongs to least squares, not to a logistic model. Ask for deviance, anova or ci(y(...)) instead."
        )
