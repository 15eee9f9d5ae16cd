"""The sums that a model's normal equations need, in a table that has just those that the working uses."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from stepsolve.document import Paragraph, series, text
from stepsolve.engine.deriving.basis import Basis
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.working import DraftTable, Entry, TableColumn, Working
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number
from stepsolve.maths.tree import ONE, Expr, Num, Pow, Sym, call, equals, names_in
from stepsolve.topics.linear.notation import ModelNotation
from stepsolve.topics.linear.rows import Rows

_MOST_TABULATED = 16
_TABULATED_OF_MANY = 6


def is_a_power(term: Expr) -> bool:
    """Whether this is a variable, or a positive power of one."""
    return isinstance(term, Sym) or (isinstance(term, Pow) and tuple(map(type, term.parts)) == (Sym, Num))


class _Pair(NamedTuple):
    first: Expr
    second: Expr


class Sums:
    """A sum is known by its two factors, and each of its terms is weighted by `rows.counted`."""

    def __init__(self, working: Working, basis: Basis, rows: Rows, notation: ModelNotation) -> None:
        self.working, self.basis, self.rows, self.notation = working, basis, rows, notation
        self._quantities: dict[Expr, Quantity] = {}
        self._weighted: dict[Expr, Column] = {}
        self._printed: dict[Expr, _Pair] = {}

    def quantity(self, first: Expr, second: Expr = ONE, *, printed: bool = True) -> Quantity:
        body = self.basis.product(first, second)
        if body not in self._quantities:
            total = self.weighted(first).dot(self.rows.column(second))
            symbol = self.notation.symbol("n") if body == ONE else call("sum", body)
            self._quantities[body] = self.working.known("", symbol, total, in_full=True)
        if printed and body != ONE:
            self._printed.setdefault(body, _Pair(first, second))
        return self._quantities[body]

    def value(self, first: Expr, second: Expr = ONE) -> Number:
        return self.quantity(first, second, printed=False).true

    def weighted(self, factor: Expr) -> Column:
        if factor not in self._weighted:
            column = self.rows.column(factor)
            self._weighted[factor] = column if self.rows.counted is None else column * self.rows.counted
        return self._weighted[factor]

    def entries(self) -> Sequence[Entry]:
        """The tables, once the working has asked for all its sums."""
        needed = list(self._printed)
        cut = _MOST_TABULATED if len(needed) <= _MOST_TABULATED else _TABULATED_OF_MANY
        tabulated, others = needed[:cut], needed[cut:]
        data, inputs = self.rows.data, self._inputs(tabulated)
        responses = {data.response, *(name for name, e in self.rows.defined.items() if data.response in names_in(e))}
        tabulated.sort(key=lambda body: not responses.isdisjoint(names_in(body)))
        products = [self._product(body) for body in tabulated if body not in inputs]
        entries: list[Entry] = [DraftTable(text("Sums"), [*inputs.values(), *products], data.rows)]
        entries.append(Paragraph(text("The totals are {}.", self._statement(tabulated))))
        return entries + [Paragraph(text("In the same way, {}.", self._statement(others)))] * bool(others)

    def _inputs(self, tabulated: Sequence[Expr]) -> dict[Expr, TableColumn]:
        """The data, and whatever is worked out from them before they are multiplied."""
        rows, data = self.rows, self.rows.data
        names = dict.fromkeys([*data.predictors, data.response, *data.columns, *rows.defined])
        columns: dict[Expr, Column] = {Sym(name): rows.column(Sym(name)) for name in names}
        factors = [factor for body in tabulated for factor in self._printed[body]]
        columns |= {factor: rows.column(factor) for factor in factors if not is_a_power(factor) and factor != ONE}
        columns |= {self.basis.target: rows.column(self.basis.target)}
        for symbol, column in ((self.notation.frequency, data.frequencies), (self.notation.weight, rows.weights)):
            if symbol and column is not None:
                columns[symbol] = column
        headers: dict[Expr, Expr] = {Sym(name): equals(Sym(name), expr) for name, expr in rows.defined.items()}
        return {
            key: TableColumn(headers.get(key, key), column, self._quantities[key] if key in self._printed else "", True)
            for key, column in columns.items()
        }

    def _product(self, body: Expr) -> TableColumn:
        first, second = self._printed[body]
        left, right = self.weighted(first), self.rows.column(second)
        return TableColumn(body, lambda row: left[row] * right[row], self._quantities[body], in_full=True)

    def _statement(self, bodies: Iterable[Expr]) -> tuple[str | Expr, ...]:
        return series([equals(call("sum", body), self._quantities[body]) for body in bodies])
