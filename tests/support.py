"""What many tests share: running the command, and an independent calculator for printed arithmetic."""

import ast
import json
import operator
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from mpmath import mp

import stepsolve

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"

_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
}
_FUNCTIONS = {"ln": "log"}


def run(*arguments, **options):
    """Run the command in a new process."""
    command = [sys.executable, "-m", "stepsolve", *map(str, arguments)]
    return subprocess.run(command, **{"capture_output": True, "encoding": "utf-8", "timeout": 120} | options)


def _through_mpmath(name, *values):
    with mp.workdps(200):
        result = getattr(mp, name)(*(mp.mpf(value.numerator) / value.denominator for value in values))
        return Fraction(mp.nstr(result, 150))


def calculate(text):
    """The value of arithmetic in Python's syntax, on a calculator with ample digits."""

    def value(node):
        match node:
            case ast.Constant():
                return Fraction(ast.get_source_segment(text, node))
            case ast.Name("pi"):
                return 4 * _through_mpmath("atan", Fraction(1))
            case ast.UnaryOp(op, operand):
                return _OPERATORS[type(op)](value(operand))
            case ast.BinOp(left, ast.Pow(), right):
                base, exponent = value(left), value(right)
                return base**exponent if exponent.denominator == 1 else _through_mpmath("power", base, exponent)
            case ast.BinOp(left, op, right):
                return _OPERATORS[type(op)](value(left), value(right))
            case ast.Call(ast.Name("abs"), [argument]):
                return abs(value(argument))
            case ast.Call(ast.Name(name), [argument]):
                return _through_mpmath(_FUNCTIONS.get(name, name), value(argument))
        raise ValueError(f"not plain arithmetic: {text}")

    return value(ast.parse(text, mode="eval").body)


def prints_as(value, shown, truncate=False):
    """Whether a value, rounded half away from zero to the digits of `shown`, is `shown`."""
    if "/" in shown:
        return value == Fraction(shown)
    unit = Fraction(10) ** Decimal(shown).as_tuple().exponent
    units = int(abs(value) / unit + (0 if truncate else Fraction(1, 2)))
    return (units if value >= 0 else -units) * unit == Fraction(shown)


def assert_true_on_a_calculator(solution, truncate=False):
    for problem in json.loads(solution.json())["problems"]:
        for step in problem["steps"]:
            if step["kind"] == "calculation":
                assert prints_as(calculate(step["substituted"]), step["shown"], truncate), step["text"]


def explain(*inputs, **keys):
    """`stepsolve.explain`, with every printed calculation checked."""
    solution = stepsolve.explain(*inputs, **keys)
    assert_true_on_a_calculator(solution, keys.get("rounding") == "truncate")
    return solution


def flowing(solution):
    """The text, without its line breaks."""
    return " ".join(solution.text().split())
