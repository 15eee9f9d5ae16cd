"""A question, once it has been read: what is given, what is asked, and how to work it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from stepsolve.maths.column import Column
from stepsolve.maths.tree import Expr, Num, Relation, Sym, names_in
from stepsolve.names import Variables, in_code
from stepsolve.styles import Style


@dataclass(frozen=True)
class Data:
    """Columns of one length, by the names of their variables.

    `unknowns` gives the letter that stands in a (variable, row); the column holds 0 there. `levels` are the two labels
    of a response that was read as 0 and 1. `notes` are sentences on how the data were read.
    """

    columns: Mapping[str, Column]
    predictors: tuple[str, ...]
    response: str
    frequencies: Column | None = None
    trials: Column | None = None
    unknowns: Mapping[tuple[str, int], str] = field(default_factory=dict)
    levels: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def rows(self) -> int:
        return len(self.columns[self.response])


@dataclass(frozen=True)
class Model:
    """`left = right`. In a logistic model, `right` is the log-odds."""

    left: Expr
    right: Expr
    parameters: tuple[str, ...]
    logistic: bool = False

    @property
    def variables(self) -> list[str]:
        return [name for name in names_in(self.right, self.left) if name not in self.parameters]

    def unused(self, *choices: str) -> Sym:
        """The first of these names that the model does not use."""
        taken = [name.rstrip("_") for name in names_in(self.left, self.right)]
        return Sym(next((name for name in choices if name not in taken), choices[0] + "_0"))


@dataclass(frozen=True)
class GivenLine:
    """An equation in x and y. `role` is the variable that it estimates, if the question says."""

    equation: Relation
    role: str | None = None


@dataclass(frozen=True)
class Coding:
    """coded = (variable − origin) / scale"""

    origin: Fraction
    scale: Fraction


@dataclass(frozen=True)
class Ask:
    """A name, or an expression in names, with the spelling in which it was asked."""

    spelling: str
    expr: Expr


@dataclass(frozen=True)
class Problem:
    """Facts, lines and asks use the built-in names, and x and y, whatever `letters` the question has for them.

    With no `model`, the model is the straight line. `labels` and `units` are keyed by the variables as printed.
    """

    style: Style
    id: str = ""
    title: str = ""
    question: str = ""
    letters: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    data: Data | None = None
    model: Model | None = None
    weights: Expr | None = None
    facts: tuple[Relation, ...] = ()
    unknowns: tuple[str, ...] = ()
    lines: tuple[GivenLine, ...] = ()
    codings: Mapping[str, Coding] = field(default_factory=dict)
    wrong: tuple[tuple[Fraction, Fraction], ...] = ()
    right: tuple[tuple[Fraction, Fraction], ...] = ()
    asked: tuple[Ask, ...] = ()
    method: str | None = None
    start: Mapping[str, Fraction] = field(default_factory=dict)
    level: Fraction = Fraction(95, 100)
    tail: str = "two"
    rounding: str = "exact"
    use: Mapping[str, Num] = field(default_factory=dict)
    derivation: bool | None = None
    all_rows: bool = False

    @property
    def coded(self) -> Variables:
        return in_code(self.codings)

    @property
    def coding_reverses_r(self) -> bool:
        return sum(coding.scale < 0 for coding in self.codings.values()) == 1
