"""Turning an exact value into digits."""

from fractions import Fraction

_PLAIN_MAGNITUDES = range(-7, 21)  # outside these powers of ten, scientific notation is easier to read
_LONGEST_FRACTION = 10**4


def magnitude(value: Fraction) -> int:
    """The power of ten of the first significant digit."""
    top, bottom = abs(value.numerator), value.denominator
    if not top:
        return 0
    guess = int((top.bit_length() - bottom.bit_length()) * 0.30103) + 2
    while top * 10 ** max(-guess, 0) < bottom * 10 ** max(guess, 0):
        guess -= 1
    return guess


def units(value: Fraction, places: int, truncate: bool = False) -> int:
    """The value as a whole number of its last place, rounded half away from zero or truncated."""
    top, bottom = abs(value.numerator), value.denominator
    if places >= 0:
        top *= 10**places
    else:
        bottom *= 10**-places
    size = top // bottom if truncate else (2 * top + bottom) // (2 * bottom)
    return -size if value.numerator < 0 else size


def rounded(value: Fraction, places: int, truncate: bool = False) -> Fraction:
    whole = units(value, places, truncate)
    return Fraction(whole, 10**places) if places >= 0 else Fraction(whole * 10**-places)


def exact_places(value: Fraction) -> int | None:
    """How many decimals write the value exactly; None if it recurs."""
    bottom = value.denominator
    twos = (bottom & -bottom).bit_length() - 1
    bottom >>= twos
    fives = 0
    while bottom % 5 == 0:
        bottom //= 5
        fives += 1
    return max(twos, fives) if bottom == 1 else None


def written(value: Fraction, places: int, truncate: bool = False) -> str:
    """The value rounded to these places. Trailing zeros stay only where they tell how far it was rounded."""
    needed = exact_places(value)
    is_exact = needed is not None and (needed <= places or (places < 0 and rounded(value, places) == value))
    if needed is not None and is_exact:
        places = needed
    whole = units(value, places, truncate)
    minus, digits = "-" * (whole < 0), str(abs(whole))
    exponent = len(digits) - 1 - places
    if whole and (places < 0 or exponent not in _PLAIN_MAGNITUDES):
        decimals = digits[1:].rstrip("0") if is_exact else digits[1:]
        return f"{minus}{digits[0]}{'.' * bool(decimals)}{decimals}e{exponent}"
    if places <= 0:
        return minus + digits
    digits = digits.zfill(places + 1)
    return f"{minus}{digits[:-places]}.{digits[-places:]}"


def is_short_fraction(value: Fraction) -> bool:
    return value.denominator < _LONGEST_FRACTION and abs(value.numerator) < _LONGEST_FRACTION * 100


def in_full(value: Fraction) -> str:
    """The value with nothing lost: a decimal if it ends, or else a fraction."""
    places = exact_places(value)
    return str(value) if places is None else written(value, places)


def places_for_figures(value: Fraction, figures: int) -> int:
    """The decimals that give this many significant figures, also when 9.996 rounds up to 10.0."""
    places = figures - 1 - magnitude(value)
    return places - int(abs(units(value, places)) == 10**figures)


def briefly(value: Fraction) -> str:
    """A few digits, for a message."""
    places = 4 - magnitude(value)
    return written(value, max(places, 0) if magnitude(value) in _PLAIN_MAGNITUDES else places)
