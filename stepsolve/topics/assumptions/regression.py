"""The further regressions that the checks need, worked silently."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, reduce
from operator import add

from stepsolve.engine.symmetric import SymmetricSystem
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number

Matrix = list[list[Number]]


def total(values: Sequence[Number]) -> Number:
    return reduce(add, values, Fraction(0))


def products(columns: Sequence[Column], counted: Sequence[Column]) -> Matrix:
    """The sum of products of each pair. `counted` is the same columns times their frequencies."""
    lower = [[column.dot(other) for other in counted[: j + 1]] for j, column in enumerate(columns)]
    return [[lower[max(j, k)][min(j, k)] for k in range(len(columns))] for j in range(len(columns))]


def combined(columns: Sequence[Column], multiples: Sequence[Number]) -> Column:
    return reduce(add, (column * multiple for column, multiple in zip(columns, multiples, strict=True)))


class Regression:
    """Least squares on some columns, of which any that depends on earlier ones is left out."""

    def __init__(self, columns: Sequence[Column], frequencies: Column | None) -> None:
        self.columns = list(columns)
        self.counted = [column if frequencies is None else column * frequencies for column in columns]
        matrix = products(self.columns, self.counted)
        while dependent := (system := SymmetricSystem(matrix)).dependent:
            extra = dependent[-1]
            del self.columns[extra], self.counted[extra], matrix[extra]
            matrix = [row[:extra] + row[extra + 1 :] for row in matrix]
        self.system = system

    def explained(self, target: Column) -> Number:
        """The sum of the squares of the target's fitted values."""
        rights = [target.dot(column) for column in self.counted]
        return total([multiple * right for multiple, right in zip(self.system.solve(rights), rights, strict=True)])

    def coefficients(self, target: Column) -> list[Number]:
        return self.system.solve([target.dot(column) for column in self.counted])

    @cached_property
    def leverages(self) -> Column:
        """xᵀ(XᵀX)⁻¹x for each row x, from one triangle of the inverse."""
        parts = []
        for j, row in enumerate(self.system.inverse):
            parts.append(self.columns[j] * combined(self.columns[: j + 1], [*(2 * cell for cell in row[:j]), row[j]]))
        return reduce(add, parts)
