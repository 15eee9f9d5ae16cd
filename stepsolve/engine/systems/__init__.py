"""Solving the equations of a fit once the numbers are in."""
