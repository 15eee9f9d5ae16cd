"""The table of fitted values and residuals, for any fitted model."""

from functools import reduce
from operator import mul

from stepsolve.document import Group, text
from stepsolve.engine.working import TableColumn
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number
from stepsolve.maths.tree import Expr, Sym, call, equals, times
from stepsolve.topics.topic import Topic


def report_residuals(
    topic: Topic, observed: Column, fitted: Column, left: Expr | None = None, weights: Column | None = None
) -> Group:
    tabulate_residuals(topic, observed, fitted, left, weights)
    return point_to_residuals(topic)


def point_to_residuals(topic: Topic) -> Group:
    topic.working.conclude("The fitted values and residuals are in the table above.")
    return Group(())


def tabulate_residuals(
    topic: Topic, observed: Column, fitted: Column, left: Expr | None, weights: Column | None
) -> tuple[Expr, Number]:
    """Returns Σe² and its value. `left` is what the model explains, if that is not the response itself."""
    data, notation, model = topic.problem.data, topic.notation, topic.problem.model
    assert data
    residuals, e = observed - fitted, notation.symbol("residual")
    factors: dict[Expr, Column] = {
        model.unused(*letters) if model else Sym(letters[0]): column
        for letters, column in (("fgh", data.frequencies), ("wvu", weights))
        if column is not None
    }
    counted = reduce(mul, factors.values(), residuals)
    left = left or notation.variable(data.response)
    columns = [TableColumn(notation.variable(name), data.columns[name], in_full=True) for name in data.predictors]
    columns += [
        TableColumn(left, observed, in_full=True),
        TableColumn(call("hat", left), fitted, in_full=not residuals.exact),
    ]
    columns.append(TableColumn(equals(e, left - call("hat", left)), residuals, "" if factors else residuals.total()))
    columns += [TableColumn(symbol, column, in_full=True) for symbol, column in factors.items()]
    squares, total = times(*factors, e**2), counted.dot(residuals)
    columns.append(TableColumn(squares, lambda row: counted[row] * residuals[row], total))
    topic.working.table(text("Fitted values and residuals"), columns, data.rows)
    return call("sum", squares), total
