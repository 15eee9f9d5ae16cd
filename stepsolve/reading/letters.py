"""Which letters a question uses for its variables, and which of its equations define coded ones."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from stepsolve.maths.grammar import parse
from stepsolve.maths.tree import ZERO, Call, names_in, transform
from stepsolve.names import XY
from stepsolve.reading.vocabulary import Vocabulary, respelled

ROLE = re.compile(
    r"\s*(?:(?:the\s+)?(?:regression|line)\s+of\s+)?(\w+)\s+on\s+(\w+)\s*[:,]\s*(.*)", re.IGNORECASE | re.DOTALL
)
_OF_A_VARIABLE = re.compile(r"\b(?:mean|var|sd|sum)_([A-Za-z])2?\b")
_USUAL_CODES = {"u": "x", "v": "y", "dx": "x", "dy": "y"}
_USUAL = Vocabulary({})


def outside_brackets(text: str, vocabulary: Vocabulary = _USUAL) -> list[str]:
    """The names in an equation, other than those within a name such as `var(x)`."""
    return _outside_brackets(text, frozenset(vocabulary.calls))


@lru_cache(maxsize=64)
def _outside_brackets(text: str, calls: frozenset[str]) -> list[str]:
    expr = parse(respelled(text), calls=calls)
    return names_in(transform(expr, lambda node: ZERO if isinstance(node, Call) else None))


class _Tie(NamedTuple):
    """An equation between just one variable and one other letter."""

    text: str
    variable: str
    letter: str


def codings_in(texts: Sequence[str], variables: Sequence[str], has_data: bool) -> dict[str, str]:
    """The equations that define a coded variable, each with its letter: `u=x-5`, `2u+3x=5` or `X=(x-20)/5`."""
    ties = [tie for text in texts if not ROLE.fullmatch(text) and (tie := _tie(text, variables))]
    come_in_pairs = len({tie.variable for tie in ties}) > 1 < len({tie.letter for tie in ties})
    codings = {}
    for text, variable, letter in ties:
        usual = _USUAL_CODES.get(letter.lower())
        if any(other.letter == letter and other.variable != variable for other in ties):
            is_coding = variable == (usual or "x")  # the other equation is a line in the code
        else:
            is_defined = has_data and re.match(rf"\s*{letter}\s*=", text)
            is_coding = come_in_pairs or bool(is_defined) or variable in (usual, letter.lower())
        if is_coding:
            codings[text] = letter
    return codings


def _tie(text: str, variables: Sequence[str]) -> _Tie | None:
    names = outside_brackets(text)
    in_any_case = {variable.lower(): key for key, variable in zip(XY, variables, strict=True)}
    known = [name for name in names if name in variables] or [name for name in names if name.lower() in in_any_case]
    if len(names) != 2 or len(known) != 1 or "=" not in text:
        return None
    variable, letter = in_any_case[known[0].lower()], names[names[0] == known[0]]
    is_other_variable = in_any_case.get(letter.lower(), variable) != variable
    has_a_variable_in_it = letter not in _USUAL_CODES and letter[1:].lower() in in_any_case  # kx is k·x
    return None if is_other_variable or has_a_variable_in_it else _Tie(text, variable, letter)


def letters_in(texts: Sequence[str]) -> dict[str, str]:
    """The letters for x and y, where the equations use others."""
    codings = codings_in(texts, XY, has_data=False)
    bodies = [role[3] if (role := ROLE.fullmatch(text)) else text for text in texts]
    names = {body: outside_brackets(body) for body in bodies}
    seen = [name for body in bodies for name in names[body]]
    found = {
        name for name in seen if name.lower() in XY or (len(name) == 2 and name[1] in XY and not _USUAL.knows(name))
    }
    if codings or len({name[-1].lower() for name in found}) == 2:
        return _in_their_case(found)
    for role in filter(None, map(ROLE.fullmatch, texts)):
        return _in_their_case(found) if {role[1].lower(), role[2].lower()} == set(XY) else {"x": role[2], "y": role[1]}

    in_facts = list(dict.fromkeys(letter for text in texts for letter in _OF_A_VARIABLE.findall(text)))
    has_usual_facts = any(_USUAL.knows(name) and len(name) > 1 for name in seen)
    for body, pair in names.items():
        could_be_variables = len(pair) == 2 and all(map(str.isalpha, pair)) and not all(map(_USUAL.knows, pair))
        if could_be_variables and (found & set(pair) or not has_usual_facts or set(pair) <= set(in_facts)):
            is_solved = re.match(rf"\s*{pair[0]}\s*=", body)
            in_order = sorted(pair, key=lambda name: (name.lower() == "y", name.lower() != "x", name))
            return dict(zip(XY, pair[::-1] if is_solved and pair[0].lower() != "x" else in_order, strict=True))
    is_own_pair = len(in_facts) == 2 and not {letter.lower() for letter in in_facts} & {"x", "y", "u", "v"}
    return dict(zip(XY, in_facts, strict=True)) if is_own_pair else _in_their_case(found)


def _in_their_case(found: Collection[str]) -> dict[str, str]:
    return {letter: letter.upper() for letter in XY} if found and all(map(str.isupper, found)) else {}
