"""Checks of the assumptions of least squares, for any model that is linear in its parameters."""

from collections.abc import Callable

from stepsolve.document import Group, text
from stepsolve.engine.quantity import Outcome
from stepsolve.errors import NoAnswerError
from stepsolve.names import opened
from stepsolve.topics.assumptions.collinearity import inflation, inflations
from stepsolve.topics.assumptions.influence import leverage, unusual_rows
from stepsolve.topics.assumptions.residual_tests import breusch_pagan, durbin_watson, jarque_bera, reset
from stepsolve.topics.assumptions.sample import CannotCheckError, Finding, Sample
from stepsolve.topics.topic import Topic

_TESTS = {"reset": reset, "breusch_pagan": breusch_pagan, "jarque_bera": jarque_bera, "durbin_watson": durbin_watson}
_OF_ONE_PART = {"vif": inflation, "leverage": leverage}


def report(topic: Topic, name: str) -> Outcome | Group:
    """Work out one check, or all of them for `assumptions`."""
    checks = _Checks(topic)
    # Later checks reuse this fit and these findings.
    topic.reporters |= dict.fromkeys(["assumptions", *_TESTS, *(f"{head}()" for head in _OF_ONE_PART)], checks.report)
    return checks.report(name)


class _Checks:
    def __init__(self, topic: Topic) -> None:
        self.topic, self.working, self.sample = topic, topic.working, Sample(topic)
        self.findings: dict[Callable[[Sample], Finding], Finding] = {}

    def finding(self, check: Callable[[Sample], Finding]) -> Finding:
        if check not in self.findings:
            self.findings[check] = check(self.sample)
        return self.findings[check]

    def report(self, name: str) -> Outcome | Group:
        if name == "assumptions":
            return self.everything()
        head, inside = opened(name)
        try:
            found = _OF_ONE_PART[head](self.sample, inside) if inside else self.finding(_TESTS[name])
        except CannotCheckError as cause:
            raise NoAnswerError(f"{name} has no value here: {cause}.") from None
        if not found.values:
            raise NoAnswerError(f"{name} is infinite. {found.reading[0]}")
        if "assumptions" not in self.topic.reported or inside:
            self.working.conclude("{}", found.reading)
        return next(iter(found.values.values()))

    def attempt(self, check: Callable[[Sample], Finding]) -> Finding:
        try:
            return self.finding(check)
        except CannotCheckError as cause:
            return Finding({}, text("This cannot be checked: {}.", str(cause)))

    def everything(self) -> Group:
        rows = self.attempt(unusual_rows)
        findings = {
            "Linearity": self.attempt(reset),
            "Independence": Finding(
                {},
                text(
                    "The data cannot show this. It depends on how they were collected: repeated measurements of one "
                    "subject, or of one group, are not independent."
                ),
            ),
            "Constant variance": self.attempt(breusch_pagan),
            "Normal errors": self.attempt(jarque_bera),
            "No multicollinearity": self.attempt(inflations),
            "No autocorrelation": self.attempt(durbin_watson),
            "The right model": Finding(
                {},
                text(
                    "The data cannot show that no relevant variable is left out. Check 1 looks only for a wrong shape; "
                    "the rest takes knowledge of the subject."
                ),
            ),
        }
        for place, (assumption, found) in enumerate(findings.items(), 1):
            self.working.conclude("{}: {}", f"Check {place}, {assumption.lower()}", found.reading)
        self.working.conclude("Unusual observations: {}", rows.reading)
        if any(name in found.values for found in findings.values() for name in _TESTS):
            self.working.conclude("A test that finds no fault does not prove that its assumption holds.")
        members = {name: value for found in (*findings.values(), rows) for name, value in found.values.items()}
        return self.topic.group(dict(members))
