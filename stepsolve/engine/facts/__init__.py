"""Finding names from facts, by the table of formulas."""
