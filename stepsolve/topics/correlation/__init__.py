"""Partial and multiple correlation."""
