"""Judging a student's answers: what is right, what was rounded early, and which slip was made."""
