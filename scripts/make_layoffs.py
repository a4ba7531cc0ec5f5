"""Writes samples/layoffs.csv: a simulated reduction in force, with one planted gap.

In Engineering, people aged 40 or over are three times as likely to be let go. Support, where most
of the women work, is cut hardest, but sex itself plays no part.
"""

import csv
import random
from pathlib import Path

# Each department's head count, share of women, and chance of being let go.
DEPARTMENTS = {
    "Engineering": (420, 0.25, 0.08),
    "Sales": (300, 0.45, 0.12),
    "Support": (380, 0.75, 0.34),
}

chance = random.Random(1967)


def employee(department: str) -> list[str | int]:
    _, women, risk = DEPARTMENTS[department]
    sex, age = "Women" if chance.random() < women else "Men", chance.randint(22, 62)
    planted = 3 if department == "Engineering" and age >= 40 else 1
    return [sex, age, department, "Laid off" if chance.random() < risk * planted else "Retained"]


with (Path(__file__).resolve().parent.parent / "samples/layoffs.csv").open("w", newline="") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["sex", "age", "department", "status"])
    for name, (people, _, _) in DEPARTMENTS.items():
        writer.writerows(employee(name) for _ in range(people))
