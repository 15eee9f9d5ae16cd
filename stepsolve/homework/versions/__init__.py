"""Versions of a homework: the same questions with other numbers, built to be friendly by hand."""
