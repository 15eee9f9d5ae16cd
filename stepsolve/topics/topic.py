"""What every kind of question does: state the question, derive, work out each thing asked, and answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from stepsolve.document import Group, Text, series, text
from stepsolve.engine.facts.rules import routes
from stepsolve.engine.identities import OF_ANY_MODEL, Identity, of_a_test
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Outcome, Quantity
from stepsolve.engine.working import Working, short_places, statement
from stepsolve.errors import InputError, NoAnswerError
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import size
from stepsolve.maths.tree import Expr, Sym, names_in, substitute
from stepsolve.names import opened
from stepsolve.problem import Ask
from stepsolve.topics.question import state_given

_FAR_FROM_ZERO = 50  # times the spread of the values
_ROWS_TO_JUDGE_BY = 100

Reporter: TypeAlias = Callable[[str], Outcome | Group]
"""Works out a name such as `ci(b1)` or `anova`, and adds its sentences to the answer."""


class LinearFit(NamedTuple):
    """A least-squares fit, row by row. `terms` has the column of each basis function, with 1 for the intercept."""

    terms: Mapping[Expr, Column]
    observed: Column
    fitted: Column
    weights: Column | None = None


class Topic(ABC):
    """A subclass gives `derive`, `usual` and `work_out`, and adds to `reporters` what is more than one number."""

    statistic = "t"
    """The letter of its test statistic: `t`, or `z` for a large-sample test."""

    def __init__(self, working: Working, notation: Notation) -> None:
        self.working, self.problem, self.notation = working, working.problem, notation
        self.reporters: dict[str, Reporter] = {}
        self.reported: dict[str, Outcome | Group] = {}
        self.shown: dict[str, Quantity] = {}

    @abstractmethod
    def derive(self) -> None:
        """Add the derivation. It needs no data."""

    @abstractmethod
    def usual(self) -> list[str]:
        """What to find when nothing is asked."""

    @abstractmethod
    def work_out(self, name: str) -> Quantity | None:
        """Print the steps to a name; None leaves it to the formulas that every model shares."""

    def prepare(self) -> None:  # noqa: B027 (a step that a topic may not need)
        """Check the inputs, and do any working that every answer needs."""

    def linear_fit(self) -> LinearFit:
        """Print the fit, if it is not yet printed, and return its rows."""
        raise NoAnswerError("These checks are for a model fitted by linear least squares.")

    def derives_unasked(self) -> bool:
        return self.problem.data is not None

    def solve(self) -> None:
        working, problem = self.working, self.problem
        asked: list[Text] = []
        working.section("Question", "question")
        self.state_given()
        question = working.entries
        if self.derives_unasked() if problem.derivation is None else problem.derivation:
            self.derive()
        working.section("Working")
        self.prepare()
        for ask in problem.asked or [Ask(name.rstrip("_"), Sym(name)) for name in self.usual()]:
            name = ask.expr.name if isinstance(ask.expr, Sym) else self.name_expression(ask.expr)
            working.answers[ask.spelling] = self.report(name)
            meaning = self.notation.meaning(name)
            asked.append(meaning if str(meaning[0]).startswith("whether") else text("the {}", meaning))
        working.entries = question
        working.say("Find {}.", series(list(dict.fromkeys(asked))))
        if unused := [name for name in problem.use if name not in working.named]:
            raise InputError(f"--use {unused[0]} changes nothing: this working never finds {unused[0]}.")

    def state_given(self) -> None:
        state_given(self.working, self.notation)

    def name_expression(self, expr: Expr) -> str:
        """Give a name to an expression that was asked for, so that it can be found like any other."""
        name = f"expression {len(self.working.answers) + 1}"
        self.notation.own[name] = self.notation.in_symbols(expr)
        self.define(name, expr)
        return name

    def define(self, name: str, expr: Expr) -> None:
        formula = substitute(expr, {operand: self.quantity(operand) for operand in names_in(expr)})
        self.shown[name] = self.working.calculate(name, self.notation.symbol(name), formula, text("The expression"))

    def quantity(self, name: str) -> Quantity:
        """A named number. Its steps are printed the first time that it is needed."""
        if name not in self.shown:
            self.shown[name] = self.work_out(name) or self._from_shared_formulas(name)
        return self.shown[name]

    def _from_shared_formulas(self, name: str) -> Quantity:
        usual = (identity for identity in OF_ANY_MODEL if identity.names[0] == name)
        if not (identity := of_a_test(name, self.problem, self.statistic) or next(usual, None)):
            raise NoAnswerError(f"{name} does not apply to this kind of question.")
        return next(routes([identity])).show(self)

    def cite(self, name: str, identity: Identity) -> Text:
        return ()

    def report(self, name: str) -> Outcome | Group:
        """Work out a name and put it in the answer, once."""
        if name not in self.reported:
            self.working.resume()
            head, inside = opened(name)
            reporter = self.reporters.get(f"{head}()" if inside else name, self.report_number)
            self.reported[name] = reporter(name)
        return self.reported[name]

    def report_number(self, name: str) -> Outcome | Group:
        quantity = self.quantity(name)
        self.conclude_number(name, quantity)
        return quantity

    def conclude_number(self, name: str, quantity: Quantity) -> None:
        value = statement(quantity, "degrees" if name == "angle" else "")
        meaning = self.notation.meaning(name)
        if meaning[0] == "value of ":
            self.working.conclude("{}.", value)
        else:
            self.working.conclude("The {} is {}.", meaning, value)

    def caution_about_rounding(self, slopes: Iterable[Quantity]) -> None:
        """With years for x, say, the rounded equation of the answer can be far from the fit."""
        data = self.problem.data
        if not data or all(short_places(slope.true) in range(4) for slope in slopes):
            return
        for name in data.predictors:
            low, high = data.columns[name].take(range(min(data.rows, _ROWS_TO_JUDGE_BY))).extremes()
            if min(size(low), size(high)) > _FAR_FROM_ZERO * (high - low) > 0:
                self.working.conclude(
                    "As {} is far from 0, an estimate from this equation needs more digits than are shown here.",
                    self.notation.variable(name),
                )

    def report_each(self, names: Iterable[str]) -> Group:
        outcomes = {name: self.report(name) for name in names}
        return self.group(outcomes)

    def group(self, members: dict[str, Outcome | Group]) -> Group:
        """Make these answers part of the solution's, under their own names."""
        for name, outcome in members.items():
            self.working.answers.setdefault(name.rstrip("_"), outcome)
        return Group(tuple(name.rstrip("_") for name in members))
