"""The symbols and words for a typed or named model, whose variables keep their own names."""

from stepsolve.document import Text, series, text
from stepsolve.engine.letters import first_free
from stepsolve.engine.notation import Notation
from stepsolve.maths.tree import Expr, Sym, call, equals, names_in, times
from stepsolve.names import numbers_in, opened
from stepsolve.problem import Model, Problem


class ModelNotation(Notation):
    """`model` is the one that is fitted. `meanings` holds words that replace the usual ones."""

    def __init__(self, problem: Problem, model: Model) -> None:
        assert problem.model
        super().__init__(problem)
        data, typed = problem.data, problem.model
        self.response = names_in(typed.left)[0]
        self.predictors = data.predictors if data else tuple(typed.variables[:-1])
        self.letters |= {"x": self.predictors[0], "y": self.response}
        self._names = {*typed.variables, *(data.columns if data else ())}
        self._taken = [name.rstrip("_") for name in (*self._names, *typed.parameters, *names_in(model.right))]

        self.frequency = self.unused("f", "g", "h") if data and data.frequencies is not None else None
        self.weight: Sym | None = None
        if isinstance(problem.weights, Sym) and len(problem.weights.name) == 1:
            self.weight = problem.weights
        elif problem.weights:
            self.weight = self.unused("w", "v", "u")
        factors = [factor for factor in (self.frequency, self.weight) if factor]
        self.counted = times(*factors) if factors else None

        self.own |= {"n": model.unused("n", "N", "m"), "df_model": self.unused("k", "m"), "r2": Sym("R") ** 2}
        self.own |= {name: Sym(name) for name in (*typed.parameters, *model.parameters)}
        if "s" in self._taken:
            self.own["s"] = Sym("s_e")
        self.meanings: dict[str, Text] = {"line": text("least-squares fit of {}", Sym(self.response))}

    def unused(self, *choices: str) -> Sym:
        return first_free(choices, self._taken)

    def variable(self, letter: str) -> Sym:
        return Sym(letter) if letter in self._names else super().variable(letter)

    def _symbol(self, name: str) -> Expr:
        return call("hat", Sym(self.response)) if name.startswith("y(") else super()._symbol(name)

    def meaning(self, name: str) -> Text:
        if name.startswith("y("):
            return text("estimate of {} at {}", Sym(self.response), self.place(name))
        return self.meanings.get(name) or super().meaning(name)

    def place(self, name: str) -> Text:
        if opened(name)[0] == "leverage":
            return super().place(name)
        variables = map(Sym, (*self.predictors, self.response))
        return series([equals(variable, value) for variable, value in zip(variables, numbers_in(name), strict=False)])
