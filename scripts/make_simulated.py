"""Writes three simulated samples, each with planted gaps: loans, readmissions and a training set."""

import csv
import math
import random
from collections.abc import Callable
from pathlib import Path

Row = dict[str, object]

chance = random.Random(2027)


def happens(log_odds: float) -> bool:
    return chance.random() < 1 / (1 + math.exp(-log_odds))


def loan() -> Row:
    """Race is known only as probabilities. Black applicants' odds of approval are halved."""
    odds = [chance.gammavariate(shape, 1) + 1e-9 for shape in (0.6, 0.25, 0.2)]
    black, hispanic = (math.floor(100 * it / sum(odds)) / 100 for it in odds[1:])
    score, debt = round(chance.gauss(700, 45)), round(chance.gauss(36, 7))
    merit = 1 + (score - 700) / 40 - (debt - 36) / 10 - math.log(2) * (chance.random() < black)
    return {
        "sex": chance.choice(["Women", "Men"]),
        "p_white": round(1 - black - hispanic, 2),
        "p_black": black,
        "p_hispanic": hispanic,
        "credit_score": score,
        "debt_ratio": debt,
        "action": "Approved" if happens(merit) else "Denied",
    }


def patient() -> Row:
    """The model understates Black patients' risk, and is right for the others."""
    race = chance.choices(["White", "Black", "Hispanic"], [6, 2, 2])[0]
    log_odds = chance.gauss(-1.7, 1)
    return {
        "race": race,
        "sex": chance.choice(["Women", "Men"]),
        "probability": round(1 / (1 + math.exp(-log_odds)), 3),
        "readmitted": "yes" if happens(log_odds + 0.7 * (race == "Black")) else "no",
    }


def example() -> Row:
    """Women are few, part-time work gives sex away, and migrants' incomes are often missing."""
    is_woman, is_migrant = chance.random() < 0.3, chance.random() < 0.15
    lacks_income = chance.random() < (0.35 if is_migrant else 0.03)
    return {
        "sex": "Women" if is_woman else "Men",
        "origin": "migrant" if is_migrant else "native",
        "age": round(chance.triangular(18, 66, 34)),
        "part_time": "yes" if chance.random() < (0.75 if is_woman else 0.08) else "no",
        "income": "" if lacks_income else round(chance.lognormvariate(10.6, 0.4)),
    }


def write(name: str, make: Callable[[], Row], count: int) -> None:
    rows = [make() for _ in range(count)]
    path = Path(__file__).resolve().parent.parent / f"samples/{name}.csv"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


write("loans", loan, 5_000)
write("readmissions", patient, 4_000)
write("training-set", example, 3_000)
