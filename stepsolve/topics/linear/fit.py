"""A model that is linear in its parameters: its normal equations with the numbers in, and their solution."""

from collections.abc import Sequence
from functools import cached_property

from stepsolve.document import Text, text
from stepsolve.engine.deriving.basis import basis_of
from stepsolve.engine.deriving.closed_forms import about_the_means, centred_symbol
from stepsolve.engine.deriving.straightening import Straightening
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.systems import row_reduction
from stepsolve.engine.systems.elimination import MOST_IN_FULL, MOST_LISTED, Unknown, eliminate
from stepsolve.engine.systems.symmetric import SymmetricSystem
from stepsolve.engine.working import Working
from stepsolve.errors import InputError
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number
from stepsolve.maths.tree import ONE, Expr, Neg, Sym, add, equals, names_in
from stepsolve.progress import tracked
from stepsolve.topics.inference import Inference
from stepsolve.topics.linear import singular
from stepsolve.topics.linear.derivation import derive_model, show_straightening
from stepsolve.topics.linear.notation import ModelNotation
from stepsolve.topics.linear.rows import Rows
from stepsolve.topics.linear.sums import Sums
from stepsolve.topics.residuals import tabulate_residuals
from stepsolve.topics.topic import LinearFit, Topic

_METHODS = ("normal-equations", "sums", "matrix", "deviations", "linearise")
_NO_TRANSFORMATION = "Leave that row out, or fit the curve as it stands with --method gauss-newton."


class LinearModel(Topic):
    """`typed` is the user's model, and `model` the one that is fitted: they differ after a `straightening`."""

    notation: ModelNotation

    def __init__(self, working: Working, straightening: Straightening | None) -> None:
        problem = working.problem
        assert problem.model
        self.typed, self.straightening = problem.model, straightening
        self.model = straightening.model if straightening else problem.model
        super().__init__(working, ModelNotation(problem, self.model))
        basis = basis_of(self.model, self.notation.counted)
        assert basis
        self.basis, self.functions = basis, basis.functions
        self.method = problem.method or ("matrix" if problem.style.method == "matrix" else "normal-equations")
        self.unknowns = [Unknown(name, Sym(name), ()) for name in self.model.parameters]
        self.refs: dict[str, str] = {}
        self.inference = Inference(self)
        self._refuse_other_methods()

    def _refuse_other_methods(self) -> None:
        if self.method not in _METHODS:
            raise InputError(
                f"--method {self.method} is for a plain straight line. For this model, choose normal-equations, "
                "matrix, deviations or gauss-newton."
            )
        if self.method == "deviations" and not (ONE in self.functions and 2 <= len(self.functions) <= MOST_LISTED):
            raise InputError(
                f"--method deviations needs a model with a constant and up to {MOST_LISTED - 1} other terms. "
                "Choose normal-equations or matrix."
            )

    @cached_property
    def rows(self) -> Rows:
        if self.straightening:
            return Rows(self.problem, self.straightening.variables, _NO_TRANSFORMATION)
        return Rows(self.problem)

    @cached_property
    def sums(self) -> Sums:
        return Sums(self.working, self.basis, self.rows, self.notation)

    @cached_property
    def system(self) -> SymmetricSystem:
        singular.refuse_too_few_points(self.model, self.rows)
        terms = tracked(self.functions, "Adding up, term")
        system = SymmetricSystem([[self.sums.value(f, g) for g in self.functions] for f in terms])
        singular.refuse_dependent_columns(self.problem, self.basis, self.rows, system)
        if not (system.is_exact and self.sums.weighted(self.basis.target).exact):
            singular.refuse_lost_digits(system)
        return system

    @cached_property
    def scale(self) -> Expr | None:
        """What is fitted, in terms of the response, unless that is the response itself."""
        left = self.rows.in_full(self.model.left)
        return None if isinstance(left, Sym) else left

    @cached_property
    def letters(self) -> row_reduction.Letters:
        taken = [name.rstrip("_") for name in (*self.typed.parameters, *names_in(self.model.right, self.model.left))]
        taken = [name for name in taken if name not in self.typed.variables or name.isupper()]
        return row_reduction.letters_besides(taken, self.notation.counted is not None)

    def state_given(self) -> None:
        super().state_given()
        self.working.say("The model is {}.", equals(self.typed.left, self.typed.right))
        weights, symbol = self.problem.weights, self.notation.weight
        if weights and symbol:
            self.working.say(
                "Each observation has the weight {}.", symbol if symbol == weights else equals(symbol, weights)
            )
        self.system  # noqa: B018 (data that cannot be fitted are refused before any long derivation)

    def derive(self) -> None:
        if not self.problem.data:
            singular.refuse_dependent_terms(self.problem, self.basis)
        if self.straightening:
            show_straightening(self.working, self.typed, self.straightening)
        self.refs = derive_model(self.working, self.model, self.notation.counted, self.method)
        if not self.problem.data and self.method == "matrix":
            self.working.section("In matrices", "derivation")
            self._set_out(())
        if not self.problem.data and self.straightening and self.straightening.back:
            self.working.section("The way back", "derivation")
            for name, formula in self.straightening.back.items():
                self.working.display((), equals(Sym(name), formula))

    def prepare(self) -> None:
        if self.straightening and not self.refs:
            show_straightening(self.working, self.typed, self.straightening)
            self.working.section("Working")
        terms = [*self.functions, self.basis.target]
        if self.method == "matrix":
            self._set_out([self.rows.column(term) for term in terms])
        self.working.add(self.sums.entries)
        listed = len(self.functions) if len(self.functions) <= MOST_LISTED else 2
        equations = [
            [self.sums.quantity(first, second, printed=j < listed) for second in terms]
            for j, first in enumerate(self.functions)
        ]
        self.shown |= zip(self.model.parameters, self._solve(equations), strict=True)

    def _set_out(self, columns: Sequence[Column]) -> None:
        terms = [*self.functions, self.basis.target]
        row_reduction.set_out(self.working, self.letters, self.unknowns, terms, columns, self.notation.counted)

    def _solve(self, equations: list[list[Quantity]]) -> list[Quantity]:
        if self.method == "deviations":
            return self._solve_about_the_means(equations)
        if self.method == "matrix" and len(equations) <= MOST_LISTED:
            row_reduction.show_products(self.working, self.letters, equations)
        if self.method == "matrix" and len(equations) <= MOST_IN_FULL:
            return row_reduction.reduce_rows(self.working, self.letters, self.unknowns, equations)
        rows = [(self._reason(unknown), row) for unknown, row in zip(self.unknowns, equations, strict=True)]
        return eliminate(self.working, self.unknowns, rows, self.system)

    def _reason(self, unknown: Unknown) -> Text:
        if ref := self.refs.get(unknown.name):
            return text("With the sums in {}", ref)
        return text("Put the sums into the normal equation for {}", unknown.symbol)

    def _solve_about_the_means(self, equations: list[list[Quantity]]) -> list[Quantity]:
        place, working = self.functions.index(ONE), self.working
        others = [j for j in range(len(equations)) if j != place]
        totals, size, centred = equations[place], len(others), {}
        for j, row in enumerate(others):
            for k, column in list(enumerate([*others, -1]))[j:]:
                formula = about_the_means(equations[row][column], totals[row], totals[column], totals[place])
                reason = text("Sum of {} about the mean{}", *(("squares", "") if j == k else ("products", "s")))
                centred[j, k] = centred[k, j] = working.calculate("", centred_symbol(j, k, size), formula, reason)
        unknowns, constant = [self.unknowns[j] for j in others], self.unknowns[place]
        rows = [(self._reason(each), [centred[j, k] for k in range(size + 1)]) for j, each in enumerate(unknowns)]
        values = eliminate(working, unknowns, rows)
        rest = add([totals[-1], *(Neg(value * totals[j]) for value, j in zip(values, others, strict=True))])
        reason = text("The constant, from {}", self.refs[constant.name]) if self.refs else text("The constant")
        values.insert(place, working.calculate(constant.name, constant.symbol, rest / totals[place], reason))
        return values

    @cached_property
    def fitted(self) -> Column:
        """The fitted values of `basis.target`."""
        first, *others = (
            self.rows.column(function) * self.quantity(name).value
            for name, function in zip(self.model.parameters, self.functions, strict=True)
        )
        return sum(others, first)

    @cached_property
    def fitted_left(self) -> Column:
        return self.fitted + self.rows.column(self.basis.offset)

    @cached_property
    def squared_residuals(self) -> tuple[Expr, Number]:
        """Σe² and its value, from the table of residuals, which is printed when first needed."""
        left, rows = self.model.left, self.rows
        return tabulate_residuals(self, rows.column(left), self.fitted_left, left, rows.weights)

    def linear_fit(self) -> LinearFit:
        self.report("line")
        terms = {function: self.rows.column(function) for function in self.functions}
        return LinearFit(terms, self.rows.column(self.basis.target), self.fitted, self.rows.weights)
