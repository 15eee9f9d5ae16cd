"""Why the formulas for partial and multiple correlation hold, for three variables."""

from stepsolve.document import Block, series, text
from stepsolve.engine.deriving.argument import Argument
from stepsolve.engine.deriving.proof import ROW, meaning
from stepsolve.maths.tree import ONE, Expr, Sym, call, compare
from stepsolve.topics.correlation.formulas import multiple, partial, triangle


def derivation(first_number: int) -> list[Block]:
    proof = Argument(first_number)
    z = {digit: Sym(f"z{digit}{ROW}") for digit in "123"}
    r12, r13, r23 = triangle("12", "3")

    def mean(body: Expr) -> Expr:
        return call("sum", body) / proof.count

    moments = {z[digit] ** 2: ONE for digit in z} | {z["1"] * z["2"]: r12, z["1"] * z["3"]: r13, z["2"] * z["3"]: r23}
    known = [meaning(mean(body), value) for body, value in moments.items()]
    proof.say(
        "Standardise each variable as {}, with mean 0 and variance 1, so that {}, {} and so on. Suppose that {}.",
        Sym("z"),
        known[0].relation,
        known[3].relation,
        series([proof.suppose(compare(r**2, "<", 1)).relation for r in (r13, r23)]),
    )
    one1, one2, one3, with12, with13, with23 = known
    first, second = (
        proof.define(
            text("What is left of variable {} after regression on variable 3", k), Sym(f"e{k}{ROW}"), z[k] - r * z["3"]
        )
        for k, r in (("1", r13), ("2", r23))
    )
    e1, e2, using = first.left, second.left, [first, second]
    by = [(ONE, with12), (-r23, with13), (-r13, with23), (r13 * r23, one3)]
    joint = proof.deduce(text("Their covariance"), mean(e1 * e2), r12 - r13 * r23, by=by, using=using)
    spreads = [
        proof.deduce(
            text("The variance of {}", line.ref),
            mean(line.left**2),
            1 - r**2,
            by=[(ONE, own), (-2 * r, shared), (r**2, one3)],
            using=using,
        )
        for line, r, own, shared in ((first, r13, one1, with13), (second, r23, one2, with23))
    ]
    proof.define(
        text("The partial correlation is their correlation"),
        Sym("r12.3"),
        joint.left / call("sqrt", spreads[0].left * spreads[1].left),
        partial(r12, r13, r23),
        using=[joint, *spreads],
    )
    proof.say(
        "Variable 3 leaves the share {} of variable 1's variance unexplained, and variable 2 "
        "then explains the share {} of that.",
        spreads[0].right,
        Sym("r12.3") ** 2,
    )
    proof.define(
        text("So the share that the two explain together is"),
        Sym("R1.23") ** 2,
        1 - spreads[0].right * (1 - Sym("r12.3") ** 2),
        multiple(r23, r12, r13).parts[0],
        using=[meaning(Sym("r12.3"), partial(r12, r13, r23))],
    )
    return proof.blocks
