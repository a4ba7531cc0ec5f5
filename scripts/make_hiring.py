"""Writes samples/hiring.csv: simulated applications, with two planted gaps.

Black applicants score 6 points lower on the screening test, and women 8 points lower in
Engineering. Nothing else about a person's sex or race plays a part.
"""

import csv
import random
from pathlib import Path

SEXES = {"Women": 46, "Men": 51, "Prefer not to say": 3}
RACES = {
    "White": 48,
    "Black": 16,
    "Hispanic": 16,
    "Asian": 11,
    "Two or more races": 4,
    "Native American": 0.6,
    "Prefer not to say": 4.4,
}
PASS_MARKS = {"Engineering": 64, "Sales": 60, "Support": 57}

chance = random.Random(144)


def draw(shares: dict[str, float] | dict[str, int]) -> str:
    return chance.choices(list(shares), list(shares.values()))[0]


def application() -> list[str | int]:
    sex, race, job = draw(SEXES), draw(RACES), chance.choice(list(PASS_MARKS))
    years = min(30, int(chance.expovariate(1 / 6)))
    planted = 6 * (race == "Black") + 8 * (sex == "Women" and job == "Engineering")
    score = max(0, min(100, round(chance.gauss(54, 12) + 0.6 * years - planted)))
    result = "Hired" if score + chance.gauss(0, 6) > PASS_MARKS[job] else "Rejected"
    return [sex, race, job, years, score, "Withdrew" if chance.random() < 0.02 else result]


with (Path(__file__).resolve().parent.parent / "samples/hiring.csv").open("w", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["sex", "race", "job", "years_experience", "screening_score", "result"])
    writer.writerows(application() for _ in range(4000))
