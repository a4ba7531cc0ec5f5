"""Files with many features: the time of one logistic fit, and the memory of training."""

import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from ours import SCRATCH, Job, seconds, table
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def untuned(name: str, features: NDArray[np.generic]) -> Job:
    """One untuned run on these features, of which the first twenty tell the outcome."""
    path, random = SCRATCH / f"{name}.csv", np.random.default_rng(2)
    frame = pd.DataFrame(features).add_prefix("x")
    merit = frame.iloc[:, :20].sum(axis=1)
    is_good = (merit - merit.mean()) / merit.std() + random.normal(0, 1, len(frame)) > 0
    people = {"sex": random.choice(["f", "m"], len(frame)), "good": is_good.astype(int)}
    SCRATCH.mkdir(parents=True, exist_ok=True)
    pd.concat([frame, pd.DataFrame(people)], axis=1).to_csv(path, index=False)
    recipe = {
        "format": 1,
        "protected": [{"column": "sex"}],
        "outcome": {"column": "good", "positive": ["1"]},
        "positive_is": "good",
    }
    return Job(path, recipe).training(runs=1, tuning="none")


def in_scikit_learn(path: Path, train: list[int]) -> float:
    start = time.perf_counter()
    frame = pd.read_csv(path)
    features = frame.drop(columns=["sex", "good"]).to_numpy()
    model = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    model.fit(features[train], frame["good"][train]).predict_proba(features)
    return time.perf_counter() - start


def logistic() -> None:
    features = np.random.default_rng(1).normal(0, 1, (2_000, 1_499)).round(3)
    job = untuned("wide", features).training(models=["lr"], variants=["baseline"])
    train = job.splits()[0]["train"]
    peer = median(in_scikit_learn(job.data, train) for _ in range(5))
    times = [job.timed_in_page(loading=True)["seconds"], job.native()["seconds"], peer]
    header = ["Page, s", "Native, s", "scikit-learn, s"]
    table("One logistic fit of 2,000 × 1,499, with loading", header, [list(map(seconds, times))])


def memory() -> None:
    features = np.random.default_rng(1).integers(0, 2, (500_000, 200), dtype=np.int8)
    page = untuned("ones", features).training(models=["lr", "gb"]).in_page(loading=True)
    rows = [[seconds(page["seconds"]), f"{page['worker_mb']:,.0f}"]]
    table("Training on 500,000 × 200 zeros and ones", ["Page, s", "Largest worker, MB"], rows)
