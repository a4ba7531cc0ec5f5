"""What the jobs add: a budget and a list that answer at once, a model's calibration, and pairs."""

import os
from statistics import median

import numpy as np
import pandas as pd
from frames import timed
from ours import SCRATCH, Job, Record, seconds, table
from scale import HEADER, million


def saved(name: str, columns: Record, recipe: Record) -> Job:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(columns).to_csv(SCRATCH / name, index=False)
    return Job(SCRATCH / name, {"format": 1, "protected": [{"column": "sex"}]} | recipe)


def people(count: int) -> tuple[np.random.Generator, Record]:
    random = np.random.default_rng(1)
    return random, {
        "id": np.arange(count),
        "sex": random.choice(["Women", "Men"], count),
        "unit": [f"unit {unit}" for unit in random.integers(0, 12, count)],
        "level": random.integers(1, 8, count),
    }


def payroll() -> Job:
    random, columns = people(50_000)
    pay = 30_000 + 6_000 * columns["level"] - 1_500 * (columns["sex"] == "Women")
    columns["pay"] = (pay + random.normal(0, 3_000, len(pay))).round()
    recipe = {"job": "pay", "amount": {"column": "pay"}, "adjust": ["level"], "within": "unit"}
    return saved("payroll.csv", columns, recipe | {"id": "id"})


def layoffs() -> Job:
    random, columns = people(5_000)
    columns |= {"age": random.integers(22, 66, 5_000), "selected": random.random(5_000) < 0.1}
    protected = [{"column": "sex"}, {"column": "age"}]
    recipe = {"job": "layoffs", "protected": protected, "decision": {"column": "selected"}}
    return saved("list.csv", columns, recipe | {"within": "unit", "id": "id"})


def applications() -> Job:
    random, columns = people(200_000)
    columns["fico"] = random.normal(700, 45, 200_000).round()
    columns["approved"] = columns["fico"] + random.normal(0, 40, 200_000) > 680
    recipe = {"job": "lending", "decision": {"column": "approved"}, "adjust": ["fico", "level"]}
    return saved("applications.csv", columns, recipe | {"id": "id"})


def compare() -> None:
    plain, lending = million(), applications()
    model = plain.with_(job="model", score={"column": "score"})
    budget, listed = payroll().in_page("budget"), layoffs().in_page("list")
    pairs = timed(lambda: lending.command("--save-pairs", os.devnull)) - timed(lending.command)
    ratio = timed(model.native) / timed(plain.native)
    rows = [
        ["A new budget, for 50,000 employees", f"{median(budget['answers_ms']):.0f} ms"],
        ["A changed name, on a list of 5,000", f"{median(listed['answers_ms']):.0f} ms"],
        ["The model job on a million rows, over the plain audit", f"{ratio:.1f}×"],
        ["Matched pairs among 200,000 applications", f"{seconds(pairs)} s"],
    ]
    table("The jobs", HEADER, rows)
