"""What the tests of LaTeX and Markdown share: awkward inputs, and running TeX."""

import os
import re
import shutil
import subprocess

import pytest

import stepsolve

AWKWARD = [
    "R&D_cost #1 <b>50%</b>",
    r"US$ \input{/nowhere} ^^5c ~ $x$",
    "a|b } { `c` *d* [e](f) @g --h",
    "Größe année Łódź ąę ð",
    "Δt μ α² ≥ 5 °C",
]


def labelled(label, **keys):
    """A solution that has the label in its title, its sentences and its plot."""
    columns = {"x": [1, 2, 3, 4], "y": [2, 3, 5, 4]}
    return stepsolve.explain(**columns, x_label=label, title=label, question=label, predict=2, derivation=False, **keys)


def run_tex(folder, name, engine="pdflatex"):
    """The log of one run."""
    if not shutil.which(engine) and not os.environ.get("CI"):
        pytest.skip(f"{engine} is not installed")
    command = [engine, "-interaction=nonstopmode", "-no-shell-escape", name]
    subprocess.run(command, cwd=folder, capture_output=True, timeout=300, check=False)
    return (folder / name).with_suffix(".log").read_text(errors="replace")


def typeset(folder, source, engine="pdflatex"):
    """The words of a document that compiles with no error, no lost letter and no overfull box."""
    (folder / "main.tex").write_text(source, encoding="utf-8")
    log = run_tex(folder, "main.tex", engine)
    faults = re.findall(r"(?m)^(?:!.*\n.*|Overfull.*|Missing character.*|.*multiply defined.*)", log)
    assert not faults, faults[:5]
    if not shutil.which("pdftotext") and not os.environ.get("CI"):
        pytest.skip("pdftotext is not installed")
    words = subprocess.run(["pdftotext", "-layout", folder / "main.pdf", "-"], capture_output=True, check=True).stdout
    return " ".join(words.decode().split())


def article(body, preamble="", options=""):
    return rf"\documentclass[{options}]{{article}}{preamble}\begin{{document}}{body}\end{{document}}"


def slides(body, preamble=""):
    frame = rf"\begin{{frame}}[allowframebreaks]{{Title}}{body}\end{{frame}}"
    return rf"\documentclass{{beamer}}{preamble}\begin{{document}}{frame}\end{{document}}"
