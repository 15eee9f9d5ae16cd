"""The symbol and the words for each name, in a problem's style and letters."""

import re
from functools import lru_cache

from stepsolve import names
from stepsolve.document import Text, series, text
from stepsolve.maths.printing import split_name
from stepsolve.maths.tree import Call, Expr, Sym, call, equals, num, transform
from stepsolve.names import XY, Variables, names_for, numbers_in, opened
from stepsolve.problem import Problem
from stepsolve.styles import notation

_IN_EVERY_STYLE = {
    "sd_ratio": "sd_y/sd_x",
    "var_ratio": "var_y/var_x",
    "t_critical": "t_c",
    "t_interval": "t_c",
    "r_critical": "r_c",
    "z_critical": "z_c",
    "z_interval": "z_c",
    "df_model": "k",
    "residual": "e_",
    "deviance": "D",
    "null_deviance": "D0",
    "log_likelihood": "L",
    "durbin_watson": "d",
    "breusch_pagan": "BP",
    "jarque_bera": "JB",
    "reset": "F",
    "s_x_on_y": "s_xy",
}
_HEADS = {"se": "se", "t": "t", "z": "z", "p": "p", "odds_ratio": "OR", "vif": "VIF"}
_INNER_MEANINGS = {
    "t_interval": "critical value",
    "z_interval": "critical value",
    "s_x_on_y": "standard error of estimate of {x} on {y}",
    "se_new": "standard error of a new observation at {}",
}


class Notation:
    """`own` holds symbols that replace the style's, such as R² for `r2` or a model's parameters."""

    def __init__(self, problem: Problem, both_lines: bool = False, own: dict[str, Expr] | None = None) -> None:
        self.problem, self.style, self.both_lines = problem, problem.style, both_lines
        self.letters = {letter: problem.letters.get(letter, letter) for letter in "xyuv"}
        self.own = dict(own or {})
        self._pairs = names_for(problem.coded) | names_for(XY)

    def variable(self, letter: str) -> Sym:
        return Sym(self.letters.get(letter, letter))

    def fitted(self, letter: str = "y") -> Expr:
        return call("hat", self.variable(letter)) if self.style.hat else self.variable(letter)

    def called(self, letter: str) -> Text:
        """A variable in a sentence: its label, if it has one."""
        variable = self.variable(letter)
        return (self.problem.labels.get(variable.name) or variable,)

    def unit(self, letter: str) -> str:
        """What follows a value of this variable: its unit after a space, or nothing."""
        unit = self.problem.units.get(self.variable(letter).name, "")
        return unit if unit in ("", "%", "°") else f" {unit}"

    def axis_label(self, letter: str) -> str:
        name = self.variable(letter).name
        unit = self.problem.units.get(name)
        return (self.problem.labels.get(name) or name) + (f" ({unit})" if unit else "")

    def in_symbols(self, expr: Expr) -> Expr:
        return transform(expr, lambda node: self.symbol(node.name) if isinstance(node, Sym) else None)

    def symbol(self, name: str) -> Expr:
        if name not in self.own:
            self.own[name] = self._symbol(name)
        return self.own[name]

    def _symbol(self, name: str) -> Expr:
        head, inside = opened(name)
        if name in self._pairs:
            return self._of_two_variables(*self._pairs[name])
        if name in self.style.symbols:
            return self._lettered(self.style.symbols[name], XY)
        if name == "tan_angle":
            return call("tan", self.symbol("angle"))
        if name in ("sd_ratio", "var_ratio"):
            return self.in_symbols(notation(_IN_EVERY_STYLE[name]))
        if not inside:
            return self.variable(name) if name in self.letters else Sym(_IN_EVERY_STYLE.get(name, name))
        if head in ("x", "y"):
            return call("hat", self.variable(head))
        if head == "se_new":
            return Sym("se_new")
        if head == "leverage":
            return Sym(f"h_{inside}")
        return call(_HEADS[head], self.symbol(inside)) if head in _HEADS else self.symbol(head)

    def _of_two_variables(self, template: str, way: Variables) -> Expr:
        is_coded, is_mirrored = set(way) != set(XY), way.x in "yv"
        usual = way.mirrored if is_mirrored else way
        key = XY.fill(template)
        if key not in ("byx", "ayx", "r", "r2"):
            return self._lettered(self.style.symbols[key], usual if "{xy}" in template or key == "cov" else way)
        key = (XY.mirrored if is_mirrored else XY).fill(template)
        both = self.style.symbols_with_both_lines if self.both_lines or is_coded else {}
        written = both.get(key, self.style.symbols[key])
        if is_coded and key in ("r", "r2"):
            written = "r_xy" if key == "r" else "r_xy^2"
        elif is_coded and not re.search("_(yx|xy)", written):
            written = f"{key[0]}_{key[1:]}"
        return self._lettered(written, usual)

    def _lettered(self, written: str, way: Variables) -> Expr:
        data = self.problem.data
        counted = data is not None and data.frequencies is not None
        return _with_letters(written, self.letters[way.x], self.letters[way.y], counted)

    def meaning(self, name: str) -> Text:
        """What a name is, in a few words and with no article."""
        head, inside = opened(name)
        way = XY
        parts: Text = ()
        if name in self._pairs:
            template, way = self._pairs[name]
            words = names.OF_TWO_VARIABLES[template]
            if way == XY and not self.both_lines:
                words = words.removesuffix(" of {y} on {x}")
        elif inside and (head in names.OF_NUMBERS or head == "se_new"):
            words = (names.OF_NUMBERS | _INNER_MEANINGS)[head]
            parts = self.place(inside if head == "se_new" else name)
        elif inside:
            words, parts = names.OF_A_NAME[head], self._subject(inside)
        elif name in names.PLAIN or name in names.GROUPS or name in _INNER_MEANINGS:
            words = (names.PLAIN | names.GROUPS | _INNER_MEANINGS)[name]
        else:
            return text("value of {}", self.symbol(name))
        fillers: dict[str, Text] = {"x": (self.variable(way.x),), "y": (self.variable(way.y),), "": parts}
        fillers |= {key: (word,) for key, word in self.style.words.items()}
        keys = re.findall(r"\{(\w*)\}", words)
        return text(re.sub(r"\{\w*\}", "{}", words), *(fillers[key] for key in keys))

    def _subject(self, name: str) -> Text:
        return text("the {}", self.meaning(name)) if opened(name)[1] else (self.symbol(name),)

    def place(self, name: str) -> Text:
        """Where an estimate or a residual is taken: x = 20."""
        head, values = opened(name)[0], numbers_in(name)
        if head == "leverage":
            return (num(values[0]),)
        data = self.problem.data
        predictors = data.predictors if data and self.problem.model else ("x",)
        letters = ("y",) if head == "x" else (*predictors, "y")
        return series([equals(self.variable(letter), value) for letter, value in zip(letters, values, strict=False)])


@lru_cache(maxsize=1024)
def _with_letters(written: str, x: str, y: str, counted: bool) -> Expr:
    """A style's symbol with other letters for x and y and, for `counted` rows, Σfx for Σx."""
    in_subscripts = str.maketrans({"x": x.lower(), "y": y.lower()} if x.lower() != y.lower() else {"x": x, "y": y})

    def change(node: Expr) -> Expr | None:
        if isinstance(node, Call) and node.name == "sum" and counted:
            return call("sum", Sym("f") * transform(node.parts[0], change))
        if not isinstance(node, Sym):
            return None
        stem, subscript = split_name(node.name)
        if subscript and set(subscript) <= {"x", "y"}:
            return Sym(f"{stem}_{subscript.translate(in_subscripts)}")
        return Sym({"x": x, "y": y}.get(node.name, node.name))

    return transform(notation(written), change)
