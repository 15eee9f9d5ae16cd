"""The opening of a solution: what is given."""

from stepsolve.document import Text, series, text
from stepsolve.engine.notation import Notation
from stepsolve.engine.working import Working
from stepsolve.maths.tree import Sym, equals


def state_given(working: Working, notation: Notation) -> None:
    problem, data = working.problem, working.problem.data
    for paragraph in problem.question.split("\n\n") if problem.question else ():
        working.say("{}", " ".join(paragraph.split()))
    if data:
        variables = series([_described(notation, name) for name in (*data.predictors, data.response)])
        if data.frequencies is not None:
            working.say(
                "The data are {} pairs of {}, each with its frequency {}.", f"{data.rows:,}", variables, Sym("f")
            )
        elif data.trials is not None:
            working.say("The data are {} groups, with {}.", f"{data.rows:,}", variables)
        else:
            working.say("The data are {} observations of {}.", equals(notation.symbol("n"), data.rows), variables)
        for note in data.notes:
            working.say("{}", note)
    elif problem.labels:
        working.say("The variables are {}.", series([_described(notation, letter) for letter in "xy"]))
    if problem.facts:
        working.say("Given: {}.", series([notation.in_symbols(fact) for fact in problem.facts]))


def _with_unit(notation: Notation, variable: str) -> str:
    label, unit = notation.problem.labels.get(variable), notation.problem.units.get(variable)
    return ", ".join(filter(None, [label, unit and f"in {unit}"]))


def _described(notation: Notation, name: str) -> Text:
    variable = notation.variable(name)
    description = _with_unit(notation, variable.name)
    return text("{} ({})", variable, description) if description else (variable,)
