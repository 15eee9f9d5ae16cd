"""Spearman's rank correlation from data, with both treatments of ties."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

from stepsolve.document import text
from stepsolve.engine.facts.rules import Page, Source, value_of
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.working import TableColumn
from stepsolve.errors import NoAnswerError
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number
from stepsolve.maths.tree import Expr, Sym, add, call, equals, num, substitute
from stepsolve.topics.line.totals import DataTotals

_n, _d2, _correction = Sym("n"), Sym("sum_d2"), Sym("correction")
_CORRECTED = 1 - 6 * (_d2 + _correction) / (_n * (_n**2 - 1))
_xy, _xx, _yy = Sym("xy"), Sym("xx"), Sym("yy")
_OF_RANKS = _xy / call("sqrt", _xx * _yy)
_MOST_TIES_WRITTEN_OUT = 8


def _ranked(column: Column, frequencies: list[int]) -> tuple[Column, list[int]]:
    """Ranks from 1 for the smallest, with tied values sharing their mean rank; and the size of each tie."""
    counts: Counter[int] = Counter()
    for value, frequency in zip(column.numerators, frequencies, strict=True):
        counts[value] += frequency
    doubled, below = {}, 0
    for value in sorted(counts):
        doubled[value], below = 2 * below + counts[value] + 1, below + counts[value]
    return Column([doubled[value] for value in column.numerators], 2), [m for m in counts.values() if m > 1]


class Ranks:
    def __init__(self, totals: DataTotals) -> None:
        self.totals, counts = totals, totals.data.frequencies
        if counts is not None and any(count % counts.denominator for count in counts.numerators):
            raise NoAnswerError("Ranks need frequencies that are whole numbers.")
        frequencies = [1] * totals.data.rows if counts is None else [c // counts.denominator for c in counts.numerators]
        (self.x, x_ties), (self.y, y_ties) = (_ranked(totals.columns[letter], frequencies) for letter in "xy")
        self.ties, self.frequencies = x_ties + y_ties, Column(frequencies)
        self.by_correlation = bool(self.ties) and totals.problem.style.ties == "ranks"
        self.d = self.x - self.y
        self.sum_d2 = (self.d * self.frequencies).dot(self.d)
        self.products = {"xy": (self.x, self.y), "xx": (self.x, self.x), "yy": (self.y, self.y)}
        self.sums: dict[str, Quantity] = {}

    def rules(self) -> Iterator[Source]:
        yield Source("sum_d2", (), 0.1, lambda _: self.sum_d2, self.show_table)
        if self.ties:
            yield Source("rho", ("n", "sum_d2"), 0.1, self.value, self.show_rho)

    def product_total(self, key: str) -> Number:
        first, second = self.products[key]
        return (first * self.frequencies).dot(second)

    def value(self, values: Mapping[str, Number]) -> Number:
        if self.by_correlation:
            n = self.totals.count
            centred = {key: self.product_total(key) - n * ((n + 1) / 2) ** 2 for key in self.products}
            if not centred["xx"] or not centred["yy"]:
                raise NoAnswerError("rho has no value: one of the variables is constant, so all its ranks are equal.")
            return value_of(_OF_RANKS, centred)
        return value_of(_CORRECTED, {**values, "correction": Fraction(sum(m**3 - m for m in self.ties), 12)})

    def show_table(self, page: Page) -> Quantity:
        working, d = page.working, Sym("d")
        x, y = (page.notation.variable(letter) for letter in "xy")
        rank = {"x": Sym(f"R_{x.name}"), "y": Sym(f"R_{y.name}")}
        f: list[Expr] = [] if self.totals.data.frequencies is None else [Sym("f")]
        tied = " Tied values share the mean of their ranks." if self.ties else ""
        working.say("Rank each variable from 1 for its smallest value.{}", tied)
        total = working.known("sum_d2", page.notation.symbol("sum_d2"), self.sum_d2, in_full=True)
        plain = [(x, self.totals.columns["x"]), (y, self.totals.columns["y"]), *((s, self.frequencies) for s in f)]
        plain += [(rank["x"], self.x), (rank["y"], self.y), (equals(d, rank["x"] - rank["y"]), self.d)]
        columns = [TableColumn(header, cells, in_full=True) for header, cells in plain]
        columns.append(TableColumn(f[0] * d**2 if f else d**2, self.d * self.d * self.frequencies, total, True))
        for key, (first, second) in self.products.items() if self.by_correlation else ():
            header = rank["x"] * rank["y"] if key == "xy" else rank[key[0]] ** 2
            header = f[0] * header if f else header
            self.sums[key] = working.known("", call("sum", header), self.product_total(key), in_full=True)
            columns.append(TableColumn(header, first * second * self.frequencies, self.sums[key], True))
        working.table(text("Ranks"), columns, self.totals.data.rows)
        return total

    def show_rho(self, page: Page) -> Quantity:
        working, n, sum_d2 = page.working, page.quantity("n"), page.quantity("sum_d2")
        operands: dict[str, Expr] = {"n": n, "sum_d2": sum_d2}
        if self.by_correlation:
            working.say("With ties, find the ordinary correlation of the ranks.")
            mean = working.calculate("", call("bar", Sym("R")), (n + 1) / 2, text("Mean rank"))
            for key, reason in (("xy", "Sum of products"), ("xx", "Sum of squares"), ("yy", "Sum of squares")):
                symbol = Sym("S_" + "".join(page.notation.variable(letter).name for letter in key))
                operands[key] = working.calculate(
                    "", symbol, self.sums[key] - n * mean**2, text(f"{reason} of the ranks")
                )
        else:
            sizes = sorted(Counter(self.ties).items())
            terms = [num(m) ** 3 - m for m in sorted(self.ties)]
            grouped = [count * (num(m) ** 3 - m) for m, count in sizes]
            written = [call("group", term) for term in terms] if len(terms) <= _MOST_TIES_WRITTEN_OUT else grouped
            symbol_m = Sym("m")
            reason_text = text("Correction for each tie of {} values", symbol_m)
            correction = call("sum", symbol_m**3 - symbol_m) / 12
            operands["correction"] = working.calculate("", correction, add(written) / 12, reason_text)
        formula = substitute(_OF_RANKS if self.by_correlation else _CORRECTED, operands)
        return working.calculate("rho", page.notation.symbol("rho"), formula, text("Rank correlation coefficient"))
