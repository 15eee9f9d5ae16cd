"""Maximum likelihood for a logistic model: the score equations, Newton's step, and why it finds the maximum."""

from stepsolve.document import series, text
from stepsolve.engine.deriving.proof import Line, Proof, indexed, meaning
from stepsolve.engine.letters import Letters
from stepsolve.engine.systems.newton import Sums
from stepsolve.engine.working import Derived
from stepsolve.maths.iteration.curve import curve_of
from stepsolve.maths.symbolic import from_sympy, to_sympy
from stepsolve.maths.tree import ONE, ZERO, Expr, Sym, add, call, compare, equals, names_in, times

_MOST_EQUATIONS_SHOWN = 3


class Symbols:
    """The log-odds, the probability, the variance, the trials and the log-likelihood."""

    def __init__(self, letters: Letters) -> None:
        model, weight = letters.model, letters.weight
        self.log_odds, self.chance = letters.free("eta", "zeta"), letters.free("p", "P", "theta")
        self.variance, self.likelihood = letters.free("v", "w", "u"), letters.free("L", "l")
        self.trials: Expr = letters.free("m", "N", "k") if letters.has_trials else ONE
        self.matrix, self.other = letters.free("H", "I"), letters.free("q", "Q")
        self.excess = model.left - times(self.trials, self.chance)
        self.variance_formula = times(self.trials, self.chance, 1 - self.chance)
        self.terms = terms = curve_of(model.right, model.parameters).slopes
        products = [[from_sympy(to_sympy(a) * to_sympy(b), model.variables) for b in terms] for a in terms]
        self.sums = Sums(
            [[times(weight, self.variance, product) for product in row] for row in products],
            [times(weight, term, self.excess) for term in terms],
        )


class MaximumLikelihood:
    def __init__(self, letters: Letters, first_number: int) -> None:
        self.letters, self.model, self.symbols = letters, letters.model, Symbols(letters)
        symbols = self.symbols
        own = (letters.weight, symbols.log_odds, symbols.chance, symbols.variance, symbols.trials, symbols.other)
        self.in_rows = [*self.model.variables, *names_in(*own)]
        self.proof = Proof(first_number, letters.free("n", "N").name)
        count = len(self.model.parameters)
        self.shown = range(count if count <= _MOST_EQUATIONS_SHOWN else min(2, count))
        self.odds = call("exp", self.row(symbols.log_odds))

    def row(self, expr: Expr) -> Expr:
        return indexed(expr, self.in_rows)

    def derived(self) -> Derived:
        log_odds, chance, total = self.likelihood()
        scores = self.scores(log_odds, chance, total)
        return self.proof.blocks, {
            "step": self.step(log_odds, chance, scores),
            "chance": chance.ref,
            "total": total.ref,
        }

    def likelihood(self) -> tuple[Line, Line, Line]:
        proof, symbols, odds, letters = self.proof, self.symbols, self.odds, self.letters
        eta, p, q, y, m = map(
            self.row, (symbols.log_odds, symbols.chance, symbols.other, self.model.left, symbols.trials)
        )
        if letters.has_trials:
            proof.say("Group {} has {} successes in {} trials, each a success with probability {}.", Sym("i"), y, m, p)
        else:
            proof.say(
                "Observation {} has {} with probability {}, and otherwise {}.", Sym("i"), equals(y, 1), p, equals(y, 0)
            )
        log_odds = proof.define(text("The model gives the logarithm of the odds"), eta, self.row(self.model.right))
        model = proof.assume(text("So the odds are"), p / (1 - p), odds)
        chance = proof.deduce(
            text("Solve {} for {}", model.ref, p), p, odds / (1 + odds), by=[((1 - p) / (1 + odds), model)]
        )
        other = proof.define(text("The probability of the other outcome"), q, 1 - p, 1 / (1 + odds), using=[chance])
        proof.say(
            "The probability of what was seen is {}{}. The observations are independent, so the likelihood is the "
            "product of these, and its logarithm is the sum of their logarithms.",
            p**y * q ** (m - y),
            ", times a binomial coefficient that holds no parameter and is left out" if letters.has_trials else "",
        )
        term = y * eta - times(m, call("ln", 1 + odds))
        one_row = proof.deduce(
            text("One term, from {} and {}", chance.ref, other.ref),
            y * call("ln", p) + (m - y) * call("ln", q),
            term,
            using=[chance, meaning(q, other.right)],
        )
        reason = text("The log-likelihood, the sum of {}, which is to be made greatest", one_row.ref)
        total = proof.define(reason, symbols.likelihood, call("sum_i", times(self.row(letters.weight), term)))
        return log_odds, chance, total

    def scores(self, log_odds: Line, chance: Line, total: Line) -> list[Line]:
        proof, symbols, parameters = self.proof, self.symbols, self.letters.parameters
        eta, p = log_odds.left, chance.left
        logarithm = call("partial", call("ln", 1 + self.odds), eta)
        first = proof.deduce(text("By the chain rule and {}", chance.ref), logarithm, chance.right, p, using=[chance])
        names = self.letters.numbered("U", "S")
        lines = [
            proof.define(
                text(
                    "Differentiate {} with respect to {}, using {} and {}",
                    total.ref,
                    parameters[j],
                    log_odds.ref,
                    first.ref,
                ),
                names[j],
                call("partial", symbols.likelihood, parameters[j]),
                call("sum", self.row(symbols.sums.rights[j])),
                using=[log_odds, chance, total],
            )
            for j in self.shown
        ]
        if len(lines) < len(parameters):
            proof.say("Each of the other parameters gives a like sum, with its own term of the model as the factor.")
        proof.say(
            "At the maximum these scores are all 0. The score equations hold the parameters inside {}, so they are not "
            "linear, and in general no formula solves them. Newton's method improves a guess instead.",
            p,
        )
        return lines

    def step(self, log_odds: Line, chance: Line, scores: list[Line]) -> str:
        proof, symbols, steps, row = self.proof, self.symbols, self.letters.steps, self.row
        eta, p, parameters = log_odds.left, chance.left, self.letters.parameters
        proof.deduce(text("Differentiate {}", chance.ref), call("partial", p, eta), p * (1 - p), using=[chance])
        reason = text("So the mean of {} changes with {} at the rate", row(self.model.left), eta)
        variance = proof.define(reason, row(symbols.variance), row(symbols.variance_formula))
        proof.say("Change {} by {}, so as to make each score 0 to first order.", series(parameters), series(steps))
        refs = []
        for j, score in zip(self.shown, scores, strict=True):
            changes = [step * call("partial", score.left, by) for step, by in zip(steps, parameters, strict=True)]
            goal = proof.assume(text("For {}", score.left), add([score.left, *changes]), ZERO)
            left = add(
                step * call("sum", row(body)) for step, body in zip(steps, symbols.sums.products[j], strict=True)
            )
            line = proof.deduce(
                text("Differentiate {}, using {}, and rearrange", score.ref, variance.ref),
                left,
                score.right,
                by=[(-ONE, goal)],
                using=[log_odds, chance, variance, meaning(score.left, score.right)],
            )
            refs.append((line.ref,))
        moved = add(times(step, row(term)) for step, term in zip(steps, symbols.terms, strict=True))
        bend = -call("sum", times(row(self.letters.weight), variance.left, moved**2))
        proof.say(
            "There is one such equation for each parameter, and they are linear in the changes. One Newton step solves "
            "them and adds the changes to the guess. Their coefficients are the second derivatives of {} with the sign "
            "changed, so in any direction {} has the second derivative {}. As {}, that is never positive: a point "
            "where the scores are 0 is the highest of all.",
            symbols.likelihood,
            symbols.likelihood,
            bend,
            compare(variance.left, ">", 0),
        )
        return "".join(map(str, series(refs))) + " and their like" * (len(refs) < len(steps))
