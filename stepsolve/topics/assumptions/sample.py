"""A fit's rows as the checks see them, and the way in which a test is read."""

from functools import cached_property
from typing import NamedTuple

from stepsolve.document import Text, text
from stepsolve.engine.letters import first_free
from stepsolve.engine.quantity import Quantity, Stated
from stepsolve.engine.working import statement
from stepsolve.errors import InputError
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number, as_fraction, sqrt
from stepsolve.maths.tree import Expr, Sym, call, equals, names_in, num, times
from stepsolve.topics.assumptions.regression import Regression, combined
from stepsolve.topics.topic import Topic

FEWEST_DEGREES_OF_FREEDOM = 10


class CannotCheckError(Exception):
    """Its text is a clause that says why."""


class Finding(NamedTuple):
    """The named numbers of a check, its statistic first, and what they mean."""

    values: dict[str, Quantity]
    reading: Text


class Sample:
    """Rows with a frequency of 0 are left out; `rows` are the places of the others.

    Each row is multiplied by the root of its weight, which makes a weighted fit an ordinary one.
    """

    def __init__(self, topic: Topic) -> None:
        self.topic, self.working, self.problem = topic, topic.working, topic.problem
        fit, data = topic.linear_fit(), topic.problem.data
        assert data
        if data.frequencies is not None and any(f % data.frequencies.denominator for f in data.frequencies.numerators):
            raise InputError("These checks count observations, so the frequencies must be whole numbers.")
        counts = None if data.frequencies is None else data.frequencies.numerators
        kept = range(data.rows) if counts is None else [row for row, count in enumerate(counts) if count]

        def used(column: Column) -> Column:
            return column if len(kept) == data.rows else column.take(kept)

        self.rows, self.all_rows = kept, data.rows
        self.frequencies = None if data.frequencies is None else used(data.frequencies)
        self.roots = None if fit.weights is None else used(fit.weights).map(sqrt)
        self.terms = {term: used(column) for term, column in fit.terms.items()}
        self.ones = Column([1] * len(kept))
        self.constant = next((term for term, c in self.terms.items() if min(c.numerators) == max(c.numerators)), None)
        self.design = Regression([self.weighted(column) for column in self.terms.values()], self.frequencies)
        self.observed, self.fitted = used(fit.observed), used(fit.fitted)
        if self.problem.rounding != "exact" or self.problem.use:
            self.working.say("The checks use the residuals of the unrounded fit.")
            multiples = self.design.coefficients(self.weighted(self.observed))
            self.fitted = combined(list(self.terms.values()), multiples)
        self.is_transformed = fit.observed.numerators != data.columns[data.response].numerators
        self.residuals = self.weighted(self.observed - self.fitted)
        self.count = int(as_fraction(self.total(self.ones)))
        self.spare = self.count - len(self.terms)
        self.shown: dict[str, Quantity] = {}
        self.printed: set[str] = set()
        model, letters = self.problem.model, [topic.notation.variable(name).name for name in data.columns]
        self._taken = {name.rstrip("_") for name in (*letters, *(names_in(model.left, model.right) if model else ()))}
        self.e = self.letter("e", "u")

    def letter(self, *choices: str) -> Sym:
        """The first of these that the model does not use."""
        return first_free(choices, self._taken)

    def weighted(self, column: Column) -> Column:
        return column if self.roots is None else column * self.roots

    def total(self, column: Column, other: Column | None = None) -> Number:
        """Σ column, or Σ column × other, with each row counted as often as it occurs."""
        counted = column if self.frequencies is None else column * self.frequencies
        return counted.total() if other is None else counted.dot(other)

    def sum_of(self, body: Expr) -> Expr:
        return call("sum", body if self.frequencies is None else times(Sym("f"), body))

    @cached_property
    def squares(self) -> Column:
        return self.residuals * self.residuals

    @cached_property
    def sum_of_squares(self) -> Number:
        return self.total(self.squares)

    @cached_property
    def sum_of_fourth_powers(self) -> Number:
        return self.total(self.squares, self.squares)

    @cached_property
    def sizes(self) -> tuple[Quantity, Quantity]:
        """The numbers of observations and of parameters, which are stated on first use."""
        n = self.working.given("", self.letter("n", "N"), self.count)
        k = self.working.given("", self.letter("m", "q"), len(self.terms))
        self.working.say("There are {} observations and {} parameter{}.", stated(n), stated(k), "s" * (k.value > 1))
        return n, k

    @cached_property
    def left_over(self) -> Quantity:
        """Σe², which is stated on first use."""
        squares = self.working.known("", self.sum_of(self.e**2), self.sum_of_squares)
        scale = " of the transformed model" * self.is_transformed
        weighted = ", each times the square root of its weight," * (self.roots is not None)
        self.working.say("The residuals {}{}{} have {}.", self.e, scale, weighted, stated(squares))
        return squares

    def need_residuals(self) -> None:
        if not any(self.residuals.numerators):
            raise CannotCheckError("the model fits every point exactly, so there are no residuals to examine")

    def read_test(self, statistic: Quantity, p: Quantity, test: str, fault: Text, enough: int) -> Finding:
        """`enough` is the number of observations below which the test says little."""
        level = 1 - self.problem.level
        size, rejects = call("percent", level * 100), self.working.compare(p, num(level)).signs[0] == "<"
        is_small = self.count < enough or self.spare < FEWEST_DEGREES_OF_FREEDOM
        figures = text("{} gives {} and {}", test, statement(statistic), equals(Sym("p"), Stated(p)))
        few = text(
            "{} observations{}", str(self.count), "" if self.count < enough else f" for {len(self.terms)} parameters"
        )
        if rejects:
            doubt = text(" With only {}, treat this as a warning, not a proof.", few) if is_small else ()
            reading = text("{}, so at the {} level there is evidence that {}.{}", figures, size, fault, doubt)
        elif is_small:
            reading = text("{}, but {} are too few to tell whether {}.", figures, few, fault)
        else:
            reading = text("{}, so at the {} level there is not enough evidence that {}.", figures, size, fault)
        return Finding({statistic.name: statistic, p.name: p}, reading)


def stated(quantity: Quantity) -> Expr:
    """symbol = value, with the digits that the working goes on to use."""
    assert quantity.symbol
    return equals(quantity.symbol, quantity)
