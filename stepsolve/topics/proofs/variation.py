"""Residuals, and the split of the total variation."""

from stepsolve.document import text
from stepsolve.engine.deriving.proof import Line
from stepsolve.maths.tree import ONE, ZERO, Expr, Sym, add, call, compare, equals, negated, num, terms_of, times
from stepsolve.names import XY
from stepsolve.topics.proofs.lines import at_the_means
from stepsolve.topics.proofs.page import BYX, Page, R, deviation, named, refs, row

_ERROR, _FITTED, _X, _Y = map(row, ("e", "fitted", "x", "y"))
_AYX, _MEAN_Y, _TOTAL, _EXPLAINED, _RESIDUAL = named(XY, "ayx mean_y ss_total ss_explained ss_residual")
_ONLY_THEN = "This holds for a line fitted by least squares with an intercept, and need not hold for any other."


def _sum(body: Expr) -> Expr:
    return call("sum", body)


def _fitted(page: Page) -> Line:
    page.both_lines = False
    return page.recall(text("The fitted value of observation {}", Sym("i")), equals(_FITTED, _AYX + BYX * _X))


def _residual(page: Page) -> Line:
    return page.recall(text("Its residual"), equals(_ERROR, _Y - _FITTED))


def _sums_of_residuals(page: Page) -> list[Line]:
    """Σe = 0 and Σxe = 0."""
    using, lines = [_fitted(page), _residual(page)], []
    for place, body in enumerate((_ERROR, _X * _ERROR)):
        normal = page.normal_equation(XY, place)
        split = add([normal.left, *map(negated, terms_of(normal.right))])
        reason = text("Sum {} with {}, and use {}", body, refs(*using), normal.ref)
        lines.append(page.ends(page.deduce(reason, _sum(body), split, ZERO, by=[(ONE, normal)], using=using)))
    return lines


def _total(page: Page) -> Line:
    return page.recall(text("The total variation"), equals(_TOTAL, _sum(deviation("y") ** 2)))


def _explained(page: Page) -> Line:
    return page.recall(text("The explained variation"), equals(_EXPLAINED, _sum((_FITTED - _MEAN_Y) ** 2)))


def _split(page: Page) -> Line:
    plain, weighted = _sums_of_residuals(page)
    fitted, residual, moved = _fitted(page), _residual(page), _FITTED - _MEAN_Y
    sums = [_total(page), _explained(page)]
    sums.append(page.define(text("The unexplained variation"), _RESIDUAL, _sum(_ERROR**2)))
    reason = text("Split each deviation, by {}", residual.ref)
    parts = page.deduce(reason, deviation("y"), call("group", moved) + _ERROR, using=[residual])
    reason = text("Square {} and sum, using {}", parts.ref, refs(*sums))
    squared = page.deduce(reason, _TOTAL, _EXPLAINED + _RESIDUAL + 2 * _sum(moved * _ERROR), using=[*sums, parts])
    cross = page.deduce(
        text("The last sum, by {}", refs(fitted, plain, weighted)),
        _sum(moved * _ERROR),
        (_AYX - _MEAN_Y) * plain.left + BYX * weighted.left,
        ZERO,
        by=[(_AYX - _MEAN_Y, plain), (BYX, weighted)],
        using=[fitted],
    )
    reason = text("Substitute {} into {}", cross.ref, squared.ref)
    return page.deduce(reason, _TOTAL, _EXPLAINED + _RESIDUAL, by=[(ONE, squared), (num(2), page.ends(cross))])


def residual_sum(page: Page) -> None:
    goal = equals(_sum(_ERROR), 0)
    page.claim = text("Show that the residuals of the least-squares line have {}.", goal)
    plain, weighted = _sums_of_residuals(page)
    page.conclude("The residuals have {}, and also {}. " + _ONLY_THEN, page.proved(goal, plain), weighted.relation)


def variation(page: Page) -> None:
    goal = equals(_TOTAL, _EXPLAINED + _RESIDUAL)
    page.claim = text("Show that {}: total variation is explained plus unexplained variation.", goal)
    split = _split(page)
    page.proved(page.formula(_RESIDUAL, _TOTAL, _EXPLAINED), split)
    page.conclude("The variation splits as {}. " + _ONLY_THEN, page.proved(goal, split))


def r_squared(page: Page) -> None:
    goal, other = (page.formula(Sym("r2"), part, _TOTAL) for part in (_EXPLAINED, _RESIDUAL))
    share, rest = goal.sides[1], other.sides[1]
    page.claim = text("Show that {}.", equals(R**2, share))
    page.neither_is_constant()
    fitted, means = _fitted(page), page.cite("through-means", lambda page: at_the_means(page, XY))
    reason = text("Take {} from {}", means.ref, fitted.ref)
    moved = page.deduce(reason, _FITTED - _MEAN_Y, BYX * deviation("x"), by=[(ONE, fitted), (-ONE, means)])
    of_x, of_y = (page.definition(letter, letter) for letter in XY)
    summed_x, summed_y = (times(ONE if page.in_sums else page.divisor, line.left) for line in (of_x, of_y))
    reason = text("The explained variation, by {}", refs(moved, of_x))
    explained = page.define(reason, _EXPLAINED, _sum(moved.left**2), BYX**2 * summed_x, using=[moved, of_x])
    reason = text("The total variation, by {}", of_y.ref)
    total = page.define(reason, _TOTAL, _sum(deviation("y") ** 2), summed_y, using=[of_y])
    page.suppose(page.holds(compare(_TOTAL, ">", 0), [page.ends(total)]))
    slope, correlation = page.slope(XY), page.correlation()
    ratio = page.deduce(
        text("Divide {} by {}, and use {}", explained.ref, total.ref, refs(slope, correlation)),
        share,
        BYX**2 * of_x.left / of_y.left,
        page.joint() ** 2 / (of_x.left * of_y.left),
        R**2,
        using=[page.ends(explained), page.ends(total), slope, correlation],
    )
    split = page.cite("variation", _split)
    reason = text("So, by {}", refs(ratio, split))
    unexplained = page.deduce(reason, R**2, rest, by=[(-ONE, page.ends(ratio)), (-ONE / _TOTAL, split)])
    page.proved(goal, ratio)
    page.proved(other, unexplained)
    page.conclude("If neither variable is constant, {}. " + _ONLY_THEN, equals(Sym("r2"), R**2, share, rest))
