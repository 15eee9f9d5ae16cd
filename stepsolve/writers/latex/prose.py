"""Words and inline maths for LaTeX. Whatever a user wrote is set as text, under any of the three engines."""

import re
import unicodedata
from functools import lru_cache

from stepsolve.document import Text
from stepsolve.maths.tree import Expr
from stepsolve.writers.breaking import runs
from stepsolve.writers.tex_maths import COMMANDS, Tex
from stepsolve.writers.text import tame

_LONGEST_INLINE = 18  # ems
_IN_MATHS = COMMANDS | {
    "−": "-",
    "×": r"\times",
    "÷": r"\div",
    "±": r"\pm",
    "≈": r"\approx",
    "≠": r"\ne",
    "≤": r"\le",
    "≥": r"\ge",
    "√": r"\surd",
    "∑": r"\Sigma",
    "∆": r"\Delta",
    "∂": r"\partial",
    "→": r"\to",
    "←": r"\gets",
    "↔": r"\leftrightarrow",
    "·": r"\cdot",
    "µ": r"\mu",
    "°": r"^\circ",
    "⁻": "^-",
    "⁺": "^+",
    "ᵢ": "_i",
    "ᵀ": "^T",
    "<": "<",
    ">": ">",
    "|": r"\vert",
    **{raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{lowered: f"_{digit}" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{greek: rf"\mathrm{{{latin}}}" for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)},
    "ο": "o",
    "Υ": r"\Upsilon",
}
_SPELLINGS = {
    **{letter: rf"\ensuremath{{{{{command}}}}}" for letter, command in _IN_MATHS.items()},
    **{letter: f"\\{letter}" for letter in "#$%&_{}"},
    **{letter: f"{{{letter}}}" for letter in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': "''",
    "`": r"\textasciigrave{}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "‘": "{`}",
    "’": "{'}",
    "“": "{``}",
    "”": "{''}",
    "…": r"\ldots{}",
    "€": r"\texteuro{}",
    "₹": "Rs",
    "\ufffd": "?",
    **{letter: letter for letter in "ßæÆœŒøØłŁı¡¿£¥¢§¶©®™½¼¾ºª†‡•‰"},
    **{letter: rf"\stepsolvelatin{{{letter}}}" for letter in "ðÐþÞđĐŋŊąĄęĘ«»‹›„‚"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327",
        "`'^~=u.\"rHvdcc",
        strict=True,
    )
)
_MATHS_ACCENTS = {"\u0301": "acute", "\u0302": "hat", "\u0304": "bar", "\u0308": "ddot"}
_ORDINARY = re.compile(r"(?:[A-Za-z0-9(),.:;=+/?!']{1,20}(?: |$)| )*")
_LETTER = re.compile(".[\u0300-\u036f]*")
_OPENING_QUOTE = re.compile(r"""(?<![^\s(])["'](?=\w)""")
_LONG_WORD = re.compile(r"\S{16}(?=\S{5})")
_LONG_NUMBER = re.compile(r"\d{16}(?=\d{5})")
_MAY_BREAK = "\0"
_OF_EAST_ASIA = ("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")


@lru_cache(maxsize=1024)
def escaped(words: str) -> str:
    if _ORDINARY.fullmatch(words):
        return words
    words = _OPENING_QUOTE.sub(lambda found: "“" if found[0] == '"' else "‘", tame(words))
    words = _LONG_WORD.sub(rf"\g<0>{_MAY_BREAK}", unicodedata.normalize("NFC", words))
    pieces, foreign = [], ""
    for letter in _LETTER.findall(words):
        spelling = _spelling(letter)
        if spelling is None:
            foreign += letter
        else:
            pieces += [_in_another_script(foreign), spelling]
            foreign = ""
    return re.sub(r"(?<=-)(?=-)|(?<=,)(?=,)", r"\\kern0pt{}", "".join(pieces) + _in_another_script(foreign))


def _spelling(letter: str) -> str | None:
    """One letter with its accents, as pdfLaTeX can set it; None if it cannot."""
    if letter == _MAY_BREAK:
        return r"\allowbreak{}"
    if letter in _SPELLINGS or letter.isascii():
        return _SPELLINGS.get(letter, letter)
    if letter.isspace():
        return " "
    apart = unicodedata.normalize("NFD", letter)
    base, marks = apart[0], apart[1:]
    if base in _IN_MATHS and not marks:
        return _SPELLINGS[base]
    if base in _IN_MATHS and marks in _MATHS_ACCENTS:
        return rf"\ensuremath{{\{_MATHS_ACCENTS[marks]}{{{_IN_MATHS[base]}}}}}"
    if base.isascii() and base.isalpha() and marks in _ACCENTS:
        return rf"\{_ACCENTS[marks]}{{{base}}}"
    return None


def _in_another_script(letters: str) -> str:
    """The letters, with the code that tells whether a font has them, and a free font that does."""
    if not letters:
        return ""
    script = unicodedata.name(letters[0], "LATIN").split()[0]
    if script in _OF_EAST_ASIA:
        font = "Noto Serif CJK SC"
    elif script in ("LATIN", "GREEK", "CYRILLIC") or not letters[0].isalpha():
        font = "Noto Serif"
    else:
        font = f"Noto Sans {script.title()}"
    return rf"\stepsolvescript{{{ord(letters[0]):04X}}}{{{font}}}{{{letters}}}"


class _Latex(Tex):
    def words(self, name: str) -> str:
        return rf"\text{{{escaped(name)}}}"

    def matrix(self, rows: list[list[str]], augmented: bool) -> str:
        shown = super().matrix(rows, augmented)
        return shown.replace(r" \\ ", r" \\[3pt] ") if r"\frac" in shown else shown


maths = _Latex()


def prose(words: Text) -> str:
    return "".join([escaped(part) if isinstance(part, str) else f"${maths.show(part)}$" for part in words])


def flowing(words: Text) -> str:
    """Prose in which long maths can go on to the next line."""
    return "".join([escaped(part) if isinstance(part, str) else _breakable(part) for part in words])


def _breakable(expr: Expr) -> str:
    shown = maths.show(expr)
    if len(shown) > 2 * _LONGEST_INLINE:
        shown = r" \allowbreak ".join(map(maths.run, runs(expr, _LONGEST_INLINE)))
        shown = _LONG_NUMBER.sub(r"\g<0>\\allowbreak ", shown)
    return f"${shown}$"
