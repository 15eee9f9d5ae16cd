"""Tables of data, from files, inline columns and Python objects."""

from stepsolve.reading.data.table import Extracted, Table, cells_in, open_grouped, open_table

__all__ = ["Extracted", "Table", "cells_in", "open_grouped", "open_table"]
