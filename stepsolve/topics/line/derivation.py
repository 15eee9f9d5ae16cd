"""The derivation of the straight line, in the problem's own notation."""

from dataclasses import replace

from stepsolve.document import Text
from stepsolve.engine.notation import Notation
from stepsolve.engine.working import Derived, Working
from stepsolve.maths.tree import Sym

_FORMS = {"deviations": "deviations", "shortcut": "deviations", "sums": "sums", "coded": "sums"}
_METHODS = {"covariance": "covariance", "deviations": "deviations shortcut", "sums": "sums coded"}


def derive_line(working: Working, method: str) -> dict[tuple[str, str], Text]:
    """Add the derivation, and return the citation for each formula of the table that it leads to."""
    problem, form = working.problem, _FORMS.get(method, "covariance")
    notation = Notation(replace(problem, data=None))
    names = ("ayx", "byx", "mean_x", "mean_y", "var_x", "cov", "Sxx", "Sxy")
    divisor = Sym("n") if problem.style.divisor == "n" else Sym("n") - 1
    symbols = (notation.variable("x"), notation.variable("y"), notation.fitted(), *map(notation.symbol, names), divisor)

    def derive(first_number: int) -> Derived:
        from stepsolve.engine.line_derivation import LineDerivation, LineSymbols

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
