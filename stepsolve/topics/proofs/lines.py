"""The two lines: where they come from, where they meet, and at what angle."""

from stepsolve.document import series, text
from stepsolve.engine.deriving.proof import Line
from stepsolve.engine.working import Working
from stepsolve.maths.tree import ONE, ZERO, Relation, Sym, call, compare, equals
from stepsolve.names import XY, Variables
from stepsolve.topics.line.derivation import derive_line
from stepsolve.topics.proofs.page import BOTH_WAYS, BXY, BYX, Page, R, named, refs
from stepsolve.topics.proofs.slopes import product_of_slopes, slopes_in_r, square_is_at_most_one

_POINT_OF_MEANS = call("tuple", Sym("mean_x"), Sym("mean_y"))


def _least_squares(page: Page, way: Variables, direction: str) -> None:
    intercept, slope, x, y = named(way, "a{y}{x} b{y}{x} {x} {y}")
    page.claim = text("Find the line of {} on {}: that with the least sum of squared {} errors.", y, x, direction)
    scratch = Working(page.working.problem)
    derive_line(scratch, page.problem.style.method, way)
    page.derivations = scratch.sections
    page.conclude(
        "If {} is not constant, there is just one such line: {}, with {} and {}.",
        x,
        equals(Sym(f"fitted_{way.y}"), intercept + slope * x),
        page.formula(slope, page.joint(), page.spread(way.x)),
        _intercept(page, way),
    )


def y_on_x(page: Page) -> None:
    page.both_lines = False
    _least_squares(page, XY, "vertical")


def x_on_y(page: Page) -> None:
    _least_squares(page, XY.mirrored, "horizontal")


def _intercept(page: Page, way: Variables) -> Relation:
    return page.formula(*named(way, "a{y}{x} mean_{y} b{y}{x} mean_{x}"))


def at_the_means(page: Page, way: Variables) -> Line:
    means = [page.recall(text("The mean of {}", Sym(letter)), page.mean_of(letter).relation) for letter in XY]
    normal = page.normal_equation(way, 0)
    intercept, slope, mean_x, mean_y = named(way, "a{y}{x} b{y}{x} mean_{x} mean_{y}")
    reason = text("Divide {} by {}, and use {}", normal.ref, page.count, refs(*means))
    line = page.deduce(reason, mean_y, intercept + slope * mean_x, by=[(ONE / page.count, normal)], using=means)
    page.proved(_intercept(page, way), line)
    return line


def through_means(page: Page) -> None:
    page.claim = text("Show that both regression lines pass through {}.", _POINT_OF_MEANS)
    page.say("Each line is fitted by least squares, with an intercept, so it satisfies its normal equations.")
    for way in BOTH_WAYS:
        line, (x, y, mean_x, mean_y) = at_the_means(page, way), named(way, "{x} {y} mean_{x} mean_{y}")
        page.say("By {}, the line of {} on {} gives {} at {}.", line.ref, y, x, mean_y, equals(x, mean_x))
    page.conclude("Both lines pass through {}. A line fitted with no intercept need not.", _POINT_OF_MEANS)


def _line(page: Page, way: Variables) -> Line:
    slope, x, y, mean_x, mean_y = named(way, "b{y}{x} {x} {y} mean_{x} mean_{y}")
    reason = text("The line of {} on {}, which passes through the means", y, x)
    return page.recall(reason, equals(y - mean_y, slope * (x - mean_x)))


def _with_no_correlation(page: Page, slopes: list[Line]) -> None:
    with page.case(equals(R, 0)) as case:
        zeros = [page.holds(equals(line.left, 0), [line, case]) for line in slopes]
        page.say(
            "If {}, then {} give {}. Both lines pass through the means, so they are {}: one horizontal and one "
            "vertical.",
            case.relation,
            refs(*slopes),
            series(zeros),
            series([equals(*named(way, "{y} mean_{y}")) for way in BOTH_WAYS]),
        )


def angle(page: Page) -> None:
    tangent, sd_x, sd_y, m1, m2 = named(XY, "tan_angle sd_x sd_y m1 m2")
    goal = page.formula(tangent, R, sd_x, sd_y)
    page.claim = text("Show that the acute angle {} between the regression lines has {}.", Sym("angle"), goal)
    slopes = slopes_in_r(page)
    square = page.cite("r-range", square_is_at_most_one)
    _with_no_correlation(page, slopes)
    with page.case(compare(R, "≠", 0)) as case:
        page.say("Now let {}, and draw both lines with {} across and {} up.", case.relation, *map(Sym, XY))
        reason = text("The gradient of the line of {} on {}, by {}", Sym("y"), Sym("x"), slopes[0].ref)
        first = page.define(reason, m1, BYX, slopes[0].right, using=slopes)
        reason = text("The gradient of the other line, once it is solved for {}, by {}", Sym("y"), slopes[1].ref)
        second = page.define(reason, m2, 1 / BXY, sd_y / (R * sd_x), using=slopes)
        using = [page.ends(first), page.ends(second)]
        top = page.deduce(text("Their difference"), m2 - m1, ((1 - R**2) / R) * (sd_y / sd_x), using=using)
        bottom = page.deduce(text("One plus their product"), 1 + m1 * m2, (sd_x**2 + sd_y**2) / sd_x**2, using=using)
        quotient = ((1 - R**2) / R) * (sd_x * sd_y / (sd_x**2 + sd_y**2))
        between = page.assume(
            text("The acute angle between any two lines"), tangent, call("abs", top.left / bottom.left)
        )
        reason = text("Divide {} by {}", top.ref, bottom.ref)
        divided = page.deduce(reason, top.left / bottom.left, quotient, using=[top, bottom])
        reason = text("Take the size of {}, in which only {} can be negative, by {}", divided.ref, R, square.ref)
        page.take_roots(reason, goal, using=[between, divided])
    page.conclude(
        "If {}, then {}. If {}, the formula has no value, and {}.",
        case.relation,
        goal,
        equals(R, 0),
        equals(Sym("angle"), call("degrees", 90)),
    )


def coincide(page: Page) -> None:
    perfect = equals(R, call("plus_minus", 1))
    page.claim = text("Show that the regression lines coincide if and only if {}.", perfect)
    page.neither_is_constant()
    product = product_of_slopes(page)
    first, second = (_line(page, way) for way in BOTH_WAYS)
    across, up = second.left, first.left
    reason = text("Multiply {} by {}, and use {}", first.ref, BXY, product.ref)
    scaled = page.deduce(reason, BXY * up, R**2 * across, by=[(BXY, first), (across, product)])
    with page.case(equals(R**2, 1)) as case:
        reason = text("If {}, then {} becomes", case.relation, scaled.ref)
        same = page.deduce(reason, across, BXY * up, by=[(-ONE, scaled), (-across, case)])
        page.proved(second.relation, same)
        page.say("This is {}, so every point of one line is on the other.", second.ref)
    reason = text("At a point on both lines, by {}", refs(second, scaled))
    meeting = page.deduce(reason, (1 - R**2) * across, ZERO, by=[(ONE, second), (ONE, scaled)])
    with page.case(compare(R**2, "≠", 1)) as case:
        reason = text("If {}, divide {} by {}", case.relation, meeting.ref, 1 - R**2)
        only = page.deduce(reason, Sym("x"), Sym("mean_x"), by=[(ONE / (1 - R**2), meeting)])
        page.deduce(text("Then, by {}", first.ref), Sym("y"), Sym("mean_y"), by=[(ONE, first), (BYX, only)])
    page.conclude("The lines coincide if {}. Otherwise they meet only at {}.", perfect, _POINT_OF_MEANS)


def perpendicular(page: Page) -> None:
    sd_x, sd_y = named(XY, "sd_x sd_y")
    page.claim = text("Show that the regression lines are perpendicular if and only if {}.", equals(R, 0))
    slopes = slopes_in_r(page)
    _with_no_correlation(page, slopes)
    page.say(
        "For the converse, the lines run in the directions {} and {}, which are perpendicular only if their dot "
        "product is zero.",
        call("tuple", 1, BYX),
        call("tuple", BXY, 1),
    )
    reason = text("The dot product, by {}", refs(*slopes))
    dot = page.deduce(reason, BXY + BYX, R * (sd_x / sd_y + sd_y / sd_x), using=slopes)
    with page.case(compare(R, "≠", 0)) as case:
        reason = text("The bracket is positive, so if {}", case.relation)
        page.bound(reason, compare(dot.left, "≠", 0), dot.right, by=[(ONE, dot)])
    page.conclude("If neither variable is constant, the lines are perpendicular just when {}.", equals(R, 0))
