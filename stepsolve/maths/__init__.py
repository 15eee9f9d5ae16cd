"""Exact numbers, the expression tree, and the bridge to SymPy."""
