"""Large files, more workers, and how the page behaves while it runs."""

import gzip
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import polars as pl
from fairlearn.metrics import MetricFrame, false_positive_rate, selection_rate, true_positive_rate
from ours import SCRATCH, Job, seconds, table
from sklearn.metrics import accuracy_score, precision_score

USED = ["sex", "race", "age", "hired", "stayed"]
HEADER = ["What", "Measured"]


def million() -> Job:
    """A million applicants in 20 columns, each with a score of their own."""
    path, rows = SCRATCH / "million.csv", 1_000_000
    if not path.exists():
        random = np.random.default_rng(1)
        score = random.beta(2, 2, rows)
        columns = {
            "id": np.arange(rows),
            "sex": random.choice(["female", "male"], rows),
            "race": random.choice(["Asian", "Black", "Hispanic", "White", "Other"], rows),
            "age": random.integers(18, 80, rows),
            "score": score.round(7),
            "hired": np.where(score > 0.55, "yes", "no"),
            "stayed": (random.random(rows) < score).astype(int),
        }
        columns |= {f"amount_{i}": random.gamma(2, 900, rows).round(2) for i in range(7)}
        columns |= {f"site_{i}": random.choice(["north", "south", "east"], rows) for i in range(6)}
        SCRATCH.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(columns).to_csv(path, index=False)
    recipe = {
        "format": 1,
        "protected": [{"column": column} for column in ["sex", "race", "age"]],
        "decision": {"column": "hired", "positive": ["yes"]},
        "outcome": {"column": "stayed", "positive": ["1"]},
        "positive_is": "good",
    }
    return Job(path, recipe)


def metric_frame(load: Callable[[], pd.DataFrame]) -> float:
    start = time.perf_counter()
    frame = load()
    frame["age"] = pd.cut(frame["age"], [0, 24, 45, 200])
    rates = [selection_rate, true_positive_rate, false_positive_rate, precision_score]
    metrics = {metric.__name__: metric for metric in [*rates, accuracy_score]}
    truth, decision = frame["stayed"].to_numpy(), (frame["hired"] == "yes").to_numpy(int)
    for column in ["sex", "race", "age"]:
        MetricFrame(
            metrics=metrics, y_true=truth, y_pred=decision, sensitive_features=frame[column]
        ).difference()
    return time.perf_counter() - start


def in_polars(path: Path) -> float:
    """Loads the file, and counts each group's decisions and outcomes."""
    start = time.perf_counter()
    frame = pl.read_csv(path).with_columns(pl.col("age").cut([24, 45]))
    for column in ["sex", "race", "age"]:
        frame.group_by(column, "hired", "stayed").len()
    return time.perf_counter() - start


def large_file() -> None:
    job = million()
    page, size = job.timed_in_page(loading=True), job.data.stat().st_size
    polars = median(in_polars(job.data) for _ in range(5))
    native = median(job.native()["seconds"] for _ in range(5))
    redraws = job.with_(score={"column": "score"}).in_page("drag")["redraws_ms"]
    usual, slow = np.percentile(redraws, [50, 95])
    frames = metric_frame(lambda: pd.read_csv(job.data, usecols=USED))
    rows = [
        ["Loading and auditing, in the page", f"{seconds(page['seconds'])} s"],
        ["The same, natively", f"{seconds(native)} s"],
        ["Polars, loading and counting", f"{seconds(polars)} s"],
        ["pandas and MetricFrame", f"{seconds(frames)} s"],
        [f"Memory, for a file of {size / 1e6:.0f} MB", f"{page['worker_mb']:.0f} MB"],
        ["Dragging a threshold", f"{usual:.1f} ms; 95% within {slow:.1f} ms"],
    ]
    table("A million existing decisions", HEADER, rows)


def gzipped(files: list[Path]) -> str:
    return f"{sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6:.2f} MB"


def behaviour(name: str, runs: int) -> None:
    job = Job.sample(name).training(runs=runs)
    one, two = (job.timed_in_page(workers=workers) for workers in [1, 2])
    untested = job.with_(draws=0).timed_in_page(workers=2)
    cancel = job.training(runs=20).in_page("cancel")
    longest = max(run["longest_task_ms"] for run in [one, two])
    rows = [
        ["Two workers against one", f"{one['seconds'] / two['seconds']:.2f}×"],
        ["Their reports are the same", str(one["report"] == two["report"]).lower()],
        ["Chance levels and tests add", f"{two['seconds'] / untested['seconds'] - 1:.0%}"],
        ["Longest main-thread task", f"{longest:.0f} ms" if longest else "under 50 ms"],
        ["Longest task before the run", f"{two['setup_task_ms']:.0f} ms"],
        ["Cancel", f"{cancel['seconds'] * 1000:.0f} ms"],
    ]
    table(f"{job.recipe['title']}: while it runs (runs: {runs})", HEADER, rows)


def first_finding() -> None:
    taken = median(Job.sample("adult").in_page("card")["seconds"] for _ in range(5))
    table("The Adult sample", HEADER, [["From its card to a first finding", f"{seconds(taken)} s"]])


def sizes() -> None:
    assets = [Path("dist/index.html"), *Path("dist/assets").iterdir()]
    everything = [file for file in assets if not file.name.startswith("extras")]
    first = [file for file in everything if not file.name.startswith("worker")]
    rows = [
        ["Before the start screen works, gzipped", gzipped(first)],
        ["With the engine", gzipped(everything)],
        ["The single file", f"{Path('dist/evenhand.html').stat().st_size / 1e6:.2f} MB"],
    ]
    table("Size", HEADER, rows)


def larger_adult(times: float) -> Job:
    """Adult resampled, with its numbers jittered."""
    job = Job.sample("adult")
    random, frame = np.random.default_rng(1), job.frame()
    large = frame.sample(frac=times, replace=True, random_state=1)
    for column in ["capital_gain", "capital_loss", "fnlwgt", "hours_per_week"]:
        large[column] = (large[column] * random.normal(1, 0.02, len(large))).round(2)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    path = SCRATCH / f"adult-times-{times}.csv"
    large.to_csv(path, index=False)
    return Job(path, job.recipe)


def ten_times_adult() -> None:
    jobs = [Job.sample("adult"), larger_adult(10)]
    small, big = (job.training(runs=1, tuning="none").timed_in_page() for job in jobs)
    ratio = big["seconds"] / small["seconds"]
    times = f"{seconds(big['seconds'])} s against {seconds(small['seconds'])} s: {ratio:.1f}×"
    rows = [["Time", times], ["Largest worker", f"{big['worker_mb']:.0f} MB"]]
    table("Ten times Adult, one untuned run", HEADER, rows)


def study() -> None:
    page = Job.sample("compas").in_page("study")
    rows = [[str(page["audits"]), seconds(page["seconds"]), f"{page['worker_mb']:.0f}"]]
    table("The study of the samples, full protocol", ["Audits", "Page, s", "Page, MB"], rows)
