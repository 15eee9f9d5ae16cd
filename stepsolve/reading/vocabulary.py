"""The spellings of names that a user may type, and the built-in name for each."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from stepsolve import names
from stepsolve.errors import InputError, suggestion
from stepsolve.maths.evaluate import evaluate
from stepsolve.maths.functions import ON_A_CALCULATOR
from stepsolve.maths.grammar import parse
from stepsolve.maths.printing import GREEK, plain
from stepsolve.maths.rounding import in_full
from stepsolve.maths.tree import Call, Expr, Relation, Sym, names_in, transform
from stepsolve.names import XY, Variables, opened

_OF_TWO_VARIABLES = {
    "sum_{x}": "sum{x}",
    "sum_{x}2": "sum{x}2 sum{x}{x} sum{x}sq",
    "sum_{xy}": "sum{x}{y}",
    "mean_{x}": "mean{x} {x}bar bar{x} {x}mean",
    "S{x}{x}": "s{x}{x} ss{x}{x} ss{x}",
    "S{xy}": "s{x}{y} ss{x}{y}",
    "var_{x}": "var{x} variance{x}",
    "sd_{x}": "sd{x} s{x} sigma{x} std{x}",
    "cov{coded}": "cov{x}{y}",
    "b{y}{x}": "b{y}{x} beta{y}{x}",
    "a{y}{x}": "a{y}{x} alpha{y}{x}",
    "r{coded}": "r{x}{y}",
    "r2{coded}": "r2{x}{y}",
}
_OTHERS = {
    "byx": "slope gradient",
    "ayx": "intercept",
    "cov": "cov covariance",
    "r": "r corr correlation pmcc",
    "r2": "r2 rsquared rsq",
    "adj_r2": "adjustedr2 r2adj",
    "angle": "theta",
    "tan_angle": "tantheta",
    "ss_total": "sst tss",
    "ss_residual": "rss ssres",
    "ss_explained": "ssreg",
    "s": "se see",
    "t_critical": "tcrit",
    "rho": "spearman rs",
    "durbin_watson": "dw",
    "t(r)": "t",
}
_OF_THE_LINE = {"byx": "b b1 beta beta1 betahat", "ayx": "a b0 alpha beta0 alphahat", "axy": "alpha1"}
_WRITTEN_AS_FUNCTIONS = ("mean", "var", "sd", "cov", "sum")
_COEFFICIENTS = ("byx", "ayx", "bxy", "axy")
_SPELT_OUT = str.maketrans(
    {"Σ": "sum", "\u0304": "bar", "\u0302": "hat", "ȳ": "ybar", "Ȳ": "ybar", "ŷ": "yhat", "_": ""}
)
_GREEK_SPELT_OUT = str.maketrans({letter: name for name, letter in GREEK.items()})


_SQUARED, _DEVIATION = r"(?:²|\^2|\*\*2)", r"\(\s*([A-Za-z])\s*[-−]\s*(?:[A-Za-z]\u0304|[ȳȲ]|[A-Za-z]_?bar)\s*\)"
_AS_A_TEXTBOOK_WRITES = [
    (re.compile(pattern), name)
    for pattern, name in (
        ("∑", "Σ"),
        (rf"(?:Σ|sum)\s*{_DEVIATION}{_SQUARED}", r"S\1\1"),
        (rf"(?:Σ|sum)\s*{_DEVIATION}\s*\*?\s*{_DEVIATION}", r"S\1\2"),
        (rf"Σ([A-Za-z]{{1,2}}){_SQUARED}", r"Σ\g<1>2"),
        (rf"^\s*(sum_?[A-Za-z]{{1,2}}){_SQUARED}(?=\s*(?:=|$))", r"\g<1>2"),
        (r"^([^:=]+):([^:=]+)=([^:=]+):([^:=]+)$", r"(\1)/(\2)=(\3)/(\4)"),
    )
]


def _loosely(name: str) -> str:
    return name.translate(_SPELT_OUT).translate(_GREEK_SPELT_OUT).lower()


def respelled(text: str) -> str:
    """The text with names for what a textbook writes as sums: Σx² is not the square of Σx."""
    for pattern, name in _AS_A_TEXTBOOK_WRITES:
        text = pattern.sub(name, text)
    return text


def is_a_letter(name: str) -> bool:
    """Whether this could be a user's unknown: `k`, `k2` or `lambda`."""
    return bool(re.fullmatch(r"[^\W\d_]_?[0-9]*", name)) or name in GREEK


@lru_cache(maxsize=32)
def _spellings(letters: tuple[tuple[str, str], ...], coded: Variables, ssr: str, is_line: bool) -> dict[str, str]:
    spellings: dict[str, str] = {}
    usual = {"x": "x", "y": "y", "u": "u", "v": "v"}
    for typed in (usual, usual | dict(letters)):
        # Where only one variable is coded, the other's code letter stands for the variable itself.
        for pair, meant in ((Variables("u", "v"), coded), (coded, coded), (XY, XY))[2 * (coded == XY) :]:
            for way, built_in in ((pair, meant), (pair.mirrored, meant.mirrored)):
                for template, ways_to_write in _OF_TWO_VARIABLES.items():
                    written = ways_to_write.format(x=typed[way.x], y=typed[way.y])
                    spellings |= dict.fromkeys(map(_loosely, written.split()), built_in.fill(template))
    for name, written in [*_OTHERS.items(), *(_OF_THE_LINE.items() if is_line else ())]:
        spellings |= dict.fromkeys(written.split(), name)
    for kind in ("ss", "ms"):
        explained, residual = ("r", "e") if ssr == "explained" else ("e", "r")
        spellings |= {kind + explained: f"{kind}_explained", kind + residual: f"{kind}_residual"}
    return spellings | {_loosely(name): name for name in (*names.PLAIN, *names.GROUPS)}


class Vocabulary:
    """`own` maps the user's parameters and unknowns to their names. `predictors` is None for the straight line."""

    def __init__(
        self,
        letters: Mapping[str, str],
        coded: Variables = XY,
        ssr: str = "explained",
        own: Mapping[str, str] | None = None,
        predictors: tuple[str, ...] | None = None,
    ) -> None:
        self.own, self.predictors = dict(own or {}), predictors
        self.spellings = _spellings(tuple(letters.items()), coded, ssr, predictors is None)
        self.estimates = {"x": "x", "y": "y"} | {letters[key].lower(): key for key in XY if key in letters}
        self.estimates |= {f"{typed}hat": key for typed, key in self.estimates.items()} | {"ŷ": "y"}
        self.calls = {*names.OF_A_NAME, *names.OF_NUMBERS, *self.estimates, *_WRITTEN_AS_FUNCTIONS}

    def knows(self, typed: str) -> bool:
        return typed in self.own or _loosely(typed) in self.spellings or bool(self.correlation(typed))

    @staticmethod
    def correlation(typed: str) -> str | None:
        """A name such as `r12`, `r12.3` or `R1.23`, whose digits tell which letter case is meant."""
        found = (name for name in (typed.lower(), typed.upper()) if names.PARTIAL_CORRELATION.fullmatch(name))
        return next(found, None)

    def name(self, typed: str) -> str:
        own = self.own.get(typed) or {key.lower(): name for key, name in self.own.items()}.get(typed.lower())
        if typed not in self.own and typed in names.PLAIN | {"r": ""}:
            own = None
        if found := own or self.spellings.get(_loosely(typed)) or self.correlation(typed):
            return found
        in_code = _loosely(typed).replace("dx", "u").replace("dy", "v")
        if in_code in _spellings((), Variables("u", "v"), "", False):
            raise InputError(f"{typed} needs a coding. Give one, such as u=(x-190)/10, or use --method coded.")
        choices = [*self.own, *dict.fromkeys(self.spellings.values()), "slope", "intercept"]
        raise InputError(f"{typed} is not a name that stepsolve knows.{suggestion(typed, choices)}")

    def read(self, text: str) -> Expr:
        """An expression or a relation, in built-in names."""
        return self.translated(parse(respelled(text), calls=self.calls))

    def translated(self, expr: Expr) -> Expr:
        def change(node: Expr) -> Expr | None:
            if isinstance(node, Call) and node.name not in ON_A_CALCULATOR:
                return Sym(self.with_brackets(node))
            return Sym(self.name(node.name)) if isinstance(node, Sym) else None

        return transform(expr, change)

    def one_name(self, text: str) -> str:
        expr = self.read(text)
        if not isinstance(expr, Sym):
            raise InputError(f"{text} is not a single name.")
        return expr.name

    def name_or_nothing(self, text: str) -> str:
        try:
            return self.one_name(text)
        except InputError:
            return ""

    def with_brackets(self, node: Call) -> str:
        head, inside, typed = node.name.lower(), node.arguments, plain(node)
        if head in _WRITTEN_AS_FUNCTIONS:
            return self.name(head + re.sub(r"\W", "", "".join(map(plain, inside)).replace("²", "2")))
        if not names_in(*inside) and (head in self.estimates or head in names.OF_NUMBERS):
            return self.at_numbers(self.estimates.get(head, head), inside, typed)
        if head == "vif" and isinstance(inside[0], Sym) and inside[0].name in (self.predictors or ()):
            return f"vif({inside[0].name})"
        subject = self.translated(inside[0]) if len(inside) == 1 and head in names.OF_A_NAME else None
        if not isinstance(subject, Sym):
            raise InputError(
                f"Cannot read {typed}: its brackets take {'a name' if head in names.OF_A_NAME else 'numbers'}."
            )
        is_estimate = opened(subject.name)[0] in XY and bool(opened(subject.name)[1])
        is_coefficient = subject.name in _COEFFICIENTS or subject.name in self.own.values()
        allowed = {
            "pi": is_estimate,
            "se": is_estimate or is_coefficient,
            "ci": is_estimate or is_coefficient or opened(subject.name)[0] == "odds_ratio",
            "range": subject.name not in names.GROUPS,
            "p": is_coefficient or subject.name in ("r", "rho", "F"),
        }
        if not allowed.get(head, is_coefficient or subject.name in ("r", "rho")):
            example = {"pi": "y(5)", "range": "bxy"}.get(head, "b1" if self.predictors else "byx")
            raise InputError(f"There is no {typed}. {head} takes a name such as {head}({example}).")
        return f"{head}({subject.name})"

    def at_numbers(self, head: str, inside: tuple[Expr, ...], typed: str) -> str:
        values = [evaluate(part) for part in inside]
        count = len(self.predictors or "x")
        expected = {"y": count, "x": 1, "residual": count + 1, "leverage": 1}[head]
        if len(values) != expected or not all(isinstance(value, Fraction) for value in values):
            raise InputError(f"{typed} needs {expected} plain number{'s' * (expected > 1)} in its brackets.")
        return f"{head}({','.join(in_full(value) for value in values if isinstance(value, Fraction))})"


def number(text: str, key: str) -> Fraction:
    """An exact number, such as `0.95`, `95%` or `2/3`."""
    expr = parse(text)
    value = None if isinstance(expr, Relation) or names_in(expr) else evaluate(expr)
    if not isinstance(value, Fraction):
        raise InputError(f"{key} takes a plain number, not {text!r}.")
    return value
