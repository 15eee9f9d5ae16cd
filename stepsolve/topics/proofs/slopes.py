"""The two slopes and the correlation."""

from stepsolve.document import series, text
from stepsolve.engine.deriving.proof import Line
from stepsolve.maths.tree import ONE, ZERO, Relation, Sym, call, compare, equals, num, substitute
from stepsolve.names import XY, Variables
from stepsolve.topics.proofs.page import BOTH_WAYS, BXY, BYX, Page, R, deviation, named, refs


def slopes_in_r(page: Page) -> list[Line]:
    page.use_standard_deviations()
    correlation, (sd_x, sd_y) = page.correlation(from_deviations=True), named(XY, "sd_{x} sd_{y}")
    reason = text("Multiply {} by {}", correlation.ref, sd_x * sd_y)
    joint = page.deduce(reason, page.joint(), R * sd_x * sd_y, by=[(-(sd_x * sd_y), correlation)])
    lines = []
    for way in BOTH_WAYS:
        slope, goal = page.slope(way), _in_r(page, way)
        substituted = joint.right / Sym(f"sd_{way.x}") ** 2
        reason = text("Substitute {} into {}", joint.ref, slope.ref)
        chain = page.deduce(reason, slope.left, substituted, goal.sides[1], using=[slope, joint])
        page.proved(goal, chain)
        lines.append(page.ends(chain))
    return lines


def _in_r(page: Page, way: Variables) -> Relation:
    return page.formula(*named(way, "b{y}{x} r sd_{y} sd_{x}"))


def product_of_slopes(page: Page) -> Line:
    slopes, correlation = [page.slope(way) for way in BOTH_WAYS], page.correlation()
    both = page.joint() ** 2 / (page.spread("x") * page.spread("y"))
    product = page.deduce(text("Multiply {}", refs(*slopes)), BYX * BXY, both, using=slopes)
    square = page.deduce(text("Square {}", correlation.ref), R**2, both, using=[correlation])
    reason = text("The right sides of {} are the same, so", refs(product, square))
    return page.deduce(reason, BYX * BXY, R**2, by=[(ONE, product), (-ONE, square)])


def square_is_at_most_one(page: Page) -> Line:
    slope, correlation = page.slope(XY), page.correlation()
    moments = [page.definition(*letters) for letters in ("xx", "yy", "xy")]
    of_x, of_y, joint = (line.left for line in moments)
    squares = page.averaged((deviation("y") - BYX * deviation("x")) ** 2)
    expanded = of_y - 2 * BYX * joint + BYX**2 * of_x
    reason = text("Expand the squared residuals, using {}", refs(*moments))
    opened = page.deduce(reason, squares, expanded, using=moments)
    reason = text("Substitute {} into {}, and then use {}", slope.ref, opened.ref, correlation.ref)
    left_over = page.deduce(reason, expanded, of_y - joint**2 / of_x, of_y * (1 - R**2), using=[slope, correlation])
    reason = text("Join {}, and divide by {}", refs(opened, left_over), of_y)
    share = page.deduce(
        reason, 1 - R**2, squares / of_y, by=[(-ONE / of_y, opened), (-ONE / of_y, page.ends(left_over))]
    )
    reason = text("A sum of squares is never negative, so by {}", share.ref)
    return page.bound(reason, compare(R**2, "≤", 1), -share.right, by=[(-ONE, share)])


def slope_from_r(page: Page) -> None:
    goals = series([_in_r(page, way) for way in BOTH_WAYS])
    page.claim = text("Show that {}.", goals)
    slopes_in_r(page)
    page.conclude("If neither variable is constant, {}.", goals)


def slope_product(page: Page) -> None:
    goal = substitute(page.formula(Sym("r2"), BYX, BXY), {"r2": R**2})
    claim = equals(*reversed(goal.parts))
    page.claim = text("Show that {}.", claim)
    page.neither_is_constant()
    product = product_of_slopes(page)
    page.suppose(page.holds(compare(product.left, "≥", 0), [product]))
    reason = text("Take the square root of {}, which is never negative", product.ref)
    root = page.take_roots(reason, equals(call("sqrt", BYX * BXY), call("abs", R)), product)
    page.conclude(
        "If neither variable is constant, {}. The geometric mean of the slopes is {}, which is {} only when the slopes "
        "are not negative.",
        page.proved(claim, product),
        root.right,
        R,
    )


def same_sign(page: Page) -> None:
    names = series([BYX, BXY, R])
    page.claim = text("Show that {} have the same sign.", names)
    page.neither_is_constant()
    lines = [*map(page.slope, BOTH_WAYS), page.correlation()]
    page.say("In {} the numerator is {} and the denominator is positive.", refs(*lines), page.joint())
    for mark in "><=":
        with page.case(compare(page.joint(), mark, 0)) as case:
            using = [*lines, case] if mark == "=" else lines
            signs = [page.holds(compare(line.left, mark, 0), using) for line in lines]
            page.say("If {}, then {}.", case.relation, series(signs))
    page.conclude("If neither variable is constant, {} are all positive, all negative or all zero.", names)


def r_range(page: Page) -> None:
    page.both_lines = False
    goal = compare(call("abs", R), "≤", 1)
    page.claim = text("Show that {}.", goal)
    page.neither_is_constant()
    square = square_is_at_most_one(page)
    page.take_roots(text("Take the square root of {}", square.ref), goal, square)
    page.conclude(
        "If neither variable is constant, {}. It reaches an end only when every residual is zero.",
        Relation((-ONE, R, ONE), ("≤", "≤")),
    )


def slope_size(page: Page) -> None:
    first, second = call("abs", BYX), call("abs", BXY)
    page.claim = text("Show that {} and {} cannot both exceed 1.", first, second)
    page.neither_is_constant()
    product, square = product_of_slopes(page), page.cite("r-range", square_is_at_most_one)
    reason = text("The size of each side of {}", product.ref)
    squared = page.unprinted((BYX * BXY) ** 2, R**4, by=[(product.left + product.right, product)])
    sizes = page.take_roots(reason, equals(first * second, R**2), squared)
    for large, small in ((first, second), (second, first)):
        with page.case(compare(large, ">", 1)) as case:
            reason = text("If {}, divide {} by it", case.relation, sizes.ref)
            divided = page.deduce(reason, small, R**2 / large, by=[(ONE / large, sizes)])
            shortfall = -((call("group", 1 - R**2) + call("group", large - 1)) / large)
            reason = text("The numerator is at most 1, by {}, and the denominator exceeds 1", square.ref)
            page.bound(reason, compare(small, "<", 1), shortfall, by=[(ONE, divided)])
    page.conclude(
        "If one slope exceeds 1 in size, the other is below 1 in size. Both may be below 1. The rule is about size: "
        "slopes of {} and {} are both less than 1, and yet impossible.",
        num(-2),
        num(-3),
    )


def slope_mean(page: Page) -> None:
    mean, half_gap = (BYX + BXY) / 2, (BYX - BXY) / 2
    goal = compare(call("abs", mean), "≥", call("abs", R))
    page.claim = text("Show that {}.", goal)
    page.neither_is_constant()
    product = product_of_slopes(page)
    identity = page.deduce(text("For any two numbers"), mean**2 - BYX * BXY, half_gap**2)
    reason = text("Substitute {} into {}", product.ref, identity.ref)
    excess = page.deduce(reason, mean**2 - R**2, half_gap**2, by=[(ONE, identity), (ONE, product)])
    reason = text("A square is never negative, so by {}", excess.ref)
    squares = page.bound(reason, compare(mean**2, "≥", R**2), half_gap**2, by=[(ONE, excess)])
    page.take_roots(text("Take the square root of {}", squares.ref), goal, squares)
    page.conclude(
        "If neither variable is constant, {}, with equality just when the slopes are equal. The bars on the left are "
        "needed: when {}, the mean itself is negative.",
        goal,
        compare(R, "<", ZERO),
    )
