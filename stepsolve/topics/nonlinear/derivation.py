"""Least squares for any model: its gradient, why that has no closed form, and the equations of a Gauss–Newton step."""

from stepsolve.document import series, text
from stepsolve.engine.deriving.proof import Line, Proof, indexed
from stepsolve.engine.letters import Letters
from stepsolve.engine.systems.newton import Sums
from stepsolve.engine.working import Derived
from stepsolve.maths.iteration.curve import curve_of
from stepsolve.maths.tree import ONE, ZERO, Expr, Sym, add, call, equals, names_in, negated, num, times

_MOST_EQUATIONS_SHOWN = 3


class Symbols:
    """The model's value, the error, the derivatives and the sum of squares."""

    def __init__(self, letters: Letters) -> None:
        self.value = letters.free(*("mu", "phi") if letters.has_frequencies else ("f", "g", "mu"))
        self.error, self.total = letters.free("e", "epsilon"), letters.free("E", "S", "Q")
        self.slopes, weight = letters.numbered("J", "G"), letters.weight
        self.jacobian = letters.free("J", "G")
        self.weights = ONE if weight == ONE else letters.free("W", "Omega")
        self.matrix = times(call("transpose", self.jacobian), self.weights, self.jacobian)
        self.sums = Sums(
            [
                [
                    times(weight, first**2) if j == k else times(weight, self.slopes[min(j, k)], self.slopes[max(j, k)])
                    for k in range(len(self.slopes))
                ]
                for j, first in enumerate(self.slopes)
            ],
            [times(weight, slope, self.error) for slope in self.slopes],
        )


class GaussNewton:
    def __init__(self, letters: Letters, first_number: int) -> None:
        self.letters, self.model, self.symbols = letters, letters.model, Symbols(letters)
        self.curve = curve_of(self.model.right, self.model.parameters)
        symbols = self.symbols
        self.in_rows = [*self.model.variables, *names_in(letters.weight, symbols.value, symbols.error, *symbols.slopes)]
        self.proof = Proof(first_number, letters.free("n", "N").name)
        self.weight, self.error = self.row(letters.weight), self.row(symbols.error)
        self.shown = range(len(symbols.slopes) if len(symbols.slopes) <= _MOST_EQUATIONS_SHOWN else 1)

    def row(self, expr: Expr) -> Expr:
        return indexed(expr, self.in_rows)

    def derived(self) -> Derived:
        definitions, slopes = self.set_up()
        self.gradient(definitions, slopes)
        return self.proof.blocks, {"step": self.step()}

    def set_up(self) -> tuple[list[Line], list[Line]]:
        proof, symbols, row = self.proof, self.symbols, self.row
        value = proof.define(
            text("The model's value in observation {}", Sym("i")), row(symbols.value), row(self.model.right)
        )
        error = proof.define(text("Its error"), self.error, row(self.model.left - symbols.value))
        kind = "sum" if self.weight == ONE else "weighted sum"
        total = proof.define(
            text("The {} of the squared errors, which is to be made least", kind),
            symbols.total,
            call("sum_i", times(self.weight, self.error**2)),
        )
        slopes = [
            proof.define(
                text("Differentiate {} with respect to {}", value.ref, parameter),
                row(symbol),
                call("partial", value.left, parameter),
                row(slope),
                using=[value],
            )
            for parameter, symbol, slope in zip(self.letters.parameters, symbols.slopes, self.curve.slopes, strict=True)
        ]
        proof.say(
            "These derivatives make the Jacobian matrix {}, with a row for each observation and a column for each "
            "parameter.",
            symbols.jacobian,
        )
        return [value, error, total], slopes

    def gradient(self, definitions: list[Line], slopes: list[Line]) -> None:
        proof, symbols, parameters = self.proof, self.symbols, self.letters.parameters
        refs = []
        for j in self.shown:
            line = proof.assume(
                text("Differentiate {} with respect to {}, and equate to zero", definitions[-1].ref, parameters[j]),
                call("partial", symbols.total, parameters[j]),
                -(2 * call("sum", self.row(symbols.sums.rights[j]))),
                ZERO,
                using=[*definitions, slopes[j]],
            )
            refs.append((line.ref,))
        if len(refs) < len(parameters):
            proof.say(
                "Each of the other parameters gives a like equation, with its own column of {}.", symbols.jacobian
            )
        if not self.curve.bends:
            proof.say(
                "No derivative holds a parameter, so these equations are linear, and the first full step below solves "
                "them exactly."
            )
            return
        j, k = min(self.curve.bends, key=lambda pair: pair[0] != pair[1])
        proof.say(
            "The derivative {} still holds {}, so the equations for a minimum are not linear in the parameters. "
            "Elimination cannot solve them, and in general no formula does: they are solved by improving a guess.",
            slopes[j].ref,
            parameters[k],
        )

    def step(self) -> str:
        proof, symbols, steps, row = self.proof, self.symbols, self.letters.steps, self.row
        moves = [row(slope) * step for slope, step in zip(symbols.slopes, steps, strict=True)]
        left_over, new_total = add([self.error, *map(negated, moves)]), Sym(symbols.total.name + "_new")
        proof.say(
            "Change {} by {}. To first order, {} then grows by {}, with the derivatives taken at the guess.",
            series(self.letters.parameters),
            series(steps),
            row(symbols.value),
            add(moves),
        )
        approximate = proof.define(
            text("To that order, the new sum of squares is"), new_total, call("sum_i", times(self.weight, left_over**2))
        )
        refs = []
        for j in self.shown:
            stationary = proof.assume(
                text("Differentiate {} with respect to {}, and equate to zero", approximate.ref, steps[j]),
                call("partial", new_total, steps[j]),
                -(2 * call("sum", times(self.weight, row(symbols.slopes[j]), left_over))),
                ZERO,
                using=[approximate],
            )
            left = add(
                step * call("sum", row(body)) for step, body in zip(steps, symbols.sums.products[j], strict=True)
            )
            right = call("sum", row(symbols.sums.rights[j]))
            reason = text("Divide by {}, split the sum and rearrange", num(2))
            refs.append(proof.deduce(reason, left, right, by=[(ONE / 2, stationary)]).ref)
        transposed = call("transpose", symbols.jacobian)
        in_matrices = equals(
            symbols.matrix * self.letters.free("delta", "h"), times(transposed, symbols.weights, symbols.error)
        )
        diagonal = text(", where {} has {} on its diagonal", symbols.weights, self.weight) if self.weight != ONE else ()
        proof.say(
            "There is one such equation for each parameter: in matrices, {}{}. One Gauss–Newton step solves these "
            "linear equations and adds the changes to the guess. When the changes are zero, so are the right sides, "
            "and with them the gradient of {}.",
            in_matrices,
            diagonal,
            symbols.total,
        )
        cited = series([(ref,) for ref in refs])
        return "".join(map(str, cited)) + " and its like" * (len(refs) < len(steps))
