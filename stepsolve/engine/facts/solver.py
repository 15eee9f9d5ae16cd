"""Chaining forward from what is known, cheapest route first, so that only the steps needed get printed."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from stepsolve.document import Text
from stepsolve.engine.facts.rules import NotApplicableError, Route, Rule
from stepsolve.engine.identities import Identity
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import Quantity
from stepsolve.engine.working import Working
from stepsolve.maths.numbers import Number


class Found(NamedTuple):
    """`rule` is None for a value that was known at the start."""

    value: Number
    rule: Rule | None = None
    cost: float = 0


def values_of(found: Mapping[str, Found]) -> dict[str, Number]:
    return {name: how.value for name, how in found.items()}


class Solver:
    """A solver with a `parent` is one case of it, which adds some rules; `premise` says which case, as a clause."""

    def __init__(self, working: Working, notation: Notation, rules: Iterable[Rule] = ()) -> None:
        self.working, self.notation = working, notation
        self.parent: Solver | None = None
        self.premise: Text = ()
        self.rules: list[Rule] = []
        self.shown: dict[str, Quantity] = {}
        self.citations: dict[tuple[str, str], Text] = {}
        self.undefined: dict[str, tuple[Route, ArithmeticError]] = {}
        self._users: dict[str, list[Rule]] = {}
        self._results: dict[Rule, Number | None] = {}
        self._known: dict[str, Found] | None = None
        self._seen: dict[str, Found] = {}
        self._plan: dict[str, Found] | None = None
        self._sources: list[tuple[float, int, Rule]] = []
        self.learn(rules)

    def learn(self, rules: Iterable[Rule]) -> None:
        self._known, self._seen = None, {}
        for rule in rules:
            if not rule.needs:
                insort(self._sources, (rule.cost, len(self.rules), rule))
            self.rules.append(rule)
            for name in rule.needs:
                self._users.setdefault(name, []).append(rule)

    def case(self, rules: Iterable[Rule], premise: Text = ()) -> Solver:
        case = Solver(self.working, self.notation, [*self.rules, *rules])
        case.parent, case.premise, case.citations = self, premise, self.citations
        return case

    @property
    def identities(self) -> list[Identity]:
        return list(dict.fromkeys(rule.identity for rule in self.rules if isinstance(rule, Route)))

    def known(self) -> Mapping[str, Found]:
        """Everything that follows, each after the names that it needs."""
        if self._known is None:
            self._known = self.chain({}, {})
        return self._known

    def find(self, name: str) -> Number | None:
        """The value of a name, if it follows. Nothing is printed."""
        if self._known is None and name not in self._seen:
            self._search(name)
        found = (self._seen if self._known is None else self._known).get(name)
        return found and found.value

    def _search(self, name: str) -> dict[str, Found]:
        """The cheapest routes, given that what is printed already costs nothing."""
        found = self.chain(self._printed(), self._results, name)
        self._seen |= found
        return found

    def _printed(self) -> dict[str, Found]:
        mine = {name: Found(quantity.true) for name, quantity in self.shown.items()}
        return self.parent._printed() | mine if self.parent else mine

    def chain(
        self, start: Mapping[str, Found], results: dict[Rule, Number | None], goal: str = "", rational: bool = False
    ) -> dict[str, Found]:
        """Dijkstra's search from `start`, as far as `goal`. `results` remembers what each rule gave.

        `rational` keeps to the routes that hold whatever the signs of the values turn out to be.
        """
        found: dict[str, Found] = {}
        values: dict[str, Number] = {}
        lacking: dict[Rule, int] = {}
        ready, order = list(self._sources), len(self.rules)

        def settle(name: str, how: Found) -> None:
            nonlocal order
            found[name], values[name] = how, how.value
            for user in self._users.get(name, ()):
                lacking[user] = left = lacking.get(user, len(user.needs)) - 1
                if not left and user.target not in found:
                    order += 1
                    heappush(ready, (user.cost + sum([found[need].cost for need in user.needs]), order, user))

        for name, how in start.items():
            settle(name, how)
        while ready and goal not in found:
            cost, _, rule = heappop(ready)
            if rule.target not in found and (not rational or (isinstance(rule, Route) and rule.is_rational)):
                if rule not in results:
                    results[rule] = self._try(rule, values)
                if (value := results[rule]) is not None:
                    settle(rule.target, Found(value, rule, cost))
        return found

    def _try(self, rule: Rule, values: Mapping[str, Number]) -> Number | None:
        try:
            return rule.value(values)
        except ArithmeticError as error:
            is_usual = isinstance(rule, Route) and rule.identity.names[0] == rule.target
            if isinstance(rule, Route) and is_usual and not isinstance(error, NotApplicableError):
                self.undefined.setdefault(rule.target, (rule, error))
            return None

    def quantity(self, name: str) -> Quantity:
        """Print the steps to a name that follows, leaving out those already printed."""
        if name in self.shown:
            return self.shown[name]
        if self.parent and self.parent.find(name) is not None:
            return self.parent.quantity(name)
        is_outermost = self._plan is None
        if self._plan is None or name not in self._plan:
            self._plan = self._search(name)
        rule = self._plan[name].rule
        assert rule
        try:
            self.shown[name] = rule.show(self)
        finally:
            self._plan = None if is_outermost else self._plan
        return self.shown[name]

    def cite(self, name: str, identity: Identity) -> Text:
        return self.citations.get((name, identity.methods), ())

    def reachable(self, extra: Iterable[str]) -> set[str]:
        """The names that would follow if these were known too, leaving special cases aside."""
        names = {*self.known(), *extra}
        pending = list(names)
        while pending:
            for rule in self._users.get(pending.pop(), ()):
                is_general = not isinstance(rule, Route) or (not rule.identity.when and rule.formula is not None)
                if rule.target not in names and is_general and names.issuperset(rule.needs):
                    names.add(rule.target)
                    pending.append(rule.target)
        return names

    def fewest(self, names: Sequence[str], goal: str) -> list[str]:
        """Just enough of these names to reach the goal, the earlier ones by choice; none if all are not enough."""
        needed = list(names) if goal in self.reachable(names) else []
        for name in reversed(names):
            fewer = [other for other in needed if other != name]
            needed = fewer if goal in self.reachable(fewer) else needed
        return needed
