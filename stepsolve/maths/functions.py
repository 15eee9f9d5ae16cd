"""The functions and constants that formulas may use, to the working precision."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from stepsolve.maths.numbers import (
    Number,
    Real,
    UndefinedError,
    approximately,
    as_decimal,
    context,
    sign,
    sqrt,
    trusted_digits,
)


def through_mpmath(calculate: Callable[..., Any], *values: Number) -> Number:
    """Run `calculate(mp, *values)` in mpmath, at the working precision."""
    from mpmath import mp

    with mp.workdps(context().prec + 5):
        result = calculate(mp, *(mp.mpf(str(as_decimal(value))) for value in values))
        return approximately(context().create_decimal(mp.nstr(result, context().prec)))


def _positive(value: Number) -> Decimal:
    if sign(value) <= 0:
        raise UndefinedError("the logarithm of a number that is not positive")
    return as_decimal(value)


def ln(value: Number) -> Number:
    return Fraction(0) if value == 1 else approximately(context().ln(_positive(value)))


def log10(value: Number) -> Number:
    result = context().log10(_positive(value))
    return Fraction(result) if result == result.to_integral_value() else Real(result)


def exp(value: Number) -> Number:
    return approximately(context().exp(as_decimal(value))) if value else Fraction(1)


def _wave(name: str) -> Callable[[Number], Number]:
    def wave(angle: Number) -> Number:
        result = through_mpmath(lambda mp, x: getattr(mp, name)(x), angle)
        # sin(π) is zero, though an approximation of π leaves a trace
        is_trace = angle and as_decimal(result / angle).adjusted() < -trusted_digits()
        return Fraction(0) if is_trace else result

    return wave


def _distribution(name: str) -> Callable[..., Number]:
    def look_up(*arguments: Number) -> Number:
        from stepsolve.maths import distributions

        value: Number = through_mpmath(getattr(distributions, name), *arguments)
        return value

    return look_up


ON_A_CALCULATOR: dict[str, Callable[..., Number]] = {
    "sqrt": sqrt,
    "abs": abs,
    "ln": ln,
    "log10": log10,
    "exp": exp,
    "sin": _wave("sin"),
    "cos": _wave("cos"),
    "atan": lambda value: through_mpmath(lambda mp, x: mp.atan(x), value),
}
FROM_TABLES = {
    name: _distribution(name) for name in ("t_tail", "t_point", "f_tail", "chi2_tail", "normal_tail", "normal_point")
}
FUNCTIONS = ON_A_CALCULATOR | FROM_TABLES
CONSTANTS: dict[str, Callable[[], Number]] = {
    "pi": lambda: through_mpmath(lambda mp: +mp.pi),
    "e": lambda: exp(Fraction(1)),
}
