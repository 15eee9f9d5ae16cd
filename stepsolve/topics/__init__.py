"""One module for each kind of question. `topic_for` chooses among them."""

from stepsolve.engine.working import Shared, Working
from stepsolve.problem import Problem
from stepsolve.topics.topic import Topic


def topic_for(working: Working) -> Topic:
    # A topic is imported only when it is needed, to keep the command quick to start.
    from stepsolve.topics.line import LineTopic

    return LineTopic(working)


def solve(problem: Problem, shared: Shared | None = None) -> Working:
    """The whole working of a problem, before its digits are chosen."""
    working = Working(problem, shared)
    topic_for(working).solve()
    return working


def derive(problem: Problem) -> Working:
    """The symbolic part alone."""
    working = Working(problem)
    topic_for(working).derive()
    return working
