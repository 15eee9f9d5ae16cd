"""What is to be made least, as a function of the parameters, with its slope and curvature at any point."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from stepsolve.maths.column import Column
from stepsolve.maths.iteration.arrays import Arithmetic, Array
from stepsolve.maths.iteration.curve import Curve, Values

OBSERVED, WEIGHT, TRIALS = "#observed", "#weight", "#trials"
"""Keys of a surface's columns, beside the predictors. A weight includes the row's frequency."""


class Misfit(NamedTuple):
    """By the model's value in each row, `total` has the derivative −2·`pulls` and the second derivative 2·`weights`."""

    total: Array
    pulls: Array
    weights: Array


Loss: TypeAlias = Callable[[Arithmetic, Mapping[str, Array], Array], Misfit]


def squares(_: Arithmetic, data: Mapping[str, Array], fitted: Array) -> Misfit:
    errors = data[OBSERVED] - fitted
    pulls = data[WEIGHT] * errors
    return Misfit(pulls @ errors, pulls, data[WEIGHT])


def binomial(arithmetic: Arithmetic, data: Mapping[str, Array], log_odds: Array) -> Misfit:
    """Minus twice the log-likelihood, without its binomial coefficients.

    Each row is worked through its less likely outcome, whose odds neither overflow nor lose digits.
    """
    distance, is_likely = abs(log_odds), log_odds > 0
    odds = arithmetic.algebra.functions["exp"](-distance)
    seen = data[WEIGHT] * np.where(is_likely, data[TRIALS] - data[OBSERVED], data[OBSERVED])
    trials, whole = data[WEIGHT] * data[TRIALS], 1 + odds
    expected = trials * odds / whole
    total = 2 * (seen @ distance + arithmetic.total_log(whole, trials))
    return Misfit(total, np.where(is_likely, expected - seen, seen - expected), expected / whole)


class Surface:
    def __init__(self, curve: Curve, loss: Loss, arithmetic: Arithmetic, data: dict[str, Array]) -> None:
        self.curve, self.loss, self.arithmetic, self.data = curve, loss, arithmetic, data
        self.rows = len(data[OBSERVED])

    @classmethod
    def of(cls, curve: Curve, loss: Loss, arithmetic: Arithmetic, columns: Mapping[str, Column]) -> Surface:
        return cls(curve, loss, arithmetic, {name: arithmetic.column(column) for name, column in columns.items()})

    def values(self, parameters: Array) -> Values:
        return Values(self.curve, self.arithmetic, self.data, dict(zip(self.curve.parameters, parameters, strict=True)))


class Point:
    """`matrix` is JᵀWJ and `gradient` is the right side of a step's equations: −½ of the total's gradient."""

    def __init__(self, surface: Surface, parameters: Array) -> None:
        self.surface, self.parameters = surface, parameters
        self._values = surface.values(parameters)
        self.fitted = self._rows(surface.curve.value_slot)
        self.total, self.pulls, self.weights = surface.loss(surface.arithmetic, surface.data, self.fitted)

    def _rows(self, slot: str) -> Array:
        value = self._values[slot]
        return value if np.size(value) == self.surface.rows else np.broadcast_to(value, self.surface.rows)

    def _derivative(self, slot: str) -> Array:
        """Where the model has a value, 0 × ∞ in a derivative comes of a flat end, as in xᵇ·ln(x) at x = 0."""
        value = self._rows(slot)
        return np.where(value == value, value, self.surface.arithmetic.number(0))

    @cached_property
    def jacobian(self) -> Array:
        """One row for each parameter."""
        return np.array([self._derivative(slot) for slot in self.surface.curve.slope_slots])

    @cached_property
    def gradient(self) -> Array:
        return self.jacobian @ self.pulls

    @cached_property
    def matrix(self) -> Array:
        count = len(self.parameters)
        matrix = np.empty((count, count), self.jacobian.dtype)
        for j, slopes in enumerate(self.jacobian):
            matrix[j, j:] = matrix[j:, j] = self.jacobian[j:] @ (slopes * self.weights)
        return matrix

    @cached_property
    def hessian(self) -> Array:
        """Half of the total's second derivatives."""
        hessian = self.matrix.copy()
        for (j, k), slot in self.surface.curve.bend_slots.items():
            hessian[j, k] = hessian[k, j] = hessian[j, k] - self._derivative(slot) @ self.pulls
        return hessian

    @cached_property
    def size(self) -> Array:
        """The sum of squares of what goes into the model's values, from which their rounding errors follow."""
        return self.matrix.diagonal() @ self.parameters**2 + (self.weights * self.fitted) @ self.fitted

    @property
    def is_defined(self) -> bool:
        return bool(self.total * 0 == 0 and self.size * 0 == 0)
