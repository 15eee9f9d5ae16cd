"""Change of origin and scale."""

from stepsolve.document import series, text
from stepsolve.engine.deriving.proof import Line, meaning
from stepsolve.engine.identities import CODING_SYMBOLS
from stepsolve.maths.tree import Expr, Sym, call, compare, equals
from stepsolve.names import CODE_OF, XY, Variables
from stepsolve.topics.proofs.page import BOTH_WAYS, UV, Page, R, deviation, refs, row

_SCALES = {letter: scale for letter, (_, scale) in CODING_SYMBOLS.items()}


def _deviation_in_code(page: Page, letter: str) -> Line:
    code, (origin, scale) = CODE_OF[letter], CODING_SYMBOLS[letter]
    value = page.define(text("The coding, solved for {}", Sym(letter)), row(letter), origin + scale * row(code))
    page.holds(equals(row(code), (row(letter) - origin) / scale), [value])
    goal, means = page.formula(Sym(f"mean_{letter}"), Sym(f"mean_{code}")), [page.mean_of(letter), page.mean_of(code)]
    reason = text("Sum {} and divide by {}", value.ref, page.count)
    mean = page.deduce(reason, *goal.sides, using=[value, *means])
    reason = text("Take {} from {}, and the origin cancels", mean.ref, value.ref)
    return page.deduce(reason, deviation(letter), scale * deviation(code), using=[value, mean])


def _moment_in_code(page: Page, first: str, second: str, deviations: dict[str, Line]) -> Line:
    codes = CODE_OF[first], CODE_OF[second]
    names = [page.spread(a) if a == b else page.joint(Variables(a, b)) for a, b in ((first, second), codes)]
    goal, using = page.formula(*names), [deviations[first], deviations[second]]
    line = page.define(
        text("By definition, and then by {}", refs(*using)),
        names[0],
        page.moment(first, second),
        goal.sides[1],
        using=[*using, meaning(names[1], page.moment(*codes))],
    )
    return page.ends(line)


def origin_scale(page: Page) -> None:
    codings: list[Expr] = [equals(Sym(CODE_OF[x]), (Sym(x) - a) / h) for x, (a, h) in CODING_SYMBOLS.items()]
    coded_ways, both = (UV, UV.mirrored), _SCALES["x"] * _SCALES["y"]
    goals = [
        page.formula(*(Sym(each.fill("b{y}{x}")) for each in ways)) for ways in zip(BOTH_WAYS, coded_ways, strict=True)
    ]
    page.claim = text("With {}, show that {}.", series(codings), series(goals))
    page.neither_is_constant()
    page.say("The scales have {}.", series([page.suppose(compare(h, "≠", 0)).relation for h in _SCALES.values()]))
    for code in UV:
        page.varying(code)
    deviations = {letter: _deviation_in_code(page, letter) for letter in XY}
    spreads = {letter: _moment_in_code(page, letter, letter, deviations) for letter in XY}
    joint = _moment_in_code(page, *XY, deviations)
    for way, coded_way, goal in zip(BOTH_WAYS, coded_ways, goals, strict=True):
        slope, coded, spread = page.slope(way), page.slope(coded_way), spreads[way.x]
        reason = text("Substitute {} into {}, and use {}", refs(spread, joint), slope.ref, coded.ref)
        using = [slope, coded, spread, joint]
        page.deduce(reason, goal.sides[0], joint.right / spread.right, goal.sides[1], using=using)
    plain, coded = (page.correlation(way, from_deviations=False) for way in (XY, UV))
    using = [*spreads.values(), joint]
    page.deduce(
        text("Substitute {} into {}, and use {}", refs(*using), plain.ref, coded.ref),
        R,
        joint.right / call("sqrt", spreads["x"].right * spreads["y"].right),
        (both / call("abs", both)) * coded.left,
        using=[*using, plain, coded],
    )
    page.conclude(
        "The slopes are {}: they depend on the scales, and not on the origins. The correlation keeps its size, and "
        "changes sign only if {} and {} differ in sign.",
        series(goals),
        *_SCALES.values(),
    )
