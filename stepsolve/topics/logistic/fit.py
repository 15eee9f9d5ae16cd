"""Fitting a logistic model by Newton's method."""

from fractions import Fraction
from functools import cached_property

from stepsolve.document import Text, text
from stepsolve.engine.letters import Letters
from stepsolve.engine.systems.newton import Start
from stepsolve.engine.working import TableColumn, Working
from stepsolve.errors import InputError, NoAnswerError, listed
from stepsolve.maths.column import Column
from stepsolve.maths.iteration.arrays import DECIMALS, Array
from stepsolve.maths.iteration.descent import Fitted, SingularError, follow, inverse
from stepsolve.maths.iteration.losses import BINOMIAL
from stepsolve.maths.iteration.surface import Patch, Point
from stepsolve.maths.tree import ONE, Expr, Sym, call, equals, num
from stepsolve.names import numbers_in
from stepsolve.problem import Problem
from stepsolve.topics.iterated import IteratedTopic
from stepsolve.topics.linear.notation import ModelNotation
from stepsolve.topics.linear.rows import as_typed
from stepsolve.topics.logistic.derivation import MaximumLikelihood, Symbols
from stepsolve.topics.logistic.outcomes import Outcomes, refuse_separation

_SURELY_SEPARATED, _PROBABLY_SEPARATED = 1e-12, 1e-5


def probability(log_odds: Expr) -> Expr:
    return 1 / (1 + call("exp", -log_odds))


def chances(patch: Patch, sign: int = 1) -> Array:
    """The probability of success in each row, or with a `sign` of −1 that of failure."""
    return 1 / (1 + DECIMALS.algebra.functions["exp"](-sign * patch.fitted))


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
        super().__init__(working, letters, notation, BINOMIAL)
        if self.curve.bends:
            raise InputError(
                f"The log-odds {as_typed(self.model.right)} must be linear in the parameters, as b0 + b1*x + b2*x^2 is."
            )
        self.sums, self.matrix_symbol, self.total_symbol = symbols.sums, symbols.matrix, -(2 * symbols.likelihood)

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
        self.refuse_dependent_terms(self.start_at(zeros).point)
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

    def outcome_columns(self) -> list[TableColumn]:
        trials = [] if self.data.trials is None else [TableColumn(self.symbols.trials, self.data.trials, in_full=True)]
        observed = TableColumn(self.model.left, self.data.columns[self.data.response], in_full=True)
        return [*self.data_columns(), *trials, observed]

    def show_rows(self, start: Start) -> None:
        symbols, column = self.symbols, start.table.column
        self.working.say(
            "In each row, work out {}, {} and {}.",
            equals(symbols.log_odds, self.model.right),
            equals(symbols.chance, probability(symbols.log_odds)),
            equals(symbols.variance, symbols.variance_formula),
        )
        columns = [column(symbols.log_odds, lambda patch: patch.fitted), column(symbols.chance, chances)]
        self.working.table(
            text("The model at the starting values"), [*self.outcome_columns(), *columns], self.data.rows
        )

    def say_settled(self, moved: bool) -> None:
        self.working.say(
            "{} There the scores are zero, so the log-likelihood {} is greatest.",
            "The changes shrink to zero." if moved else "The starting values need no change.",
            self.symbols.likelihood,
        )
