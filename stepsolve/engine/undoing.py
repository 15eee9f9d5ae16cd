"""The way back from a transformation: from Y = ln(y − 20) to y = e^Y + 20."""

import sympy

from stepsolve.maths.isolate import isolate
from stepsolve.maths.symbolic import from_sympy, symbol, to_sympy
from stepsolve.maths.tree import Call, Constant, Expr, Num, Pow, Sym, call, names_in, num, transform, walk

_HELD = Sym("#")


def undone(name: str, transformed: Expr, value: Expr) -> Expr | None:
    """The formula for `name`, given that `transformed` = `value`. Of two roots it takes the positive one."""
    holders = (node for node in walk(transformed) if isinstance(node, Call | Pow) and name in names_in(node))
    holder = next(holders, Sym(name))
    outer = transform(transformed, lambda node: _HELD if node == holder else None)
    if name in names_in(outer) or not (held := isolate(_HELD.name, outer, value) or _solved(outer, value)):
        return None
    match holder:
        case Sym():
            return held
        case Call("ln", (inner,)):
            return undone(name, inner, call("exp", held))
        case Call("log10", (inner,)) | Pow(Num(10), inner):
            return undone(name, inner, num(10) ** held if isinstance(holder, Call) else call("log10", held))
        case Call("exp", (inner,)) | Pow(Constant("e"), inner):
            return undone(name, inner, call("ln", held))
        case Call("sqrt", (inner,)):
            return undone(name, inner, held**2)
        case Pow(inner, exponent) if name not in names_in(exponent):
            root = call("sqrt", held) if exponent == num(2) else held ** from_sympy(1 / to_sympy(exponent))
            return undone(name, inner, root)
        case Pow(base, inner) if name not in names_in(base):
            return undone(name, inner, call("ln", held) / call("ln", base))
    return None


def _solved(ratio: Expr, value: Expr) -> Expr | None:
    """For a ratio such as y/(1 − y), which holds its unknown twice."""
    roots = sympy.solve(to_sympy(ratio - value), symbol(_HELD.name))
    return from_sympy(roots[0]) if len(roots) == 1 else None
