"""Least squares for any model that is linear in its parameters: the normal equations, and why they give a minimum."""

from stepsolve.document import series, text
from stepsolve.engine.basis import basis_of
from stepsolve.engine.proof import ROW, Line, Proof, indexed, meaning
from stepsolve.maths.tree import (
    ONE,
    ZERO,
    Expr,
    Sym,
    add,
    call,
    compare,
    equals,
    names_in,
    negated,
    num,
    terms_of,
    times,
)
from stepsolve.problem import Model

_ORDINALS = ("First", "Second", "Third")


class LeastSquares:
    """Making one writes the model, its error and the normal equations into `proof`. `weight` is a symbol such as w."""

    def __init__(self, model: Model, weight: Expr | None, first_number: int) -> None:
        basis = basis_of(model, weight)
        assert basis
        self.model, self.basis = model, basis
        self.variables = [*(names_in(weight) if weight else ()), *model.variables]
        self.parameters = [Sym(name) for name in model.parameters]
        self.weight = self.row(weight or ONE)
        self.error = Sym(model.unused("e", "epsilon").name + ROW)
        self.total_error = model.unused("E", "S", "Q")
        order = [*model.parameters, *(name + ROW for name in self.variables)]
        self.proof = Proof(first_number, model.unused("n", "N", "m").name, order)
        self.residual = self.row(model.left - model.right)
        self.error_line, self.sum_line = self.set_up()
        self.normal = [self.normal_equation(j) for j in range(len(self.parameters))]

    def row(self, expr: Expr) -> Expr:
        return indexed(expr, self.variables)

    def total(self, body: Expr) -> Expr:
        return self.proof.count if body == ONE else call("sum", self.row(body))

    def set_up(self) -> tuple[Line, Line]:
        proof, error, residual = self.proof, self.error, self.residual
        left, right = self.row(self.model.left), self.row(self.model.right)
        model = proof.assume(
            text("The model, with an error {} in observation {}", error, Sym("i")), left, right + error
        )
        error_line = proof.deduce(text("The error, from {}", model.ref), error, residual, by=[(-ONE, model)])
        square = proof.deduce(text("Its square"), error**2, residual**2, by=[(error + residual, error_line)])
        kind = "sum" if self.weight == ONE else "weighted sum"
        sum_line = proof.define(
            text("The {} of the squares {}, which is to be made least", kind, square.ref),
            self.total_error,
            call("sum_i", times(self.weight, error**2)),
            call("sum_i", times(self.weight, residual**2)),
            using=[error_line],
        )
        return error_line, sum_line

    def normal_equation(self, j: int) -> Line:
        """The first is derived in full; in a large model the others go straight from the derivative."""
        proof, parameter, function = self.proof, self.parameters[j], self.row(self.basis.functions[j])
        is_in_full = j == 0 or len(self.parameters) <= len(_ORDINALS)
        left = self.total(self.basis.with_target[j])
        terms = [times(self.parameters[k], self.total(body)) for k, body in enumerate(self.basis.products[j])]
        terms = [
            proof.count * self.parameters[k] if self.basis.products[j][k] == ONE else t for k, t in enumerate(terms)
        ]

        slope_of_error = proof.tree(proof.value(call("partial", self.residual, parameter)))
        derivative = call("sum", times(num(2), self.weight, self.residual) * slope_of_error)
        sides, using = (
            (call("partial", self.total_error, parameter), derivative, ZERO),
            [self.error_line, self.sum_line],
        )
        if not is_in_full:
            stationary = Line(equals(sides[0], ZERO))
            reason = text("Likewise, from {}", stationary.relation)
            return proof.deduce(reason, left, add(terms), by=[(-ONE / 2, stationary)], using=using)

        reason = text("Differentiate {} with respect to {}, and equate to zero", self.sum_line.ref, parameter)
        stationary = proof.assume(reason, *sides, using=using)
        opened = add([self.row(self.model.left), *map(negated, terms_of(self.row(self.model.right)))])
        inside = call("sum", times(self.weight, function, opened))
        factored = proof.restate(text("Take the constant outside the sum"), -(2 * inside), ZERO, stationary)
        split = add([left, *map(negated, terms)])
        divided = proof.deduce(text("Divide by {} and split the sum", num(-2)), split, ZERO, by=[(-ONE / 2, factored)])
        name = "The normal equation" if len(self.parameters) == 1 else f"{_ORDINALS[j]} normal equation"
        return proof.restate(text(name), left, add(terms), divided)

    def solve(self) -> list[Line]:
        """Closed forms, for one or two parameters. Larger systems are solved once the numbers are in."""
        proof = self.proof
        refs = series([(line.ref,) for line in self.normal])
        if len(self.parameters) > 2:
            proof.say(
                "The normal equations {} are linear in the parameters. They have just one solution, provided that no "
                "term of the model is a combination of the others in these data.",
                refs,
            )
            return []
        matrix = [[proof.value(self.total(body)) for body in row] for row in self.basis.products]
        rights = [proof.value(self.total(body)) for body in self.basis.with_target]
        cofactors = [[1]] if len(matrix) == 1 else [[matrix[1][1], -matrix[0][1]], [-matrix[1][0], matrix[0][0]]]
        determinant = proof.tree(sum(c * row[0] for c, row in zip(cofactors[0], matrix, strict=True)))
        lines = []
        for parameter, row in zip(self.parameters, cofactors, strict=True):
            top = proof.tree(sum(cofactor * right for cofactor, right in zip(row, rights, strict=True)))
            multipliers = [-proof.tree(cofactor * proof.value(ONE)) / determinant for cofactor in row]
            by = list(zip(multipliers, self.normal, strict=True))
            lines.append(proof.deduce(text("Solve {} for {}", refs, parameter), parameter, top / determinant, by=by))
        proof.say("This division needs {}.", compare(determinant, "≠", 0))
        return lines

    def show_minimum(self) -> None:
        proof, error, weight = self.proof, self.error, self.weight
        change = Sym(self.model.unused("delta", "h").name + ROW)
        steps = [Sym(f"#step{j}") for j in range(len(self.parameters))]
        moved = meaning(change, add(s * self.row(f) for s, f in zip(steps, self.basis.functions, strict=True)))
        proof.say(
            "Why this is a minimum: any other values of the parameters move fitted value {} by some amount {}, "
            "a combination of the model's terms.",
            Sym("i"),
            change,
        )
        orthogonal = proof.deduce(
            text("The same combination of {}", series([(line.ref,) for line in self.normal])),
            call("sum", times(weight, error, change)),
            ZERO,
            by=list(zip(steps, self.normal, strict=True)),
            using=[self.error_line, moved],
        )
        grown = call("sum", times(weight, error**2)) + call("sum", times(weight, change**2))
        reason = text("So the new sum of squares is, by {}", orthogonal.ref)
        proof.deduce(reason, call("sum", times(weight, (error - change) ** 2)), grown, by=[(num(-2), orthogonal)])
        proof.say("The last sum is never negative, so no other values make {} smaller.", self.total_error)
