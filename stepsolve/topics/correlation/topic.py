"""Partial and multiple correlation, from simple correlations or from data."""

from itertools import combinations

from stepsolve.document import Group, Text, capitalised, series, text
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Interval, Outcome, Quantity, Stated
from stepsolve.engine.working import Derived, Working, statement
from stepsolve.errors import InputError, NoAnswerError, listed
from stepsolve.maths.linear import tidied
from stepsolve.maths.printing import plain
from stepsolve.maths.tree import ONE, Num, Relation, Sym, equals, names_in, substitute
from stepsolve.names import PARTIAL_CORRELATION, Correlation, opened
from stepsolve.problem import Problem
from stepsolve.topics.correlation.formulas import Correlations, clash, leeway, r, spread, triangle, variables_in
from stepsolve.topics.correlation.from_data import CorrelationData
from stepsolve.topics.topic import Topic


def _usual_name(name: str) -> str:
    if not PARTIAL_CORRELATION.fullmatch(name):
        raise InputError(f"{name} does not go with partial correlations. Use names such as r12, r12.3 and R1.23.")
    if len(variables_in([name])) < sum(map(str.isdigit, name)):
        raise InputError(f"{name} names a variable twice. Each digit is a different variable, as in r12.3 or R1.23.")
    return Correlation.named(name).name


def _givens(problem: Problem) -> dict[str, Num]:
    givens: dict[str, Num] = {}
    for fact in problem.facts:
        *names, value = sorted(fact.sides, key=lambda side: not isinstance(side, Sym))
        value = tidied(value)
        if set(fact.signs) != {"="} or not isinstance(value, Num) or not all(isinstance(n, Sym) for n in names):
            raise InputError(f"Cannot use {plain(fact)}. Give each correlation as a number, such as r12=0.8.")
        for name in map(_usual_name, names_in(*names)):
            if givens.setdefault(name, value).value != value.value:
                both = f"{givens[name].text} and as {value.text}"
                raise NoAnswerError(f"{name} is given as {both}. The order of its variables makes no difference.")
    return givens


class _Notation(Notation):
    def __init__(self, problem: Problem, variables: dict[str, Text]) -> None:
        super().__init__(problem)
        self.variables = variables

    def _symbol(self, name: str) -> Sym:
        return Sym(name)

    def of(self, digits: str) -> Text:
        if self.variables:
            return series([self.variables[digit] for digit in digits])
        return text("variable{} {}", "s" * (len(digits) > 1), listed(digits))

    def meaning(self, name: str) -> Text:
        if not PARTIAL_CORRELATION.fullmatch(name):
            return text("whether these correlations are possible") if name == "valid" else super().meaning(name)
        of, others = Correlation.named(name)
        if not of[1:]:
            return text("multiple correlation of {} on {}", self.of(of), self.of(others))
        if not others:
            return text("correlation of {}", self.of(of))
        return text("partial correlation of {} with {} held constant", self.of(of), self.of(others))


class PartialCorrelationTopic(Topic):
    notation: _Notation

    def __init__(self, working: Working) -> None:
        problem = working.problem
        if problem.lines or problem.codings or problem.wrong or problem.right or problem.weights or problem.method:
            raise InputError("Partial correlations take no lines, codings, corrections, weights or method.")
        self.data = CorrelationData(working) if problem.data else None
        super().__init__(working, _Notation(problem, self.data.called if self.data else {}))
        self.givens = _givens(problem)
        self.known = Correlations(self.data.values() if self.data else {n: v.value for n, v in self.givens.items()})
        self.impossible = None if self.data else clash(self.known, self.givens)
        self.variables = "".join(variables_in(self.known.givens))
        self.reporters |= {"valid": self.validity, "range()": self.possible_values, "all": self.everything}

    def derives_unasked(self) -> bool:
        return False

    def derive(self) -> None:
        def derive(first_number: int) -> Derived:
            from stepsolve.topics.correlation.derivation import derivation

            return derivation(first_number), {}

        self.working.derivation("partial correlation", "Derivation", derive)

    def state_given(self) -> None:
        super().state_given()
        if self.data:
            self.data.say_numbering()

    def prepare(self) -> None:
        if self.impossible and [ask.expr for ask in self.problem.asked] != [Sym("valid")]:
            raise NoAnswerError(f"These correlations cannot all be true: {self.impossible}. Check the givens.")

    def usual(self) -> list[str]:
        """Each pair with the others held constant, and the first variable on the others."""
        variables = "".join(sorted({*self.variables, *("123" if len(self.variables) < 3 else "")}))
        pairs = [a + b for a, b in combinations(variables, 2)]
        partials = [r(pair, "".join(v for v in variables if v not in pair)).name for pair in pairs]
        names = [*(r(pair).name for pair in pairs), *partials, Correlation(variables[0], variables[1:]).name]
        wanted = [name for name in names if name not in self.known.givens]
        return [name for name in wanted if self.known.follows(name)] or wanted[-1:] or ["valid"]

    def everything(self, _: str) -> Group:
        multiples = [Correlation(first, self.variables.replace(first, "")).name for first in self.variables]
        return self.report_each([*self.usual(), *filter(self.known.follows, multiples)])

    def work_out(self, name: str) -> Quantity:
        if (usual := _usual_name(name)) != name:
            if name not in names_in(*self.problem.facts):
                self.working.say("The order of the variables does not matter: {}.", equals(Sym(name), Sym(usual)))
            return self.quantity(usual)
        if name in self.givens:
            return self.working.given(name, Sym(name), self.givens[name])
        if not self.known.follows(name):
            raise NoAnswerError(self.why_not(name))
        reason = capitalised(self.notation.meaning(name))
        if self.data and name in self.known.givens:
            return self.data.show(name, reason)
        formula = self.known.formulas[name]
        operands = {operand: self.quantity(operand) for operand in names_in(formula)}
        return self.working.calculate(name, Sym(name), substitute(formula, operands), reason)

    def why_not(self, name: str) -> str:
        if self.data and not set(variables_in([name])) <= set(self.variables):
            return f"{name} needs more variables than the {len(self.variables)} chosen. Choose them with --y and --x."
        if missing := self.known.missing([name]):
            bounds = f", or ask for range({missing[0]})" if len(missing) == 1 and len(self.variables) == 3 else ""
            return f"To find {name}, give {listed(missing)} as well{bounds}."
        perfect = [
            f"{other} = {value}" for other, value in self.known.values.items() if other[0] == "r" and abs(value) == 1
        ]
        return (
            f"{name} has no value: its formula divides by zero, because {listed(perfect[:3])}. One variable is an "
            "exact linear function of others, so leave it out."
        )

    def conclude_number(self, name: str, quantity: Quantity) -> None:
        if not PARTIAL_CORRELATION.fullmatch(name):
            return super().conclude_number(name, quantity)
        return self.working.conclude("The {} is {}.", self.notation.meaning(name), equals(Sym(name), Stated(quantity)))

    def validity(self, _: str) -> bool:
        if not self.impossible and (missing := self.known.missing(self.known.givens)):
            raise NoAnswerError(f"That depends on {listed(missing)}. Give {'them' if missing[1:] else 'it'} as well.")
        for sides in self.known.triangles():
            formula = substitute(spread(*sides), {side.name: self.quantity(side.name) for side in sides})
            total = self.working.calculate("", None, formula, text("For any three variables, this is at most 1"))
            self.working.comparisons.append((total, ONE))
            if total.true > 1:
                break
        if self.impossible:
            self.working.conclude("No: {}.", self.impossible)
        else:
            self.working.conclude("Yes: some set of data has these correlations.")
        return not self.impossible

    def possible_values(self, name: str) -> Outcome:
        subject, working = _usual_name(opened(name)[1]), self.working
        if self.known.follows(subject):
            only = self.quantity(subject)
            working.conclude("The givens leave just one value, {}.", statement(only))
            return Interval(only, only)
        pair, held = Correlation.named(subject)
        thirds = [variable for variable in self.variables if variable not in pair]
        sides = [side.name for side in triangle(pair, thirds[0])[1:]] if pair[1:] and len(thirds) == 1 else []
        if held or not sides or not all(map(self.known.follows, sides)) or len(self.givens) > len(sides):
            raise NoAnswerError("range gives the bounds of one simple correlation of three, from just the other two.")
        first, second = map(self.quantity, sides)
        working.say("The partial correlation {} lies between −1 and 1, which bounds {}.", r(pair, thirds[0]), r(pair))
        low = working.calculate("", None, first * second - leeway(first, second), text("Least value"))
        high = working.calculate("", None, first * second + leeway(first, second), text("Greatest value"))
        working.conclude("The givens allow {}.", Relation((Stated(low), Sym(subject), Stated(high)), ("≤", "≤")))
        return Interval(low, high)
