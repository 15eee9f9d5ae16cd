"""From a problem and what a student typed, to a working that finds each answer, and the verdicts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from stepsolve import topics
from stepsolve.document import Group
from stepsolve.engine.working import Shared, Working
from stepsolve.errors import InputError
from stepsolve.homework.verdicts.equations import coefficients_in, variables_of, without_hats
from stepsolve.homework.verdicts.figures import Figure, figure_of
from stepsolve.homework.verdicts.judging import Judgement, judge
from stepsolve.maths.grammar import parse
from stepsolve.maths.numbers import precision_for
from stepsolve.maths.tree import Relation, Sym, names_in
from stepsolve.names import GROUPS, opened
from stepsolve.problem import Ask, Problem
from stepsolve.reading.vocabulary import Vocabulary


class Checked(NamedTuple):
    working: Working
    answers: Mapping[str, str | Figure]
    judgements: dict[str, Judgement]


def worked_out(problem: Problem, shared: Shared | None = None) -> Working:
    with precision_for(problem.style.decimals or problem.style.figures or 0):
        return topics.solve(problem, shared)


def to_be_marked(working: Working) -> list[str]:
    """The answers that a problem asks for. A group such as `lines` gives way to its members."""
    return [spelling for spelling, outcome in working.answers.items() if not isinstance(outcome, Group)]


def read_answers(typed: Iterable[str], problem: Problem, vocabulary: Vocabulary) -> dict[str, str | Figure]:
    """Answers of the form NAME=VALUE, by name. A whole equation gives its coefficients."""
    answers: dict[str, str | Figure] = {}
    for entry in typed:
        for name, value in _parts(entry, problem, vocabulary):
            if name in answers:
                raise InputError(f"{name} is answered twice.")
            answers[name] = value
    return answers


def _parts(entry: str, problem: Problem, vocabulary: Vocabulary) -> Iterator[tuple[str, str | Figure]]:
    name, sign, value = (part.strip() for part in entry.replace("≈", "=").partition("="))
    if not sign or not name:
        raise InputError(
            f"An answer is NAME=VALUE, as in byx=0.9, or a whole line, as in y=1.3+0.9x; not {entry!r:.60}."
        )
    if name.lower() in ("line", "lines"):
        entry = value if "=" in value else f"y={value}"
    elif vocabulary.name_or_nothing(name) or not _has_a_variable(name, problem):
        yield name, value
        return
    for key, number in coefficients_in(entry.replace("≈", "="), problem).items():
        yield key.rstrip("_"), figure_of(number)


def _has_a_variable(left_side: str, problem: Problem) -> bool:
    variables = variables_of(problem)
    return not variables.keys().isdisjoint(names_in(parse(without_hats(left_side), variables=variables)))


def check_answers(
    problem: Problem, vocabulary: Vocabulary, answers: Mapping[str, str | Figure], shared: Shared | None = None
) -> Checked:
    """Anything that the problem asks for, but that has no answer, is blank."""
    asks = {ask.spelling: ask for ask in problem.asked}
    for spelling in answers:
        expr = vocabulary.read(spelling)
        if isinstance(expr, Relation) or not names_in(expr):
            raise InputError(f"{spelling} is not a name. An answer is NAME=VALUE, as in byx=0.9.")
        if isinstance(expr, Sym) and opened(expr.name)[0] in GROUPS:
            raise InputError(f"{spelling} is several values. Give each as an answer of its own, as in mean_x=3.")
        asks.setdefault(spelling, Ask(spelling, expr))
    working = worked_out(replace(problem, asked=tuple(asks.values()), derivation=bool(problem.derivation)), shared)
    answered = {asks[spelling].expr for spelling in answers}
    blanks = [
        spelling
        for spelling in (to_be_marked(working) if problem.asked else ())
        if (asks[spelling].expr if spelling in asks else vocabulary.read(spelling)) not in answered
        and (spelling in asks or _is_in_a_group(spelling, working, problem))
    ]
    everything = {**answers, **dict.fromkeys(blanks, "")}
    return Checked(working, everything, judge(working, everything))


def _is_in_a_group(spelling: str, working: Working, problem: Problem) -> bool:
    groups = (working.answers[ask.spelling.rstrip("_")] for ask in problem.asked)
    return any(isinstance(group, Group) and spelling in group.members for group in groups)
