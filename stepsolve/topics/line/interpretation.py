"""What the slope, the intercept, r, r² and a residual mean, in the question's own words."""

from fractions import Fraction

from stepsolve.document import Group, Text, capitalised, text
from stepsolve.engine.quantity import Quantity, Stated
from stepsolve.engine.working import short_places, statement
from stepsolve.maths.numbers import size
from stepsolve.maths.tree import call, num
from stepsolve.names import XY, Variables
from stepsolve.topics.line.finder import LineFinder

_STRENGTHS = (
    (Fraction(1), "perfect"),
    (Fraction(8, 10), "strong"),
    (Fraction(5, 10), "moderate"),
    (Fraction(0), "weak"),
)


def interpret(topic: LineFinder, _: str) -> Group:
    way = XY.mirrored if topic.follows("bxy") and not topic.follows("byx") else XY
    sentences = {way.fill("b{y}{x}"): _slope, way.fill("a{y}{x}"): _intercept, "r": _correlation, "r2": _share}
    sentences |= dict.fromkeys(topic.residuals_in_question(), _residual)
    found = {name: topic.quantity(name) for name in sentences if topic.follows(name)}
    if not found:
        topic.quantity("byx")
    for name, quantity in found.items():
        topic.working.conclude("{}", capitalised(sentences[name](topic, way, quantity)))
    if found.keys() - topic.residuals_in_question():
        topic.working.conclude(
            "This describes how the two variables go together. It does not show that one causes the other."
        )
    return topic.group(dict(found))


def _size(topic: LineFinder, quantity: Quantity, letter: str) -> Text:
    unsigned = topic.working.calculate("", None, call("abs", quantity), silent=True)
    return text("{}{}", Stated(unsigned), topic.notation.unit(letter))


def _slope(topic: LineFinder, way: Variables, slope: Quantity) -> Text:
    notation = topic.notation
    change = text("{} by {}", "rises" if slope.value > 0 else "falls", _size(topic, slope, way.y))
    return text(
        "the {} is {}: when {} is higher by {}{}, the estimated {} {}.",
        notation.style.words["slope"],
        statement(slope),
        notation.called(way.x),
        num(1),
        notation.unit(way.x) or " unit",
        notation.called(way.y),
        change if slope.value else "stays the same",
    )


def _intercept(topic: LineFinder, way: Variables, intercept: Quantity) -> Text:
    notation = topic.notation
    where = topic.outside_the_data(way.x, Fraction(0))
    return text(
        "the {} is {}: the estimated {} when {} is {}.{}",
        notation.style.words["intercept"],
        text("{}{}", statement(intercept), notation.unit(way.y)),
        notation.called(way.y),
        notation.called(way.x),
        num(0),
        text(" That is {}, so it may have no practical meaning.", where) if where else "",
    )


def _correlation(topic: LineFinder, way: Variables, r: Quantity) -> Text:
    strength = next(word for least, word in _STRENGTHS if size(r.true) >= least)
    kind = f"a {strength} {'positive' if r.value > 0 else 'negative'}" if r.value else "no"
    called = topic.notation.called
    return text(
        "the correlation {} shows {} linear association between {} and {}.",
        statement(r),
        kind,
        called("x"),
        called("y"),
    )


def _share(topic: LineFinder, way: Variables, r2: Quantity) -> Text:
    share = topic.working.calculate("", None, 100 * r2, silent=True)
    called = topic.notation.called
    return text(
        "since {}, the line accounts for {}{} of the variation in {}.",
        statement(r2),
        "" if short_places(share.true) in (0, 1, 2, 3) else "about ",
        call("percent", Stated(share)),
        called(way.y),
    )


def _residual(topic: LineFinder, way: Variables, residual: Quantity) -> Text:
    gap = text("{} {}", _size(topic, residual, "y"), "above" if residual.value > 0 else "below")
    return text(
        "a residual of {} means that the observed {} lies {} the line's estimate.",
        Stated(residual),
        topic.notation.called("y"),
        gap if residual.value else "exactly at",
    )
