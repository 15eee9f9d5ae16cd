"""Checking a student's answers, setting versions of a homework, and marking a class."""
