"""Finding which values a student rounded on the way, and to what."""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

from stepsolve.homework.figures import NOISE, Figure
from stepsolve.homework.replay import Route, tidy

_LAST_STEPS = 40  # of a long working, only these are tried
_FIGURES_KNOWN = 20
_MOST_TRIALS = 5_000
_COST_OF_A_P_VALUE = 200
_NEARLY = Decimal("0.02")
_CURVATURE = Decimal("0.25")  # how far the effect of a rounding may stray from its linear estimate
_MEAN_OR_COEFFICIENT = re.compile(r"mean_.*|[ab][xyuv]{2}|[tz]_critical|[^\W\dnr][0-9_]*|.*\(.*")


class Cut(NamedTuple):
    """A way to shorten a number: to `digits` decimals or, if `significant`, figures."""

    digits: int
    significant: bool = False
    truncates: bool = False

    def places(self, value: Decimal) -> int:
        return self.digits - 1 - value.adjusted() if self.significant else self.digits

    def rounded(self, value: Decimal) -> Decimal:
        places = self.places(value)
        is_too_fine = places + value.adjusted() > _FIGURES_KNOWN
        return value if is_too_fine else value.quantize(_unit(places), ROUND_DOWN if self.truncates else ROUND_HALF_UP)

    def of(self, value: Decimal) -> Decimal:
        """The value to go on with. Nobody goes on with 0, or with one digit, in place of a longer number."""
        short, places = self.rounded(value), self.places(value)
        return short if short and (places > 0 or short.adjusted() > -places) else value


@lru_cache
def _unit(places: int) -> Decimal:
    return Decimal(1).scaleb(-places)


class Rounding(NamedTuple):
    name: str
    to: Decimal
    truncated: bool


class Stage(NamedTuple):
    """A kind of explanation: at `most` this many values are cut, of those that it `admits`; or else `every` one."""

    cuts: tuple[Cut, ...]
    most: int = _LAST_STEPS
    every: bool = False
    admits: Callable[[str], bool] = bool


class Family(NamedTuple):
    """Stages that use these `cuts`. They give so many results that chance alone would hit one, so they are tried only
    on a figure that is nearly right, or whose error is at least `crowd` times its last digit."""

    cuts: tuple[Cut, ...]
    stages: tuple[Stage, ...]
    crowd: int = 0


def _is_a_mean_or_coefficient(name: str) -> bool:
    return bool(_MEAN_OR_COEFFICIENT.fullmatch(name))


def _is_a_headline(name: str) -> bool:
    return _is_a_mean_or_coefficient(name) or name.startswith(("sd_", "r"))


_ROUNDINGS = (*(Cut(places) for places in (2, 3, 4, 5, 6)), *(Cut(figures, True) for figures in (3, 4, 5)))
_CAREFUL = (*_ROUNDINGS, *(Cut(places, truncates=True) for places in (2, 3, 4, 5, 6)))
_ROUGH = (Cut(1), Cut(2, True), Cut(1, truncates=True), Cut(3, True, True), Cut(0))

CAREFUL = Family(
    _CAREFUL,
    (
        Stage(_CAREFUL, most=1),
        *(Stage((cut,), admits=_is_a_headline) for cut in _CAREFUL),
        *(Stage((cut,), every=True) for cut in _CAREFUL),
    ),
)
ONE_DECIMAL = Family(
    _ROUGH[:1],
    (Stage(_ROUGH[:1], most=1, admits=_is_a_mean_or_coefficient), Stage(_ROUGH[:1], admits=_is_a_mean_or_coefficient)),
    crowd=10,
)
ROUGH = Family(
    _ROUGH,
    (
        Stage(_ROUGH, most=1),
        *(Stage((cut,), admits=_is_a_headline) for cut in _ROUGH[:4]),
        *(Stage((cut,), every=True) for cut in _ROUGH[:2]),
    ),
    crowd=1_000,
)
MIXED = Family(
    _CAREFUL,
    (Stage(_CAREFUL, 2, admits=_is_a_mean_or_coefficient), Stage(_ROUNDINGS, admits=_is_a_mean_or_coefficient)),
)
ANYWHERE = Family(
    _CAREFUL, (*(Stage((cut,)) for cut in _CAREFUL), Stage(_ROUNDINGS, most=2), Stage(_ROUNDINGS)), crowd=5_000
)


class Explained(NamedTuple):
    roundings: tuple[Rounding, ...]
    result: Decimal


class Searches:
    """The search of some routes for roundings that give a figure."""

    def __init__(self, routes: Sequence[Route], figure: Figure) -> None:
        self.searches = [_Search(route, figure) for route in routes]

    def find(self, *families: Family) -> Explained | None:
        """The simplest explanation: the families, and their stages, are in that order."""
        for family in families:
            hopeful = [search for search in self.searches if search.is_hopeful(family)]
            for stage in family.stages:
                for search in hopeful:
                    if found := search.run(stage):
                        return found
        return None


def is_nearly(figure: Figure, value: Decimal) -> bool:
    return abs(figure.value - value) <= _NEARLY * abs(value)


@lru_cache(maxsize=1024)
def _open_to(name: str, cuts: tuple[Cut, ...]) -> tuple[Cut, ...]:
    """A count or a total is copied in full, unless it has many decimals."""
    is_a_total = name == "n" or name.startswith("sum_")
    return tuple(cut for cut in cuts if not is_a_total or (cut.digits > 1 and not cut.significant))


@lru_cache(maxsize=4096)
def _largest_change(cuts: tuple[Cut, ...], magnitude: int) -> Decimal:
    size = _unit(-magnitude)
    return min(10 * size, max((_unit(c.places(size)) / (1 if c.truncates else 2) for c in cuts), default=Decimal(0)))


class _Search:
    """Goes through the steps in order, and gives up on a branch once no later rounding could close the gap."""

    def __init__(self, route: Route, figure: Figure) -> None:
        self.route, self.figure, self.gap = route, figure, figure.value - route.result
        self.trials = 0
        self.gains: dict[str, Decimal] = {}
        for name, formula in list(route.steps.items())[-_LAST_STEPS:]:
            value, cuts = tidy(route.values[name]), _open_to(name, (Cut(2), *_ROUGH[:2]))
            if not self.gains.keys().isdisjoint(formula.operands) or any(cut.of(value) != value for cut in cuts):
                self.gains[name] = route.gain(name)

    def reach(self, name: str, cuts: tuple[Cut, ...]) -> Decimal:
        """The most by which cutting this value can move the result."""
        change = _largest_change(cuts, self.route.values[name].adjusted())
        return change * abs(self.gains[name]) * (1 + 2 * _CURVATURE)

    def is_hopeful(self, family: Family) -> bool:
        if abs(self.gap) < family.crowd * self.figure.unit and not is_nearly(self.figure, self.route.result):
            return False
        return abs(self.gap) <= sum(self.reach(n, _open_to(n, family.cuts)) for n in self.gains) + self.figure.unit

    def run(self, stage: Stage) -> Explained | None:
        route, figure, names = self.route, self.figure, list(self.gains)
        cuts = [_open_to(name, stage.cuts) if stage.admits(name) or name == route.target else () for name in names]
        reach = [figure.unit / 2 + abs(figure.value) * NOISE]
        for name, its_cuts in zip(reversed(names), reversed(cuts), strict=True):
            reach.insert(0, reach[0] + self.reach(name, its_cuts) if its_cuts else reach[0])
        values = dict(route.values)

        def go(place: int, gap: Decimal, doubt: Decimal, made: tuple[Rounding, ...]) -> Explained | None:
            may_cut = len(made) < stage.most
            if abs(gap) > reach[place if may_cut else -1] + doubt or self.trials > _MOST_TRIALS:
                return None
            if place == len(names):
                return Explained(made, values[route.target]) if made and figure.fits(values[route.target]) else None
            name = names[place]
            self.trials += _COST_OF_A_P_VALUE if name.startswith("p(") else 1
            try:
                value = tidy(route.steps[name].work(values) if made else route.values[name])
            except ArithmeticError:
                return None
            is_result = name == route.target
            open_cuts = cuts[place] if may_cut else ()
            if is_result and made:  # after other roundings, the result is cut where the figure ends, or not by much
                coarsest = max(figure.last_place, abs(value) / 100)
                open_cuts = tuple(cut for cut in open_cuts if figure.last_place <= _unit(cut.places(value)) <= coarsest)
            for short, truncated in _choices(value, open_cuts, stage.every and not is_result):
                values[name], effect = short, (short - value) * self.gains[name]
                now = made if short == value else (*made, Rounding(name, short, truncated))
                if found := go(place + 1, gap - effect, doubt + abs(effect) * _CURVATURE, now):
                    return found
            return None

        return go(0, self.gap, Decimal(0), ())


def _choices(value: Decimal, cuts: Sequence[Cut], must_cut: bool) -> Iterator[tuple[Decimal, bool]]:
    """Each different value that a student could go on with, and whether it takes truncation."""
    choices = {} if must_cut and cuts else {value: False}
    for cut in cuts:
        short = cut.of(value)
        choices.setdefault(short, cut.truncates and short != cut._replace(truncates=False).of(value))
    return iter(choices.items())
