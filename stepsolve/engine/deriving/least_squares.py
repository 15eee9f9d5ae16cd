"""Least squares for any model that is linear in its parameters: the normal equations, and why they give a minimum."""

from stepsolve.document import Text, series, text
from stepsolve.engine.deriving.basis import basis_of
from stepsolve.engine.deriving.proof import ROW, Line, Proof, indexed, meaning
from stepsolve.engine.systems.elimination import MOST_LISTED
from stepsolve.maths.tree import (
    ONE,
    ZERO,
    Expr,
    Sym,
    add,
    call,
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
    """Making one writes the model, its error and the normal equations into `proof`. `weight` is a symbol such as w.

    Of a large model's equations, `normal` has only the first two.
    """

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
        self.is_large = len(self.parameters) > MOST_LISTED
        self.normal = [self.normal_equation(j) for j in range(2 if self.is_large else len(self.parameters))]
        if self.is_large:
            self.proof.say(
                "Each of the other {} parameters gives an equation in the same way: multiply the model by the term "
                "that goes with that parameter, and add over the observations.",
                str(len(self.parameters) - 2),
            )

    @property
    def normal_refs(self) -> Text:
        return series([(line.ref,) for line in self.normal])

    def row(self, expr: Expr) -> Expr:
        return indexed(expr, self.variables)

    def total(self, body: Expr) -> Expr:
        return self.proof.count if body == ONE else call("sum", self.row(body))

    def sum_of(self, first: Expr, second: Expr) -> Expr:
        return self.total(self.basis.product(first, second))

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
        proof, parameter, mine = self.proof, self.parameters[j], self.basis.functions[j]
        is_in_full = j == 0 or len(self.parameters) <= len(_ORDINALS)
        function, left = self.row(mine), self.sum_of(mine, self.basis.target)
        sums = (self.sum_of(mine, other) for other in self.basis.functions)
        terms = [s * each if s == proof.count else each * s for each, s in zip(self.parameters, sums, strict=True)]

        derivative = call("sum", times(num(2), self.weight, self.residual) * negated(function))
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

    def show_minimum(self) -> None:
        proof, error, weight = self.proof, self.error, self.weight
        if self.is_large:
            proof.say(
                "As {} is a sum of squares of expressions that are linear in the parameters, it curves only upwards, "
                "so a solution of these equations is a minimum.",
                self.total_error,
            )
            return
        change = Sym(self.model.unused("delta", "h").name + ROW)
        steps = [Sym(f"#step{j}") for j in range(len(self.parameters))]
        moved = meaning(change, add(s * self.row(f) for s, f in zip(steps, self.basis.functions, strict=True)))
        proof.say(
            "Why this is a minimum: any other values of the parameters move fitted value {} by some amount {}, {}.",
            Sym("i"),
            change,
            "a combination of the model's terms" if steps[1:] else "a multiple of the model's term",
        )
        orthogonal = proof.deduce(
            text("The same {} of {}", "combination" if steps[1:] else "multiple", self.normal_refs),
            call("sum", times(weight, error, change)),
            ZERO,
            by=list(zip(steps, self.normal, strict=True)),
            using=[self.error_line, moved],
        )
        grown = call("sum", times(weight, error**2)) + call("sum", times(weight, change**2))
        reason = text("So the new sum of squares is, by {}", orthogonal.ref)
        proof.deduce(reason, call("sum", times(weight, (error - change) ** 2)), grown, by=[(num(-2), orthogonal)])
        proof.say("The last sum is never negative, so no other values make {} smaller.", self.total_error)
