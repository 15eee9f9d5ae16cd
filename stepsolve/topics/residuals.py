"""The table of fitted values and residuals, for any fitted model."""

from stepsolve.document import Group, text
from stepsolve.engine.working import TableColumn
from stepsolve.maths.column import Column
from stepsolve.maths.tree import Expr, Sym, call, equals
from stepsolve.topics.topic import Topic


def report_residuals(topic: Topic, observed: Column, fitted: Column, left: Expr | None = None) -> Group:
    """`left` is what the model explains, if that is not the response itself."""
    data, notation = topic.problem.data, topic.notation
    assert data
    residuals, e = observed - fitted, notation.symbol("residual")
    counted = residuals if data.frequencies is None else residuals * data.frequencies
    left = left or notation.variable(data.response)
    columns = [TableColumn(notation.variable(name), data.columns[name], in_full=True) for name in data.predictors]
    columns += [TableColumn(left, observed, in_full=True), TableColumn(call("hat", left), fitted)]
    if data.frequencies is None:
        columns.append(TableColumn(equals(e, left - call("hat", left)), residuals, residuals.total()))
    else:
        columns += [
            TableColumn(equals(e, left - call("hat", left)), residuals),
            TableColumn(Sym("f"), data.frequencies),
        ]
    squares = e**2 if data.frequencies is None else Sym("f") * e**2
    columns.append(TableColumn(squares, lambda row: counted[row] * residuals[row], counted.dot(residuals)))
    topic.working.table(text("Fitted values and residuals"), columns, data.rows)
    topic.working.conclude("The fitted values and residuals are in the table above.")
    return Group(())
