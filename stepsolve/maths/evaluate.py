"""One fold over the tree, and the number that it gives."""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any, NamedTuple

from stepsolve.maths.functions import CONSTANTS, FUNCTIONS
from stepsolve.maths.numbers import Number, power
from stepsolve.maths.tree import Add, Call, Constant, Div, Expr, Mul, Neg, Num, Pow, Sym


class Algebra(NamedTuple):
    """What a kind of value needs beyond + − × ÷."""

    number: Callable[[Any], Any]
    constant: Callable[[str], Any]
    power: Callable[[Any, Any], Any]
    functions: Mapping[str, Callable[..., Any]]


NUMBERS = Algebra(lambda value: value, lambda name: CONSTANTS[name](), power, FUNCTIONS)


def fold(expr: Expr, algebra: Algebra, leaf: Callable[[Any], Any]) -> Any:
    """The value of a tree in an algebra. `leaf` gets every node that is not arithmetic."""

    def value(node: Expr) -> Any:
        match node:
            case Num():
                return algebra.number(node.value)
            case Add():
                return reduce(operator.add, map(value, node.terms))
            case Mul():
                return reduce(operator.mul, map(value, node.factors))
            case Neg():
                return -value(node.body)
            case Div():
                return value(node.top) / value(node.bottom)
            case Pow():
                return algebra.power(value(node.base), value(node.exponent))
            case Constant():
                return algebra.constant(node.name)
            case Call("group" | "degrees"):
                return value(node.arguments[0])
            case Call() if node.name in algebra.functions:
                return algebra.functions[node.name](*map(value, node.arguments))
        return leaf(node)

    return value(expr)


def evaluate_with(expr: Expr, leaf: Callable[[Any], Number]) -> Number:
    """The exact value. An `ArithmeticError` means that there is none."""
    result: Number = fold(expr, NUMBERS, leaf)
    return result


def evaluate(expr: Expr, values: Mapping[str, Number] | None = None) -> Number:
    known = values or {}

    def look_up(symbol: Sym) -> Number:
        return known[symbol.name]

    return evaluate_with(expr, look_up)
