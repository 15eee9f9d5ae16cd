"""Plots. `figures_of` describes each one once, and the modules `svg` and `pgfplots` draw that description."""

from stepsolve.writers.figures.plots import figures_of
from stepsolve.writers.figures.shapes import Figure

__all__ = ["Figure", "figures_of"]
