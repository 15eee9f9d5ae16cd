"""Estimates from a linear model, their intervals, and the way back from a transformed response."""

from collections.abc import Callable, Sequence
from functools import cached_property

from stepsolve.document import capitalised, series, text
from stepsolve.engine.identities import constant
from stepsolve.engine.quantity import Interval, Quantity, Stated
from stepsolve.engine.undoing import FITTED, Inverse, inverse_of
from stepsolve.errors import NoAnswerError
from stepsolve.maths.evaluate import evaluate_with
from stepsolve.maths.numbers import sign
from stepsolve.maths.tree import Expr, Sym, call, names_in, num, substitute
from stepsolve.names import numbers_in, opened
from stepsolve.topics.linear.fit import LinearModel
from stepsolve.topics.linear.rows import as_typed
from stepsolve.topics.linear.standard_errors import StandardErrors


class Estimates:
    """With a transformed response, `fitted(5)` is the estimate on that scale, and `y(5)` the one brought back."""

    def __init__(self, topic: LinearModel, errors: StandardErrors) -> None:
        self.topic, self.working, self.notation, self.errors = topic, topic.working, topic.notation, errors
        self.response = topic.notation.response
        self._places: dict[str, dict[str, Quantity]] = {}

    def inner(self, name: str) -> str:
        """The name of the estimate on the scale that was fitted."""
        if not self.topic.scale:
            return name
        inner = f"fitted({opened(name)[1]})"
        self.notation.own[inner] = call("hat", self.topic.model.left)
        self.notation.meanings[inner] = text("estimate of {} at {}", self.topic.model.left, self.notation.place(name))
        return inner

    def at(self, name: str) -> dict[str, Quantity]:
        """The value of each variable of the fitted model, where an estimate is taken."""
        if (key := opened(name)[1]) not in self._places:
            pairs = zip(self.notation.predictors, numbers_in(name), strict=True)
            values = self._places[key] = {letter: constant(Sym(letter), value) for letter, value in pairs}
            for letter, expr in self.topic.rows.defined.items():
                if self.response not in names_in(expr):
                    reason = text("At {}", self.notation.place(name))
                    values[letter] = self.working.calculate("", Sym(letter), substitute(expr, values), reason)
        return self._places[key]

    @cached_property
    def way_back(self) -> Inverse | None:
        ends = self.topic.rows.data.columns[self.response].extremes()
        return inverse_of(self.response, self.topic.scale or Sym(self.response), ends)

    def _required_way_back(self) -> Inverse:
        assert self.topic.scale
        if not self.way_back:
            scale = as_typed(self.topic.scale)
            raise NoAnswerError(f"{scale} does not give one value of {self.response}. Give {scale} as its own column.")
        return self.way_back

    def value(self, name: str) -> Quantity:
        topic, inner = self.topic, name if name.startswith("fitted") else self.inner(name)
        if inner == name:
            values = self.at(name) | {each: topic.quantity(each) for each in topic.model.parameters}
            formula = substitute(topic.model.right, values)
        else:
            fitted, back = topic.quantity(inner), self._required_way_back()
            if back.back(fitted.true) is None:
                assert topic.scale
                raise NoAnswerError(
                    f"{name} has no value: no {self.response} gives the estimated {as_typed(topic.scale)} there."
                )
            formula = back.at(fitted)
        return self.working.calculate(
            name, self.notation.symbol(name), formula, capitalised(self.notation.meaning(name))
        )

    def residual(self, name: str) -> Quantity:
        observed = constant(Sym(self.response), numbers_in(name)[-1])
        formula = observed - self.topic.quantity(f"y({opened(name)[1].rpartition(',')[0]})")
        return self.working.calculate(
            name, self.notation.symbol(name), formula, capitalised(self.notation.meaning(name))
        )

    def standard_error(self, name: str, estimate: str) -> Quantity:
        if estimate.startswith("y(") and self.topic.scale:
            return self.errors.by_the_delta_method(
                name, self._required_way_back().formula, {FITTED: self.inner(estimate)}
            )
        self.topic.quantity(estimate)
        multiples = {j: substitute(function, self.at(estimate)) for j, function in enumerate(self.topic.functions)}
        return self.errors.of_combination(name, multiples)

    def of_a_new_observation(self, name: str) -> Quantity | None:
        """With weights, its variance is s²/w. Without them, the shared formula serves."""
        topic, estimate, weights = self.topic, opened(name)[1], self.topic.problem.weights
        if not weights:
            return None
        if not set(names_in(weights)) <= set(self.notation.predictors):
            raise NoAnswerError(
                f"A prediction interval needs the new observation's weight, and {as_typed(weights)} is not known "
                "for it. Ask for ci in place of pi, or give the weights in terms of the predictors."
            )
        formula = substitute(weights, self.at(estimate))
        weight = self.working.calculate("", self.notation.weight, formula, text("Weight of the new observation"))
        formula = call("sqrt", topic.quantity("s") ** 2 / weight + topic.quantity(f"se({estimate})") ** 2)
        return self.working.calculate(
            name, self.notation.symbol(name), formula, capitalised(self.notation.meaning(name))
        )

    def report(self, name: str) -> Quantity:
        topic, notation = self.topic, self.notation
        topic.report("line")
        estimate = topic.quantity(name)
        places = [
            text("{} is {}{}", notation.called(letter), num(value), notation.unit(letter))
            for letter, value in zip(notation.predictors, numbers_in(name), strict=True)
        ]
        self.working.conclude(
            "When {}, the estimated {} is {}{}.{}",
            series(places),
            notation.called(self.response),
            Stated(estimate),
            notation.unit(self.response),
            topic.rows.outside(numbers_in(name)),
        )
        return estimate

    def interval(self, name: str) -> Interval:
        """For a transformed response, the limits are found on the fitted scale and brought back."""
        topic, inference, (kind, estimate) = self.topic, self.topic.inference, opened(name)
        outside = topic.rows.outside(numbers_in(estimate))
        if not topic.scale:
            return inference.state(name, *inference.limits(name), after=outside)
        inner, back = self.inner(estimate), self._required_way_back()
        ends = inference.limits(f"{kind}({inner})")
        low, high = brought_back(topic, back.at, ends, topic.quantity(inner), name)
        if any(back.back(end.true) is None for end in ends):
            raise no_interval(name)
        note = text(" It was found for {}, and its limits were transformed back.{}", topic.scale, outside)
        about = text("the curve's {} at {}", self.notation.called(self.response), self.notation.place(estimate))
        return inference.state(name, low, high, about if kind == "ci" else (), note)


def no_interval(name: str) -> NoAnswerError:
    return NoAnswerError(
        f"{name} has no finite limits: on the transformed scale it reaches values from which there is no way back. "
        "Choose a lower --level."
    )


def brought_back(
    topic: LinearModel, back: Callable[[Quantity], Expr], ends: Sequence[Quantity], centre: Quantity, name: str
) -> tuple[Quantity, Quantity]:
    """An interval's limits after a transformation, which must keep the centre between them."""
    try:
        first, middle, last = (evaluate_with(back(each), lambda q: q.true) for each in (ends[0], centre, ends[1]))
    except ArithmeticError:
        raise no_interval(name) from None
    if sign(first - middle) != sign(middle - last):
        raise no_interval(name)
    low, high = (
        topic.working.calculate("", None, back(end), text("{} limit, transformed back", word), numbers_only=True)
        for word, end in zip(("Lower", "Upper"), ends[:: -1 if first > last else 1], strict=True)
    )
    return low, high
