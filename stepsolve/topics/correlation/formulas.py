"""The formulas among simple, partial and multiple correlations, and which of them some givens allow."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import combinations

from stepsolve.engine.facts.consistency import as_typed, stated
from stepsolve.maths.evaluate import evaluate
from stepsolve.maths.numbers import Number, as_fraction, sign
from stepsolve.maths.tree import Expr, Num, Sym, call, multiply, names_in
from stepsolve.names import Correlation


def r(pair: str, held: str = "") -> Sym:
    return Sym(Correlation(pair, held).name)


def triangle(pair: str, third: str, held: str = "") -> tuple[Sym, Sym, Sym]:
    """The pair's correlation, and that of each of them with a third variable."""
    return r(pair, held), r(pair[0] + third, held), r(pair[1] + third, held)


def leeway(first: Expr, second: Expr) -> Expr:
    """How far a correlation can be from the product of these, the other two of its triangle."""
    return call("sqrt", (1 - first**2) * (1 - second**2))


def partial(direct: Expr, first: Expr, second: Expr) -> Expr:
    return (direct - first * second) / leeway(first, second)


def multiple(between: Expr, first: Expr, second: Expr) -> Expr:
    """On two variables, from the correlation `between` them and that of each with the dependent one."""
    return call("sqrt", (first**2 + second**2 - 2 * first * second * between) / (1 - between**2))


def _triangles(name: str) -> Iterator[tuple[Sym, Sym, Sym]]:
    pair, held = Correlation.named(name)
    return (triangle(pair, third, held.replace(third, "")) for third in reversed(held))


def _formulas(name: str) -> Iterator[Expr]:
    """The ways to a name from lower orders, the usual one first."""
    of, others = Correlation.named(name)
    if of[1:]:
        yield from (partial(*sides) for sides in _triangles(name))
        return
    if len(others) == 1:
        yield call("abs", r(of + others))
    if len(others) == 2:
        yield multiple(*triangle(others, of))
    for order in (others[start:] + others[:start] for start in range(len(others))):
        yield call("sqrt", 1 - multiply(1 - r(of + last, order[:place]) ** 2 for place, last in enumerate(order)))


class Correlations:
    """What follows from the `givens`. `formulas` says how each value that is not given was found."""

    def __init__(self, givens: Mapping[str, Number]) -> None:
        self.givens = givens
        self.values = dict(givens)
        self.formulas: dict[str, Expr] = {}
        self._failed: set[str] = set()
        while any(self._work_back(name) for name in list(self.values) if name[0] == "r"):
            self._failed.clear()

    def _work_back(self, name: str) -> bool:
        """A partial correlation, with two sides of its triangle, gives the third."""
        for direct, first, second in _triangles(name):
            if not self.follows(direct.name) and self.follows(first.name) and self.follows(second.name):
                return self._try(direct.name, first * second + Sym(name) * leeway(first, second))
        return False

    def follows(self, name: str) -> bool:
        if name not in self.values and name not in self._failed:
            self._failed.add(name)
            return any(self._try(name, formula) for formula in _formulas(name))
        return name in self.values

    def _try(self, name: str, formula: Expr) -> bool:
        if not all(map(self.follows, names_in(formula))):
            return False
        try:
            self.values[name] = evaluate(formula, self.values)
        except ArithmeticError:
            return False
        self.formulas[name] = formula
        return True

    def second_route(self, name: str) -> Expr | None:
        """A formula that ought to agree with a given."""
        usable = (f for f in _formulas(name) if all(map(self.follows, names_in(f))))
        return next(usable, None)

    def triangles(self) -> Iterator[tuple[Sym, Sym, Sym]]:
        """For each set of three or more variables, smallest first, one known triangle that tests the whole set."""
        variables = variables_in(self.givens)
        for size in range(3, len(variables) + 1):
            for members in combinations(variables, size):
                choices = (
                    triangle(a + b, c, "".join(m for m in members if m not in (a, b, c)))
                    for a, b, c in combinations(members, 3)
                )
                if sides := next((s for s in choices if all(self.follows(side.name) for side in s)), None):
                    yield sides

    def missing(self, names: Iterable[str]) -> list[str]:
        """The simple correlations among these names' variables that are not known."""
        pairs = (r(a + b).name for a, b in combinations(variables_in(names), 2))
        return [pair for pair in pairs if not self.follows(pair)]


def variables_in(names: Iterable[str]) -> list[str]:
    return sorted({digit for name in names for digit in name if digit.isdigit()})


def spread(first: Expr, second: Expr, third: Expr) -> Expr:
    """One less the determinant of a triangle's matrix, and so never above 1."""
    return first**2 + second**2 + third**2 - 2 * first * second * third


def clash(known: Correlations, typed: Mapping[str, Num]) -> str | None:
    """A clause that says what cannot be. A redundant given may be off by the rounding of those typed with decimals."""
    for name, digits in typed.items():
        if abs(digits.value) > 1:
            return f"{name} = {digits.text}, but a correlation cannot exceed 1 in size"
        if name[0] == "R" and digits.value < 0:
            return f"{name} = {digits.text}, but a multiple correlation is never negative"
    for sides in known.triangles():
        if (total := evaluate(spread(*sides), known.values)) > 1:
            shown = stated(as_typed(spread(*sides)), total)
            return f"{shown}, but for any three variables it is at most 1"
    for name, digits in typed.items():
        of, others = Correlation.named(name)
        for simple in (r(of + other).name for other in others if not of[1:]):
            if simple in typed and abs(typed[simple].value) > digits.value:
                return f"{name} = {digits.text} is below the size of {simple}, but more predictors never fit worse"
        if formula := known.second_route(name):
            try:
                gap = _gap(known, name, formula)
            except ArithmeticError:
                return f"{name} is given, but it has no value, as {as_typed(formula)} divides by zero"
            if gap and abs(gap) > sum(_slack(known, typed, moved, name, formula) for moved in typed):
                return f"{name} = {digits.text} is given, but {stated(as_typed(formula), digits.value - gap)}"
    return None


def _gap(known: Correlations, name: str, formula: Expr) -> Fraction:
    values = {each: known.values[each] for each in (name, *names_in(formula)) if known.follows(each)}
    return as_fraction(evaluate(Sym(name) - formula, values))


def _slack(known: Correlations, typed: Mapping[str, Num], moved: str, name: str, formula: Expr) -> Fraction:
    """How much the gap changes when one given moves by half a unit of its last decimal."""
    digits = typed[moved]
    try:
        other = Correlations({**known.givens, moved: digits.value - digits.slack * (sign(digits.value) or -1)})
        return abs(_gap(other, name, formula) - _gap(known, name, formula))
    except (ArithmeticError, KeyError):
        return Fraction(0)
