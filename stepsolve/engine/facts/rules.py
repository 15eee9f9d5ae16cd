"""The ways in which one name can be found from others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Protocol

from stepsolve.document import Text, capitalised, text
from stepsolve.engine.identities import SIGN, Identity
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.working import Working
from stepsolve.maths.evaluate import evaluate_with
from stepsolve.maths.isolate import isolate
from stepsolve.maths.numbers import Number
from stepsolve.maths.tree import ONE, Call, Expr, Num, Sym, substitute, walk

_SPREADS = ("var_", "sd_", "Sxx", "Syy", "Suu", "Svv")
_NEVER_NEGATIVE = (*_SPREADS, "ss_", "ms_", "sum_d2", "se(", "tan_angle", "r2")
_REARRANGING = 0.5
_MOST_NAMES_TO_REARRANGE_EASILY = 4


class Page(Protocol):
    """Where a rule writes its step, and gets the quantities that it needs."""

    working: Working
    notation: Notation

    def quantity(self, name: str) -> Quantity: ...

    def cite(self, name: str, identity: Identity) -> Text: ...


class NotApplicableError(ArithmeticError):
    """A rule's condition does not hold."""


def is_spread(name: str) -> bool:
    return name.startswith(_SPREADS)


def is_never_negative(name: str) -> bool:
    is_sum_of_squares = name in ("sum_x2", "sum_y2", "sum_u2", "sum_v2")
    return is_sum_of_squares or name.startswith(_NEVER_NEGATIVE) or name in ("s", "F", "angle")


def has_a_constant(values: Mapping[str, Number]) -> bool:
    return any(not value and is_spread(name) for name, value in values.items())


def applies(identity: Identity, values: Mapping[str, Number]) -> bool:
    """With a constant variable r is 0/0, and none of the special cases of r holds."""
    when = identity.when
    return not when or (values.get(when[0]) == when[1] and not has_a_constant(values))


@dataclass(frozen=True, eq=False)
class Source:
    """A rule with its own way of working, such as a column's total or a given number."""

    target: str
    needs: tuple[str, ...]
    cost: float
    value: Callable[[Mapping[str, Number]], Number]
    show: Callable[[Page], Quantity]


@dataclass(frozen=True, eq=False)
class Route:
    """An identity, solved for one of its names."""

    target: str
    needs: tuple[str, ...]
    cost: float
    identity: Identity

    @cached_property
    def formula(self) -> Expr | None:
        left, right = self.identity.equation.sides
        return isolate(self.target, left, right, ONE if is_never_negative(self.target) else None)

    @cached_property
    def is_rational(self) -> bool:
        nodes = list(walk(self.formula)) if self.formula else []
        return not self.identity.when and not any(isinstance(node, Call) and node.name != "abs" for node in nodes)

    def value(self, values: Mapping[str, Number]) -> Number:
        if not applies(self.identity, values) or self.formula is None:
            raise NotApplicableError
        return value_of(self.formula, values)

    def show(self, page: Page) -> Quantity:
        assert self.formula
        operands: dict[str, Expr] = {name: page.quantity(name) for name in sorted(self.needs, key="mean_x".__ne__)}
        reason = capitalised(page.notation.meaning(self.target)) + page.cite(self.target, self.identity)
        reason += text(", {}", self.identity.note) if self.identity.note else ()
        formula = self.formula
        if isinstance(sign := operands.get(SIGN), Quantity) and not self.identity.when:
            root = formula.parts[1]
            formula = -root if sign.value == -1 else root
            if sign.symbol and sign.value:
                reason += text(", {} because {}", "negative" if sign.value == -1 else "positive", sign.symbol)
        symbol = page.notation.symbol(self.target)
        unit = "degrees" if self.target == "angle" else ""
        return page.working.calculate(self.target, symbol, substitute(formula, operands), reason, unit=unit)


Rule = Source | Route


def value_of(expr: Expr, values: Mapping[str, Number]) -> Number:
    return evaluate_with(expr, lambda leaf: values[leaf.name] if isinstance(leaf, Sym) else leaf.true)


def routes(
    identities: Iterable[Identity], method: str = "", other_methods: float = 0, rearranged: bool = True
) -> Iterator[Route]:
    """The ways to use each identity. One that is not of this `method` costs `other_methods` more."""
    for identity in identities:
        is_other = identity.methods and method not in identity.methods.split()
        cost = identity.cost + other_methods * bool(is_other)
        rearranges = rearranged and identity.rearranges and not identity.when
        for place, name in enumerate(identity.names if rearranges else identity.names[:1]):
            needs = tuple(other for other in (*identity.names, *(identity.when or ())[:1]) if other != name)
            awkwardness = _REARRANGING + max(0, len(identity.names) - _MOST_NAMES_TO_REARRANGE_EASILY)
            yield Route(name, needs, cost + awkwardness * bool(place), identity)


def with_value(name: str, value: Number, cost: float, show: Callable[[Page], Quantity]) -> Source:
    """A rule that needs nothing, as its value is already known."""
    return Source(name, (), cost, lambda _: value, show)


def one_of(solved: Callable[[Page], Sequence[Quantity]], place: int) -> Callable[[Page], Quantity]:
    """How to show one of several unknowns that are found together."""
    return lambda page: solved(page)[place]


def given(name: str, digits: Num) -> Source:
    def show(page: Page) -> Quantity:
        return page.working.given(name, page.notation.symbol(name), digits)

    return with_value(name, digits.value, 0, show)


def known_sign(sign: int, because: Expr | None) -> Source:
    """`because` is the relation that shows it."""
    value = Fraction(sign)
    return with_value(SIGN, value, 0, lambda _: Quantity("", because, value, value))
