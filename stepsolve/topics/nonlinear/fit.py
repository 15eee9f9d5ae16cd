"""The working of a nonlinear fit, from its starting values to its minimum."""

from collections.abc import Mapping
from functools import partial

from stepsolve.document import series, text
from stepsolve.engine.identities import constant
from stepsolve.engine.letters import Letters
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.systems.newton import Start, tidy_number, to_figures
from stepsolve.engine.working import TableColumn, Working
from stepsolve.errors import InputError, NoAnswerError
from stepsolve.maths.column import Column
from stepsolve.maths.evaluate import evaluate
from stepsolve.maths.iteration.arrays import FLOATS, Array
from stepsolve.maths.iteration.descent import Fitted, Minimum, follow
from stepsolve.maths.iteration.losses import OBSERVED, SQUARES, WEIGHT
from stepsolve.maths.iteration.surface import Patch, Point
from stepsolve.maths.numbers import as_fraction
from stepsolve.maths.tree import Sym, equals, names_in, num, substitute, times
from stepsolve.topics.iterated import IteratedTopic
from stepsolve.topics.linear.notation import ModelNotation
from stepsolve.topics.nonlinear.derivation import GaussNewton, Symbols
from stepsolve.topics.nonlinear.starting import from_round_figures, searched

_ROWS_TRIED_AS_EXAMPLE = 5
_MOST_DERIVATIVES_WORKED = 4


def _errors(patch: Patch) -> Array:
    return patch.data[OBSERVED] - patch.fitted


def _slopes(place: int, patch: Patch) -> Array:
    return patch.jacobian[place]


class NonlinearFit(IteratedTopic):
    method = "Gauss–Newton"

    def __init__(self, working: Working) -> None:
        problem, letters = working.problem, Letters.of(working.problem)
        if problem.method not in (None, "gauss-newton"):
            raise InputError(
                f"--method {problem.method} does not fit this model, which is not linear in its parameters. "
                "Leave it out, or use --method gauss-newton."
            )
        self.symbols = symbols = Symbols(letters)
        notation = ModelNotation(problem, letters.model)
        notation.own["ss_residual"] = symbols.total
        notation.meanings["ss_residual"] = text("least sum of squared errors")
        super().__init__(working, letters, notation, SQUARES)
        self.sums, self.matrix_symbol, self.total_symbol = symbols.sums, symbols.matrix, symbols.total

    def derive(self) -> None:
        letters = self.letters
        self.refs = self.working.derivation(
            (self.method, letters), "Derivation", lambda first: GaussNewton(letters, first).derived()
        )

    def state_given(self) -> None:
        super().state_given()
        weights, symbol = self.problem.weights, self.letters.user_weight
        weighted = (
            text(", with the weights {}", symbol if weights == symbol else equals(symbol, weights)) if weights else ()
        )
        self.working.say("The model is {}{}.", equals(self.model.left, self.model.right), weighted)

    def columns(self) -> dict[str, Column]:
        counted = self.rows.counted or Column([1] * self.data.rows)
        return {OBSERVED: self.rows.column(self.model.left), WEIGHT: counted}

    def find_minimum(self) -> Fitted:
        working, given, parameters = self.working, self.problem.start, self.model.parameters
        if len(given) == len(parameters):
            start = [given[name] for name in parameters]
            if not Point(self.rough, FLOATS.numbers(start)).is_defined:
                numbers = {name: num(value) for name, value in given.items()}
                self.rows.column(substitute(self.model.right, numbers), "Give other values with --start.")
                raise NoAnswerError(
                    "At the starting values, the model or a derivative of it is infinite or too large in some row. "
                    "Give other values with --start, or leave it out."
                )
            if (fitted := follow(self.rough, self.precise, start)).minimum:
                self.warn_of_a_lower_minimum(fitted.minimum)
                return fitted
            working.say(
                "From the given values, {}, the steps do not settle on a minimum, so other values are needed.",
                series([equals(Sym(name), given[name]) for name in parameters]),
            )
            given = {}
        if (best := searched(self.rough, self.data.predictors, given)) is None:
            raise NoAnswerError(
                "The model has no value in some row for any trial values of its parameters, as with a logarithm of "
                "zero, a division by zero or a huge number. Check the model and the units, or give values with --start."
            )
        working.say(
            "The steps need a first guess. A numerical search over many trial values{} suggests round figures near "
            "which the sum of squares is least.",
            text(" of {}", series([Sym(name) for name in parameters if name not in given])) if given else (),
        )
        return from_round_figures(self.rough, self.precise, best, given)

    def warn_of_a_lower_minimum(self, minimum: Minimum) -> None:
        best = searched(self.rough, self.data.predictors, {})
        if best is not None and (other := Point(self.rough, best)).total < float(minimum.total) * 0.999:
            values = [equals(name, to_figures(v, 4)) for name, v in zip(self.letters.parameters, best, strict=True)]
            self.working.conclude(
                "Take care: the given starting values lead only to a local minimum. Near {} the sum of squares is "
                "lower, about {} against {}. Leave out the starting values to look there.",
                series(values),
                to_figures(other.total, 4),
                to_figures(minimum.total, 4),
            )

    def show_rows(self, start: Start) -> None:
        symbols, data, left, column = self.symbols, self.data, self.model.left, start.table.column
        self.work_one_row(start.values)
        columns = [*self.data_columns(), TableColumn(left, self.inputs[OBSERVED], in_full=True)]
        if self.rows.weights is not None:
            columns.append(TableColumn(self.letters.user_weight, self.rows.weights))
        columns += [column(symbols.value, lambda patch: patch.fitted), column(symbols.error, _errors)]
        columns += [column(symbol, partial(_slopes, j)) for j, symbol in enumerate(symbols.slopes)]
        squared = times(self.letters.weight, symbols.error**2)
        columns.append(column(squared, lambda patch: _errors(patch) * patch.pulls, tidy_number(start.point.total)))
        self.working.table(text("The model, its errors and its derivatives at the starting values"), columns, data.rows)

    def work_one_row(self, start: Mapping[str, Quantity]) -> None:
        """Put the numbers into the formulas for one of the first rows, preferring one without zeros."""
        working, symbols, data = self.working, self.symbols, self.data
        formulas = [self.model.right, *self.curve.slopes[:_MOST_DERIVATIVES_WORKED]]
        first_rows = range(min(data.rows, _ROWS_TRIED_AS_EXAMPLE))
        for row in sorted(first_rows, key=lambda row: not all(data.columns[name][row] for name in data.predictors)):
            cells = {name: constant(Sym(name), as_fraction(data.columns[name][row])) for name in self.model.variables}
            values = {**cells, **start}
            try:
                for formula in formulas:
                    evaluate(formula, {name: quantity.value for name, quantity in values.items()})
            except ArithmeticError:
                continue
            working.say(
                "In row {}, {}.", num(row + 1), series([equals(Sym(name), cell) for name, cell in cells.items()])
            )
            value = working.calculate("", symbols.value, substitute(formulas[0], values), text("The model's value"))
            working.calculate("", symbols.error, substitute(self.model.left, values) - value, text("The error"))
            for parameter, symbol, slope in zip(self.letters.parameters, symbols.slopes, formulas[1:], strict=False):
                if names_in(slope):
                    working.calculate("", symbol, substitute(slope, values), text("The derivative by {}", parameter))
            return

    def say_settled(self, moved: bool) -> None:
        self.working.say(
            "{} There the gradient of {} is zero and its matrix of second derivatives is positive definite, so this is "
            "a minimum.",
            "The changes shrink to zero." if moved else "The starting values need no change.",
            self.total_symbol,
        )
