"""Symbolic work, which SymPy computes and checks. These modules import it."""
