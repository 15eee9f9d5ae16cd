"""Symbols for the working of a fit, chosen so that none is a letter of the model."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from stepsolve.maths.printing import split_name
from stepsolve.maths.tree import Expr, Sym, multiply, names_in
from stepsolve.problem import Model, Problem


def first_free(choices: Sequence[str], taken: Collection[str], last_resort: str = "") -> Sym:
    return Sym(next((name for name in choices if name not in taken), last_resort or f"{choices[0]}_0"))


@dataclass(frozen=True)
class Letters:
    """Those of an iterated fit. `weights` is the user's expression for them, if any."""

    model: Model
    weights: Expr | None
    has_frequencies: bool
    has_trials: bool

    @classmethod
    def of(cls, problem: Problem) -> "Letters":
        data = problem.data
        assert problem.model
        counts = (data.frequencies, data.trials) if data else (None, None)
        return cls(problem.model, problem.weights, counts[0] is not None, counts[1] is not None)

    @cached_property
    def _taken(self) -> set[str]:
        trees = (self.model.left, self.model.right, *filter(None, [self.weights]))
        return {split_name(name)[0] for name in names_in(*trees)}

    def free(self, *choices: str) -> Sym:
        return first_free(choices, self._taken, choices[0] * 2)

    @cached_property
    def labels(self) -> list[str]:
        """The subscript that goes with each parameter: its own if all are numbered, as b0 and b1 are."""
        own = [split_name(name)[1] for name in self.model.parameters]
        are_numbered = all(label.isdigit() for label in own) and len(set(own)) == len(own)
        return own if are_numbered else [str(place + 1) for place in range(len(own))]

    def numbered(self, *choices: str) -> list[Sym]:
        """One symbol for each parameter."""
        return [Sym(self.free(*choices).name + label) for label in self.labels]

    @property
    def parameters(self) -> list[Sym]:
        return [Sym(name) for name in self.model.parameters]

    @property
    def steps(self) -> list[Sym]:
        return self.numbered("delta", "h")

    @property
    def frequency(self) -> Sym:
        return self.free("f", "g", "h")

    @property
    def user_weight(self) -> Sym:
        return Sym("w") if self.weights == Sym("w") else self.free("w", "v", "u")

    @property
    def weight(self) -> Expr:
        """How much a row counts: 1, f, w or f·w."""
        return multiply([self.frequency] * self.has_frequencies + [self.user_weight] * bool(self.weights))
