"""Questions on two variables and their straight lines, from data, from facts, or from the lines themselves."""

from functools import partial

from stepsolve.document import Group
from stepsolve.engine.working import Working
from stepsolve.topics.inference import Inference
from stepsolve.topics.line.finder import LineFinder
from stepsolve.topics.line.plot import fit_of
from stepsolve.topics.line.reports import LineReports

_SPREADS = {"var_x": "var_y", "var_y": "var_x", "sd_x": "sd_y", "sd_y": "sd_x"}
_VARIATION = ("ss_total", "ss_explained", "ss_residual")
_LINES = {"lines": ("byx", "ayx", "bxy", "axy"), "line": ("byx", "ayx")}
_IN_A_FULL_ANALYSIS = {
    "means": ("mean_x", "mean_y"),
    **{name: (name,) for name in (*_SPREADS, "cov", "r", "r2", "angle", "s")},
    "anova": ("F", "ss_total"),
    "significant(r)": ("t(r)", "r"),
    "ci(byx)": ("se(byx)", "byx", "df"),
}


class LineTopic(LineFinder):
    def __init__(self, working: Working) -> None:
        super().__init__(working)
        self.reporters |= Inference(self).reporters() | LineReports(self).reporters() | {"all": self.everything}
        working.fit = partial(fit_of, self)

    def usual(self) -> list[str]:
        """For data, the line. For facts, the main things that follow from them."""
        unknowns, stated = self.problem.unknowns, self.facts.numbers.keys()
        if self.totals:
            return [*unknowns, "line"]
        others = ["r2", "rho", *(name for name, partner in _SPREADS.items() if partner in stated)]
        others += _VARIATION if stated & set(_VARIATION) else ()
        lines = [] if len(self.problem.lines) == 1 and not self.follows("r2") else self.lines_that_follow()
        names = [*unknowns, *filter(self.follows, ("mean_x", "mean_y")), *lines]
        names += ["r"] * self.follows("r2") + [*filter(self.follows, others)]
        can_interpret = any(map(self.follows, ("byx", "bxy", "r", "residual")))
        return [name for name in names if name not in stated] or ["interpret" if can_interpret else "line"]

    def lines_that_follow(self) -> list[str]:
        """Whole lines where the facts give them, and any coefficients besides."""
        whole = next((name for name, parts in _LINES.items() if all(map(self.follows, parts))), "")
        besides = [name for name in _LINES["lines"] if name not in _LINES.get(whole, ()) and self.follows(name)]
        return [whole, *besides] if whole else besides

    def everything(self, _: str) -> Group:
        names = [name for name, needs in _IN_A_FULL_ANALYSIS.items() if all(map(self.follows, needs))]
        place = "means" in names
        names[place:place] = self.lines_that_follow()
        has_rows = self.totals and not self.is_corrected
        return self.report_each([*names, *(["residuals"] if has_rows else []), "interpret"])
