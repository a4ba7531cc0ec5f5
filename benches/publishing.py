"""What a published copy adds to an audit's time, and a workbook to its memory."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from ours import NATIVE, SCRATCH, seconds, table

ROWS = 200_000
QUESTIONS = {
    "Decisions": "--decision second --outcome good",
    "Stages": "--stages first,second",
    "Amounts": "--amount pay",
}


def applications(jobs: int) -> Path:
    random, path = np.random.default_rng(1), SCRATCH / f"strata-{jobs}.csv"
    first = random.random(ROWS) < 0.6
    columns = {
        "sex": random.choice(["f", "m", "x"], ROWS, p=[0.5, 0.49997, 0.00003]),
        "race": random.choice(["a", "b", "c", "d"], ROWS, p=[0.5, 0.3, 0.15, 0.05]),
        "job": [f"job {job}" for job in random.integers(0, jobs, ROWS)],
        "first": first.astype(int),
        "second": (first & (random.random(ROWS) < 0.5)).astype(int),
        "good": random.integers(0, 2, ROWS),
        "pay": random.lognormal(3, 0.3, ROWS).round(2),
    }
    SCRATCH.mkdir(parents=True, exist_ok=True)
    pd.DataFrame(columns).to_csv(path, index=False)
    return path


def measured(data: Path, flags: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of one audit."""
    every = f"--protected sex,race --within job --positive-is good {flags}"
    start = time.perf_counter()
    audit = subprocess.Popen(
        [NATIVE, "audit", str(data), *every.split()],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(audit.pid, 0)
    if status != 0:
        raise SystemExit(f"The audit failed with {flags}.")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def costs() -> None:
    many = applications(5_000)

    def timed(flags: str) -> str:
        return seconds(median(measured(many, f"{flags} --format json")[0] for _ in range(3)))

    times = [
        [name, timed(flags), timed(f"{flags} --smallest-group 10")]
        for name, flags in QUESTIONS.items()
    ]
    table("200,000 rows in 5,000 strata", ["Question", "Audit, s", "With its copy, s"], times)

    some = applications(1_000)

    def peak(flags: str) -> str:
        return f"{measured(some, flags)[1]:,.0f}"

    peaks = [
        [name, peak(f"{flags} --format html"), peak(f"{flags} --format xlsx")]
        for name, flags in QUESTIONS.items()
    ]
    table("200,000 rows in 1,000 strata", ["Question", "HTML, MB", "Workbook, MB"], peaks)
