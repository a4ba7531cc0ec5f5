"""One tuned run beside scikit-learn: time, quality and memory."""

from statistics import mean

import numpy as np
import pandas as pd
from ours import CORES, SCRATCH, Job, Record, seconds, table
from peer import INTEL, SCIKIT_LEARN, Data, Peer, kill_workers

MODELS = ["lr", "svm", "knn", "rf"]
VARIANTS = ["baseline", "smote"]


def peer_runs(job: Job, models: list[str], library: str, reuse: bool) -> list[Record]:
    data = Data.of(job.frame()[job.recipe["features"]], job.labels())
    peer = Peer(library, SCRATCH / "peer", reuse, CORES)
    return [
        record | {"run": split["run"]}
        for split in job.splits()
        for variant in VARIANTS
        for record in peer.run(data, split["test"], split["folds"], variant, models)
    ]


def peer_seconds(theirs: list[Record], models: list[str]) -> float:
    """For the first run, as if it used every core perfectly."""
    own = [record for record in theirs if record["model"] in models and record["run"] == 1]
    preparing = sum({record["variant"]: record["prepare_cpu"] for record in own}.values())
    return float(preparing + sum(record["cpu"] for record in own)) / CORES


def speed(name: str, job: Job, theirs: list[Record]) -> None:
    rows = []
    for models in [*([model] for model in MODELS), MODELS]:
        peer = peer_seconds(theirs, models)
        one_run = job.training(runs=1, models=models)
        page = one_run.timed_in_page()
        rows.append(
            [
                models[0] if len(models) == 1 else "**all**",
                seconds(peer),
                seconds(page["seconds"]),
                f"{peer / page['seconds']:.1f}×",
                seconds(one_run.native()["seconds"]),
                # A process's peak never falls, so it says nothing of one model.
                f"{max(record['peak_mb'] for record in theirs):,.0f}" if models == MODELS else "",
                f"{page['worker_mb']:.0f}",
            ]
        )
    header = ["Model", "Peer, s", "Page, s", "Ratio", "Native, s", "Peer, MB", "Page, MB"]
    table(f"{name}: one tuned run, both variants", header, rows)


def mean_of(field: str, records: list[Record], models: list[str], variants: list[str]) -> float:
    return float(
        mean(r[field] for r in records if r["model"] in models and r["variant"] in variants)
    )


def quality(name: str, job: Job, theirs: list[Record]) -> None:
    ours = job.native()["report"]["models"]

    def cells(models: list[str], variants: list[str]) -> list[str]:
        return [
            f"{mean_of(field, side, models, variants):.3f}"
            for field in ["f1_macro", "auc"]
            for side in [ours, theirs]
        ]

    rows = [[f"{m}, {v}", *cells([m], [v])] for m in MODELS for v in VARIANTS]
    rows.append(["**mean**", *cells(MODELS, VARIANTS)])
    runs = job.recipe["training"]["runs"]
    header = ["Model", "F1", "Peer's F1", "AUC", "Peer's AUC"]
    table(f"{name}: quality on the same splits (runs: {runs})", header, rows)


def middling() -> Job:
    """6,000 people with five features, of which two act together."""
    random, rows = np.random.default_rng(1), 6_000
    frame = pd.DataFrame(random.normal(0, 1, (rows, 4)).round(2)).add_prefix("x")
    frame["unit"] = random.choice(["north", "south", "east", "west"], rows)
    features = list(frame.columns)
    merit = frame["x0"] + frame["x1"] * frame["x2"] + 0.5 * (frame["unit"] == "north")
    frame["good"] = np.where(merit + random.normal(0, 1, rows) > 1, "yes", "no")
    frame["sex"] = random.choice(["f", "m"], rows)
    SCRATCH.mkdir(parents=True, exist_ok=True)
    frame.to_csv(SCRATCH / "middling.csv", index=False)
    recipe = {
        "format": 1,
        "title": "Middling",
        "protected": [{"column": "sex"}],
        "outcome": {"column": "good", "positive": ["yes"]},
        "positive_is": "good",
        "features": features,
    }
    return Job(SCRATCH / "middling.csv", recipe)


def compare(data: Job, runs: int, reuse: bool) -> None:
    job = data.training(runs=runs)
    theirs = peer_runs(job, MODELS, SCIKIT_LEARN, reuse)
    speed(job.recipe["title"], job, theirs)
    quality(job.recipe["title"], job, theirs)


def against_intel(reuse: bool) -> None:
    rows = []
    for name in ["adult", "credit-default"]:
        job = Job.sample(name).training(runs=1)
        theirs, page = peer_runs(job, MODELS, INTEL, reuse), job.timed_in_page()["seconds"]
        parts = [seconds(peer_seconds(theirs, [model])) for model in MODELS]
        peer = peer_seconds(theirs, MODELS)
        totals = [seconds(peer), seconds(page), f"{peer / page:.1f}×"]
        rows.append([job.recipe["title"], *parts, *totals])
    kill_workers()
    header = ["Data", *MODELS, "All, s", "Page, s", "Ratio"]
    table("One tuned run against Intel's extension", header, rows)
