"""Writes samples/pay.csv: a simulated payroll, with two planted gaps.

Women are in lower grades more often, and are paid 4% less than men of the same grade, department
and tenure. Nothing else about a person's sex or ethnicity plays a part.
"""

import csv
import math
import random
from pathlib import Path

ETHNICITIES = {"White": 70, "Asian": 14, "Black": 10, "Prefer not to say": 6}
PREMIUMS = {"Finance": 0.06, "Operations": 0.0, "Sales": 0.02, "Technology": 0.1}
GRADE_SHARES = {"Women": [32, 30, 21, 12, 5], "Men": [20, 25, 25, 19, 11]}
chance = random.Random(172)


def employee() -> list[str | float]:
    sex, department = chance.choice(list(GRADE_SHARES)), chance.choice(list(PREMIUMS))
    ethnicity = chance.choices(list(ETHNICITIES), list(ETHNICITIES.values()))[0]
    grade = chance.choices(range(5), GRADE_SHARES[sex])[0]
    tenure = round(min(35, chance.expovariate(1 / 6)), 1)
    planted = math.log(0.96) * (sex == "Women")
    level = 2.6 + 0.25 * grade + PREMIUMS[department] + 0.006 * tenure + planted
    pay = math.exp(level + chance.gauss(0, 0.08))
    has_bonus = chance.random() < 0.45 + 0.12 * grade
    bonus = round(pay * chance.uniform(40, 160)) if has_bonus else 0
    return [sex, ethnicity, department, f"G{grade + 1}", tenure, round(pay, 2), bonus]


with (Path(__file__).resolve().parent.parent / "samples/pay.csv").open("w", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["sex", "ethnicity", "department", "grade", "tenure", "hourly_pay", "bonus"])
    writer.writerows(employee() for _ in range(1500))
