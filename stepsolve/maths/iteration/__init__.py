"""Fitting a model that has no closed form. These modules import NumPy."""
