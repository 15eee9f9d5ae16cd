"""What nonlinear least squares and logistic regression share: a fit by iteration, and what follows from its matrix."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from stepsolve.document import Equation, Fit, Group, Text, series, text
from stepsolve.engine.identities import constant
from stepsolve.engine.letters import Letters
from stepsolve.engine.quantity import Outcome, Quantity
from stepsolve.engine.signs import with_answers
from stepsolve.engine.systems.newton import RowByRow, Start, Sums, show_inverse, tabulate_steps, work_step
from stepsolve.engine.working import TableColumn, Working, statement
from stepsolve.errors import listed
from stepsolve.maths.column import Column
from stepsolve.maths.iteration.arrays import DECIMALS, FLOATS, Array, as_number, without_traps
from stepsolve.maths.iteration.curve import curve_of
from stepsolve.maths.iteration.descent import Fitted
from stepsolve.maths.iteration.losses import Loss
from stepsolve.maths.iteration.surface import Point, Surface
from stepsolve.maths.numbers import as_fraction
from stepsolve.maths.tree import Expr, Sym, call, equals, num, substitute
from stepsolve.names import numbers_in, opened
from stepsolve.problem import Data
from stepsolve.topics.inference import Inference, quadratic_form
from stepsolve.topics.linear.notation import ModelNotation
from stepsolve.topics.linear.rows import Rows
from stepsolve.topics.linear.singular import refuse_too_few_points
from stepsolve.topics.topic import Topic


class IteratedTopic(Topic):
    notation: ModelNotation
    method: str
    """The name of its steps, which starts their sections' titles."""
    matrix_symbol: Expr
    total_symbol: Expr
    sums: Sums

    def __init__(self, working: Working, letters: Letters, notation: ModelNotation, loss: Loss) -> None:
        super().__init__(working, notation)
        self.loss = loss
        self.letters, self.model = letters, letters.model
        self.curve = curve_of(self.model.right, self.model.parameters)
        self.refs: Mapping[str, str] = {}
        self._starts: dict[tuple[Fraction, ...], Start] = {}
        self.inference = Inference(self)
        self.reporters |= self.inference.reporters() | {"line": self.report_model, "y()": self.report_estimate}
        self.finders: dict[str, Callable[[str], Quantity]] = {
            "n": self.count,
            "df": self.freedom,
            "se()": self.standard_error,
            "residual()": self.residual,
        }
        if self.problem.data:
            working.fit = self.fit

    # What each kind of model supplies

    @abstractmethod
    def columns(self) -> dict[str, Column]:
        """The checked columns that the loss needs, beside the predictors."""

    @abstractmethod
    def find_minimum(self) -> Fitted:
        """The starting values, the steps from them, and their limit. It says where the values came from."""

    @abstractmethod
    def show_rows(self, start: Start) -> None:
        """Print what the first step needs from each row."""

    @abstractmethod
    def say_settled(self, moved: bool) -> None:
        """Say why the limit is the answer. `moved` is false if the starting values were right already."""

    @abstractmethod
    def error_of_estimate(self, name: str) -> Quantity:
        """The standard error of anything but a parameter."""

    @abstractmethod
    def state_model(self, right: Expr) -> None:
        """Put the fitted model in the answer."""

    @abstractmethod
    def scaled(self, error: Expr) -> Expr:
        """A standard error, from the root of its entry in the inverse matrix."""

    @abstractmethod
    def plotted(self, right: Expr) -> tuple[str, Column, Expr]:
        """The label of a plot's vertical axis, the observed values, and the formula for the fitted ones."""

    # The fit

    @property
    def data(self) -> Data:
        return self.rows.data

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.problem)

    def usual(self) -> list[str]:
        return ["line"]

    def prepare(self) -> None:
        working, letters = self.working, self.letters
        refuse_too_few_points(self.model, self.rows)
        self.inputs = {name: self.data.columns[name] for name in self.data.predictors} | self.columns()
        with without_traps():
            self.rough = Surface.of(self.curve, self.loss, FLOATS, self.inputs)
            self.precise = Surface.pooled(self.curve, self.loss, self.inputs, self.data.predictors)
            working.section("Starting values")
            values, path, minimum = self.find_minimum()
            assert minimum
            self.minimum = minimum
            start = self.start_at(values)
        working.say("Start from {}.", series([equals(Sym(name), value) for name, value in start.values.items()]))
        working.section(f"The first {self.method} step")
        self.show_rows(start)
        if path[1:]:
            ref = self.refs.get("step", "the step's equations")
            work_step(working, letters, self.sums, start, path[1].damping, ref)
            working.section("The remaining steps")
            tabulate_steps(working, letters, path, self.minimum, self.total_symbol)
        self.say_settled(moved=bool(path[1:]))
        for name, value in zip(self.model.parameters, self.minimum.parameters, strict=True):
            self.shown[name] = working.known(name, Sym(name), as_number(value))
            working.add(Equation(text("At the limit"), equals(Sym(name), self.shown[name]), name=name))

    def start_at(self, values: Sequence[Fraction]) -> Start:
        if (key := tuple(values)) not in self._starts:
            named = {name: constant(Sym(name), v) for name, v in zip(self.model.parameters, values, strict=True)}
            point = Point(self.precise, DECIMALS.numbers(values))
            self._starts[key] = Start(named, point, RowByRow(self.precise, self.inputs, point.parameters))
        return self._starts[key]

    def named(self, places: Iterable[int]) -> str:
        return listed(self.model.parameters[place].rstrip("_") for place in places)

    def data_columns(self) -> list[TableColumn]:
        data = self.data
        columns = {self.notation.variable(name): data.columns[name] for name in data.predictors}
        columns |= {} if data.frequencies is None else {self.letters.frequency: data.frequencies}
        return [TableColumn(symbol, column, in_full=True) for symbol, column in columns.items()]

    @cached_property
    def final(self) -> Array:
        """The parameters that the working goes on with."""
        return DECIMALS.numbers(self.shown[name].value for name in self.model.parameters)

    # Numbers

    def work_out(self, name: str) -> Quantity | None:
        head, inside = opened(name)
        finder = self.finders.get(f"{head}()" if inside else name)
        return finder(name) if finder else None

    def count(self, name: str) -> Quantity:
        return self.working.known(name, self.notation.symbol(name), self.rows.count, in_full=True)

    def freedom(self, name: str) -> Quantity:
        formula = self.quantity("n") - len(self.model.parameters)
        reason = text("Degrees of freedom, one fewer for each parameter")
        return self.working.calculate(name, self.notation.symbol(name), formula, reason)

    @cached_property
    def inverse(self) -> list[list[Quantity]]:
        """The inverse of the matrix of a step's equations at the limit, printed when first needed."""
        return show_inverse(self.working, self.letters, self.minimum, self.matrix_symbol)

    def standard_error(self, name: str) -> Quantity:
        subject = opened(name)[1]
        if subject not in self.model.parameters:
            return self.error_of_estimate(name)
        place = self.model.parameters.index(subject)
        formula = self.scaled(call("sqrt", self.inverse[place][place]))
        return self.working.calculate(
            name, self.notation.symbol(name), formula, text("Standard error of {}", Sym(subject))
        )

    def residual(self, name: str) -> Quantity:
        observed = constant(Sym(self.data.response), numbers_in(name)[-1])
        expected = self.expected(self.quantity(f"y({opened(name)[1].rpartition(',')[0]})"))
        return self.working.calculate(name, self.notation.symbol(name), observed - expected, text("Residual"))

    def expected(self, estimate: Quantity) -> Expr:
        """The mean of the response where this is the estimate."""
        return estimate

    def at(self, formula: Expr, estimate: str) -> Expr:
        """A formula with the fitted parameters, at the place of an estimate such as `y(3,4)`."""
        place = zip(self.data.predictors, numbers_in(estimate), strict=False)
        values = {name: constant(self.notation.variable(name), value) for name, value in place}
        return substitute(formula, values | {name: self.shown[name] for name in self.model.parameters})

    def spread(self, slopes: Sequence[Expr]) -> Expr:
        """The root of gᵀCg, where g holds an estimate's derivatives by the parameters."""
        return call("sqrt", quadratic_form(dict(enumerate(slopes)), lambda j, k: self.inverse[j][k]))

    # Answers

    def report_model(self, _: str) -> Group:
        found = {name: self.shown[name] for name in self.model.parameters}
        self.state_model(with_answers(self.working, self.model.right, found))
        self.working.conclude("That is, {}.", series([statement(quantity) for quantity in found.values()]))
        return self.group(dict(found))

    def report_estimate(self, name: str) -> Outcome:
        self.report("line")
        estimate = self.quantity(name)
        warning = self.rows.outside(numbers_in(name))
        self.working.conclude("The {} is {}.{}", self.notation.meaning(name), self.with_unit(estimate), warning)
        return estimate

    def with_unit(self, estimate: Quantity) -> Text:
        return (statement(estimate),)

    def fit(self) -> Fit:
        predictor, *others = self.data.predictors
        values = {name: num(as_fraction(self.shown[name].value)) for name in self.model.parameters}
        label, observed, formula = self.plotted(substitute(self.model.right, values))
        wanted = frozenset({"residuals"} & self.reported.keys())
        fitted = self.rows.column(formula) if wanted or others else None
        marks = [
            (numbers_in(name)[0], found.true)
            for name, found in self.reported.items()
            if name.startswith("y(") and isinstance(found, Quantity) and not others and isinstance(self.model.left, Sym)
        ]
        return Fit(
            variables=("x", "y"),
            axis_labels=(self.notation.axis_label(predictor), label),
            points=None if others else (self.data.columns[predictor], observed),
            curve=None if others else substitute(formula, {predictor: Sym("x")}),
            marks=tuple(marks),
            fitted=fitted,
            residuals=None if fitted is None else observed - fitted,
            wanted=wanted,
            frequencies=self.data.frequencies,
            weights=self.rows.weights,
        )
