"""A student's answer as it was typed: a number with its digits, two of them, or a yes or no."""

import re
from dataclasses import dataclass
from decimal import Decimal

from stepsolve.errors import InputError
from stepsolve.maths.evaluate import evaluate
from stepsolve.maths.grammar import parse
from stepsolve.maths.linear import tidied
from stepsolve.maths.numbers import as_decimal
from stepsolve.maths.tree import Expr, Neg, Num, Relation, names_in
from stepsolve.reading.options import split_list

NOISE = Decimal("1e-9")  # a ten-digit calculator's, relative to the value
_YES, _NO = ("yes", "y", "true", "significant", "reject"), ("no", "n", "false", "not significant", "do not reject")
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T].*)?")
_WITH_A_COMMA = re.compile(r"[-+−]?\d+,\d+%?")
_IN_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_FIGURES_BEFORE_PADDING = 3


@dataclass(frozen=True)
class Figure:
    """`last_place` is the value of the last digit typed; it is 0 for a fraction or a surd, which claims to be exact."""

    written: Expr
    value: Decimal
    last_place: Decimal

    @property
    def unit(self) -> Decimal:
        """The step within which a value counts as this one. A lone digit must be right to two figures."""
        if not self.value:
            return Decimal(0)
        return self.last_place / 10 if self.last_place == 1 and abs(self.value) < 10 else self.last_place

    def fits(self, value: Decimal) -> bool:
        return abs(self.value - value) <= self.unit / 2 + (abs(value) * NOISE if self.unit < 1 else 0)

    def is_exactly(self, value: Decimal) -> bool:
        return abs(self.value - value) <= abs(value) * NOISE


def figure_of(expr: Expr) -> Figure:
    body = expr.body if isinstance(expr, Neg) else expr
    number = tidied(expr) if isinstance(body, Num) and body.value else body
    if not isinstance(body, Num) or not isinstance(number, Num) or "/" in number.text:
        return Figure(expr, as_decimal(evaluate(expr)), Decimal(0))
    value = Decimal(number.text)
    place = int(value.as_tuple().exponent)
    if number.text.lstrip("-").isdigit() and value:  # 5330 may be 5325 to three figures
        place = max(0, min(int(value.normalize().as_tuple().exponent), value.adjusted() + 1 - _FIGURES_BEFORE_PADDING))
    return Figure(number, value, Decimal(1).scaleb(place))


def read_figure(typed: str, right: Decimal) -> Figure:
    """`right` tells whether the comma of 30,088 is a decimal mark, as the two readings are a thousand times apart."""
    typed = typed.strip().lstrip("=≈~").removesuffix("°").strip()
    if _DATE.fullmatch(typed):
        raise InputError(f"{typed} is a date. A spreadsheet may have made it from a fraction: type that as a decimal.")
    readings = [
        typed.replace(",", mark) for mark, form in ((".", _WITH_A_COMMA), ("", _IN_THOUSANDS)) if form.fullmatch(typed)
    ]
    figures = []
    for reading in readings or [typed]:
        expr = parse(reading)
        if isinstance(expr, Relation) or names_in(expr):
            raise InputError(f"{typed:.60} is not a number. Give one such as 0.9, 9/10 or 90%.")
        figures.append(figure_of(expr))
    return figures[-1] if abs(right) > 30 * abs(figures[0].value) else figures[0]


def read_ends(typed: str) -> list[str]:
    """The two numbers of `(1.2, 3.4)`, `1.2 to 3.4`, `2.3 ± 1.1` or `±0.5`, still as text."""
    centre, sign, margin = typed.replace("+/-", "±").partition("±")
    if sign and not centre.strip():
        return [f"-{margin}", margin]
    if sign:
        middle, half = (read_figure(part, Decimal(0)).value for part in (centre, margin))
        return [f"{middle - half:f}", f"{middle + half:f}"]
    inside = typed[1:-1] if re.fullmatch(r"[(\[].*[)\]]", typed) else typed
    ends = re.split(r";|\s(?:to|or|and)\s", inside)
    ends = ends if ends[1:] else split_list(inside)
    if len(ends) > 2:
        raise InputError(f"{typed:.60} is not two numbers. Give them as in (1.2, 3.4).")
    return [end.strip() for end in ends]


def read_yes_or_no(typed: str) -> bool:
    if (word := typed.lower().rstrip(".")) not in (*_YES, *_NO):
        raise InputError(f"{typed:.60} is neither yes nor no.")
    return word in _YES
