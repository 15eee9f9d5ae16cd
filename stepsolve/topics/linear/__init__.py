"""Models that are linear in their parameters, and curves that a transformation makes so."""

from stepsolve.engine.deriving.basis import basis_of
from stepsolve.engine.deriving.straightening import straightened
from stepsolve.engine.working import Working
from stepsolve.errors import InputError, NoAnswerError
from stepsolve.topics.linear.topic import LinearTopic
from stepsolve.topics.topic import Topic


def linear_topic(working: Working) -> Topic | None:
    """None leaves the model to an iteration. Starting values ask for one, unless a method is named."""
    problem, model = working.problem, working.problem.model
    assert model
    is_linear = basis_of(model) is not None
    if problem.start and (is_linear or problem.method == "linearise"):
        raise InputError("This fit needs no starting values. Leave out --start, or choose --method gauss-newton.")
    if is_linear:
        return LinearTopic(working)
    if not problem.start and (straightening := straightened(model)):
        return LinearTopic(working, straightening)
    if problem.method == "linearise":
        raise NoAnswerError(
            "No transformation that stepsolve knows makes this model linear in its parameters. "
            "Choose --method gauss-newton."
        )
    return None
