"""Logistic regression by maximum likelihood: the answers that are more than one number."""

import numpy as np

from stepsolve.document import Group, text
from stepsolve.engine.quantity import Outcome, Quantity, Stated
from stepsolve.engine.systems.newton import RowByRow
from stepsolve.engine.working import Working, statement
from stepsolve.errors import NoAnswerError
from stepsolve.maths.column import Column
from stepsolve.maths.iteration.arrays import Array
from stepsolve.maths.iteration.losses import OBSERVED, TRIALS
from stepsolve.maths.iteration.surface import Patch
from stepsolve.maths.symbolic import is_zero, to_sympy
from stepsolve.maths.tree import ONE, ZERO, Expr, Sym, call, equals, names_in, num, substitute
from stepsolve.names import numbers_in, opened
from stepsolve.topics.logistic.fit import chances, probability
from stepsolve.topics.logistic.numbers import LogisticNumbers


def _excesses(patch: Patch) -> Array:
    """y − mp, in a form that keeps its digits when p is near 1."""
    successes, trials = patch.data[OBSERVED], patch.data[TRIALS]
    return successes * chances(patch, -1) - (trials - successes) * chances(patch)


def _pearson_residuals(patch: Patch) -> Array:
    return _excesses(patch) / np.sqrt(patch.data[TRIALS] * chances(patch) * chances(patch, -1))


class LogisticTopic(LogisticNumbers):
    def __init__(self, working: Working) -> None:
        super().__init__(working)
        self.reporters |= {
            "x()": self.report_inverse,
            "ci()": self.interval,
            "pi()": self.refuse_least_squares,
            "anova": self.likelihood_ratio,
            "residuals": self.residuals,
            "interpret": self.interpret,
            "all": self.everything,
        }

    def state_model(self, right: Expr) -> None:
        chance = call("hat", self.symbols.chance)
        self.working.conclude(
            "The fitted model is {}, where {} is the estimated probability {}.",
            equals(call("ln", chance / (1 - chance)), right),
            chance,
            self.event,
        )

    def report_inverse(self, name: str) -> Outcome:
        self.report("line")
        found = self.quantity(name)
        chance, warning = num(numbers_in(name)[0]), self.outside(found)
        self.working.conclude(
            "The estimated probability {} is {} at {}.{}", self.event, chance, statement(found), warning
        )
        return found

    def outside(self, found: Quantity) -> str:
        low, high = self.data.columns[self.data.predictors[0]].extremes()
        return "" if low <= found.value <= high else " This extrapolates: it is outside the data."

    def interval(self, name: str) -> Outcome:
        """Limits are found for the log-odds, on whose scale an estimate is nearly normal, and then carried over."""
        working, inference, subject = self.working, self.inference, opened(name)[1]
        head, inside = opened(subject)
        if not inside:
            return inference.interval(name)
        about = text("the {}", self.notation.meaning(subject))
        symbol = self.quantity(subject).symbol or ""
        if head == "x":
            note = text(" It is approximate, as its standard error is.")
            return inference.state(name, *inference.limits(name), about, note)
        if head == "y":
            ends = inference.around(self.log_odds(subject), self.error_of_log_odds(subject))
        else:
            ends = inference.limits(f"ci({inside})")
        reasons = [text("{} limit for {}", word, symbol) for word in ("Lower", "Upper")]
        low, high = (
            self.probability_at(end, reason) if head == "y" else working.calculate("", None, call("exp", end), reason)
            for end, reason in zip(ends, reasons, strict=True)
        )
        return inference.state(name, low, high, about, self.rows.outside(numbers_in(subject)) if head == "y" else ())

    def holds_the_null_model(self) -> bool:
        """Whether one probability for all is a special case of the model."""
        offset = substitute(self.model.right, dict.fromkeys(self.model.parameters, ZERO))
        return ONE in self.curve.slopes and len(self.curve.slopes) > 1 and is_zero(to_sympy(offset))

    def likelihood_ratio(self, _: str) -> Group:
        working = self.working
        if not self.holds_the_null_model():
            raise NoAnswerError("The analysis of deviance needs a constant, another term, and a parameter in each.")
        working.section("Analysis of deviance")
        found = {name: self.quantity(name) for name in ("null_deviance", "deviance")}
        reason = text("Likelihood-ratio statistic, the fall in deviance")
        fall = working.calculate("G", Sym("G"), found["null_deviance"] - found["deviance"], reason)
        tail = call("chi2_tail", fall, len(self.model.parameters) - 1)
        p = working.calculate("p(G)", Sym("p"), tail, text("p-value, with one degree of freedom for each term"))
        working.conclude(
            "The predictors lower the deviance from {} to {}. With {} and {}, the fall is {}significant at the {} "
            "level.",
            *map(Stated, found.values()),
            statement(fall),
            statement(p),
            "" if p.value < 1 - self.problem.level else "not ",
            call("percent", (1 - self.problem.level) * 100),
        )
        return self.group({**found, "G": fall, "p(G)": p})

    def residuals(self, _: str) -> Group:
        self.report("line")
        symbols, column = self.symbols, RowByRow(self.precise, self.inputs, self.final).column
        fitted = {symbols.chance.name: call("hat", symbols.chance)}
        difference, variance = substitute(symbols.excess, fitted), substitute(symbols.variance_formula, fitted)
        columns = [
            column(symbols.log_odds, lambda patch: patch.fitted),
            column(fitted[symbols.chance.name], chances),
            column(difference, _excesses),
            column("Pearson residual", _pearson_residuals),
        ]
        self.working.say(
            "A Pearson residual is {}, the error in standard deviations.", difference / call("sqrt", variance)
        )
        self.working.table(
            text("Fitted probabilities and residuals"), [*self.outcome_columns(), *columns], self.data.rows
        )
        self.working.conclude("The fitted probabilities and residuals are in the table above.")
        return Group(())

    def interpret(self, _: str) -> Group:
        self.report("line")
        found: dict[str, Outcome | Group] = {}
        terms = dict(zip(self.model.parameters, self.curve.slopes, strict=True))
        for parameter, term in terms.items():
            others = names_in(*(other for name, other in terms.items() if name != parameter))
            if not names_in(term):
                continue
            if set(others) & set(names_in(term)):
                self.working.conclude(
                    "The term {} cannot change while the others stay fixed, so {} has no meaning as an odds ratio.",
                    term,
                    Sym(parameter),
                )
                continue
            found[f"odds_ratio({parameter})"] = ratio = self.quantity(f"odds_ratio({parameter})")
            self.working.conclude(
                "When {} is higher by {}{}{}, the odds {} are multiplied by {}.",
                self.notation.called(term.name) if isinstance(term, Sym) else term,
                num(1),
                (self.notation.unit(term.name) or " unit") if isinstance(term, Sym) else "",
                " and the other predictors stay the same" if others else "",
                self.event,
                Stated(ratio),
            )
        self.working.conclude(
            "This describes how the variables go together. It does not show that one causes the other."
        )
        return self.group(found)

    def everything(self, _: str) -> Group:
        terms = dict(zip(self.model.parameters, self.curve.slopes, strict=True))
        members = self.report_each(["line"]).members + self.inference.table_of(self.model.parameters).members
        ratios = [f"odds_ratio({name})" for name, term in terms.items() if names_in(term)]
        names = [name for ratio in ratios for name in (ratio, f"ci({ratio})")]
        names += ["log_likelihood", "anova" if self.holds_the_null_model() else "deviance"]
        return Group(members + self.report_each([*names, "residuals", "interpret"]).members)

    def plotted(self, right: Expr) -> tuple[str, Column, Expr]:
        observed = self.inputs[OBSERVED] / self.inputs[TRIALS]
        return "probability", observed, probability(right)
