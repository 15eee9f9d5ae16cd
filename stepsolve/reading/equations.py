"""Telling lines, codings and facts apart, and finding the letters that a question uses."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from stepsolve.errors import InputError
from stepsolve.maths.grammar import parse
from stepsolve.maths.linear import CONSTANT, linear_parts
from stepsolve.maths.tree import ZERO, Call, Expr, Num, Relation, Sym, names_in, substitute, transform
from stepsolve.names import XY, own_name
from stepsolve.problem import Coding, GivenLine
from stepsolve.reading.vocabulary import Vocabulary, is_a_letter

_ROLE = re.compile(
    r"\s*(?:(?:the\s+)?(?:regression|line)\s+of\s+)?(\w+)\s+on\s+(\w+)\s*[:,]\s*(.*)", re.IGNORECASE | re.DOTALL
)
_OF_A_VARIABLE = re.compile(r"\b(?:mean|var|sd|sum)_([A-Za-z])2?\b")
_CODE_LETTERS = ("u", "v", "dx", "dy")


@dataclass
class Equations:
    """`facts` are still text. `letters` holds those of the coded variables, and `own` the user's unknowns."""

    lines: list[GivenLine] = field(default_factory=list)
    codings: dict[str, Coding] = field(default_factory=dict)
    facts: list[str] = field(default_factory=list)
    letters: dict[str, str] = field(default_factory=dict)
    own: dict[str, str] = field(default_factory=dict)


def _outside_brackets(text: str, vocabulary: Vocabulary) -> list[str]:
    """The names in an equation, other than those within a name such as `var(x)`."""
    expr = parse(text, calls=vocabulary.calls)
    return names_in(transform(expr, lambda node: ZERO if isinstance(node, Call) else None))


def letters_in(texts: Sequence[str]) -> dict[str, str]:
    """The letters for x and y, where the equations use others."""
    usual = Vocabulary({})
    bodies = [role[3] if (role := _ROLE.fullmatch(text)) else text for text in texts]
    names = {body: _outside_brackets(body, usual) for body in bodies}
    seen = [name for body in bodies for name in names[body]]
    if found := {name for name in seen if name.lower() in XY}:
        return {letter: letter.upper() for letter in XY} if all(map(str.isupper, found)) else {}
    for role in filter(None, map(_ROLE.fullmatch, texts)):
        return {"x": role[2], "y": role[1]} if role[1].lower() not in XY else {}
    in_facts = list(dict.fromkeys(letter for text in texts for letter in _OF_A_VARIABLE.findall(text)))
    has_usual_facts = any(usual.knows(name) and len(name) > 1 for name in seen)
    for body, pair in names.items():
        could_be_variables = len(pair) == 2 and all(map(str.isalpha, pair)) and not all(map(usual.knows, pair))
        if could_be_variables and (not has_usual_facts or set(pair) <= set(in_facts)):
            is_solved = re.match(rf"\s*{pair[0]}\s*=", body)
            return dict(zip(XY, pair[::-1] if is_solved else sorted(pair), strict=True))
    is_own_pair = len(in_facts) == 2 and not {letter.lower() for letter in in_facts} & {"x", "y", "u", "v"}
    return dict(zip(XY, in_facts, strict=True)) if is_own_pair else {}


def sorted_equations(texts: Sequence[str], letters: Mapping[str, str], has_data: bool) -> Equations:
    equations, vocabulary = Equations(), Vocabulary(letters)
    typed = {letters.get(key, key): key for key in XY}
    meant = {letter.swapcase(): key for letter, key in typed.items()} | typed
    for text in texts:
        role = _ROLE.fullmatch(text)
        body = role[3] if role else re.sub("^(\\s*)(ŷ|y\u0302|yhat)(?=\\s*=)", r"\1y", text)
        if not any(name in meant for name in _outside_brackets(body, vocabulary)):
            if role:
                raise InputError(f"{text} is not a line in {' and '.join(typed)}.")
            equations.facts.append(text)
            continue
        is_named_code = body.partition("=")[0].strip() in _CODE_LETTERS
        equation = parse(body, variables=[*meant, *(_CODE_LETTERS if is_named_code else ())])
        if not isinstance(equation, Relation) or equation.signs != ("=",):
            raise InputError(f"{text} is not a line, which has just one = sign.")
        code = None if role else _code_letter(equation, typed, has_data)
        in_xy = substitute(equation, {name: Sym(key) for name, key in meant.items() if name != code})
        if code:
            _add_coding(equations, code, in_xy, text)
        else:
            _add_line(equations, in_xy, role, meant, text)
    if len(equations.lines) > 2:
        raise InputError("There are only two regression lines, but more are given.")
    roles = [line.role for line in equations.lines if line.role]
    if len(set(roles)) < len(roles):
        raise InputError("Both lines are given the same role. One must be y on x, and the other x on y.")
    return equations


def _code_letter(equation: Relation, variables: Collection[str], has_data: bool) -> str | None:
    """The new variable, if this ties one to just one of the others: `u=x-5`, `2u+3x=5` or `X=(x-20)/5`."""
    names = names_in(equation)
    new = [name for name in names if name not in variables]
    if len(names) != 2 or len(new) != 1:
        return None
    is_usual = new[0].lower() in _CODE_LETTERS or names[0].lower() == names[1].lower()
    is_defined = has_data and equation.sides[0] == Sym(new[0]) and new[0].swapcase() not in variables
    return new[0] if is_usual or is_defined else None


def _add_coding(equations: Equations, code: str, equation: Expr, text: str) -> None:
    left, right = equation.parts
    letter = next((name for name in names_in(equation) if name != code), "")
    parts = linear_parts(left - right, (code, letter)) or {}
    numbers = {name: part.value for name, part in parts.items() if isinstance(part, Num)}
    if len(numbers) != 3 or not numbers[code] or not numbers[letter]:
        raise InputError(f"{text} is not a coding. Write one like u=(x-190)/10.")
    if letter in equations.codings:
        raise InputError(f"{letter} is coded twice.")
    equations.codings[letter] = Coding(-numbers[CONSTANT] / numbers[letter], -numbers[code] / numbers[letter])
    if code.lower() not in XY:
        equations.letters["u" if letter == "x" else "v"] = code


def _add_line(
    equations: Equations, line: Expr, role: re.Match[str] | None, meant: Mapping[str, str], text: str
) -> None:
    left, right = line.parts
    parts = linear_parts(left - right, XY)
    if not parts or all(parts[letter] == ZERO for letter in XY):
        raise InputError(f'{text} is not a straight line. To fit it to data, use --model "{text}".')
    for name in names_in(line):
        if name not in XY and not is_a_letter(name):
            raise InputError(f"{name} in {text} is neither a variable nor a one-letter unknown.")
        equations.own |= {} if name in XY else {name: own_name(name)}
    if role and {meant.get(role[1]), meant.get(role[2])} != set(XY):
        raise InputError(f'The role in {text} must name both variables, as in "y on x".')
    renamed = substitute(line, {name: Sym(own) for name, own in equations.own.items()})
    assert isinstance(renamed, Relation)
    equations.lines.append(GivenLine(renamed, meant[role[1]] if role else None))


def read_facts(texts: Sequence[str], vocabulary: Vocabulary) -> list[Relation]:
    """The facts in built-in names. A letter that is tied to a known name becomes one of the user's unknowns."""
    for text in texts:
        names = _outside_brackets(text, vocabulary)
        if any(map(vocabulary.knows, names)) or "(" in text:
            vocabulary.own |= {n: own_name(n) for n in names if is_a_letter(n) and not vocabulary.knows(n)}
    facts = []
    for text in texts:
        fact = vocabulary.read(text)
        if not isinstance(fact, Relation) or not names_in(fact):
            raise InputError(f"{text} states nothing about a named quantity.")
        if "=" in fact.signs and set(fact.signs) != {"="}:
            raise InputError(f"{text} mixes = with an inequality. Give them as two facts.")
        facts.append(fact)
    return facts
