"""From the straight line's normal equations to the formulas for its slope and intercept."""

from typing import NamedTuple

from stepsolve.document import text
from stepsolve.engine.deriving.least_squares import LeastSquares
from stepsolve.engine.deriving.proof import Line, indexed, meaning
from stepsolve.maths.tree import ONE, Call, Expr, Sym, call, compare, substitute
from stepsolve.problem import Model


class LineSymbols(NamedTuple):
    """A style's symbols. `form` is the formula to end with: `covariance`, `deviations` or `sums`."""

    x: Sym
    y: Sym
    fitted: Expr
    intercept: Expr
    slope: Expr
    mean_x: Expr
    mean_y: Expr
    var_x: Expr
    cov: Expr
    Sxx: Expr
    Sxy: Expr
    divisor: Expr
    form: str


def _parameter(estimate: Expr, otherwise: str) -> Sym:
    bare = estimate.parts[0] if isinstance(estimate, Call) and estimate.name == "hat" else estimate
    return bare if isinstance(bare, Sym) else Sym(otherwise)


class LineDerivation:
    """`refs` cites the formulas for `slope` and `intercept`, and the `normal` equations."""

    def __init__(self, symbols: LineSymbols, first_number: int) -> None:
        self.symbols = symbols
        self.a, self.b = _parameter(symbols.intercept, "alpha"), _parameter(symbols.slope, "beta")
        model = Model(symbols.y, self.a + self.b * symbols.x, (self.a.name, self.b.name))
        self.fit = LeastSquares(model, None, first_number)
        self.proof = proof = self.fit.proof
        pairs = ((symbols.intercept, self.a), (symbols.slope, self.b))
        proof.always += [meaning(estimate, parameter) for estimate, parameter in pairs if estimate != parameter]
        self.sum_x, self.sum_y = self.fit.total(symbols.x), self.fit.total(symbols.y)
        self.means = [
            meaning(symbols.mean_x, self.sum_x / proof.count),
            meaning(symbols.mean_y, self.sum_y / proof.count),
        ]

        intercept = self.intercept()
        slope = self.slope(*self.hand_formula(intercept))
        estimate = substitute(intercept.right, {self.b.name: symbols.slope})
        estimated = proof.restate(text("The intercept, from {}", intercept.ref), symbols.intercept, estimate, intercept)
        proof.define(text("The fitted line"), symbols.fitted, symbols.intercept + symbols.slope * symbols.x)
        self.fit.show_minimum()
        normal = " and ".join(line.ref for line in self.fit.normal)
        self.refs = {"slope": slope.ref, "intercept": estimated.ref, "normal": normal}

    def collected(self, line: Line, parameter: Sym, using: tuple[Line, ...] = ()) -> tuple[Expr, Expr]:
        """The line as rest = parameter × factor."""
        gap, unknown = self.proof.value(line.left - line.right, using).expand(), self.proof.value(parameter)
        return self.proof.tree(gap.coeff(unknown, 0)), self.proof.tree(-gap.coeff(unknown, 1))

    def intercept(self) -> Line:
        proof, symbols, first = self.proof, self.symbols, self.fit.normal[0]
        as_means = [
            meaning(self.sum_x, proof.count * symbols.mean_x),
            meaning(self.sum_y, proof.count * symbols.mean_y),
        ]
        left, right = (proof.tree(proof.value(side / proof.count, as_means).expand()) for side in first.relation.sides)
        reason = text(
            "Divide {} by {}, and write {} and {} for the means", first.ref, proof.count, *(m.left for m in self.means)
        )
        divided = proof.deduce(reason, left, right, by=[(ONE / proof.count, first)], using=self.means)
        rest, _ = self.collected(divided, self.a)
        return proof.deduce(text("Solve for {}", self.a), self.a, rest, by=[(-ONE, divided)])

    def hand_formula(self, intercept: Line) -> tuple[Line, Expr, Expr]:
        proof, second = self.proof, self.fit.normal[1]
        substituted = proof.deduce(
            text("Substitute {} into {}", intercept.ref, second.ref),
            second.left,
            substitute(second.right, {self.a.name: intercept.right}),
            by=[(ONE, second), (self.sum_x, intercept)],
        )
        rest, factor = self.collected(substituted, self.b)
        collected = proof.restate(text("Collect the terms in {}", self.b), rest, self.b * factor, substituted)
        top, bottom = self.collected(collected, self.b, tuple(self.means))
        in_sums = proof.restate(text("Write the means as sums"), top, self.b * bottom, collected, self.means)
        reason = text("Solve for the slope: the formula for working by hand")
        return proof.deduce(reason, self.symbols.slope, top / bottom, by=[(-ONE / bottom, in_sums)]), top, bottom

    def slope(self, by_hand: Line, top: Expr, bottom: Expr) -> Line:
        proof, symbols = self.proof, self.symbols
        x, y = (indexed(variable, [variable.name]) for variable in (symbols.x, symbols.y))
        products = call("sum", (x - symbols.mean_x) * (y - symbols.mean_y))
        squares = call("sum", (x - symbols.mean_x) ** 2)
        if symbols.form == "sums":
            wholes = [proof.tree(proof.value(proof.count * part).expand()) for part in (top, bottom)]
            reason = text("Multiply above and below by {}", proof.count)
            slope = proof.restate(reason, symbols.slope, wholes[0] / wholes[1], by_hand)
        else:
            by_covariance = symbols.form == "covariance"
            names = (symbols.cov, symbols.var_x) if by_covariance else (symbols.Sxy, symbols.Sxx)
            using, finals = list(self.means), []
            for place, part, total, name in zip(
                ("numerator", "denominator"), (top, bottom), (products, squares), names, strict=True
            ):
                is_named = not isinstance(name, Call) or name.name != "sum"
                using += [meaning(name, total / symbols.divisor if by_covariance else total)] * is_named
                named = [symbols.divisor * name if by_covariance else name] * is_named
                proof.deduce(text("The {} of {}", place, by_hand.ref), part, total, *named, using=using)
                finals.append(name if is_named else total)
            slope = proof.restate(text("So the slope is"), symbols.slope, finals[0] / finals[1], by_hand, using)
        condition = compare(symbols.var_x, ">", 0)
        proof.say("This division needs {}: the values of {} must not all be equal.", condition, symbols.x)
        return slope
