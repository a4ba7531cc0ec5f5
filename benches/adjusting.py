"""An adjusted pay audit beside statsmodels."""

import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from ours import SCRATCH, Job, seconds, table

NUMBERS = [f"measure_{number}" for number in range(6)]
CLASSES = {"job": 200, "grade": 8, "site": 12, "contract": 3}
CONTROLS = [*NUMBERS, *CLASSES]


def payroll() -> Job:
    """100,000 people with ten controls, one of which has 200 classes."""
    path, rows, random = SCRATCH / "payroll.csv", 100_000, np.random.default_rng(1)
    frame = pd.DataFrame({name: random.normal(0, 1, rows).round(3) for name in NUMBERS})
    log_pay = 3 + frame.sum(axis=1) / 20 + random.normal(0, 0.2, rows)
    for name, count in CLASSES.items():
        codes = random.integers(0, count, rows)
        frame[name] = [f"{name} {code}" for code in codes]
        log_pay += random.normal(0, 0.1, count)[codes]
    frame["sex"] = random.choice(["female", "male"], rows)
    frame["pay"] = np.exp(log_pay - 0.04 * (frame["sex"] == "female")).round(2)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    frame.to_csv(path, index=False)
    recipe = {
        "format": 1,
        "protected": [{"column": "sex", "reference": "male"}],
        "amount": {"column": "pay", "log": True},
        "adjust": CONTROLS,
        "positive_is": "good",
    }
    return Job(path, recipe)


def in_statsmodels(path: Path) -> tuple[float, float]:
    """Its seconds, with loading, and the women's adjusted gap."""
    start = time.perf_counter()
    formula = "np.log(pay) ~ sex + " + " + ".join(CONTROLS)
    fit = smf.ols(formula, pd.read_csv(path)).fit(cov_type="HC3")
    return time.perf_counter() - start, -fit.params["sex[T.male]"]


def compare() -> None:
    job = payroll()
    page, runs = job.timed_in_page(loading=True), [in_statsmodels(job.data) for _ in range(3)]
    gap = page["report"]["regressions"][0]["adjusted"]
    cancel = max(job.in_page("cancel", after=wait)["seconds"] for wait in [0, 0.1, 0.2])
    rows = [
        ["Seconds, with loading", seconds(page["seconds"]), seconds(median(it[0] for it in runs))],
        ["The adjusted gap", f"{gap:.6f}", f"{runs[0][1]:.6f}"],
        ["Cancel, ms", f"{cancel * 1000:.0f}", ""],
    ]
    table("100,000 salaries with ten controls", ["What", "Page", "statsmodels"], rows)
