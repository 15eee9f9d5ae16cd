"""The line found by putting the sums into its normal equations and solving them."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

from stepsolve.document import capitalised, text
from stepsolve.engine.facts.rules import Page, Source, one_of
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.systems import row_reduction
from stepsolve.engine.systems.elimination import Unknown, eliminate
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number
from stepsolve.maths.tree import ONE, Sym, equals, names_in
from stepsolve.names import XY, Variables

_EQUATIONS = (("n", "sum_{x}", "sum_{y}"), ("sum_{x}", "sum_{x}2", "sum_{xy}"))
_UNKNOWNS = ("a{y}{x}", "b{y}{x}")


def by_normal_equations() -> Iterator[Source]:
    for way in (XY, XY.mirrored):
        names = [[way.fill(template) for template in row] for row in _EQUATIONS]
        solved: Callable[..., list[Quantity]] = cache(partial(_solve, way, names))
        for place, template in enumerate(_UNKNOWNS):
            needs = tuple(dict.fromkeys(name for row in names for name in row))
            yield Source(way.fill(template), needs, 0.1, partial(_value, names, place), one_of(solved, place))


def _value(names: list[list[str]], place: int, values: Mapping[str, Number]) -> Number:
    (a, b, e), (c, d, f) = ([values[name] for name in row] for row in names)
    return (e * d - b * f, a * f - e * c)[place] / (a * d - b * c)


def _solve(way: Variables, names: list[list[str]], page: Page) -> list[Quantity]:
    notation = page.notation
    unknowns = [Unknown(n, notation.symbol(n), capitalised(notation.meaning(n))) for n in map(way.fill, _UNKNOWNS)]
    if (page.working.problem.method or notation.style.method) == "matrix":
        return _in_matrices(way, names, unknowns, page)
    equations = []
    for row in names:
        first, second, right = map(notation.symbol, row)
        a, b = (unknown.symbol for unknown in unknowns)
        general = equals((first * a if row[0] == "n" else a * first) + b * second, right)
        equations.append((text("With the sums in {}", general), [page.quantity(name) for name in row]))
    return eliminate(page.working, unknowns, equations)


def _in_matrices(way: Variables, names: list[list[str]], unknowns: list[Unknown], page: Page) -> list[Quantity]:
    working, problem, data = page.working, page.working.problem, page.working.problem.data
    is_counted = data is not None and data.frequencies is not None
    taken = names_in(*(unknown.symbol for unknown in unknowns))
    letters, columns = row_reduction.letters_besides(taken, is_counted), []
    if data and not (data.unknowns or problem.wrong or problem.right):
        columns = [Column([1] * data.rows), *(data.columns[letter] for letter in way)]
    terms = [ONE, *map(page.notation.variable, way)]
    row_reduction.set_out(working, letters, unknowns, terms, columns, Sym("f"))
    equations = [[page.quantity(name) for name in row] for row in names]
    row_reduction.show_products(working, letters, equations)
    return row_reduction.reduce_rows(working, letters, unknowns, equations)
