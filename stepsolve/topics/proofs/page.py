"""One proof. It is argued in the built-in names, and then written in the problem's style and letters."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from stepsolve.document import Equation, Paragraph, Section, Text, series, text
from stepsolve.engine.deriving.argument import Argument
from stepsolve.engine.deriving.least_squares import LeastSquares
from stepsolve.engine.deriving.proof import ROW, Line, UnprovedError, meaning
from stepsolve.engine.identities import of_a_line, of_codings
from stepsolve.engine.notation import Notation
from stepsolve.engine.quantity import in_symbols
from stepsolve.engine.working import DraftSection, Working
from stepsolve.maths.printing import is_sum, plain
from stepsolve.maths.symbolic import is_zero
from stepsolve.maths.tree import Expr, Relation, Sym, call, compare, equals, names_in, substitute
from stepsolve.names import XY, Variables
from stepsolve.problem import Coding, Model

UV = Variables("u", "v")
BOTH_WAYS = (XY, XY.mirrored)
R, BYX, BXY = Sym("r"), Sym("byx"), Sym("bxy")

# The letter that a proof would like, and those to take when the variables or the style have it.
_SPARE_LETTERS = {"u": "upU", "v": "vqV", "A": "ACP", "B": "BDQ", "h": "hgl", "k": "kjw", "e": "edz", "m": "mMG"}


def named(way: Variables, templates: str) -> list[Sym]:
    return [Sym(way.fill(template)) for template in templates.split()]


def row(letter: str) -> Sym:
    return Sym(letter + ROW)


def deviation(letter: str) -> Expr:
    return row(letter) - Sym(f"mean_{letter}")


def refs(*lines: Line) -> Text:
    return series([(line.ref,) for line in sorted(set(lines), key=lambda line: int(line.ref[1:-1]))])


class Page(Argument):
    """A proof gives its `claim`, argues, and gives its `conclusions`. `derivations` are already in the style.

    It works in the covariance and variances or, if `in_sums`, in the style's own sums of squares and products.
    """

    def __init__(self, working: Working, title: str) -> None:
        super().__init__()
        problem = working.problem
        self.working, self.title, self.both_lines = working, title, True
        self.claim: Text = ()
        self.conclusions: list[Text] = []
        self.derivations: list[DraftSection | Section] = []
        variables = [problem.letters.get(letter, letter) for letter in XY]
        self.spare = {key: next(c for c in choices if c not in variables) for key, choices in _SPARE_LETTERS.items()}
        self.problem = replace(
            problem,
            letters={**problem.letters, "u": self.spare["u"], "v": self.spare["v"]},
            codings=dict.fromkeys(XY, Coding(Fraction(0), Fraction(1))),
        )
        symbol = Notation(problem).symbol
        self.in_sums = problem.style.method in ("shortcut", "deviations") and not is_sum(symbol("Sxx"))
        self.variance_is_a_square = symbol("var_x") == symbol("sd_x") ** 2
        self.divisor = self.count if problem.style.divisor == "n" else self.count - 1
        self.suppose(compare(self.count, ">", 1))
        self.always += [meaning(Sym(f"var_{letter}"), Sym(f"sd_{letter}") ** 2) for letter in (*XY, *UV)]
        self.always += [meaning(Sym("r2"), R**2), meaning(Sym("r2_uv"), Sym("r_uv") ** 2)]
        self._recalled: dict[Relation, Line] = {}

    # What a proof starts from

    def formula(self, *names: Expr) -> Relation:
        """The entry of the table of formulas that holds just these names, in this order."""
        wanted = tuple(names_in(*names))
        table = (*of_a_line(UV, self.problem.style.divisor), *of_codings(replace(self.problem, letters={})))
        equation = in_symbols(next(identity for identity in table if identity.names == wanted).equation)
        assert isinstance(equation, Relation)
        return equation

    def recall(self, reason: Text, relation: Relation) -> Line:
        """A definition, or a result that is proved elsewhere. It is printed once."""
        if relation not in self._recalled:
            self._recalled[relation] = self.assume(reason, *relation.sides)
        return self._recalled[relation]

    def cite(self, name: str, argue: Callable[["Page"], Line]) -> Line:
        """The result of another proof, which is checked again, under the conditions now in force, but not printed."""
        blocks, number, recalled = len(self.blocks), self.next_number, dict(self._recalled)
        result = argue(self)
        del self.blocks[blocks:]
        self.next_number, self._recalled = number, recalled
        return self._record(text("From the proof {}", name), result.relation)

    def mean_of(self, letter: str) -> Line:
        """The definition of a mean, which is not printed."""
        mean, total = Sym(f"mean_{letter}"), Sym(f"sum_{letter}")
        formula = self.formula(mean, total, self.count).sides[1]
        return meaning(mean, substitute(formula, {total.name: call("sum", row(letter))}))

    def joint(self, way: Variables = XY) -> Sym:
        return Sym(way.fill("S{xy}" if self.in_sums else "cov{coded}"))

    def spread(self, letter: str) -> Sym:
        return Sym(f"S{letter}{letter}" if self.in_sums else f"var_{letter}")

    def varying(self, letter: str) -> Relation:
        """Put in force, and return, the condition that a variable is not constant."""
        conditions = [compare(name, ">", 0) for name in (Sym(f"sd_{letter}"), self.spread(letter))]
        for condition in conditions:
            self.suppose(condition)
        return conditions[0] if self.variance_is_a_square and not self.in_sums else conditions[1]

    def neither_is_constant(self) -> None:
        self.say("Suppose that neither variable is constant, so that {} and {}.", *map(self.varying, XY))

    def use_standard_deviations(self) -> None:
        self.in_sums = False
        self.neither_is_constant()
        if not self.variance_is_a_square:
            squares = series([line.relation for line in self.always[:2]])
            self.say("The standard deviations are positive, with {}.", squares)

    def slope(self, way: Variables) -> Line:
        slope = Sym(way.fill("b{y}{x}"))
        reason = text("The least-squares {} of {} on {}", self.problem.style.words["slope"], Sym(way.y), Sym(way.x))
        return self.recall(reason, self.formula(slope, self.joint(way), self.spread(way.x)))

    def correlation(self, way: Variables = XY, from_deviations: bool | None = None) -> Line:
        """`from_deviations` chooses the formula in standard deviations; by default the style decides."""
        if from_deviations is None:
            from_deviations = self.variance_is_a_square and not self.in_sums
        below = named(way, "sd_{x} sd_{y}") if from_deviations else map(self.spread, way)
        reason = text("The {}, by definition", self.problem.style.words["correlation"])
        return self.recall(reason, self.formula(Sym(way.fill("r{coded}")), self.joint(way), *below))

    def moment(self, first: str, second: str) -> Expr:
        """The definition of `joint`, or of `spread` if the letters are the same."""
        return self.averaged(deviation(first) ** 2 if first == second else deviation(first) * deviation(second))

    def averaged(self, body: Expr) -> Expr:
        return call("sum", body) if self.in_sums else call("sum", body) / self.divisor

    def definition(self, first: str, second: str) -> Line:
        name = self.spread(first) if first == second else self.joint(Variables(first, second))
        return self.recall(text("By definition"), equals(name, self.moment(first, second)))

    def normal_equation(self, way: Variables, place: int) -> Line:
        intercept, slope = named(way, "a{y}{x} b{y}{x}")
        model = Model(Sym(way.y), intercept + slope * Sym(way.x), (intercept.name, slope.name))
        reason = text("The {} normal equation of {} on {}", ("first", "second")[place], Sym(way.y), Sym(way.x))
        return self.recall(reason, LeastSquares(model, None, 1).normal[place].relation)

    def proved(self, goal: Relation, line: Line) -> Relation:
        """An equation, once it is seen to be this line with its terms moved."""
        self._check((), (), [line])
        gap, other = (self.value(each.sides[0] - each.sides[-1]) for each in (goal, line.relation))
        if not is_zero(gap - other) and not is_zero(gap + other):
            raise UnprovedError(f"{plain(line.relation)} is not the goal, {plain(goal)}")
        return goal

    def conclude(self, template: str, *parts: str | Expr | Text) -> None:
        self.conclusions.append(text(template, *parts))

    # Writing it out

    def write(self) -> None:
        working, notation = self.working, self._notation()

        def maths(expr: Expr) -> Expr:
            shown = notation.in_symbols(expr)
            if not isinstance(shown, Relation):
                return shown
            # Two names may print alike, such as r2 and r².
            links = [next(run) for _, run in groupby(zip(("=", *shown.signs), shown.sides, strict=True))]
            return Relation(tuple(side for _, side in links), tuple(mark for mark, _ in links[1:]))

        def words(parts: Text) -> Text:
            return tuple(part if isinstance(part, str) else maths(part) for part in parts)

        working.section(self.title, "question")
        working.say("{}", words(self.claim))
        working.sections += self.derivations
        working.section("Proof", "derivation")
        for block in self.blocks:
            assert isinstance(block, Paragraph | Equation)
            if isinstance(block, Paragraph):
                working.say("{}", words(block.text))
            else:
                working.equation(words(block.reason), maths(block.maths))
        working.section("Conclusion", "answer")
        for sentence in self.conclusions:
            working.say("{}", words(sentence))

    def _notation(self) -> Notation:
        notation = Notation(self.problem, self.both_lines)
        spare = {key: Sym(letter) for key, letter in self.spare.items()}
        rows = {letter + ROW: row(notation.variable(letter).name) for letter in (*XY, *UV)}
        notation.own |= spare | rows | {f"m{place}": Sym(f"{self.spare['m']}{place}") for place in (1, 2)}
        notation.own |= {"e" + ROW: row(self.spare["e"]), "fitted" + ROW: call("hat", rows["y" + ROW])}
        notation.own |= {f"fitted_{letter}": notation.fitted(letter) for letter in XY}
        return notation
