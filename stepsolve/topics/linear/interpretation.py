"""What a linear model's coefficients and its R² mean, in the question's own words."""

from fractions import Fraction

from stepsolve.document import Group, Text, text
from stepsolve.engine.quantity import Quantity, Stated
from stepsolve.engine.working import statement
from stepsolve.maths.tree import ONE, ZERO, Call, Expr, Sym, call, names_in, num
from stepsolve.topics.linear.fit import LinearModel
from stepsolve.topics.linear.sums import is_a_power
from stepsolve.topics.linear.variation import Variation


def interpret(topic: LinearModel, variation: Variation, _: str) -> Group:
    working, found = topic.working, topic.report("line")
    assert isinstance(found, Group)
    terms = {
        topic.rows.in_full(f): topic.quantity(n) for n, f in zip(topic.model.parameters, topic.functions, strict=True)
    }
    for term, coefficient in terms.items():
        others = names_in(topic.basis.offset, *(other for other in terms if other != term))
        if names_in(term) and not set(names_in(term)) & set(others):
            working.conclude("{}", _effect(topic, term, coefficient, bool(others)))
    if ONE in terms and topic.basis.offset == ZERO and all(map(is_a_power, terms.keys() - {ONE})):
        _constant(topic, terms[ONE])
    x = Sym(topic.notation.predictors[0])
    if terms.keys() - {ONE} == {x, x**2} and terms[x**2].value and topic.basis.offset == ZERO:
        _turning_point(topic, terms[x], terms[x**2])
    if variation.explains:
        r2 = topic.quantity("r2")
        share = call("percent", Stated(working.calculate("", None, 100 * r2, silent=True)))
        variation_in = text(
            "variation in {}" if variation.is_centred else "sum of the squares of {}",
            _called(topic, topic.basis.target),
        )
        working.conclude(
            "Since {}, the model accounts for {}{} of the {}.",
            statement(r2),
            "about " * (r2.true != 1),
            share,
            variation_in,
        )
        found = Group(found.members + topic.group({"r2": r2}).members)
    working.conclude("This describes how the variables go together. It does not show that one causes another.")
    return found


def _called(topic: LinearModel, expr: Expr) -> Text:
    expr = topic.rows.in_full(expr)
    return topic.notation.called(expr.name) if isinstance(expr, Sym) else (expr,)


def _logged(expr: Expr | None) -> Sym | None:
    """The variable, if this is its natural logarithm."""
    is_logarithm = isinstance(expr, Call) and expr.name == "ln"
    return expr.parts[0] if expr and is_logarithm and isinstance(expr.parts[0], Sym) else None


def _effect(topic: LinearModel, term: Expr, coefficient: Quantity, has_others: bool) -> Text:
    working, notation = topic.working, topic.notation
    doubled, multiplied = _logged(term), _logged(topic.scale)
    cause = text("{} is higher by {}", _called(topic, term), ONE)
    if doubled:
        cause = text("{} is doubled", _called(topic, doubled))
    elif isinstance(term, Sym):
        cause += (notation.unit(term.name) or " unit",)
    if multiplied:
        formula = num(2) ** coefficient if doubled else call("exp", coefficient)
        factor = working.calculate("", None, formula, text("Factor when {}", cause))
        effect = text("{} is multiplied by {}", _called(topic, multiplied), Stated(factor))
    else:
        change = coefficient
        if doubled:
            change = working.calculate("", None, coefficient * call("ln", 2), text("Change when {}", cause))
        size = Stated(working.calculate("", None, call("abs", change), silent=True))
        unit = "" if topic.scale else notation.unit(notation.response)
        moves = text("{} by {}{}", "rises" if change.value > 0 else "falls", size, unit)
        effect = text("{} {}", _called(topic, topic.model.left), moves if change.value else "stays the same")
    return text("When {}{}, the estimated {}.", cause, " and nothing else changes" * has_others, effect)


def _constant(topic: LinearModel, constant: Quantity) -> None:
    predictors = topic.notation.predictors
    is_outside = topic.rows.outside([Fraction(0)] * len(predictors))
    topic.working.conclude(
        "The constant {} is the estimated {} when {} is {}.{}",
        statement(constant),
        _called(topic, topic.model.left),
        "every predictor" if predictors[1:] else topic.notation.called(predictors[0]),
        ZERO,
        " That lies outside the data, so it may have no practical meaning." if is_outside else "",
    )


def _turning_point(topic: LinearModel, linear: Quantity, square: Quantity) -> None:
    name = topic.notation.predictors[0]
    turn = topic.working.calculate("", Sym(name), -(linear / (2 * square)), text("Turning point"))
    low, high = topic.rows.data.columns[name].extremes()
    topic.working.conclude(
        "As {} is {}, the estimated {} is {} at {}{}.",
        statement(square),
        "positive" if square.value > 0 else "negative",
        _called(topic, topic.model.left),
        "least" if square.value > 0 else "greatest",
        statement(turn),
        "" if low <= turn.true <= high else ", which is outside the data",
    )
