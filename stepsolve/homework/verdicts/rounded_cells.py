"""The totals of a table of deviations whose cells were rounded before they were added."""

from collections.abc import Iterator
from decimal import Decimal

from stepsolve import limits
from stepsolve.homework.verdicts.cuts import Cut
from stepsolve.homework.verdicts.replay import Values, tidy
from stepsolve.maths.numbers import as_decimal
from stepsolve.names import XY
from stepsolve.topics.line.totals import DataTotals

_PLACES_OF_MEANS_AND_CELLS = ((2, 2), (9, 2), (3, 2), (3, 3), (1, 1))


def totals_of_rounded_cells(totals: DataTotals | None) -> Iterator[tuple[int, Values]]:
    """The decimals of the cells, with the totals that they give, wherever rounding changes a cell."""
    if not totals or totals.data.frequencies is not None or totals.data.rows > limits.TABLE_ROWS:
        return
    columns = {letter: list(map(as_decimal, totals.columns[letter])) for letter in XY}
    for mean_places, places in _PLACES_OF_MEANS_AND_CELLS:
        means = {
            letter: Cut(mean_places).of(tidy(sum(cells, Decimal(0)) / len(cells))) for letter, cells in columns.items()
        }
        deviations = {letter: [cell - means[letter] for cell in cells] for letter, cells in columns.items()}
        products = {
            f"S{p}{q}": [first * second for first, second in zip(deviations[p], deviations[q], strict=True)]
            for p, q in ("xy", "xx", "yy")
        }
        rounded = {name: list(map(Cut(places).rounded, cells)) for name, cells in products.items()}
        if rounded != products:
            found = {name: sum(cells, Decimal(0)) for name, cells in rounded.items()}
            yield places, found | {f"mean_{letter}": mean for letter, mean in means.items()}
