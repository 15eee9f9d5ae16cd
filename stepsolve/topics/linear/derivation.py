"""The derivation of a model that is linear in its parameters, or that has been made so."""

from stepsolve.document import series, text
from stepsolve.engine.deriving.closed_forms import centre, solve_in_symbols
from stepsolve.engine.deriving.least_squares import LeastSquares
from stepsolve.engine.deriving.straightening import Straightening
from stepsolve.engine.working import Derived, Working
from stepsolve.maths.tree import Expr, Sym, compare, equals
from stepsolve.problem import Model


def derive_model(working: Working, model: Model, weight: Expr | None, method: str) -> dict[str, str]:
    """Add the derivation. It returns the reference to each parameter's equation, as the method uses it."""
    in_symbols = working.problem.data is None

    def derive(first_number: int) -> Derived:
        fit = LeastSquares(model, weight, first_number)
        refs = {name: line.ref for name, line in zip(model.parameters, fit.normal, strict=False)}
        if method == "deviations":
            refs = {name: line.ref for name, line in centre(fit).items()}
        elif in_symbols:
            solve_in_symbols(fit)
        fit.show_minimum()
        return fit.proof.blocks, refs

    return dict(working.derivation((model, weight, method == "deviations", in_symbols), "Derivation", derive))


def show_straightening(working: Working, typed: Model, straightening: Straightening) -> None:
    working.section("Transformation", "working" if working.problem.data else "derivation")
    working.display(text("The curve is not linear in its parameters"), equals(typed.left, typed.right))
    for move in straightening.moves:
        conditions = series([compare(each, ">", 0) for each in move.positive])
        reason = text("{}, with {}", move.reason, conditions) if conditions else move.reason
        working.display(reason, equals(move.left, move.right))
    meanings = {**straightening.variables, **straightening.coefficients}
    reason = text(
        "Write {}. This is linear in {}",
        series([equals(Sym(name), expr) for name, expr in meanings.items()]),
        series([Sym(name) for name in straightening.model.parameters]),
    )
    working.display(reason, equals(straightening.model.left, straightening.model.right))
