"""A whole line or fitted model given as one answer, split into its coefficients."""

import re
from collections.abc import Collection

from stepsolve.errors import InputError
from stepsolve.maths.grammar import parse
from stepsolve.maths.linear import CONSTANT, linear_parts, tidied
from stepsolve.maths.printing import plain
from stepsolve.maths.tree import (
    ONE,
    ZERO,
    Add,
    Call,
    Constant,
    Expr,
    Mul,
    Neg,
    Num,
    Pow,
    Relation,
    Sym,
    factors_of,
    names_in,
    substitute,
    terms_of,
    transform,
)
from stepsolve.names import XY
from stepsolve.problem import Model, Problem

_HATS = re.compile("\u0302|_?hat")


def variables_of(problem: Problem) -> dict[str, str]:
    """The built-in name of each letter that may stand for a variable."""
    if problem.model:
        return {name: name for name in problem.model.variables}
    typed = {key: key for key in XY} | {problem.letters.get(key, key): key for key in XY}
    return {letter.swapcase(): key for letter, key in typed.items()} | typed


def without_hats(text: str) -> str:
    return _HATS.sub("", text.replace("ŷ", "y").replace("Ŷ", "Y"))


def coefficients_in(text: str, problem: Problem) -> dict[str, Expr]:
    variables = variables_of(problem)
    equation = substitute(parse(without_hats(text), variables=variables), {k: Sym(v) for k, v in variables.items()})
    found = None
    if isinstance(equation, Relation) and equation.signs == ("=",) and set(names_in(equation)) <= {*variables.values()}:
        found = _of_a_model(equation, problem.model) if problem.model else _of_a_line(equation)
    if found is None:
        form = f"{plain(problem.model.left)} = {plain(problem.model.right)}" if problem.model else "y = a + bx"
        raise InputError(f"{text:.60} is not {form} with numbers for its coefficients.")
    return found


def _of_a_line(equation: Relation) -> dict[str, Expr] | None:
    left, right = equation.sides
    way = XY.mirrored if names_in(left) == ["x"] else XY
    is_solved = left == Sym(way.y) and way.y not in names_in(right)
    parts = linear_parts(right if is_solved else right - left, XY)
    if not parts or (not is_solved and parts[way.y] == ZERO):
        return None
    slope, intercept = (parts[of] if is_solved else tidied(Neg(parts[of] / parts[way.y])) for of in (way.x, CONSTANT))
    return {way.fill("b{y}{x}"): slope, way.fill("a{y}{x}"): intercept}


def _of_a_model(equation: Relation, model: Model) -> dict[str, Expr] | None:
    left, right = equation.sides
    found = _matched(_with_exp(model.right), _with_exp(right), model.parameters) if left == model.left else None
    return found and {name: tidied(value) for name, value in found.items()}


def _with_exp(expr: Expr) -> Expr:
    def change(node: Expr) -> Expr | None:
        return Call("exp", (node.exponent,)) if isinstance(node, Pow) and node.base == Constant("e") else None

    return transform(expr, change)


def _matched(form: Expr, typed: Expr, parameters: Collection[str]) -> dict[str, Expr] | None:
    """The numbers that stand where the form has its parameters. Terms may come in any order."""
    if not set(names_in(form)) & set(parameters):
        is_same = form == typed or (isinstance(form, Num) and isinstance(typed, Num) and form.value == typed.value)
        return {} if is_same else None
    if isinstance(form, Sym):
        return None if names_in(typed) else {form.name: typed}
    if isinstance(form, Neg):
        return _matched(form.body, typed.body if isinstance(typed, Neg) else Neg(typed), parameters)
    if isinstance(form, Add):
        return _in_any_order(form.terms, terms_of(typed), parameters)
    if isinstance(typed, Neg) and isinstance(typed.body, Neg):
        return _matched(form, typed.body.body, parameters)
    body = typed.body if isinstance(typed, Neg) else typed
    parts = list(body.parts)
    if isinstance(form, Mul):
        parts = [ONE] * (len(form.factors) - len(factors_of(body)) == 1) + list(factors_of(body))
    elif type(form) is not type(body) or getattr(form, "name", "") != getattr(body, "name", ""):
        return None
    if body is not typed:  # the sign belongs to the leading number
        if isinstance(form, Pow | Call):
            return None
        parts[0] = Neg(parts[0])
    return _in_any_order(form.parts, parts, parameters) if isinstance(form, Mul) else _in_order(form, parts, parameters)


def _in_order(form: Expr, parts: list[Expr], parameters: Collection[str]) -> dict[str, Expr] | None:
    matches = [_matched(mine, theirs, parameters) for mine, theirs in zip(form.parts, parts, strict=True)]
    return None if None in matches else {name: value for match in matches for name, value in (match or {}).items()}


def _in_any_order(
    forms: Collection[Expr], parts: Collection[Expr], parameters: Collection[str]
) -> dict[str, Expr] | None:
    left = list(parts)
    found: dict[str, Expr] = {}
    for form in forms:
        matches = ((part, _matched(form, part, parameters)) for part in left)
        part, match = next(((part, match) for part, match in matches if match is not None), (ZERO, None))
        if match is None:
            return None
        left.remove(part)
        found |= match
    return None if left else found
