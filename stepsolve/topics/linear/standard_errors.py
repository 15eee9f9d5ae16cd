"""Standard errors, from the inverse C of the matrix of the normal equations."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul

from stepsolve.document import Text, capitalised, text
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.systems.elimination import MOST_IN_FULL, MOST_LISTED
from stepsolve.maths.symbolic import derivative
from stepsolve.maths.tree import ONE, Expr, Matrix, Neg, Sym, add, call, equals, names_in, substitute, times
from stepsolve.topics.inference import quadratic_form
from stepsolve.topics.linear.fit import LinearModel

_MOST_BY_COFACTORS = 3


def _without(rows: Sequence[Sequence[Expr]], row: int, column: int) -> list[list[Expr]]:
    return [[cell for k, cell in enumerate(cells) if k != column] for j, cells in enumerate(rows) if j != row]


def _determinant(rows: Sequence[Sequence[Expr]]) -> Expr:
    if len(rows) <= 1:
        return rows[0][0] if rows else ONE
    if len(rows) == 2 and rows[0][1] is rows[1][0]:
        return rows[0][0] * rows[1][1] - rows[0][1] ** 2
    terms = [cell * _determinant(_without(rows, 0, k)) for k, cell in enumerate(rows[0])]
    return add(Neg(term) if k % 2 else term for k, term in enumerate(terms))


class StandardErrors:
    def __init__(self, topic: LinearModel) -> None:
        self.topic, self.working, self.notation = topic, topic.working, topic.notation
        self.size, self.letter = len(topic.functions), topic.notation.unused("C", "G", "V")
        self.determinant: Quantity | None = None
        self._is_introduced = False
        self._entries: dict[tuple[int, int], Quantity] = {}

    @cached_property
    def matrix(self) -> list[list[Quantity]]:
        topic, is_listed = self.topic, self.size <= MOST_LISTED
        return [[topic.sums.quantity(f, g, printed=is_listed) for g in topic.functions] for f in topic.functions]

    def _symbol(self, letter: Sym, *places: int) -> Expr:
        """Numbered from 0 if the parameters are."""
        first = 0 if self.topic.model.parameters[0].endswith("0") else 1
        if self.size + first <= 10:
            return Sym(f"{letter.name}_{''.join(str(place + first) for place in places)}")
        return call("subscript", letter, *(place + first for place in places))

    def _introduce(self) -> None:
        if self._is_introduced:
            return
        working, size, self._is_introduced = self.working, self.size, True
        opening = text("Standard errors come from {}, the inverse of the matrix of the normal equations", self.letter)
        if size <= _MOST_BY_COFACTORS:
            working.display(opening, Matrix(tuple(cell for row in self.matrix for cell in row), size))
            symbol, formula = self.notation.unused("D", "Delta"), _determinant(self.matrix)
            self.determinant = working.calculate("", symbol, formula, text("Its determinant"), numbers_only=True)
            return
        how = text("{}. Its columns solve those equations with each column of the identity as the right side", opening)
        if size > MOST_LISTED:
            working.say("{}.", how)
            return
        cells = tuple(self._stated_entry(*sorted((j, k))) for j in range(size) for k in range(size))
        working.display(text("{}. Rounded, it is", how), equals(self.letter, Matrix(cells, size)))

    def _stated_entry(self, j: int, k: int) -> Quantity:
        if (j, k) not in self._entries:
            self._entries[j, k] = self.working.known(
                "", self._symbol(self.letter, j, k), self.topic.system.inverse[j][k]
            )
        return self._entries[j, k]

    def entry(self, j: int, k: int) -> Quantity:
        """For j ≤ k."""
        self._introduce()
        if self.determinant and (j, k) not in self._entries:
            minor = _determinant(_without(self.matrix, j, k)) / self.determinant
            formula, reason = Neg(minor) if (j + k) % 2 else minor, text("Cofactor over determinant")
            self._entries[j, k] = self.working.calculate(
                "", self._symbol(self.letter, j, k), formula, reason, numbers_only=True
            )
        return self._stated_entry(j, k)

    def of_combination(self, name: str, multiples: Mapping[int, Expr], note: Text = ()) -> Quantity:
        """The standard error of a sum of multiples of the coefficients, which are given by their places."""
        s, (place, multiple), *_ = self.topic.quantity("s"), *multiples.items()
        if self.size == 1:
            formula = times(s, ONE if multiple == ONE else call("abs", multiple)) / call("sqrt", self.matrix[0][0])
        elif len(multiples) == 1 and multiple == ONE:
            formula = s * call("sqrt", self.entry(place, place))
        else:
            formula = s * call("sqrt", self._variance_factor(multiples))
        reason = capitalised(self.notation.meaning(name)) + note
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    def _variance_factor(self, multiples: Mapping[int, Expr]) -> Quantity:
        """vᵀCv, written out unless it has too many terms."""
        working, notation, parameters = self.working, self.notation, self.topic.model.parameters
        self._introduce()
        v, h, is_long = notation.unused("v", "g"), notation.unused("h", "q"), len(multiples) > MOST_IN_FULL
        vector = {
            j: working.calculate(
                "", self._symbol(v, j), multiples[j], text("Multiple of {}", Sym(parameters[j])), silent=is_long
            )
            for j in sorted(multiples)
        }
        form = call("transpose", v) * self.letter * v
        if is_long:
            values = [vector[j].true if j in vector else Fraction(0) for j in range(self.size)]
            factor = working.known("", h, sum(map(mul, values, self.topic.system.solve(values))))
            working.display(text("Variance factor, where {} holds the model's terms there", v), equals(h, form, factor))
            return factor
        return working.calculate("", h, quadratic_form(vector, self.entry), text("Variance factor {}", form))

    def of_coefficient(self, name: str, parameter: str) -> Quantity:
        return self.of_combination(name, {self.topic.model.parameters.index(parameter): ONE})

    def by_the_delta_method(self, name: str, formula: Expr, operands: Mapping[str, str]) -> Quantity:
        """To first order, for a formula in the quantities that `operands` name: one of any kind, or coefficients."""
        topic, note = self.topic, text(", to first order (the delta method)")
        values = {letter: topic.quantity(each) for letter, each in operands.items()}
        slopes = {operands[letter]: substitute(derivative(formula, letter), values) for letter in names_in(formula)}
        if len(slopes) > 1:
            places = {topic.model.parameters.index(each): slope for each, slope in slopes.items()}
            return self.of_combination(name, places, note)
        ((inner, slope),) = slopes.items()
        is_plain = slope in (ONE, -ONE)
        error = times(ONE if is_plain else call("abs", slope), topic.quantity(f"se({inner})"))
        reason = capitalised(self.notation.meaning(name)) + (() if is_plain else note)
        return self.working.calculate(name, self.notation.symbol(name), error, reason)
