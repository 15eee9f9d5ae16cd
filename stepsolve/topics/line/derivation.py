"""The derivation of the straight line, in the problem's own notation."""

from dataclasses import replace

from stepsolve.document import Text
from stepsolve.engine.notation import Notation
from stepsolve.engine.working import Derived, Working
from stepsolve.names import XY, Variables

_FORMS = {"deviations": "deviations", "shortcut": "deviations", "sums": "sums", "coded": "sums"}
_METHODS = {"covariance": "covariance", "deviations": "deviations shortcut", "sums": "sums coded"}


def derive_line(working: Working, method: str, way: Variables = XY) -> dict[tuple[str, str], Text]:
    """Add the derivation, and return the citation for each formula of the table that it leads to."""
    problem, form = working.problem, _FORMS.get(method, "covariance")
    notation = Notation(replace(problem, data=None), both_lines=way != XY)
    names = way.fill("a{y}{x} b{y}{x} mean_{x} mean_{y} var_{x} cov S{x}{x} Sxy").split()
    divisor = notation.symbol("n") if problem.style.divisor == "n" else notation.symbol("n") - 1
    symbols = (*map(notation.variable, way), notation.fitted(way.y), *map(notation.symbol, names), divisor)

    def derive(first_number: int) -> Derived:
        from stepsolve.engine.deriving.line import LineDerivation, LineSymbols

        derivation = LineDerivation(LineSymbols._make((*symbols, form)), first_number)
        return derivation.proof.blocks, derivation.refs | {"form": form}

    refs = working.derivation((symbols, form), "Derivation", derive, model="line")
    citations: dict[tuple[str, str], Text] = {}
    for key, names_cited, methods in (
        ("slope", ("byx", "bxy"), _METHODS[refs["form"]]),
        ("intercept", ("ayx", "axy"), ""),
    ):
        citations[names_cited[0], methods] = (f", from {refs[key]}",)
        citations[names_cited[1], methods] = (f", from {refs[key]} with the variables exchanged",)
    return citations
