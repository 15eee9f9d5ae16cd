"""Files saved in format version 1 must open whole in every later release. Never regenerate those in stored/."""

from pathlib import Path

from support import explain, flowing

import stepsolve

STORED = Path(__file__).parent / "stored"


def test_a_stored_practice_folder_is_marked_in_full():
    marks = stepsolve.mark(STORED / "practice-1", STORED / "practice-1" / "key.csv")
    assert [student.total for student in marks.students] == [11]


def test_a_stored_problem_file_keeps_every_problem():
    assert list(explain(STORED / "practice-1" / "problems" / "001.toml").problems) == [
        "data",
        "facts",
        "lines",
        "model",
    ]


def test_a_stored_style_keeps_its_notation():
    assert "ŷ = 0.33x + 1" in flowing(explain(x=[0, 3], y=[1, 2], style=STORED / "style-1.toml"))
