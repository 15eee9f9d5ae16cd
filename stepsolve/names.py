"""The names of quantities, and what each one means. A name is a string, such as `byx` or `ci(y(5))`."""

import re
from collections.abc import Collection
from fractions import Fraction
from functools import cache
from typing import NamedTuple


class Variables(NamedTuple):
    """Two variables by their built-in letters: x and y, or with u for a coded x and v for a coded y."""

    x: str = "x"
    y: str = "y"

    @property
    def mirrored(self) -> "Variables":
        return Variables(self.y, self.x)

    def fill(self, template: str) -> str:
        """A name or formula for these variables. `{xy}` is both letters, in their usual order."""
        both = self.x + self.y if self.x in "xu" else self.y + self.x
        return template.format(x=self.x, y=self.y, xy=both, coded="" if both == "xy" else f"_{both}")


XY = Variables()
CODE_OF = {"x": "u", "y": "v"}


def in_code(coded: Collection[str]) -> Variables:
    """The variables once these have been coded. One that has no coding stands for itself."""
    return Variables(*(CODE_OF[letter] if letter in coded else letter for letter in XY))


# Each meaning may hold {x} and {y} for the variables, and {slope}, {intercept} or {correlation} for a style's word.
OF_TWO_VARIABLES = {
    "sum_{x}": "total of {x}",
    "sum_{x}2": "sum of the squares of {x}",
    "sum_{xy}": "sum of the products",
    "mean_{x}": "mean of {x}",
    "S{x}{x}": "sum of squared deviations of {x}",
    "S{xy}": "sum of products of deviations",
    "var_{x}": "variance of {x}",
    "sd_{x}": "standard deviation of {x}",
    "cov{coded}": "covariance",
    "b{y}{x}": "{slope} of {y} on {x}",
    "a{y}{x}": "{intercept} of {y} on {x}",
    "r{coded}": "{correlation}",
    "r2{coded}": "coefficient of determination",
}
PLAIN = {
    "n": "number of observations",
    "sd_ratio": "ratio of the standard deviations",
    "var_ratio": "ratio of the variances",
    "tan_angle": "tangent of the angle between the lines",
    "angle": "angle between the lines",
    "valid": "whether these can be regression lines",
    "ss_total": "total variation",
    "ss_explained": "explained variation",
    "ss_residual": "unexplained variation",
    "adj_r2": "adjusted coefficient of determination",
    "s": "standard error of estimate",
    "F": "variance ratio",
    "df": "number of degrees of freedom",
    "df_model": "number of degrees of freedom of the regression",
    "ms_explained": "regression mean square",
    "ms_residual": "residual mean square",
    "t_critical": "critical value",
    "z_critical": "critical value",
    "r_critical": "critical value of the correlation",
    "residual": "residual",
    "rho": "rank correlation coefficient",
    "sum_d2": "sum of squared differences in rank",
    "deviance": "deviance",
    "null_deviance": "deviance of the model with no predictor",
    "log_likelihood": "log-likelihood",
    "durbin_watson": "Durbin–Watson statistic",
    "breusch_pagan": "Breusch–Pagan statistic",
    "jarque_bera": "Jarque–Bera statistic",
    "reset": "RESET statistic",
}
# In these meanings, {} is the name or the numbers in the brackets.
OF_A_NAME = {
    "se": "standard error of {}",
    "t": "test statistic for {}",
    "z": "test statistic for {}",
    "p": "p-value for {}",
    "significant": "whether {} is significant",
    "ci": "confidence interval for {}",
    "pi": "prediction interval for {}",
    "range": "possible values of {}",
    "odds_ratio": "odds ratio for {}",
    "vif": "variance inflation factor of {}",
}
OF_NUMBERS = {
    "y": "estimate of {y} at {}",
    "x": "estimate of {x} at {}",
    "residual": "residual at {}",
    "leverage": "leverage of row {}",
}
GROUPS = {
    "line": "regression of {y} on {x}",
    "lines": "two regression lines",
    "means": "means",
    "anova": "analysis of variance",
    "residuals": "fitted values and residuals",
    "assumptions": "checks of the assumptions",
    "interpret": "meaning of the results",
    "all": "full analysis",
}
CHECKS = ("assumptions", "durbin_watson", "breusch_pagan", "jarque_bera", "reset", "vif", "leverage")
PARTIAL_CORRELATION = re.compile(r"r[1-9]{2}(\.[1-9]+)?|R[1-9]\.[1-9]+")


@cache
def names_for(variables: Variables) -> dict[str, tuple[str, Variables]]:
    """Each name about two variables, with its template and the way round in which they fill it."""
    ways = (variables.mirrored, variables)
    return {way.fill(template): (template, way) for template in OF_TWO_VARIABLES for way in ways}


def opened(name: str) -> tuple[str, str]:
    """What stands before a name's brackets, and what within: `ci(y(5))` gives `ci` and `y(5)`."""
    head, _, inside = name.partition("(")
    return head, inside[:-1]


def numbers_in(name: str) -> list[Fraction]:
    """The numbers in a name such as `y(3,4)`."""
    return [Fraction(text) for text in opened(name)[1].split(",")]


def own_name(name: str) -> str:
    """The name of a user's parameter or unknown. A final underscore, which never prints, keeps it from ours."""
    is_ours = name in PLAIN or name in GROUPS or name in names_for(XY) or name == "sign"
    return f"{name}_" if is_ours else name


class Correlation(NamedTuple):
    """The digits of `r12.3` or `R1.23`: the one or two variables that it is `of`, and those after the point."""

    of: str
    others: str = ""

    @classmethod
    def named(cls, name: str) -> "Correlation":
        of, _, others = name[1:].partition(".")
        return cls(of, others)

    @property
    def name(self) -> str:
        """The one name for every order of the digits."""
        return f"{'r' if self.of[1:] else 'R'}{''.join(sorted(self.of))}.{''.join(sorted(self.others))}".rstrip(".")
