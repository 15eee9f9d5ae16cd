"""Finding any name in a question on two variables, by giving the solver what the question says."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from stepsolve.document import Group, Text, series, text
from stepsolve.engine import identities
from stepsolve.engine.facts.cases import Cases, ClashError
from stepsolve.engine.facts.consistency import clash, violated
from stepsolve.engine.facts.rules import Route, Rule, Source, routes
from stepsolve.engine.facts.solver import Solver, values_of
from stepsolve.engine.identities import Identity
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Combination, Interval, Outcome, Quantity, Stated
from stepsolve.engine.working import Working
from stepsolve.errors import NoAnswerError
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number, as_fraction, size
from stepsolve.maths.tree import ONE, Expr, Sym, call, equals, names_in, num
from stepsolve.names import CODE_OF, XY, Variables, numbers_in, opened
from stepsolve.problem import Problem
from stepsolve.topics.line import corrections
from stepsolve.topics.line.derivation import derive_line
from stepsolve.topics.line.facts import Facts, beyond_the_data, shortened, sign_rules
from stepsolve.topics.line.given_lines import GivenLines
from stepsolve.topics.line.normal_equations import by_normal_equations
from stepsolve.topics.line.totals import DataTotals, with_unknown_entries
from stepsolve.topics.topic import LinearFit, Topic

_OF_BOTH_LINES = ("bxy", "axy", "x(", "lines", "angle", "tan_angle", "valid", "all")
_NEEDS_NO_LINE = re.compile(r"n|(sum|mean|var|sd)_.*|means|S..|cov.*|r2?(_..)?|rho|df|[rt]_critical|\w+\((r|rho)\)")
_OTHER_METHODS_IF_CHOSEN, _OTHER_METHODS_IF_NOT = 10, 0.3


@cache
def _table(coded: Variables, divisor: str, method: str, is_chosen: bool, rearranged: bool) -> tuple[Route, ...]:
    penalty = _OTHER_METHODS_IF_CHOSEN if is_chosen else _OTHER_METHODS_IF_NOT
    return tuple(routes(identities.of_a_line(coded, divisor), method, penalty, rearranged))


def _mentioned(problem: Problem) -> list[str]:
    return [*names_in(*problem.facts, *(ask.expr for ask in problem.asked)), *problem.use]


def _has_both_lines(problem: Problem) -> bool:
    is_open = not problem.asked and not problem.data and not problem.lines
    is_mirrored = any(line.role == "x" or line.equation.sides[0] != Sym("y") for line in problem.lines)
    parts = [part for name in _mentioned(problem) for part in (name, opened(name)[1])]
    return is_open or is_mirrored or len(problem.lines) > 1 or any(part.startswith(_OF_BOTH_LINES) for part in parts)


class LineFinder(Topic):
    def __init__(self, working: Working) -> None:
        problem, data = working.problem, working.problem.data
        super().__init__(working, Notation(problem, _has_both_lines(problem)))
        self.is_corrected = bool(problem.wrong or problem.right)
        self.totals = DataTotals(data, self.notation) if data and not data.unknowns else None
        self.method = problem.method or ("coded" if problem.codings and data else problem.style.method)
        self.root = Solver(working, self.notation)
        self.cases = Cases(self.root, self.clash, complete=self.totals is not None and not problem.unknowns)
        self.facts = Facts((), self.notation)
        self.lines: GivenLines | None = None
        self.impossible: ClashError | None = None
        self._prepared: set[str] = set()

    # The question

    def state_given(self) -> None:
        working, problem, notation = self.working, self.problem, self.notation
        super().state_given()
        self.lines = GivenLines(working, notation) if problem.lines else None
        for letter, coding in problem.codings.items():
            origin, scale = identities.coding_symbols(problem, letter)
            code = notation.variable(CODE_OF[letter])
            shifted = Combination([(ONE, notation.variable(letter)), (num(-coding.origin), ONE)])
            as_given = shifted if coding.scale == 1 else shifted / coding.scale
            values = series([equals(origin, coding.origin), equals(scale, coding.scale)])
            general = (notation.variable(letter) - origin) / scale
            working.say("The coding {} is {}, with {}.", equals(code, as_given), general, values)
        if self.is_corrected:
            working.say("{}", corrections.statement(problem))

    def derives_unasked(self) -> bool:
        names = names_in(*(ask.expr for ask in self.problem.asked)) or ["line"]
        return self.totals is not None and not all(map(_NEEDS_NO_LINE.fullmatch, names))

    def derive(self) -> None:
        self.root.citations |= derive_line(self.working, self.method)

    # What the solver is given

    def prepare(self) -> None:
        try:
            self.learn_the_question()
        except ClashError as error:
            if Sym("valid") not in (ask.expr for ask in self.problem.asked):
                raise
            self.impossible = error

    def formulas(self) -> list[Rule]:
        problem, is_complete = self.problem, self.cases.complete
        is_chosen = bool(problem.method) or is_complete
        rules: list[Rule] = [*_table(problem.coded, problem.style.divisor, self.method, is_chosen, not is_complete)]
        rules += [*routes(identities.of_codings(problem)), *sign_rules(problem)]
        rules.append(
            Source("df_model", (), 0, lambda _: ONE.value, lambda page: page.working.given("df_model", None, 1))
        )
        return rules + ([*by_normal_equations()] if self.method in ("normal-equations", "matrix") else [])

    def learn_the_question(self) -> None:
        problem, data = self.problem, self.problem.data
        recorded = Solver(self.working, corrections.AsRecorded(problem)) if self.is_corrected else self.root
        recorded.learn(self.formulas())
        if self.totals:
            recorded.learn(self.totals.rules("sums" if self.is_corrected else self.method))
        for name in _mentioned(problem):
            self.prepare_for(name)

        relations = list(problem.facts)
        if self.totals:
            relations = list(beyond_the_data([*relations, *(self.lines.as_facts() if self.lines else ())], recorded))
            self.cases.complete &= not relations
        elif data:
            count = data.rows if data.frequencies is None else as_fraction(data.frequencies.total())
            relations.insert(0, equals(Sym("n"), Fraction(count)))
            recorded.learn(routes(with_unknown_entries(data)))
        self.facts = Facts(relations, self.notation)
        recorded.learn(self.facts.rules)
        if self.lines and not self.totals:
            recorded.learn(self.lines.rules())

        self.refuse_clash(recorded)
        if self.is_corrected:
            self.root.learn([*self.formulas(), *corrections.corrected_totals(recorded)])
            self.facts = Facts((), self.notation)
            self.cases.complete = False
            self.refuse_clash(self.root)
        elif self.lines and not self.totals:
            self.lines.assign(self.cases)

    def clash(self, case: Solver) -> str | None:
        rounded = (self.lines.rounded if self.lines else {}) | self.facts.numbers
        return self.facts.opposed_signs() or clash(case, rounded, self.facts.inequalities)

    def refuse_clash(self, case: Solver) -> None:
        if self.cases.complete:
            return
        if found := self.clash(case):
            raise ClashError.of(found)
        are_rounded = any(number.slack for number in self.facts.numbers.values())
        if are_rounded and any(violated(case, values_of(case.known()))):
            self.working.say(
                "The givens agree only within their rounding, so another route may give other last digits."
            )

    def prepare_for(self, name: str) -> None:
        """Add the formulas that exist only for this name, such as those for `y(20)`."""
        if name not in self._prepared:
            self._prepared.add(name)
            self.cases.learn(list(self._rules_for(name)))

    def _rules_for(self, name: str) -> Iterator[Rule]:
        head, inside = opened(name)
        if head in XY and inside:
            at = self.notation.variable("x" if head == "y" else "y")
            yield from routes(identities.of_an_estimate(name, at, self.problem.style.line == "through-means"))
        elif head == "residual" and inside:
            estimate = f"y({inside.split(',')[0]})"
            self.prepare_for(estimate)
            observed = identities.constant(self.notation.variable("y"), numbers_in(name)[1])
            yield from routes([Identity(equals(Sym(name), observed - Sym(estimate)))])
        elif name in ("rho", "sum_d2") and self.totals and not self._prepared >= {"rho", "sum_d2"}:
            from stepsolve.topics.line.ranks import Ranks

            yield from Ranks(self.totals).rules()
        elif inside or name == "r_critical":
            self.prepare_for(inside or "t_critical")
        if head in ("p", "t_critical", "t_interval") and (formula := identities.of_a_test(name, self.problem)):
            yield from routes([formula])

    def define(self, name: str, expr: Expr) -> None:
        self.cases.learn(
            list(routes(Identity(equals(Sym(name), e), rearranges=False) for e in (expr, shortened(expr))))
        )

    # Finding

    def follows(self, name: str) -> bool:
        """Whether chaining alone gives a name one value."""
        self.prepare_for(name)
        values = [case.find(name) for case in self.cases.open]
        return None not in values and all(value == values[0] for value in values)

    def possibilities(self, name: str) -> list[tuple[Solver, Number]]:
        if self.impossible:
            raise self.impossible
        self.prepare_for(name)
        if not (results := self.cases.settle(name)):
            self.refuse_degenerate_data()
            if name.startswith("mean") and self.problem.lines[1:] and self.cases.open[0].find("r2") == 1:
                raise NoAnswerError("The two lines coincide, so the means may be any point on them. Give one mean.")
            self.cases.refuse(name)
        return results

    def refuse_degenerate_data(self) -> None:
        if not self.totals:
            return
        if self.totals.count < 2:
            raise NoAnswerError("A line needs at least two points, and there is only one.")
        for letter in XY:
            low, high = self.totals.columns[letter].extremes()
            if low == high:
                name = self.notation.variable(letter).name
                what = "no line can be fitted" if letter == "x" else f"r and the regression on {name} have no value"
                raise NoAnswerError(f"Every value of {name} is the same, so its variance is 0 and {what}.")

    def work_out(self, name: str) -> Quantity:
        (case, _), *others = self.possibilities(name)
        if others:
            cases = "the sign of r, as in r>0, or which line is which" if self.lines else "its sign, as in r>0"
            raise NoAnswerError(f"The facts leave {name} with more than one value. Give one more, such as {cases}.")
        if case.premise and name not in case.shown:
            self.working.say("The result is the same in each case, so suppose that {}.", case.premise)
        return case.quantity(name)

    def report_number(self, name: str) -> Outcome | Group:
        results = self.possibilities(name)
        if len(results) != 2:
            return super().report_number(name)
        quantities = []
        for case, _ in results:
            self.cases.introduce(case)
            quantities.append(case.quantity(name))
        self.working.named.pop(name, None)
        high, low = quantities
        symbol, meaning = self.notation.symbol(name), self.notation.meaning(name)
        either: Text = (equals(symbol, call("plus_minus", Stated(high))),)
        if high.true != -low.true:
            either = series([equals(symbol, Stated(quantity)) for quantity in quantities], "or")
        self.working.conclude("The facts leave two possibilities for the {}: {}.", meaning, either)
        return Interval(low, high)

    def outside_the_data(self, letter: str, value: Fraction) -> Text:
        """Words for how far out a value lies, if an estimate there extrapolates."""
        if self.totals:
            low, high = (
                self.working.known("", None, end, in_full=True) for end in self.totals.columns[letter].extremes()
            )
            return (
                () if low.true <= value <= high.true else text("outside the data, which run from {} to {}", low, high)
            )
        mean, sd = (self.cases.open[0].find(f"{kind}_{letter}") for kind in ("mean", "sd"))
        is_far = mean is not None and sd is not None and size(value - mean) > 3 * sd
        return text("more than three standard deviations from the mean") if is_far else ()

    def linear_fit(self) -> LinearFit:
        if not self.totals or self.is_corrected:
            raise NoAnswerError("Residuals need the data. For one point, ask for residual(x,y).")
        x, y = (self.totals.columns[letter] for letter in XY)
        self.report("line")
        fitted = x * self.quantity("byx").value + self.quantity("ayx").value
        return LinearFit({ONE: Column([1] * len(x)), self.notation.variable("x"): x}, y, fitted)

    def residuals_in_question(self) -> list[str]:
        return [name for name in _mentioned(self.problem) if opened(name)[0] == "residual"]
