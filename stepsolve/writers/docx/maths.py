"""LaTeX that pandoc turns into equations which both Word and LibreOffice draw well."""

import re
from collections.abc import Sequence

from stepsolve.maths.tree import Expr
from stepsolve.writers.breaking import Line, Mark, Run
from stepsolve.writers.tex_maths import Tex

_NOTHING = "\\text{\u200b}"  # LibreOffice wants an operand on each side of a sign


class WordTex(Tex):
    def brackets(self, inner: str, pair: str) -> str:
        """Always a pair, or a power would belong to the closing bracket alone."""
        return super().brackets(inner, pair) if pair == "||" else rf"\left{pair[0]}{inner}\right{pair[1]}"

    def symbol(self, stem: str, subscript: str) -> str:
        return super().symbol(stem, subscript).replace(r"\mathrm", r"\text")

    def accent(self, name: str, body: Expr) -> str:
        return re.sub(r"^\\bar", r"\\overline", super().accent(name, body))

    def total(self, body: str, with_limits: bool) -> str:
        """Word's own sum holds its body, and pandoc makes one only where there are limits."""
        return super().total(f"{{{body}}}", with_limits) if with_limits else rf"\sum_{{}}^{{}} {{{body}}}"

    def matrix(self, rows: list[list[str]], augmented: bool) -> str:
        """Word's matrices have no rules, so an augmented one gets a column of bars."""
        return super().matrix([[*row[:-1], r"\text{|}", row[-1]] for row in rows] if augmented else rows, False)

    def run(self, pieces: Run) -> str:
        return _NOTHING * isinstance(pieces[0], Mark) + super().run(pieces)

    def _mark(self, mark: Mark) -> str:
        """A bracket whose partner is on another line is set as text."""
        shown = super()._mark(mark)
        return rf"\text{{{mark.text}}}" + "".join(shown.partition("^")[1:]) if mark.text in "()[]|Σ" else shown

    def aligned(self, lines: Sequence[Line], ending: str = "") -> str:
        """As an array, because LibreOffice prints the & of an alignment."""
        rows = super().aligned(lines, ending).replace("\n&", f"\n{_NOTHING}&")
        return rows.replace(r"\begin{aligned}", r"\begin{array}{ll}").replace(r"\end{aligned}", r"\end{array}")
