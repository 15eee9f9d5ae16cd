"""Telling lines, codings and facts apart."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from stepsolve.errors import InputError
from stepsolve.maths.grammar import parse
from stepsolve.maths.linear import CONSTANT, linear_parts
from stepsolve.maths.tree import ZERO, Expr, Num, Relation, Sym, equals, names_in, substitute
from stepsolve.names import CODE_OF, XY, in_code, own_name
from stepsolve.problem import Coding, GivenLine
from stepsolve.reading.letters import ROLE, codings_in, outside_brackets
from stepsolve.reading.vocabulary import Vocabulary, is_a_letter


@dataclass
class Equations:
    """`facts` are still text. `letters` holds those of the coded variables, and `own` the user's unknowns."""

    lines: list[GivenLine] = field(default_factory=list)
    codings: dict[str, Coding] = field(default_factory=dict)
    coded_lines: list[Relation] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    letters: dict[str, str] = field(default_factory=dict)
    own: dict[str, str] = field(default_factory=dict)


def sorted_equations(texts: Sequence[str], letters: Mapping[str, str], has_data: bool) -> Equations:
    equations, vocabulary = Equations(), Vocabulary(letters)
    typed = {letters.get(key, key): key for key in XY}
    meant = {letter.swapcase(): key for letter, key in typed.items()} | typed
    codes, coded = codings_in(texts, list(typed), has_data), {}
    for text, code in codes.items():
        in_xy = {name: Sym(key) for name, key in meant.items() if name != code}
        letter = _add_coding(equations, code, substitute(_equation(text, [*meant, code]), in_xy), text)
        coded[code] = CODE_OF[letter]
    for text in (text for text in texts if text not in codes):
        role = ROLE.fullmatch(text)
        body = role[3] if role else re.sub("^(\\s*)(ŷ|y\u0302|yhat)(?=\\s*=)", r"\1y", text)
        names = set(outside_brackets(body, vocabulary))
        if names & (coded.keys() - meant.keys()):
            _add_coded_line(equations, _equation(body, [*meant, *coded]), meant | coded, text)
        elif names & meant.keys():
            in_xy = {name: Sym(key) for name, key in meant.items()}
            _add_line(equations, substitute(_equation(body, meant), in_xy), role, meant, text)
        elif role:
            raise InputError(f"{text} is not a line in {' and '.join(typed)}.")
        else:
            equations.facts.append(text)
    if len(equations.lines) > 2:
        raise InputError("There are only two regression lines, but more are given.")
    roles = [line.role for line in equations.lines if line.role]
    if len(set(roles)) < len(roles):
        raise InputError("Both lines are given the same role. One must be y on x, and the other x on y.")
    return equations


def _equation(text: str, variables: Collection[str]) -> Relation:
    equation = parse(text, variables=variables)
    if not isinstance(equation, Relation) or equation.signs != ("=",):
        raise InputError(f"{text} is not a line, which has just one = sign.")
    return equation


def _add_coded_line(equations: Equations, line: Relation, meant: Mapping[str, str], text: str) -> None:
    """A line in the coded variables gives their slope and intercept."""
    left, right = substitute(line, {name: Sym(key) for name, key in meant.items()}).parts
    coded = in_code(equations.codings)
    way = coded if left == Sym(coded.y) else coded.mirrored
    parts = linear_parts(right, [way.x])
    if left != Sym(way.y) or not parts or names_in(*parts.values()):
        raise InputError(f"{text} is not a line in the coded variables. Write one like v=3.2+1.5u.")
    equations.coded_lines.append(equals(Sym(way.fill("a{y}{x}")), parts[CONSTANT]))
    equations.coded_lines.append(equals(Sym(way.fill("b{y}{x}")), parts[way.x]))


def _add_coding(equations: Equations, code: str, equation: Expr, text: str) -> str:
    """Returns the variable that is coded."""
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
        equations.letters[CODE_OF[letter]] = code
    return letter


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
        names = outside_brackets(text, vocabulary)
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
