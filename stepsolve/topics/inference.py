"""Tests, intervals and the analysis of variance, for any topic that can find a standard error."""

from stepsolve.document import Group, Text, capitalised, text
from stepsolve.engine.quantity import Interval, Outcome, Quantity, Stated
from stepsolve.engine.working import Cell, TableColumn, statement
from stepsolve.maths.tree import Call, Expr, Sym, call, compare, equals, num
from stepsolve.names import opened
from stepsolve.topics.topic import Reporter, Topic

_ALTERNATIVES = {"two": "≠", "upper": ">", "lower": "<"}
_TAILS = {"two": "two-tailed", "upper": "one-tailed (upper)", "lower": "one-tailed (lower)"}
_CLAIMS = {"two": "differs from 0", "upper": "is above 0", "lower": "is below 0"}


class Inference:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.working, self.notation, self.problem = topic, topic.working, topic.notation, topic.problem

    def reporters(self) -> dict[str, Reporter]:
        return {"significant()": self.test, "ci()": self.interval, "pi()": self.interval, "anova": self.anova}

    def in_the_population(self, name: str) -> Text:
        """The unknown true value that a test is about."""
        symbol = self.notation.symbol(name)
        if name == "r":
            return text("the population correlation {}", Sym("rho"))
        meaning = self.notation.meaning(name)
        subject = "value of" if meaning[0] == "value of " else meaning
        return text("the population {} {}", subject, self.parameter(name) if subject is meaning else symbol)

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
        topic, working = self.topic, self.working
        kind, subject = opened(name)
        centre = topic.quantity(subject)
        error = topic.quantity(f"se({subject})" if kind == "ci" else f"se_new({subject})")
        margin = topic.quantity(f"{topic.statistic}_{'critical' if self.problem.tail == 'two' else 'interval'}") * error
        low = working.calculate("", None, centre - margin, text("Lower limit"))
        high = working.calculate("", None, centre + margin, text("Upper limit"))
        about: Text
        if opened(subject)[1]:
            what = "the mean of {} at {}" if kind == "ci" else "a new observation of {} at {}"
            about = text(what, self.notation.called(opened(subject)[0]), self.notation.place(subject))
        else:
            about = self.in_the_population(subject)
        working.conclude(
            "A {} {} interval for {} is {}.",
            call("percent", self.problem.level * 100),
            "confidence" if kind == "ci" else "prediction",
            about,
            call("tuple", Stated(low), Stated(high)),
        )
        return Interval(low, high)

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
