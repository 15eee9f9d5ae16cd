"""The benchmark's data, made from a seed."""

import math
import random
from pathlib import Path


def write(path: Path, header: str, rows) -> None:
    with path.open("w") as file:
        file.write(header + "\n")
        file.writelines(",".join(row) + "\n" for row in rows)


def _decimals(rows: int) -> int:
    """Large data get enough for nearly every x to differ, since rows with one x are pooled and so cost less."""
    return 2 if rows < 100 else 5


def line(rng: random.Random, rows: int, decimals: int = 1):
    for _ in range(rows):
        x = rng.uniform(10, 25)
        yield f"{x:.{decimals}f}", f"{30 * x - 150 + rng.gauss(0, 40):.{decimals}f}"


def growth(rng: random.Random, rows: int):
    for _ in range(rows):
        x = rng.uniform(0, 10)
        yield f"{x:.{_decimals(rows)}f}", f"{3 * 1.4**x * math.exp(rng.gauss(0, 0.1)):.2f}"


def saturation(rng: random.Random, rows: int):
    for _ in range(rows):
        x = rng.uniform(0.2, 10)
        yield f"{x:.{_decimals(rows)}f}", f"{50 * (1 - math.exp(-0.4 * x)) + rng.gauss(0, 1):.2f}"


def outcomes(rng: random.Random, rows: int):
    """The first rows overlap, so that the classes are never separated."""
    yield from [("1", "1"), ("5", "0"), ("1", "0"), ("5", "1")]
    for _ in range(rows - 4):
        x = rng.uniform(0, 6)
        yield f"{x:.{_decimals(rows)}f}", str(int(rng.random() < 1 / (1 + math.exp(3 - x))))


def several(rng: random.Random, rows: int, predictors: int):
    for _ in range(rows):
        xs = [rng.uniform(0, 50) for _ in range(predictors)]
        yield *(f"{x:.1f}" for x in xs), f"{sum(xs) + rng.gauss(0, 9):.1f}"


def wiggle(rng: random.Random, rows: int):
    """The size and the digits of NIST's Filip set, whose degree-10 fit defeats floating point."""
    for _ in range(rows):
        x = rng.uniform(-9, -3)
        yield f"{x:.9f}", f"{0.85 + 0.05 * math.atan(2 * x + 13) + rng.gauss(0, 0.003):.4f}"


def make_all(folder: Path, seed: int) -> None:
    rng = random.Random(seed)
    write(folder / "line-12.csv", "x,y", line(rng, 12))
    for rows in (100_000, 1_000_000):
        write(folder / f"line-{rows}.csv", "x,y", line(rng, rows, 3))
    for rows in (20, 10_000, 100_000):
        for kind in (growth, saturation, outcomes):
            write(folder / f"{kind.__name__}-{rows}.csv", "x,y", kind(rng, rows))
    for rows, predictors in ((20, 3), (10_000, 10), (100_000, 10)):
        header = ",".join([*(f"x{place + 1}" for place in range(predictors)), "y"])
        write(folder / f"several-{rows}.csv", header, several(rng, rows, predictors))
    write(folder / "wiggle-82.csv", "x,y", wiggle(rng, 82))
