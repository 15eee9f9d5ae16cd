"""One version's two documents, and its row of the key."""

from collections.abc import Sequence
from dataclasses import replace

from stepsolve.document import Block, Document, Equation, Pair, Result, Section, Table, Value, Worked
from stepsolve.engine.notation import Notation
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import as_fraction
from stepsolve.maths.tree import Expr, Sym, num
from stepsolve.problem import Problem


def question_sheet(key: Document, problems: Sequence[Problem]) -> Document:
    """The key's questions, with their data, and nothing that gives an answer away."""
    sheets = []
    for worked, problem in zip(key.problems, problems, strict=True):
        blocks = [block for section in worked.sections if section.kind == "question" for block in section.blocks]
        *given, asked = (replace(block, number=None) if isinstance(block, Equation) else block for block in blocks)
        section = Section("question", "Question", (*given, *_data_table(problem), asked))
        sheets.append(Worked(worked.id, worked.title, (section,)))
    return Document(tuple(sheets), key.title)


def _data_table(problem: Problem) -> list[Block]:
    if not (data := problem.data):
        return []
    notation = Notation(problem)

    def cells(name: str, column: Column) -> list[Expr]:
        letters = [data.unknowns.get((name, row)) for row in range(data.rows)]
        return [Sym(letter) if letter else num(as_fraction(cell)) for letter, cell in zip(letters, column, strict=True)]

    names = dict.fromkeys([*data.predictors, data.response, *data.columns])
    columns: dict[Expr | str, list[Expr]] = {notation.variable(n): cells(n, data.columns[n]) for n in names}
    for header, column in ((Sym("f"), data.frequencies), ("Trials", data.trials)):
        if column is not None:
            columns[header] = cells("", column)
    rows = tuple(tuple((cell,) for cell in row) for row in zip(*columns.values(), strict=True))
    return [Table(("Data",), tuple((header,) for header in columns), rows)]


def as_answer(result: Result) -> str:
    """An answer as a student could type it."""
    if isinstance(result, Pair):
        low, high = (end.shown.text if end else far for end, far in ((result.low, "-inf"), (result.high, "inf")))
        return f"({low} to {high})"
    return result.shown.text if isinstance(result, Value) else "yes" if result else "no"
