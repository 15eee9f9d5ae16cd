"""Raw data supply the totals, in a table that has just the columns that the working uses."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from operator import mul

from stepsolve.document import Paragraph, series, text
from stepsolve.engine.facts.rules import Page, Source, given
from stepsolve.engine.identities import Identity
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.working import DraftTable, Entry, ForRows, TableColumn
from stepsolve.maths.column import Column
from stepsolve.maths.numbers import Number, as_fraction
from stepsolve.maths.tree import ZERO, Expr, Sym, add, equals, multiply, num, times
from stepsolve.names import XY, Variables
from stepsolve.problem import Data

_AVOIDED = 10
_BY_DEVIATIONS = ("covariance", "deviations", "correlation")
_MOST_TERMS_WRITTEN_OUT = 8


def raw_totals(pair: Variables) -> dict[str, str]:
    """The name of each raw total, and the letters whose product it adds up."""
    x, y = pair
    return {f"sum_{x}": x, f"sum_{y}": y, f"sum_{x}{y}": x + y, f"sum_{x}2": x + x, f"sum_{y}2": y + y}


class DataTotals:
    def __init__(self, data: Data, notation: Notation) -> None:
        self.data, self.notation, self.problem = data, notation, notation.problem
        self.columns = {"x": data.columns[data.predictors[0]], "y": data.columns[data.response]}
        for letter, code in zip(XY, self.problem.coded, strict=True):
            if coding := self.problem.codings.get(letter):
                self.columns[code] = (self.columns[letter] - coding.origin) / coding.scale
        self.count = Fraction(data.rows) if data.frequencies is None else as_fraction(data.frequencies.total())
        self.total = cache(self._total)
        self.raw: dict[str, Quantity] = {}
        self.deviations: dict[str, Quantity] = {}
        self.means: dict[str, Number] = {}

    def _total(self, letters: str) -> Number:
        first, *second = (self.columns[letter] for letter in letters)
        if self.data.frequencies is not None:
            first = first * self.data.frequencies
        return first.dot(second[0]) if second else first.total()

    def about(self, letters: str, centres: Mapping[str, Number]) -> Number:
        """The total of the products of deviations from these centres."""
        p, q = letters[0], letters[1]
        shift = centres[p] * self.total(q) + centres[q] * self.total(p) - self.count * centres[p] * centres[q]
        return self.total(letters) - shift

    def rules(self, method: str) -> Iterator[Source]:
        yield given("n", num(self.count))
        coded = self.problem.coded
        for name, letters in (raw_totals(XY) | raw_totals(coded)).items():
            is_wanted = set(letters) <= set(coded) and (len(letters) == 1 or method not in _BY_DEVIATIONS)
            value, show = partial(self._raw_value, letters), partial(self._show_raw, name, letters)
            yield Source(name, (), 0.1 if is_wanted else _AVOIDED, value, show)
        for letters in (coded.x + coded.y, coded.x * 2, coded.y * 2) if method in _BY_DEVIATIONS else ():
            means = tuple(f"mean_{letter}" for letter in dict.fromkeys(letters))
            value, show = partial(self._deviation_value, letters), partial(self._show_deviations, letters)
            yield Source(f"S{letters}", means, 0.1, value, show)

    def _raw_value(self, letters: str, _: Mapping[str, Number]) -> Number:
        return self.total(letters)

    def _deviation_value(self, letters: str, values: Mapping[str, Number]) -> Number:
        return self.about(letters, {letter: values[f"mean_{letter}"] for letter in letters})

    def _show_raw(self, name: str, letters: str, page: Page) -> Quantity:
        if not self.raw:
            page.working.add(self._raw_table)
        self.raw[letters] = page.working.known(name, page.notation.symbol(name), self.total(letters), in_full=True)
        return self.raw[letters]

    def _show_deviations(self, letters: str, page: Page) -> Quantity:
        # The table holds both variables' deviations, so both means come before it.
        means = {letter: page.quantity(f"mean_{letter}") for letter in self.problem.coded}
        self.means = {letter: mean.value for letter, mean in means.items()}
        if not self.deviations:
            page.working.add(self._deviation_table)
        name, true = f"S{letters}", self.about(letters, {letter: mean.true for letter, mean in means.items()})
        total = page.working.known(
            name, page.notation.symbol(name), self.about(letters, self.means), true, in_full=True
        )
        self.deviations[letters] = total
        return total

    def _data_columns(self) -> list[TableColumn]:
        frequencies = self.data.frequencies
        columns = [
            TableColumn(
                self.notation.variable(letter), column, self.raw.get(letter, "") if frequencies is None else "", True
            )
            for letter, column in self.columns.items()
        ]
        return columns if frequencies is None else [*columns, TableColumn(Sym("f"), frequencies, self.count, True)]

    def _product(
        self, letters: str, centres: Mapping[str, Number], total: Quantity | str, counted: bool
    ) -> TableColumn:
        """The column of a product of the variables or, with `centres`, of their deviations."""
        frequencies = self.data.frequencies if counted else None

        def cells(rows: Sequence[int]) -> Column:
            parts = [self.columns[letter].take(rows) - centres.get(letter, 0) for letter in letters]
            return reduce(mul, parts if frequencies is None else [*parts, frequencies.take(rows)])

        factors: list[Expr] = [self.notation.variable(letter) for letter in letters]
        if centres:
            factors = [v - self.notation.symbol(f"mean_{letter}") for v, letter in zip(factors, letters, strict=True)]
        header = factors[0] ** 2 if letters[1:] == letters[0] else multiply(factors)
        return TableColumn(header if frequencies is None else Sym("f") * header, ForRows(cells), total, not centres)

    def _raw_table(self) -> Sequence[Entry]:
        in_order = [key for key in (raw_totals(XY) | raw_totals(self.problem.coded)).values() if key in self.raw]
        added = [key for key in in_order if len(key) > 1 or self.data.frequencies is not None]
        if self.deviations and not added and not self.problem.codings:
            return [Paragraph(text("Adding the data gives {}.", self._statement(self.raw, in_order)))]
        columns = self._data_columns() + [self._product(key, {}, self.raw[key], True) for key in added]
        totals = Paragraph(text("From the table, {}.", self._statement(self.raw, in_order)))
        return [DraftTable(text("Sums"), columns, self.data.rows), totals]

    def _deviation_table(self) -> Sequence[Entry]:
        x, y = self.problem.coded
        in_order = [key for key in (x + y, x + x, y + y) if key in self.deviations]
        letters = [letter for letter in (x, y) if letter in "".join(in_order)]
        columns = self._data_columns() + [self._product(letter, self.means, "", False) for letter in letters]
        columns += [self._product(key, self.means, self.deviations[key], True) for key in in_order]
        totals = Paragraph(text("From the table, {}.", self._statement(self.deviations, in_order)))
        return [DraftTable(text("Deviations from the means"), columns, self.data.rows), totals]

    @staticmethod
    def _statement(totals: Mapping[str, Quantity], keys: Sequence[str]) -> tuple[str | Expr, ...]:
        return series([equals(totals[key].symbol or ZERO, totals[key]) for key in keys])


def with_unknown_entries(data: Data) -> Iterator[Identity]:
    """The totals of data in which some entries are letters, as equations."""
    names = {"x": data.predictors[0], "y": data.response}

    def entry(letter: str, row: int) -> Expr:
        unknown = data.unknowns.get((names[letter], row))
        return Sym(unknown) if unknown else num(as_fraction(data.columns[names[letter]][row]))

    for name, letters in raw_totals(XY).items():
        open_rows = sorted({row for variable, row in data.unknowns if variable in (names[c] for c in letters)})
        columns: list[Column] = [data.columns[names[letter]] for letter in letters]
        if data.frequencies is not None:
            columns[0] = columns[0] * data.frequencies
        known = columns[0].dot(columns[1]) if columns[1:] else columns[0].total()
        is_written_out = data.rows <= _MOST_TERMS_WRITTEN_OUT and len(letters) == 1
        terms: list[Expr] = [] if is_written_out else [num(as_fraction(known))]
        for row in range(data.rows) if is_written_out else open_rows:
            factors = sorted((entry(letter, row) for letter in letters), key=lambda factor: isinstance(factor, Sym))
            term = factors[0] ** 2 if letters[1:] == letters[0] else times(*factors)
            terms.append(term if data.frequencies is None else times(num(as_fraction(data.frequencies[row])), term))
        yield Identity(equals(Sym(name), add(terms)), note="from the data", cost=0.1)
