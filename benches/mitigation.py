"""Thresholds beside Fairlearn's, and fair representations beside AIF360's."""

import logging
import time
from typing import Any

import numpy as np
import pandas as pd
from fairlearn.postprocessing import ThresholdOptimizer
from ours import Job, seconds, table
from peer import Array, Data, prepare
from sklearn.linear_model import LinearRegression

CONSTRAINTS = {
    "parity": "demographic_parity",
    "opportunity": "true_positive_rate_parity",
    "odds": "equalized_odds",
}


def thresholds() -> None:
    """At a break-even of 0.5 the utility is accuracy, which is Fairlearn's objective too."""
    job = Job.sample("compas").with_(filters=[], positive_is="good")
    job = job.with_(mitigation={"methods": list(CONSTRAINTS)})
    frame, labels = job.frame(), job.labels()
    scores = frame[["decile_score"]].to_numpy(float)
    identity = LinearRegression().fit([[0.0], [1.0]], [0.0, 1.0])
    rows = []
    for ours in job.in_page()["report"]["mitigations"]:
        if ours["method"] not in CONSTRAINTS:
            continue
        groups = frame[ours["attribute"]]
        peer = ThresholdOptimizer(
            estimator=identity,
            constraints=CONSTRAINTS[ours["method"]],
            prefit=True,
            predict_method="predict",
        ).fit(scores, labels.astype(int), sensitive_features=groups)
        chances = peer._pmf_predict(scores, sensitive_features=groups)[:, 1]
        expected = np.where(labels, chances, 1 - chances).mean()
        figures = [f"{ours['accuracy']:.5f}", f"{expected:.5f}"]
        rows.append([ours["attribute"], ours["method"], *figures])
    table("Thresholds on COMPAS scores", ["Attribute", "Rule", "Accuracy", "Fairlearn's"], rows)


def aif360_lfr(job: Job, settings: dict[str, float]) -> list[float]:
    # On import it warns of every optional package that it lacks.
    logging.disable(logging.WARNING)
    from aif360.algorithms.preprocessing import LFR
    from aif360.datasets import BinaryLabelDataset

    frame, split = job.frame(), job.splits()[0]
    train, test = np.array(split["train"]), np.array(split["test"])
    fold = prepare(Data.of(frame[job.recipe["features"]], job.labels()), train, test, "baseline")
    is_male = (frame["sex"] == "Male").to_numpy()

    def dataset(x: Array, y: Array, rows: Array) -> Any:
        columns = pd.DataFrame(x).add_prefix("x").assign(y=y, sex=is_male[rows]).astype(float)
        made = BinaryLabelDataset(df=columns, label_names=["y"], protected_attribute_names=["sex"])
        # It counts the attribute among the features, which Evenhand does not.
        made.features = x
        return made

    model = LFR([{"sex": 0}], [{"sex": 1}], seed=1, **settings)
    start = time.perf_counter()
    model.fit(dataset(fold.x, fold.y, train))
    decided = model.transform(dataset(fold.held_x, fold.held_y, test)).labels.ravel()
    gap = abs(decided[is_male[test]].mean() - decided[~is_male[test]].mean())
    return [time.perf_counter() - start, (decided == fold.held_y).mean(), gap]


def representations() -> None:
    settings = {"methods": ["lfr"], "a_z": [0.3], "a_x": [0.01], "prototypes": [10]}
    job = Job.sample("adult").with_(protected=[{"column": "sex"}], mitigation=settings)
    job = job.training(runs=1, tuning="none", models=["lr"], variants=["baseline"])
    page = job.with_(explore=False).timed_in_page()
    ours = next(row for row in page["report"]["mitigations"] if row["method"] == "lfr")
    results = {
        "Evenhand, in the page": [page["seconds"], ours["accuracy"], ours["discrimination"]],
        "AIF360, same settings": aif360_lfr(job, {"k": 10, "Ax": 0.01, "Ay": 1, "Az": 0.3}),
        "AIF360, its defaults": aif360_lfr(job, {}),
    }
    rows = [
        [name, seconds(spent), f"{accuracy:.3f}", f"{gap:.3f}", f"{accuracy - gap:.3f}"]
        for name, (spent, accuracy, gap) in results.items()
    ]
    header = ["Program", "Seconds", "Accuracy", "Discrimination", "Difference"]
    table("Fair representations of Adult, by sex", header, rows)
