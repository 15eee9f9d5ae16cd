"""A straightened curve's own parameters, from the coefficients that were fitted."""

from stepsolve.document import Group, text
from stepsolve.engine.quantity import Outcome, Quantity
from stepsolve.maths.evaluate import evaluate
from stepsolve.maths.tree import ZERO, Expr, Sym, equals, names_in, substitute
from stepsolve.names import opened
from stepsolve.topics.linear.estimates import brought_back
from stepsolve.topics.linear.fit import LinearModel
from stepsolve.topics.linear.standard_errors import StandardErrors


class WayBack:
    """`formulas` gives each parameter that was replaced, in the fitted coefficients alone."""

    def __init__(self, topic: LinearModel, errors: StandardErrors) -> None:
        self.topic, self.working, self.errors = topic, topic.working, errors
        self.steps = topic.straightening.back if topic.straightening else {}
        self.formulas: dict[str, Expr] = {}
        for name, formula in self.steps.items():
            self.formulas[name] = substitute(formula, self.formulas)

    def value(self, name: str) -> Quantity:
        formula = self.steps[name]
        operands = {each: self.topic.quantity(each) for each in names_in(formula)}
        return self.working.calculate(name, Sym(name), substitute(formula, operands), text("Back to {}", Sym(name)))

    def standard_error(self, name: str, parameter: str) -> Quantity:
        formula = self.formulas[parameter]
        return self.errors.by_the_delta_method(name, formula, {each: each for each in names_in(formula)})

    def coefficient(self, parameter: str) -> str | None:
        """The one coefficient on which a replaced parameter depends, if there is just one."""
        names = names_in(self.formulas.get(parameter, ZERO))
        return names[0] if len(names) == 1 else None

    def tested(self, name: str) -> str:
        """`t(b)` and the like are about the coefficient that was fitted, such as B = ln b, and the answer says so."""
        head, parameter = opened(name)
        if not (coefficient := self.coefficient(parameter)):
            return name
        assert self.topic.straightening
        meaning = equals(Sym(coefficient), self.topic.straightening.coefficients[coefficient])
        try:
            at_zero = evaluate(self.formulas[parameter], {coefficient: ZERO.value})
            same = text(", that is, {}", equals(Sym(parameter), self.working.known("", None, at_zero)))
        except ArithmeticError:
            same = ()
        self.working.conclude(
            "{} is tested through {}, against {}{}.", Sym(parameter), meaning, equals(Sym(coefficient), 0), same
        )
        return f"{head}({coefficient})"

    def interval(self, name: str) -> Outcome | Group:
        topic, inference, parameter = self.topic, self.topic.inference, opened(name)[1]
        if not (coefficient := self.coefficient(parameter)):
            note = text(" It is approximate, as its standard error is.") if parameter in self.formulas else ()
            return inference.state(name, *inference.limits(name), after=note)
        ends, formula = inference.limits(f"ci({coefficient})"), self.formulas[parameter]
        centre = topic.quantity(coefficient)
        low, high = brought_back(topic, lambda end: substitute(formula, {coefficient: end}), ends, centre, name)
        note = text(" It was found for {}, and its limits were transformed back.", Sym(coefficient))
        return inference.state(name, low, high, after=note)
