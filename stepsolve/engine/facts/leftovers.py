"""What chaining cannot reach: unknowns that several equations fix together, or on which the answer does not depend."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import TYPE_CHECKING

from stepsolve.document import text
from stepsolve.engine.facts.consistency import violated
from stepsolve.engine.facts.rules import Page, Source
from stepsolve.engine.facts.solver import Found, Solver, values_of
from stepsolve.engine.identities import SIGN, Identity
from stepsolve.engine.quantity import Quantity
from stepsolve.maths.tree import equals

if TYPE_CHECKING:
    from stepsolve.engine.facts.simultaneous import Polynomial

# For each name that may be left open: a value that reads well, and another with nothing special about it.
_TRIALS: dict[str, tuple[Fraction | int, Fraction | int]] = {
    "n": (10, 37),
    "mean_x": (0, Fraction(3, 7)),
    "mean_y": (0, Fraction(5, 11)),
    "byx": (1, Fraction(4, 13)),
    "bxy": (Fraction(1, 2), Fraction(6, 17)),
    "r": (Fraction(1, 2), Fraction(7, 19)),
    "sd_x": (1, Fraction(29, 23)),
    "sd_y": (1, Fraction(41, 31)),
    "Sxx": (1, Fraction(53, 43)),
    "Syy": (1, Fraction(61, 47)),
}
_MOST_TOGETHER = 2


def _open_names(solver: Solver) -> list[str]:
    return [name for name in (*solver.working.problem.unknowns, *_TRIALS) if name not in solver.known()]


def _trial(solver: Solver, name: str, which: int) -> Fraction:
    value = Fraction(_TRIALS.get(name, (1, Fraction(67 + 2 * sum(map(ord, name)), 859)))[which])
    sign = solver.find(SIGN) or (1, -1)[which]  # a sign that is open must not matter either
    return -value if name in ("byx", "bxy", "r") and sign == -1 else value


def _tried(solver: Solver, names: Sequence[str]) -> dict[str, Found]:
    known = {name: Found(found.value) for name, found in solver.known().items()}
    undefined = dict(solver.undefined)
    found = solver.chain(known | {name: Found(_trial(solver, name, 1)) for name in names}, {}, rational=True)
    solver.undefined = undefined
    return found


def _conditions(solver: Solver, found: Mapping[str, Found]) -> list[Identity]:
    """The equations that trial values break, and that the true values must therefore satisfy."""
    return list(violated(solver, values_of(found), among=found.keys() - solver.known().keys()))


def _groups(solver: Solver) -> Iterator[tuple[str, ...]]:
    names = _open_names(solver)
    letters = tuple(name for name in solver.working.problem.unknowns if name in names)
    yield from ((letter,) for letter in letters)
    yield from [letters] * (len(letters) > 1)
    for size in range(1, _MOST_TOGETHER + 1):
        for group in combinations(names, size):
            if not set(group) <= set(letters) and (size == 1 or group[1] not in solver.reachable(group[:1])):
                yield group


def _polynomial_in(solver: Solver, group: Sequence[str]) -> "Polynomial | None":
    found = _tried(solver, group)
    if not (conditions := _conditions(solver, found)):
        return None
    from stepsolve.engine.facts.simultaneous import reduced

    return reduced(solver, group, found, conditions)


def fixed_together(solver: Solver) -> Iterator["Polynomial"]:
    """Equations in one open name, which several of the facts imply between them."""
    return filter(None, (_polynomial_in(solver, group) for group in _groups(solver)))


def with_free_choices(solver: Solver, goal: str) -> list[Solver | None]:
    """Two cases that reach the goal by giving different values to names that the facts leave open."""
    names = solver.fewest([name for name in _open_names(solver) if name != goal], goal)
    return [_with_values(solver, names, which) for which in (0, 1)]


def _with_values(case: Solver, names: Sequence[str], which: int) -> Solver | None:
    """A name is chosen only if it is free. One that the earlier choices restrict must be left with a single value."""
    for name in names:
        if name in case.known():
            continue
        if not _conditions(case, _tried(case, [name])):
            case = case.case([_chosen(case, name, which)])
        elif (polynomial := _polynomial_in(case, [name])) and len(polynomial.roots) == 1:
            case = case.case([polynomial.rule_for(polynomial.roots[0])])
        else:
            return None
    return case


def _chosen(solver: Solver, name: str, which: int) -> Source:
    value = _trial(solver, name, which)

    def show(page: Page) -> Quantity:
        symbol = page.notation.symbol(name)
        page.working.say("The facts leave {} open, and the result is the same for every value.", symbol)
        page.working.display(text("So take"), equals(symbol, value))
        return page.working.given("", symbol, value)

    return Source(name, (), 0.5, lambda _: value, show)
