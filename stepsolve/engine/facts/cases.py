"""The cases that the facts leave open, such as the sign of r, and the value of a name in each."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from stepsolve.document import Text, capitalised, text
from stepsolve.engine.facts import leftovers
from stepsolve.engine.facts.consistency import as_typed, stated
from stepsolve.engine.facts.rules import Rule, has_a_constant, is_spread, known_sign
from stepsolve.engine.facts.solver import Solver, values_of
from stepsolve.engine.identities import SIGN
from stepsolve.errors import NoAnswerError, listed
from stepsolve.maths.numbers import Number, as_fraction, why_undefined
from stepsolve.maths.rounding import briefly, places_for_figures, rounded
from stepsolve.maths.tree import Expr, Num, Sym, compare, equals

if TYPE_CHECKING:
    from stepsolve.engine.facts.simultaneous import Polynomial

_USUAL_FACTS = (
    *("mean_x", "mean_y", "byx", "bxy", "r", "sd_x", "sd_y", "n"),
    *("sum_x", "sum_y", "sum_xy", "sum_x2", "sum_y2", "ayx", "axy", "cov", "ss_total", "sum_d2"),
)


class Choice(NamedTuple):
    """One of the ways in which a case may divide. `equation` is the one of which it is a root, if any."""

    rules: list[Rule]
    premise: Text
    equation: "Polynomial | None" = None


class ClashError(NoAnswerError):
    """Facts that cannot all be true. `cause` is a clause."""

    cause = ""

    @classmethod
    def of(cls, cause: str) -> "ClashError":
        error = cls(f"These facts cannot all be true: {cause}.")
        error.cause = cause
        return error


class Cases:
    """`clash` says why a case is impossible, if it is. With `complete` data there is only ever one case."""

    def __init__(self, root: Solver, clash: Callable[[Solver], str | None], complete: bool) -> None:
        self.root, self.clash, self.complete = root, clash, complete
        self.open = [root]
        self._all = [root]
        self._equations: dict[Solver, Polynomial] = {}

    def learn(self, rules: list[Rule]) -> None:
        for case in self._all:
            case.learn(rules)

    def split(self, case: Solver, choices: list[Choice]) -> list[Solver]:
        """Replace a case by those of these choices that are possible, and say why the others are not."""
        children = [case.case(choice.rules, choice.premise) for choice in choices]
        equation = choices[0].equation
        clashes = [self.clash(child) for child in children]
        possible = [child for child, clash in zip(children, clashes, strict=True) if not clash]
        if not possible:
            if len(self.open) == 1:
                raise ClashError.of(str(clashes[0]))
            case.working.say("It cannot be that {}: then {}.", case.premise, str(clashes[0]))
        else:
            remark = equation.remarks.append if equation else partial(case.working.say, "{}")
            for child, clash in zip(children, clashes, strict=True):
                if clash:
                    remark(text("It cannot be that {}: then {}.", child.premise, clash))
        if equation and possible[1:] and not case.premise:
            self._equations |= dict.fromkeys(possible, equation)
        for child in possible:
            both = text("{} and {}", case.premise, child.premise) if case.premise else child.premise
            child.premise = both if possible[1:] else case.premise
        place = self.open.index(case)
        self.open[place : place + 1] = possible
        self._all += possible
        return possible

    def settle(self, name: str) -> list[tuple[Solver, Number]]:
        """Each value that a name can have, with a case that gives it. Empty if the facts are too few."""
        if (value := self.root.find(name)) is not None:
            return [(self.root, value)]
        if self.complete or has_a_constant(values_of(self.root.known())):
            return []
        for case in list(self.open):
            self._refine(case, name)
        results = [result for case in self.open for result in (_in(case, name) or _whatever_else(case, name),)]
        if not all(results):
            return []
        distinct = {_key(value): (case, value) for case, value in reversed([r for r in results if r])}
        return [distinct[key] for key in sorted(distinct, reverse=True)]

    def _refine(self, case: Solver, name: str) -> None:
        if name in case.known():
            return
        for choices in self._choices(case, name):
            for child in self.split(case, choices):
                self._refine(child, name)
            return

    def _choices(self, case: Solver, name: str) -> Iterator[list[Choice]]:
        if SIGN not in case.known() and name in case.reachable([SIGN]):
            yield self._signs(case)
        for polynomial in leftovers.fixed_together(case):
            unknown = case.notation.symbol(polynomial.name)
            choices = [
                Choice([polynomial.rule_for(root)], (_briefly_equal(unknown, root),), polynomial)
                for root in reversed(polynomial.roots)
                if root or not is_spread(polynomial.name)
            ]
            is_own = polynomial.name in case.working.problem.unknowns
            if choices and (is_own or any(not self.clash(case.case(choice.rules)) for choice in choices)):
                yield choices
        if SIGN not in case.known() and not case.known().keys().isdisjoint(("r2", "tan_angle")):
            yield self._signs(case)

    @staticmethod
    def _signs(case: Solver) -> list[Choice]:
        r = case.notation.symbol("r")
        return [Choice([known_sign(sign, None)], (compare(r, mark, 0),)) for sign, mark in ((1, ">"), (-1, "<"))]

    def refuse(self, name: str) -> NoReturn:
        """Say why a name has no value, or which fact would settle it."""
        case = next((case for case in self.open if name not in case.known()), self.open[0])
        subject = "the expression" if " " in name else name.rstrip("_")
        blocked = [n for n in case.undefined if n not in case.known() and name in case.reachable([n])]
        if blocked and (self.complete or name in blocked):
            cause = name if name in blocked else blocked[0]
            route, error = case.undefined[cause]
            assert route.formula
            facts = listed(stated(need, case.known()[need].value) for need in route.needs if need in case.known())
            formula = as_typed(route.formula if " " in cause else equals(Sym(cause), route.formula))
            raise NoAnswerError(f"{subject} has no value: {formula} holds {why_undefined(error)}, as {facts}.")
        open_facts = [fact for fact in _USUAL_FACTS if fact != name and fact not in case.known()]
        if enough := [fact for fact in open_facts if name in case.reachable([fact])]:
            remedy = f"It would follow from {listed(enough[:3], 'or')}."
        else:
            needed = case.fewest(open_facts, name)
            remedy = f"It would follow from {listed(needed)} together." if needed else "One more fact is needed."
        if "n" not in case.known() and {"mean_x", "sum_x2"} <= case.known().keys():
            remedy += " If the sums are of deviations from the means, call them Sxx, Syy and Sxy."
        if name.startswith("x(") and "byx" in case.known():
            remedy += " An estimate of x needs the line of x on y, which is not the line of y on x turned round."
        if self.open[1:] and case.working.problem.lines:
            remedy += ' If the question says which line is which, write it as "y on x: …".'
        raise NoAnswerError(f"The facts are too few to find {subject}. {remedy}")

    def introduce(self, case: Solver) -> None:
        if case in self._equations:
            self._equations[case].show()
        if case.premise:
            case.working.say("{}:", capitalised(text("if {}", case.premise)))


def _in(case: Solver, name: str) -> tuple[Solver, Number] | None:
    value = case.find(name)
    return None if value is None else (case, value)


def _whatever_else(case: Solver, name: str) -> tuple[Solver, Number] | None:
    """The value of a name that is the same whatever values the open names take."""
    first, second = (_in(chosen, name) if chosen else None for chosen in leftovers.with_free_choices(case, name))
    return first if first and second and _key(first[1]) == _key(second[1]) else None


def _key(value: Number) -> Fraction:
    """Equal for two approximations of one number."""
    exact = as_fraction(value)
    return rounded(exact, places_for_figures(exact, 25))


def _briefly_equal(symbol: Expr, value: Number) -> Expr:
    digits = briefly(as_fraction(value))
    return compare(symbol, "=" if Fraction(digits) == as_fraction(value) else "≈", Num(Fraction(digits), digits))
