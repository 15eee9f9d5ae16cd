"""A model that is linear in its parameters, as SymPy sees it: a sum of parameters times basis functions."""

from dataclasses import dataclass
from functools import lru_cache

from stepsolve.maths.symbolic import from_sympy, symbol, to_sympy
from stepsolve.maths.tree import ZERO, Expr, names_in
from stepsolve.problem import Model


@dataclass(frozen=True)
class Basis:
    """`functions[j]` is ∂f/∂θⱼ, and `target` is the left side less any term that has no parameter.

    Normal equation j is Σ `with_target[j]` = Σₖ θₖ · Σ `products[j][k]`. The weights are within these products.
    """

    functions: tuple[Expr, ...]
    target: Expr
    products: tuple[tuple[Expr, ...], ...]
    with_target: tuple[Expr, ...]


@lru_cache(maxsize=64)
def basis_of(model: Model, weight: Expr | None = None) -> Basis | None:
    """None if some derivative still holds a parameter, which makes the model nonlinear."""
    parameters = [symbol(name) for name in model.parameters]
    right = to_sympy(model.right)
    functions = [right.diff(parameter) for parameter in parameters]
    if any(function.has(*parameters) for function in functions):
        return None
    order = [*(names_in(weight) if weight else ()), *model.variables]
    offset = from_sympy(right.xreplace(dict.fromkeys(parameters, to_sympy(ZERO))), order)
    target = model.left if offset == ZERO else model.left - offset
    weighted = [function * to_sympy(weight) for function in functions] if weight else functions
    return Basis(
        tuple(from_sympy(function, order) for function in functions),
        target,
        tuple(tuple(from_sympy(first * second, order) for second in functions) for first in weighted),
        tuple(from_sympy(first * to_sympy(target), order) for first in weighted),
    )
