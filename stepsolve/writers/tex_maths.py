"""The LaTeX dialect of the maths printer, within what GitHub, KaTeX and latex2mathml all accept."""

from stepsolve.maths.printing import ATOM, GREEK, Printer, is_letter, is_sum
from stepsolve.maths.tree import Expr, Num

_SIGNS = {
    "≈": r"\approx",
    "≠": r"\ne",
    "≤": r"\le",
    "≥": r"\ge",
    "±": r"\pm ",
    "×": r"\times",
    "°": r"^{\circ}",
    "%": r"\%",
}
_GREEK_NAMES = {letter: name for name, letter in GREEK.items()}
_OPERATORS = {"ln": r"\ln", "log10": r"\log_{10}", "sin": r"\sin", "cos": r"\cos", "tan": r"\tan", "atan": r"\arctan"}


class Tex(Printer):
    minus = "-"
    stacks_fractions = True

    def number(self, text: str) -> str:
        sign, size = "-" * (text[0] == "-"), text.lstrip("-")
        digits, _, exponent = size.partition("e")
        top, _, bottom = digits.partition("/")
        return sign + (
            rf"\frac{{{top}}}{{{bottom}}}" if bottom else rf"{top} \times 10^{{{exponent}}}" if exponent else top
        )

    def symbol(self, stem: str, subscript: str) -> str:
        stem = _GREEK_NAMES.get(stem, stem)
        base = f"\\{stem} " if stem in GREEK else stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
        return self.subscript(base, subscript) if subscript else base

    def subscript(self, base: str, subscript: str) -> str:
        is_word = subscript.isalpha() and len(subscript) > 2
        return f"{base.rstrip()}_{{{rf'{chr(92)}mathrm{{{subscript}}}' if is_word else subscript}}}"

    def sign(self, sign: str) -> str:
        return sign.replace(sign.strip(), _SIGNS.get(sign.strip(), sign.strip()))

    def brackets(self, inner: str, pair: str) -> str:
        is_tall = r"\frac" in inner or r"\sum" in inner or pair == "||"
        left, right = (r"\lvert ", r"\rvert ") if pair == "||" else (pair[0], pair[1])
        return rf"\left{left}{inner}\right{right}" if is_tall else left + inner + right

    def beside(self, left: Expr, right: Expr, right_shown: str) -> str:
        is_plain = (is_letter(left) or isinstance(left, Num)) and is_letter(right)
        return " " if is_plain or is_sum(right) or right_shown.startswith(("(", "[", "\\")) else r" \cdot "

    def fraction(self, top: Expr, bottom: Expr) -> str:
        return rf"\frac{{{self.show(top)}}}{{{self.show(bottom)}}}"

    def power(self, base: Expr, exponent: Expr) -> str:
        return f"{self.at(base, ATOM)}^{{{self.show(exponent)}}}"

    def root(self, body: Expr) -> str:
        return rf"\sqrt{{{self.show(body)}}}"

    def accent(self, name: str, body: Expr) -> str:
        if not is_letter(body):
            return rf"\{'overline' if name == 'bar' else 'widehat'}{{{self.show(body)}}}"
        stem, mark, subscript = self.show(body).partition("_")
        return rf"\{name}{{{stem.rstrip()}}}{mark}{subscript}"

    def total(self, body: str, with_limits: bool) -> str:
        return rf"\sum_{{i=1}}^{{n}} {body}" if with_limits else rf"\sum {body}"

    def partial(self, top: str, bottom: str) -> str:
        return rf"\frac{{\partial {top}}}{{\partial {bottom}}}"

    def under(self, term: str, note: str) -> str:
        return rf"\underset{{{note}}}{{{term}}}"

    def function(self, name: str) -> str:
        return _OPERATORS.get(name) or self.symbol(name, "")

    def matrix(self, rows: list[list[str]], augmented: bool) -> str:
        columns = "r" * (len(rows[0]) - augmented) + "|r" * augmented
        body = r" \\ ".join(" & ".join(row) for row in rows)
        return rf"\left[\begin{{array}}{{{columns}}} {body} \end{{array}}\right]"


tex = Tex().show
