"""Reading an expression as a·x + b·y + c, where a, b and c may hold unknowns."""

from collections.abc import Collection

from stepsolve.maths.evaluate import evaluate
from stepsolve.maths.numbers import Real
from stepsolve.maths.tree import (
    ONE,
    ZERO,
    Add,
    Constant,
    Div,
    Expr,
    Mul,
    Neg,
    Num,
    Sym,
    add,
    names_in,
    negated,
    num,
    times,
    walk,
)

CONSTANT = ""


def linear_parts(expr: Expr, variables: Collection[str]) -> dict[str, Expr] | None:
    """The coefficient of each variable and, under `CONSTANT`, the rest. None if the expression is not linear."""
    parts = _parts(expr, variables)
    return parts and {name: tidied(parts.get(name, ZERO)) for name in (*variables, CONSTANT)}


def tidied(expr: Expr) -> Expr:
    """Plain arithmetic as one number. A lone number keeps the digits with which it was typed."""
    if isinstance(expr, Neg) and isinstance(body := tidied(expr.body), Num):
        return Num(-body.value, body.text[1:] if body.value < 0 else f"-{body.text}") if body.value else ZERO
    if isinstance(expr, Num) or not all(node.parts or isinstance(node, Num | Constant) for node in walk(expr)):
        return expr
    value = evaluate(expr)
    return expr if isinstance(value, Real) else num(value)


def _parts(expr: Expr, variables: Collection[str]) -> dict[str, Expr] | None:
    def varies(part: Expr) -> bool:
        return any(name in variables for name in names_in(part))

    if not varies(expr):
        return {} if expr == ZERO else {CONSTANT: expr}
    match expr:
        case Sym():
            return {expr.name: ONE}
        case Neg():
            inner = _parts(expr.body, variables)
            return inner and {name: negated(part) for name, part in inner.items()}
        case Div() if not varies(expr.bottom):
            inner = _parts(expr.top, variables)
            return inner and {name: part / expr.bottom for name, part in inner.items()}
        case Mul() if sum(map(varies, expr.factors)) == 1:
            inner = _parts(next(filter(varies, expr.factors)), variables)
            others = [factor for factor in expr.factors if not varies(factor)]
            return inner and {name: times(*others, part) for name, part in inner.items()}
        case Add():
            collected: dict[str, list[Expr]] = {}
            for term in expr.terms:
                if (inner := _parts(term, variables)) is None:
                    return None
                for name, part in inner.items():
                    collected.setdefault(name, []).extend([] if tidied(part) == ZERO else [part])
            return {name: add(terms) for name, terms in collected.items()}
    return None
