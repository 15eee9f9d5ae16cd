"""The simple correlations of several columns of data."""

from itertools import combinations, combinations_with_replacement

from stepsolve.document import Text, series, text
from stepsolve.engine.identities import of_a_line
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.working import Working
from stepsolve.errors import InputError, NoAnswerError
from stepsolve.maths.column import Column
from stepsolve.maths.evaluate import evaluate
from stepsolve.maths.linear import linear_parts
from stepsolve.maths.numbers import Number
from stepsolve.maths.tree import Expr, Sym, call, equals, names_in, substitute, times
from stepsolve.names import XY, Correlation
from stepsolve.topics.correlation.formulas import r

_DIGITS = "123456789"


def _numbered(names: list[str]) -> dict[str, str]:
    """x1 and x2 keep their own numbers, and the others take the first that are free."""
    digits = _DIGITS[: len(names)]
    own = {name[-1]: name for name in names if name[-1] in digits}
    rest = iter(name for name in names if name not in own.values())
    return {digit: own.get(digit) or next(rest) for digit in digits}


def _formula(*names: str) -> Expr:
    return next(identity for identity in of_a_line(XY, "n") if identity.names == names).equation.sides[1]


class CorrelationData:
    def __init__(self, working: Working) -> None:
        problem, data, model = working.problem, working.problem.data, working.problem.model
        assert data
        names, notation = [data.response, *data.predictors], Notation(problem)
        if problem.facts or data.unknowns:
            raise InputError("For partial correlations, give either complete data or the correlations, not both.")
        if len(names) > len(_DIGITS):
            raise InputError(f"Names such as r12.3 number at most {len(_DIGITS)} variables. Choose fewer with --x.")
        if model and (model.logistic or not isinstance(model.left, Sym) or not _is_plain(model.right, data.predictors)):
            raise InputError("Partial correlations are of the columns as they stand, so leave out --model.")
        self.working, numbered = working, _numbered(names)
        self.symbols = {digit: notation.variable(name) for digit, name in numbered.items()}
        self.called = {digit: notation.called(name) for digit, name in numbered.items()}
        self.counter: list[Expr] = [Sym("f")] * (data.frequencies is not None)
        counts = Column([1] * data.rows) if data.frequencies is None else data.frequencies
        counted = {digit: data.columns[name] * counts for digit, name in numbered.items()}
        self.totals = {"": counts.total()} | {digit: column.total() for digit, column in counted.items()}
        for a, b in combinations_with_replacement(numbered, 2):
            self.totals[a + b] = counted[a].dot(data.columns[numbered[b]])
        self.shown: dict[str, Quantity] = {}

    def say_numbering(self) -> None:
        self.working.say("Number the variables: {}.", series([text("{} is {}", *each) for each in self.called.items()]))

    @staticmethod
    def _about_the_means(pair: str) -> Expr:
        """In names that are keys of `totals`."""
        keys: tuple[str, ...]
        if pair[0] == pair[1]:
            formula, keys = _formula("Sxx", "sum_x2", "sum_x", "n"), (pair, pair[0], "")
        else:
            formula, keys = _formula("Sxy", "sum_xy", "sum_x", "sum_y", "n"), (pair, *pair, "")
        return substitute(formula, dict(zip(names_in(formula), map(Sym, keys), strict=True)))

    @staticmethod
    def _correlation(pair: str) -> Expr:
        keys = {"Sxy": pair, "Sxx": pair[0] * 2, "Syy": pair[1] * 2}
        return substitute(_formula("r", *keys), {name: Sym(key) for name, key in keys.items()})

    def values(self) -> dict[str, Number]:
        sums = {pair: evaluate(self._about_the_means(pair), self.totals) for pair in self.totals if pair[1:]}
        for digit, symbol in self.symbols.items():
            if not sums[digit * 2]:
                raise NoAnswerError(f"{symbol.name} is constant, so it has no correlation with anything. Leave it out.")
        return {r(a + b).name: evaluate(self._correlation(a + b), sums) for a, b in combinations(self.symbols, 2)}

    def show(self, name: str, reason: Text) -> Quantity:
        formula = self._correlation(Correlation.named(name).of)
        if new := [key for key in names_in(*map(self._about_the_means, names_in(formula))) if key not in self.shown]:
            for key in new:
                self.shown[key] = self.working.known("", self._total(key), self.totals[key], in_full=True)
            self.working.say("From the data, {}.", series([equals(self._total(key), self.shown[key]) for key in new]))
        sums = {pair: self._show_sum(pair) for pair in names_in(formula)}
        return self.working.calculate(name, Sym(name), substitute(formula, sums), reason)

    def _show_sum(self, pair: str) -> Quantity:
        if (name := f"S{pair}") not in self.shown:
            formula = self._about_the_means(pair)
            reason = text("Sum of {} about the mean{}", *(("squares", "") if pair[0] == pair[1] else ("products", "s")))
            self.shown[name] = self.working.calculate("", Sym(name), substitute(formula, self.shown), reason)
        return self.shown[name]

    def _total(self, key: str) -> Expr:
        factors: list[Expr] = [self.symbols[digit] for digit in key]
        factors = [factors[0] ** 2] if key[1:] and key[0] == key[1] else factors
        return call("sum", times(*self.counter, *factors)) if key else Sym("n")


def _is_plain(right: Expr, predictors: tuple[str, ...]) -> bool:
    parts = linear_parts(right, predictors)
    return parts is not None and all(isinstance(part, Sym) for part in parts.values())
