"""The table of formulas. Each is written once; the solver rearranges it, and the working substitutes into it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property

from stepsolve.document import Text, text
from stepsolve.engine.quantity import Quantity
from stepsolve.maths.functions import FUNCTIONS
from stepsolve.maths.grammar import parse
from stepsolve.maths.tree import Call, Expr, Relation, Sym, call, equals, names_in, num, transform
from stepsolve.names import XY, Variables, numbers_in, opened
from stepsolve.problem import Problem

SIGN = "sign"
"""The sign of r, as −1, 0 or 1: a fact of its own, which the covariance and both slopes share."""


@dataclass(frozen=True, eq=False)
class Identity:
    """An equation in names, whose left side is what it usually gives.

    `methods` are those that prefer it. `note` is added to its reason. It holds only `when` a name has a value, if so
    stated, and is then not rearranged. `cost` says how much a teacher would avoid it.
    """

    source: str | Relation
    methods: str = ""
    note: str | Text = ""
    when: tuple[str, int] | None = None
    cost: float = 1
    rearranges: bool = True

    @cached_property
    def equation(self) -> Relation:
        if not isinstance(self.source, str):
            return self.source

        def as_name(node: Expr) -> Expr | None:
            is_name = isinstance(node, Call) and node.name in ("se", "t")
            return Sym(f"{node.name}({names_in(node)[0]})") if isinstance(node, Call) and is_name else None

        equation = transform(parse(self.source, calls=("se", "t")), as_name)
        assert isinstance(equation, Relation)
        return equation

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Found without parsing, which most entries never need."""
        if not isinstance(self.source, str):
            return tuple(names_in(self.source))
        words = re.findall(r"\b(?:se|t)\(\w+\)|\b[A-Za-z]\w*", self.source)
        return tuple(dict.fromkeys(word for word in words if word not in FUNCTIONS and word != "pi"))


_STATES_ITS_DIVISOR = "with its divisor"
_N_TIMES_SXY = "n*sum_{xy} - sum_{x}*sum_{y}"
_OF_TWO_VARIABLES = (
    Identity("mean_{x} = sum_{x}/n"),
    Identity("S{x}{x} = sum_{x}2 - sum_{x}^2/n"),
    Identity("S{x}{x} = sum_{x}2 - n*mean_{x}^2", cost=1.3),
    Identity("var_{x} = S{x}{x}/DIVISOR", note=_STATES_ITS_DIVISOR),
    Identity("sd_{x} = sqrt(var_{x})"),
    Identity("b{y}{x} = cov{coded}/var_{x}", "covariance"),
    Identity("b{y}{x} = S{xy}/S{x}{x}", "deviations shortcut"),
    Identity(f"b{{y}}{{x}} = ({_N_TIMES_SXY})/(n*sum_{{x}}2 - sum_{{x}}^2)", "sums coded"),
    Identity("b{y}{x} = r{coded}*(sd_{y}/sd_{x})", "correlation", cost=0.9),
    Identity("a{y}{x} = mean_{y} - b{y}{x}*mean_{x}"),
    Identity("a{y}{x} = mean_{y}", note="as the slope is 0", when=("b{y}{x}", 0), cost=4),
    Identity("mean_{y} = a{y}{x}", note="as the slope is 0", when=("b{y}{x}", 0), cost=4),
)
_SYMMETRIC = (
    Identity("S{xy} = sum_{xy} - sum_{x}*sum_{y}/n"),
    Identity("S{xy} = sum_{xy} - n*mean_{x}*mean_{y}", cost=1.3),
    Identity("cov{coded} = S{xy}/DIVISOR", note=_STATES_ITS_DIVISOR),
    Identity("r{coded} = cov{coded}/(sd_{x}*sd_{y})", "covariance", cost=1.1),
    Identity("r{coded} = cov{coded}/sqrt(var_{x}*var_{y})", "covariance"),
    Identity("r{coded} = S{xy}/sqrt(S{x}{x}*S{y}{y})", "deviations shortcut correlation"),
    Identity(
        f"r{{coded}} = ({_N_TIMES_SXY})/sqrt((n*sum_{{x}}2 - sum_{{x}}^2)*(n*sum_{{y}}2 - sum_{{y}}^2))",
        "sums coded normal-equations matrix",
        cost=1.5,
    ),
    Identity("r2{coded} = r{coded}^2", cost=0.8),
    Identity("r2{coded} = b{y}{x}*b{x}{y}", cost=1.2),
)
_WITH_DIVISOR_N = (
    Identity("var_{x} = sum_{x}2/n - mean_{x}^2", "sums coded", _STATES_ITS_DIVISOR, cost=1.2),
    Identity("var_{y} = sum_{y}2/n - mean_{y}^2", "sums coded", _STATES_ITS_DIVISOR, cost=1.2),
    Identity("cov{coded} = sum_{xy}/n - mean_{x}*mean_{y}", "sums coded", _STATES_ITS_DIVISOR, cost=1.2),
)
_OF_THE_TWO_LINES = (
    Identity("r = sign*sqrt(byx*bxy)", rearranges=False, cost=0.8),
    Identity("r = sign*sqrt(r2)", rearranges=False, cost=0.7),
    Identity("r2 = cov^2/(var_x*var_y)", "covariance", cost=2.5),
    Identity("r2 = Sxy^2/(Sxx*Syy)", "deviations shortcut", cost=2.5),
    Identity("mean_x = (axy + bxy*ayx)/(1 - byx*bxy)", note="where the lines meet", cost=3),
    Identity("var_y = var_x*byx/bxy", cost=2.2),
    Identity("Syy = Sxx*byx/bxy", cost=2.2),
    Identity("var_ratio = var_y/var_x", cost=1.5),
    Identity("var_ratio = Syy/Sxx", cost=1.5),
    Identity("var_ratio = byx/bxy", cost=1.5),
    Identity("sd_ratio = sd_y/sd_x", cost=1.5),
    Identity("sd_ratio = sqrt(var_ratio)", cost=1.5),
    Identity("byx = r*sd_ratio", "correlation", cost=2),
    Identity("bxy = r/sd_ratio", "correlation", cost=2),
    Identity("tan_angle = ((1 - r^2)/abs(r))*(sd_x*sd_y/(sd_x^2 + sd_y^2))", rearranges=False),
    Identity("tan_angle = (1 - byx*bxy)/abs(byx + bxy)", rearranges=False, cost=1.2),
    Identity("angle = atan(tan_angle)*(180/pi)", rearranges=False),
    Identity("tan_angle = sin(angle*pi/180)/cos(angle*pi/180)", rearranges=False, cost=3),
    Identity("angle = 90", note="as with no correlation the lines are parallel to the axes", when=("r", 0), cost=4),
    Identity("tan_angle = 0", note="as with perfect correlation the lines coincide", when=("r2", 1), cost=4),
    Identity("r = 0", note="as the lines are perpendicular", when=("angle", 90), cost=4),
    Identity("r2 = 1", note="as the lines coincide", when=("angle", 0), cost=4),
    Identity("r2 = 1", note="as the lines coincide", when=("tan_angle", 0), cost=4),
    Identity("r2 = 1", note="as no variation is unexplained", when=("ss_residual", 0), cost=4),
    Identity("r = 0", note="as its square is 0", when=("r2", 0), cost=4),
    *(
        Identity(f"{name} = 0", note="as there is no correlation", when=(SIGN, 0), cost=4)
        for name in ("r", "byx", "bxy", "cov", "Sxy")
    ),
    Identity("ss_total = Syy", cost=0.5),
    Identity("ss_explained = byx*Sxy"),
    Identity("ss_explained = byx^2*Sxx", cost=1.5),
    Identity("df = n - 2"),
    Identity("se(byx) = s/sqrt(Sxx)"),
    Identity("se(ayx) = s*sqrt(1/n + mean_x^2/Sxx)"),
    Identity("s_x_on_y = sqrt((Sxx - bxy*Sxy)/df)", cost=2, rearranges=False),
    Identity("se(bxy) = s_x_on_y/sqrt(Syy)"),
    Identity("se(axy) = s_x_on_y*sqrt(1/n + mean_y^2/Syy)"),
    Identity("t(r) = r*sqrt(n - 2)/sqrt(1 - r^2)"),
    Identity("t(byx) = t(r)", note="which equals that for the correlation", cost=9),
    Identity("F = t(r)^2", cost=9),
    Identity("r2 = F/(F + df)", cost=9),
    Identity("r_critical = t_critical/sqrt(df + t_critical^2)", rearranges=False),
    Identity("t(rho) = rho*sqrt(n - 2)/sqrt(1 - rho^2)", note="an approximation that improves as n grows"),
    Identity("rho = 1 - 6*sum_d2/(n*(n^2 - 1))"),
)
OF_ANY_MODEL = (
    Identity("ss_residual = ss_total - ss_explained"),
    Identity("r2 = ss_explained/ss_total", cost=0.7),
    Identity("r2 = 1 - ss_residual/ss_total", cost=1.1),
    Identity("adj_r2 = 1 - (1 - r2)*(df + df_model)/df"),
    Identity("s = sqrt(ss_residual/df)"),
    Identity("ms_explained = ss_explained/df_model"),
    Identity("ms_residual = ss_residual/df"),
    Identity("F = ms_explained/ms_residual"),
)


def _filled(identity: Identity, way: Variables, divisor: str) -> Identity:
    assert isinstance(identity.source, str)
    source = way.fill(identity.source).replace("DIVISOR", "n" if divisor == "n" else "(n - 1)")
    note = text("with divisor {}", parse(divisor)) if identity.note == _STATES_ITS_DIVISOR else identity.note
    return replace(identity, source=source, note=note, when=identity.when and (way.fill(identity.when[0]), 0))


@cache
def of_a_line(coded: Variables, divisor: str) -> tuple[Identity, ...]:
    """Every fixed formula about two variables, and about their coded forms."""
    filled: dict[str | Relation, Identity] = {}
    for pair in dict.fromkeys((XY, coded)):
        entries = [(identity, way) for way in (pair, pair.mirrored) for identity in _OF_TWO_VARIABLES]
        entries += [(identity, pair) for identity in _SYMMETRIC + _WITH_DIVISOR_N * (divisor == "n")]
        for identity in (_filled(entry, way, divisor) for entry, way in entries):
            filled.setdefault(identity.source, identity)
    ratios = (t_ratio(name) for name in ("byx", "ayx", "bxy", "axy"))
    return (*filled.values(), *_OF_THE_TWO_LINES, *OF_ANY_MODEL, *ratios)


def constant(symbol: Expr | None, value: Fraction) -> Quantity:
    """A number in a formula, which prints as its symbol until the numbers are put in."""
    return Quantity("", symbol, value, value, fixed=num(value))


CODING_SYMBOLS = {"x": (Sym("A"), Sym("h")), "y": (Sym("B"), Sym("k"))}


def coding_symbols(problem: Problem, letter: str) -> list[Sym]:
    """Those of the origin and the scale, in letters that the question does not use."""
    taken = [*problem.letters.values(), *problem.unknowns]
    return [Sym(f"{symbol.name}0") if symbol.name in taken else symbol for symbol in CODING_SYMBOLS[letter]]


def of_codings(problem: Problem) -> Iterator[Identity]:
    """From the coded variables back to x and y."""
    origins: dict[str, Expr] = {}
    scales: dict[str, Expr] = {}
    for letter, code in zip(XY, problem.coded, strict=True):
        if coding := problem.codings.get(letter):
            origin, scale = map(constant, coding_symbols(problem, letter), (coding.origin, coding.scale))
            origins[letter], scales[letter] = origin, scale
            yield Identity(equals(Sym(f"mean_{letter}"), origin + scale * Sym(f"mean_{code}")))
            yield Identity(equals(Sym(f"sum_{letter}"), Sym("n") * origin + scale * Sym(f"sum_{code}")), cost=2)
            yield Identity(equals(Sym(f"sd_{letter}"), call("abs", scale) * Sym(f"sd_{code}")))
            for template in ("var_{x}", "S{x}{x}"):
                yield Identity(equals(Sym(template.format(x=letter)), scale**2 * Sym(template.format(x=code))))
    if not scales:
        return

    def link(way: Variables, template: str, factor: Expr | None, note: str = "") -> Identity:
        coded = Sym((problem.coded if way == XY else problem.coded.mirrored).fill(template))
        return Identity(equals(Sym(way.fill(template)), factor * coded if factor else coded), note=note)

    product = scales["x"] * scales["y"] if len(scales) == 2 else next(iter(scales.values()))
    yield from (link(XY, template, product) for template in ("cov{coded}", "S{xy}"))
    for way in (XY, XY.mirrored):
        top, bottom = scales.get(way.y, num(1)), scales.get(way.x)
        yield link(way, "b{y}{x}", top / bottom if bottom else top, "changed by the scale and not by the origin")
        coded_intercept = Sym((problem.coded if way == XY else problem.coded.mirrored).fill("a{y}{x}"))
        at_origin = origins[way.y] + top * coded_intercept if way.y in scales else coded_intercept
        intercept = at_origin - Sym(way.fill("b{y}{x}")) * origins[way.x] if bottom else at_origin
        yield Identity(
            equals(Sym(way.fill("a{y}{x}")), intercept), note="on putting the coding into the coded line", cost=3
        )
    flips = problem.coding_reverses_r
    r = Sym(problem.coded.fill("r{coded}"))
    note = "whose sign the one negative scale reverses" if flips else "which this coding does not change"
    yield Identity(equals(Sym("r"), -r if flips else r), note=note)
    yield link(XY, "r2{coded}", None, "which no coding changes")


def of_an_estimate(name: str, at: Expr, through_means: bool) -> Iterator[Identity]:
    """For `y(20)` or `x(62)`. `at` is the symbol of the variable that is given."""
    way = XY if opened(name)[0] == "y" else XY.mirrored
    slope, intercept, mean_x, mean_y, squares = (
        Sym(way.fill(template)) for template in ("b{y}{x}", "a{y}{x}", "mean_{x}", "mean_{y}", "S{x}{x}")
    )
    x, s, n = constant(at, numbers_in(name)[0]), Sym("s" if way == XY else "s_x_on_y"), Sym("n")
    yield Identity(equals(Sym(name), intercept + slope * x))
    yield Identity(equals(Sym(name), mean_y + slope * (x - mean_x)), cost=1.05 if through_means else 2.5)
    distance = (x - mean_x) ** 2 / squares
    yield Identity(equals(Sym(f"se({name})"), s * call("sqrt", 1 / n + distance)), rearranges=False)
    yield Identity(equals(Sym(f"se_new({name})"), s * call("sqrt", 1 + 1 / n + distance)), rearranges=False)


def t_ratio(name: str, letter: str = "t") -> Identity:
    return Identity(equals(Sym(f"{letter}({name})"), Sym(name) / Sym(f"se({name})")))


def of_a_test(name: str, problem: Problem, letter: str = "t") -> Identity | None:
    """The formula for a p-value, a critical value or a test statistic; `letter` is `t` or, for large samples, `z`."""
    head, inside = opened(name)
    family, df = ("t", [Sym("df")]) if letter == "t" else ("normal", [])
    tail = "two" if name == f"{letter}_interval" else problem.tail
    note = {"two": "two-tailed", "upper": "upper tail", "lower": "lower tail"}[tail]
    formula: Expr
    if name in (f"{letter}_critical", f"{letter}_interval"):
        point = call(f"{family}_point", (1 - problem.level) / (2 if tail == "two" else 1), *df)
        formula = -point if tail == "lower" else point
        note += f", at the {num((1 - problem.level) * 100).text}% level"
    elif name == "p(F)":
        formula, note = call("f_tail", Sym("F"), Sym("df_model"), Sym("df")), ""
    elif head == "p" and inside:
        statistic = Sym(f"{letter}({inside})")
        beyond = {"two": call("abs", statistic), "upper": statistic, "lower": -statistic}[tail]
        formula = call(f"{family}_tail", beyond, *df)
        formula = 2 * formula if tail == "two" else formula
    elif head == "se_new":
        formula, note = call("sqrt", Sym("s") ** 2 + Sym(f"se({inside})") ** 2), ""
    else:
        return t_ratio(inside, letter) if head == letter and inside else None
    return Identity(equals(Sym(name), formula), note=note, rearranges=False)
