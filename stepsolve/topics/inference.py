"""Tests, intervals and the analysis of variance, for any topic that can find a standard error."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations_with_replacement

from stepsolve.document import Group, Text, capitalised, series, text
from stepsolve.engine.quantity import Interval, Outcome, Quantity, Stated
from stepsolve.engine.working import Cell, TableColumn, statement
from stepsolve.maths.printing import plain, split_name
from stepsolve.maths.tree import ONE, Call, Expr, Sym, add, call, compare, equals, multiply, num
from stepsolve.names import opened
from stepsolve.topics.topic import Reporter, Topic

_ALTERNATIVES = {"two": "≠", "upper": ">", "lower": "<"}
_TAILS = {"two": "two-tailed", "upper": "upper-tailed", "lower": "lower-tailed"}
_CORRELATIONS = {"r": ("correlation", Sym("rho")), "rho": ("rank correlation", Sym("rho_s"))}
_CLAIMS = {"two": "differs from 0", "upper": "is above 0", "lower": "is below 0"}


def quadratic_form(vector: Mapping[int, Expr], entry: Callable[[int, int], Expr]) -> Expr:
    """vᵀCv written out, for a symmetric C. `vector` holds the entries of v that are not zero, by their places."""
    terms = []
    for (j, first), (k, second) in combinations_with_replacement(vector.items(), 2):
        factors = [entry(j, j), first**2] if j == k else [num(2), entry(j, k), first, second]
        terms.append(multiply([factor for factor in factors if factor not in (ONE, ONE**2)]))
    return add(terms)


class Inference:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.working, self.notation, self.problem = topic, topic.working, topic.notation, topic.problem
        self._limits: dict[str, tuple[Quantity, Quantity]] = {}

    def reporters(self) -> dict[str, Reporter]:
        return {"significant()": self.test, "ci()": self.interval, "pi()": self.interval, "anova": self.anova}

    def in_the_population(self, name: str) -> Text:
        """The unknown true value that a test is about."""
        meaning, parameter = self.notation.meaning(name), self.parameter(name)
        if self._is_a_correlation(name):
            return text("the population {} {}", _CORRELATIONS[name][0], parameter)
        if meaning[0] == "value of ":
            return text("the population value of {}", parameter)
        if all(isinstance(part, str) for part in meaning):
            return text("the population {} {}", meaning, parameter)
        return text("the population {} ({})", meaning, parameter)

    def parameter(self, name: str) -> Expr:
        symbol = self.notation.symbol(name)
        if self._is_a_correlation(name):
            return _CORRELATIONS[name][1]
        if isinstance(symbol, Call) and symbol.name == "hat":
            return symbol.parts[0]
        if self.problem.model or name not in ("byx", "ayx", "bxy", "axy"):
            return symbol
        if isinstance(symbol, Sym) and (number := split_name(symbol.name)[1]).isdigit():
            return Sym(("beta" if name.endswith("yx") else "gamma") + number)
        return Sym("beta" if name[0] == "b" else "alpha")

    def _is_a_correlation(self, name: str) -> bool:
        return name in _CORRELATIONS and not (self.problem.model and name in self.problem.model.parameters)

    def _title(self, name: str) -> str:
        meaning = self.notation.meaning(name)
        if meaning[0] == "value of ":
            return f"Test of the parameter {name.rstrip('_')}"
        return "Test of the " + "".join(part if isinstance(part, str) else plain(part) for part in meaning)

    def test(self, name: str) -> Outcome:
        topic, working, tail = self.topic, self.working, self.problem.tail
        subject, letter = opened(name)[1], topic.statistic
        estimate, parameter = topic.quantity(subject), self.parameter(subject)
        size = call("percent", (1 - self.problem.level) * 100)
        working.section(self._title(subject))
        working.say(
            "The hypotheses, about {}, are {}: {} and {}: {}. The test is {}, at the {} level.",
            self.in_the_population(subject),
            Sym("H0"),
            equals(parameter, 0),
            Sym("H1"),
            compare(parameter, _ALTERNATIVES[tail], 0),
            _TAILS[tail],
            size,
        )
        names = [f"{letter}({subject})", *(["df"] if letter == "t" else []), f"{letter}_critical", f"p({subject})"]
        found: dict[str, Quantity] = {each: topic.quantity(each) for each in names}
        statistic, *_, critical, p = found.values()
        tested = call("abs", statistic) if tail == "two" else statistic
        comparison = working.compare(tested, critical)
        rejects = comparison.signs[0] == ("<" if tail == "lower" else ">")
        decision = "so reject" if rejects else "so do not reject"
        working.say("Against the critical value, {}, {} {}.", comparison, decision, Sym("H0"))
        working.conclude(
            "{} is {}significant at the {} level, {} ({}, {}): there is {}evidence that {} {}.",
            capitalised(text("the result {}", statement(estimate))),
            "" if rejects else "not ",
            size,
            _TAILS[tail],
            equals(Sym(letter), Stated(statistic)),
            equals(Sym("p"), Stated(p)),
            "" if rejects else "not enough ",
            self.in_the_population(subject),
            _CLAIMS[tail],
        )
        topic.group(dict(found))
        return rejects

    def interval(self, name: str) -> Outcome:
        return self.state(name, *self.limits(name))

    def limits(self, name: str) -> tuple[Quantity, Quantity]:
        """They are worked out once, though a table and a sentence may both give them."""
        if name not in self._limits:
            topic, (kind, subject) = self.topic, opened(name)
            centre = topic.quantity(subject)
            error = topic.quantity(f"se({subject})" if kind == "ci" else f"se_new({subject})")
            self._limits[name] = self.around(centre, error)
        return self._limits[name]

    def around(self, centre: Quantity, error: Quantity) -> tuple[Quantity, Quantity]:
        topic, working = self.topic, self.working
        margin = topic.quantity(f"{topic.statistic}_{'critical' if self.problem.tail == 'two' else 'interval'}") * error
        low = working.calculate("", None, centre - margin, text("Lower limit"))
        return low, working.calculate("", None, centre + margin, text("Upper limit"))

    def state(self, name: str, low: Quantity, high: Quantity, about: Text = (), after: Text = ()) -> Interval:
        """Put an interval in the answer. `about` replaces the usual words for its subject."""
        (kind, subject), data = opened(name), self.problem.data
        variable, place = opened(subject)
        if place and not about:
            what = "the mean of {} at {}" if kind == "ci" else "a new observation of {} at {}"
            variable = data.response if data and self.problem.model else variable
            about = text(what, self.notation.called(variable), self.notation.place(subject))
        self.working.conclude(
            "A {} {} interval for {} is {}.{}",
            call("percent", self.problem.level * 100),
            "confidence" if kind == "ci" else "prediction",
            about or self.in_the_population(subject),
            call("tuple", Stated(low), Stated(high)),
            after,
        )
        return Interval(low, high)

    def table_of(self, coefficients: Sequence[str]) -> Group:
        """Each coefficient's standard error, test and interval, with a sentence on which are significant."""
        topic, letter, level = self.topic, self.topic.statistic, self.problem.level
        found: dict[str, Outcome | Group] = {}
        rows: list[list[Cell]] = []
        significant: list[Expr] = []
        for name in coefficients:
            numbers = {each: topic.quantity(each) for each in (name, *(f"{h}({name})" for h in ("se", letter, "p")))}
            low, high = self.limits(f"ci({name})")
            found |= {**numbers, f"ci({name})": Interval(low, high)}
            rows.append([self.notation.symbol(name), *map(Stated, (*numbers.values(), low, high))])
            significant += [self.notation.symbol(name)] * (numbers[f"p({name})"].true < 1 - level)
        headers: list[Cell] = ["Parameter", "Estimate", "Standard error", Sym(letter), Sym("p"), "Lower", "Upper"]
        columns = [TableColumn(header, cells) for header, *cells in zip(headers, *rows, strict=True)]
        caption = text("Coefficients with their {} confidence limits, rounded", call("percent", level * 100))
        self.working.table(caption, columns, len(rows))
        self.working.conclude(
            "At the {} level, {}, {} significant.",
            call("percent", (1 - level) * 100),
            _TAILS[self.problem.tail],
            text("{} {}", series(significant), "are" if significant[1:] else "is")
            if significant
            else "no parameter is",
        )
        return topic.group(found)

    def anova(self, _: str) -> Group:
        topic, working = self.topic, self.working
        names = (
            "ss_total",
            "ss_explained",
            "ss_residual",
            "df_model",
            "df",
            "ms_explained",
            "ms_residual",
            "F",
            "p(F)",
        )
        found = {name: topic.quantity(name) for name in (*names, "r2")}
        total, explained, residual, df_model, df, ms_explained, ms_residual, f, p, r2 = found.values()
        df_total = working.calculate("", None, df_model + df, silent=True)
        rows: list[list[Cell]] = [
            ["Source", "Regression", "Residual", "Total"],
            ["Sum of squares", Stated(explained), Stated(residual), Stated(total)],
            ["df", df_model, df, df_total],
            ["Mean square", Stated(ms_explained), Stated(ms_residual), ""],
            [Sym("F"), Stated(f), "", ""],
            [Sym("p"), Stated(p), "", ""],
        ]
        working.table(text("Analysis of variance, rounded"), [TableColumn(c[0], c[1:3], c[3]) for c in rows], 2)
        is_significant = p.value < 1 - self.problem.level
        working.conclude(
            "The regression explains {} of the total variation {}, so {}. With {} and {}, it is {}significant at the "
            "{} level.",
            statement(explained),
            statement(total),
            statement(r2),
            statement(f),
            equals(Sym("p"), Stated(p)),
            "" if is_significant else "not ",
            call("percent", num((1 - self.problem.level) * 100)),
        )
        return topic.group(dict(found))
