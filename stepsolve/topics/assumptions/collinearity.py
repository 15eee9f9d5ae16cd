"""Variance inflation factors."""

from stepsolve.document import text
from stepsolve.engine.quantity import Quantity, Stated
from stepsolve.engine.working import TableColumn, statement
from stepsolve.errors import InputError, listed
from stepsolve.maths.tree import Expr, Sym, call, names_in
from stepsolve.topics.assumptions.sample import Finding, Sample

_SERIOUS, _NOTABLE = 10, 5
_MOST_TO_WORK = 3


def _varying(sample: Sample) -> list[Expr]:
    return [term for term in sample.terms if term != sample.constant]


def _names(sample: Sample) -> dict[Expr, str]:
    """Each term's name in vif(): its predictor if it is a bare one, and otherwise its parameter."""
    model = sample.problem.model
    parameters = zip(sample.terms, model.parameters if model else ("ayx", "byx"), strict=True)
    return {term: term.name if model and isinstance(term, Sym) else parameter for term, parameter in parameters}


def _factor(sample: Sample, term: Expr, silent: bool = False) -> tuple[Quantity, Quantity]:
    """The R² of this term on the others, and its factor."""
    working, terms, system = sample.working, list(sample.terms), sample.design.system
    place, name = terms.index(term), f"vif({_names(sample)[term]})"
    if name not in sample.shown or not (silent or name in sample.printed):
        sums, whole = system.matrix, system.matrix[place][place]
        if sample.constant:
            constant = terms.index(sample.constant)
            whole -= sums[place][constant] * sums[place][constant] / sums[constant][constant]
        left, variation = (working.known("", None, value) for value in (1 / system.inverse[place][place], whole))
        if not silent:
            sample.printed.add(name)
            about = "" if sample.constant else " (about zero, as the model has no intercept)"
            working.say(
                "Regressing {} on the other terms leaves {} of its variation{}, {}.", term, left, about, variation
            )
        share = working.calculate("", Sym("R_j") ** 2, 1 - left / variation, text("Share explained"), silent=silent)
        reason = text("Inflation factor")
        sample.shown[name] = working.calculate(name, call("VIF", term), 1 / (1 - share), reason, silent=silent)
    return sample.shown[name].operands[0], sample.shown[name]


def _verdict(factor: Quantity) -> str:
    if factor.value > _SERIOUS:
        return f"Above {_SERIOUS}, this is usually counted as serious: the separate coefficients are poorly determined"
    if factor.value > _NOTABLE:
        return f"Between {_NOTABLE} and {_SERIOUS}, this is usually counted as moderate"
    return f"Up to {_NOTABLE} is usually no cause for concern"


def inflation(sample: Sample, name: str) -> Finding:
    varying, model = _varying(sample), sample.problem.model
    by_parameter = dict(zip(model.parameters if model else ("ayx", "byx"), sample.terms, strict=True))
    holding = [term for term in varying if name in names_in(term)]
    term = Sym(name) if Sym(name) in varying else holding[0] if len(holding) == 1 else by_parameter.get(name)
    if term is None or term not in varying:
        choices = listed((f"vif({_names(sample)[each].rstrip('_')})" for each in varying), "or")
        raise InputError(f"vif({name.rstrip('_')}) does not name one term that varies. Ask for {choices}.")
    _, factor = _factor(sample, term)
    reading = text(
        "The other terms multiply the variance of the coefficient of {} by {}. {}.",
        term,
        statement(factor),
        _verdict(factor),
    )
    return Finding({factor.name: factor}, reading)


def inflations(sample: Sample) -> Finding:
    working, varying = sample.working, _varying(sample)
    if len(varying) < 2:
        return Finding({}, text("With only one predictor, this cannot arise."))
    working.section("No multicollinearity: variance inflation factors")
    is_long = len(varying) > _MOST_TO_WORK
    shares, factors = zip(*(_factor(sample, term, is_long and term != varying[0]) for term in varying), strict=True)
    if is_long:
        columns = [TableColumn("Term", varying), TableColumn(Sym("R_j") ** 2, [Stated(share) for share in shares])]
        columns.append(TableColumn(Sym("VIF"), [Stated(factor) for factor in factors]))
        working.table(text("The same for every term, rounded"), columns, len(varying))
    largest = max(factors, key=lambda factor: factor.value)
    of_one = " Terms made from one predictor are related by design, which does no harm to estimates within the data."
    note = of_one * (largest.value > _NOTABLE and len(names_in(*varying)) == 1)
    reading = text("The largest variance inflation factor is {}. {}.{}", statement(largest), _verdict(largest), note)
    return Finding({factor.name: factor for factor in factors}, reading)
