"""The answers about a linear model that are more than one number: its equation, its residuals and its plot."""

from stepsolve.document import Equation, Fit, Group, text
from stepsolve.engine.quantity import Combination, Quantity, Stated
from stepsolve.engine.signs import with_answers
from stepsolve.maths.numbers import as_fraction
from stepsolve.maths.printing import plain
from stepsolve.maths.tree import ONE, ZERO, Expr, Sym, call, equals, num, substitute
from stepsolve.names import numbers_in
from stepsolve.topics.linear.estimates import Estimates
from stepsolve.topics.linear.fit import LinearModel
from stepsolve.topics.residuals import point_to_residuals


def report_equation(topic: LinearModel, _: str) -> Group:
    working, typed, model, style = topic.working, topic.typed, topic.model, topic.problem.style
    values = {name: topic.quantity(name) for name in (*model.parameters, *typed.parameters)}
    response, in_full = Sym(topic.notation.response), topic.rows.in_full
    left = substitute(typed.left, {response.name: call("hat", response)}) if style.hat else typed.left
    pairs: list[tuple[Expr, Expr]] = [
        (Stated(values[name]), in_full(term)) for name, term in zip(model.parameters, topic.functions, strict=True)
    ]
    has_offset = topic.basis.offset != ZERO
    right = Combination(pairs + [(ONE, topic.basis.offset)] * has_offset)
    kind = "weighted least-squares" if topic.problem.weights else "least-squares"
    if topic.straightening:
        curve = equals(left, with_answers(working, typed.right, values))
        working.conclude("The {} fit is {}, so the curve is {}.", kind, equals(in_full(model.left), right), curve)
    elif style.errors_under_coefficients and topic.rows.count > len(values) and not has_offset:
        errors = [Stated(topic.quantity(f"se({name})")) for name in model.parameters]
        reason = text("The {} fit, with standard errors in brackets, is", kind)
        working.conclusions.append(Equation(reason, equals(left, Combination(pairs, errors))))
    else:
        working.conclude("The {} fit is {}.", kind, equals(left, right))
    topic.caution_about_rounding(values.values())
    return topic.group({name: values[name] for name in typed.parameters})


def residual_table(topic: LinearModel, _: str) -> Group:
    topic.report("line")
    topic.squared_residuals  # noqa: B018 (it prints the table)
    return point_to_residuals(topic)


def plot_of(topic: LinearModel, estimates: Estimates) -> Fit:
    notation, data = topic.notation, topic.rows.data
    wanted = frozenset({"residuals", "assumptions"} & topic.reported.keys())
    (predictor, *others), response = data.predictors, data.response
    fitted = topic.fitted_left if wanted or others else None
    curve, marks = None, []
    if estimates.way_back and not others:
        values = {name: num(as_fraction(topic.quantity(name).true)) for name in topic.model.parameters}
        curve = estimates.way_back.at(substitute(topic.rows.in_full(topic.model.right), values))
        found = [(name, each) for name, each in topic.reported.items() if name.startswith("y(")]
        marks = [(numbers_in(name)[0], each.true) for name, each in found if isinstance(each, Quantity)]
    return Fit(
        variables=(predictor, response),
        axis_labels=(
            notation.axis_label(predictor),
            plain(topic.scale) if others and topic.scale else notation.axis_label(response),
        ),
        points=None if others else (data.columns[predictor], data.columns[response]),
        curve=curve,
        marks=tuple(marks),
        fitted=fitted,
        residuals=None if fitted is None else topic.rows.column(topic.model.left) - fitted,
        wanted=wanted,
        frequencies=data.frequencies,
        weights=topic.rows.weights,
    )
