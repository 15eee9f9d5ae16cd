"""Several equations in a few unknowns, which SymPy reduces to one polynomial in one of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import sympy

from stepsolve.document import capitalised, series, text
from stepsolve.engine.identities import Identity
from stepsolve.engine.quantity import Combination, Quantity
from stepsolve.engine.rules import Page, Route, Source
from stepsolve.engine.solver import Found, Solver
from stepsolve.maths.numbers import Number, Real, approximately, as_decimal, as_fraction
from stepsolve.maths.symbolic import SympyExpr, our_number, symbol, sympy_number, to_sympy
from stepsolve.maths.tree import Sym, call, equals

_MOST_CONDITIONS = 6
_HIGHEST_DEGREE = 6


@dataclass
class Polynomial:
    """The equation Σ coefficient·nameᵏ = 0, highest power first, and the `identities` that it came from."""

    solver: Solver
    name: str
    coefficients: list[Number]
    roots: list[Number]
    identities: list[Identity]
    printed: list[Quantity] = field(default_factory=list)

    def rule_for(self, root: Number) -> Source:
        return Source(self.name, (), 1, lambda _: root, lambda page: self.show_root(page, root))

    def show(self) -> list[Quantity]:
        """Print the equations, once however many roots are used."""
        if not self.printed:
            working, notation, known = self.solver.working, self.solver.notation, self.solver.known()
            for name in dict.fromkeys(name for identity in self.identities for name in identity.names if name in known):
                self.solver.quantity(name)
            working.say("No one formula gives {}, so use these together.", notation.symbol(self.name))
            refs = [(working.equation((), notation.in_symbols(identity.equation)),) for identity in self.identities]
            *left, constant = self.coefficients
            self.printed = [working.known("", None, value, in_full=True) for value in (*left, -constant)]
            unknown = notation.symbol(self.name)
            powers = [*(unknown**k for k in range(len(left), 1, -1)), unknown]
            reason = text("With the known values put in, {} {} to", series(refs), "reduce" if refs[1:] else "reduces")
            working.display(
                reason, equals(Combination(list(zip(self.printed, powers, strict=False))), self.printed[-1])
            )
        return self.printed

    def show_root(self, page: Page, root: Number) -> Quantity:
        working, unknown = page.working, page.notation.symbol(self.name)
        reason = capitalised(page.notation.meaning(self.name))
        first, *middle, right = self.show()
        quotient = right if first.value == 1 else right / first
        is_upper = root == max(self.roots)
        if not middle:
            return working.calculate(self.name, unknown, quotient, reason)
        if middle[1:]:
            quantity = working.known(self.name, unknown, root)
            working.display(text("{}, a root of this", reason), equals(unknown, quantity))
            return quantity
        b = middle[0]
        radical = call("sqrt", b**2 + 4 * first * right if b.value else quotient)
        signed = radical if is_upper else -radical
        return working.calculate(self.name, unknown, (-b + signed) / (2 * first) if b.value else signed, reason)


def reduced(
    solver: Solver, unknowns: Sequence[str], found: Mapping[str, Found], conditions: Sequence[Identity]
) -> Polynomial | None:
    """A polynomial in the first unknown, if the conditions fix it. `found` gives the other names from the unknowns."""
    symbols = [symbol(name) for name in reversed(unknowns)]
    forms: dict[str, SympyExpr] = {name: symbol(name) for name in unknowns}

    def form(leaf: Sym | Quantity) -> SympyExpr:
        if isinstance(leaf, Quantity):
            return sympy_number(as_fraction(leaf.true))
        if leaf.name not in forms:
            value, rule, _ = found[leaf.name]
            formula = rule.formula if isinstance(rule, Route) else None
            forms[leaf.name] = to_sympy(formula, form) if formula else sympy_number(as_fraction(value))
        return forms[leaf.name]

    def behind(identity: Identity) -> list[Identity]:
        return [*(route.identity for route in _routes_to(identity.names, found)), identity]

    def rank(identity: Identity) -> tuple[bool, int]:
        return _is_approximate(behind(identity), solver), len(behind(identity))

    equations: list[SympyExpr] = []
    used: list[Identity] = []
    for condition in sorted(conditions, key=rank)[: _MOST_CONDITIONS * len(unknowns)]:
        left, right = condition.equation.sides
        gap = to_sympy(left - right, form)
        if not gap.is_rational_function(*symbols):
            continue
        top = sympy.cancel(gap).as_numer_denom()[0].as_poly(*symbols)
        if not (top.domain.is_QQ or top.domain.is_ZZ) or not 0 < top.total_degree() <= _HIGHEST_DEGREE:
            continue
        if equations and sympy.groebner(equations, *symbols).contains(top.as_expr()):
            continue
        equations.append(top.as_expr())
        used += behind(condition)
        last = sympy.groebner(equations, *symbols, order="lex").exprs[-1]
        if last.free_symbols == {symbols[-1]}:
            # One linear equation is kept as it stands, since 2p = 34 shows more than p = 17.
            is_plain = len(equations) == 1 and top.total_degree() == 1
            poly = top.as_expr().as_poly() if is_plain else last.as_poly().sqf_part().monic()
            return _polynomial(solver, unknowns[0], poly if poly.LC() > 0 else -poly, list(dict.fromkeys(used)))
    return None


def _routes_to(names: Sequence[str], found: Mapping[str, Found]) -> list[Route]:
    routes: dict[Route, None] = {}
    for name in names:
        if isinstance(rule := found[name].rule, Route):
            routes |= dict.fromkeys([*_routes_to(rule.needs, found), rule])
    return list(routes)


def _is_approximate(identities: Sequence[Identity], solver: Solver) -> bool:
    return any(isinstance(solver.find(name), Real) for identity in identities for name in identity.names)


def _polynomial(solver: Solver, name: str, poly: SympyExpr, identities: list[Identity]) -> Polynomial:
    roots = [our_number(root) for root in poly.real_roots()]
    if _is_approximate(identities, solver):
        numbers = [approximately(as_decimal(our_number(c))) for c in poly.monic().all_coeffs()]
        return Polynomial(solver, name, numbers, [approximately(as_decimal(root)) for root in roots], identities)
    whole = poly.clear_denoms()[1]
    is_short = max(map(abs, whole.all_coeffs())) < 10**6
    numbers = [Fraction(c.p, c.q) for c in (whole if is_short else poly.monic()).all_coeffs()]
    return Polynomial(solver, name, numbers, roots, identities)
