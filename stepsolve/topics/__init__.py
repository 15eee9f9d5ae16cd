"""One module for each kind of question. `topic_for` chooses among them."""

from contextlib import suppress
from functools import partial

from stepsolve.document import Group, Worked
from stepsolve.engine.digits import TooFewDigitsError
from stepsolve.engine.finishing import finish
from stepsolve.engine.quantity import Outcome
from stepsolve.engine.working import Shared, Working
from stepsolve.maths.numbers import precision_for
from stepsolve.maths.tree import names_in
from stepsolve.names import CHECKS, GROUPS, PARTIAL_CORRELATION, PLAIN
from stepsolve.problem import Problem
from stepsolve.topics.topic import Topic

_EXTRA_DIGITS = (0, 80, 400)


def topic_for(working: Working) -> Topic:
    # A topic is imported only when it is needed, to keep the command quick to start.
    problem, model = working.problem, working.problem.model
    if any(map(PARTIAL_CORRELATION.fullmatch, names_in(*problem.facts, *(ask.expr for ask in problem.asked)))):
        from stepsolve.topics.correlation.topic import PartialCorrelationTopic

        return PartialCorrelationTopic(working)
    if not model:
        from stepsolve.topics.line import LineTopic

        return LineTopic(working)
    if model.logistic:
        from stepsolve.topics.logistic import LogisticTopic

        return LogisticTopic(working)
    if problem.method != "gauss-newton":
        from stepsolve.topics.linear import linear_topic

        if topic := linear_topic(working):
            return topic
    from stepsolve.topics.nonlinear import NonlinearTopic

    return NonlinearTopic(working)


def _check_assumptions(topic: Topic, name: str) -> Outcome | Group:
    from stepsolve.topics.assumptions import report

    return report(topic, name)


def solve(problem: Problem, shared: Shared | None = None) -> Working:
    """The whole working of a problem, before its digits are chosen."""
    working = Working(problem, shared)
    topic = topic_for(working)
    checks = [name if name in PLAIN or name in GROUPS else f"{name}()" for name in CHECKS]
    topic.reporters |= dict.fromkeys(checks, partial(_check_assumptions, topic))
    topic.solve()
    return working


def worked(problem: Problem, shared: Shared | None = None) -> Worked:
    """The finished solution. If its lines need more digits than were kept, it is worked again with more."""
    shared, decimals = shared or Shared(), problem.style.digits
    equations, derivations = shared.equations, dict(shared.derivations)
    for extra in _EXTRA_DIGITS:
        shared.equations, shared.derivations = equations, dict(derivations)
        with suppress(TooFewDigitsError), precision_for(decimals + extra):
            return finish(solve(problem, shared))
    raise TooFewDigitsError


def derive(problem: Problem) -> Working:
    """The symbolic part alone."""
    working = Working(problem)
    topic_for(working).derive()
    return working
