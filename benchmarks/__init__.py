"""Timings of stepsolve beside its peers."""
