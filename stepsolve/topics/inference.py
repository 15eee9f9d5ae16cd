"""Tests, intervals and the analysis of variance, for any topic that can find a standard error."""

from collections.abc import Sequence

from stepsolve.document import Group, Text, capitalised, series, text
from stepsolve.engine.quantity import Interval, Outcome, Quantity, Stated
from stepsolve.engine.working import Cell, TableColumn, statement
from stepsolve.maths.tree import Call, Expr, Sym, call, compare, equals, num
from stepsolve.names import opened
from stepsolve.topics.topic import Reporter, Topic

_ALTERNATIVES = {"two": "≠", "upper": ">", "lower": "<"}
_TAILS = {"two": "two-tailed", "upper": "upper-tailed", "lower": "lower-tailed"}
_CLAIMS = {"two": "differs from 0", "upper": "is above 0", "lower": "is below 0"}


class Inference:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.working, self.notation, self.problem = topic, topic.working, topic.notation, topic.problem

    def reporters(self) -> dict[str, Reporter]:
        return {"significant()": self.test, "ci()": self.interval, "pi()": self.interval, "anova": self.anova}

    def in_the_population(self, name: str) -> Text:
        """The unknown true value that a test is about."""
        if name == "r":
            return text("the population correlation {}", Sym("rho"))
        meaning, parameter = self.notation.meaning(name), self.parameter(name)
        if meaning[0] == "value of ":
            return text("the population value of {}", parameter)
        if all(isinstance(part, str) for part in meaning):
            return text("the population {} {}", meaning, parameter)
        return text("the population {} ({})", meaning, parameter)

    def parameter(self, name: str) -> Expr:
        symbol = self.notation.symbol(name)
        if name == "r":
            return Sym("rho")
        if isinstance(symbol, Call) and symbol.name == "hat":
            return symbol.parts[0]
        is_line = name in ("byx", "ayx", "bxy", "axy") and not self.problem.model
        return Sym({"b": "beta", "a": "alpha"}[name[0]]) if is_line else symbol

    def test(self, name: str) -> Outcome:
        topic, working, tail = self.topic, self.working, self.problem.tail
        subject, letter = opened(name)[1], topic.statistic
        estimate, parameter = topic.quantity(subject), self.parameter(subject)
        size = call("percent", (1 - self.problem.level) * 100)
        working.section(f"Test of significance: {subject.rstrip('_')}")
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
        topic, working = self.topic, self.working
        kind, subject = opened(name)
        centre = topic.quantity(subject)
        error = topic.quantity(f"se({subject})" if kind == "ci" else f"se_new({subject})")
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
