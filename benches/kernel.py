"""How far the SVM's gaps are from those that it has when nothing is approximated."""

from itertools import product

from ours import Job, table
from scale import larger_adult


def largest_change(job: Job) -> float:
    """Among the six rate gaps by sex, which a report lists first."""
    job = job.with_(protected=[{"column": "sex"}], explore=False, draws=0)
    usual, exact = (
        job.training(exact_kernel=is_exact).native()["report"]["gaps"][:6]
        for is_exact in [False, True]
    )
    return float(max(abs(a["value"] - b["value"]) for a, b in zip(usual, exact, strict=True)))


def compare() -> None:
    # The second is just past 50,000 training rows, where the audited model is approximated too.
    jobs = [Job.sample("adult"), larger_adult(2.2)]
    # After SMOTE the classes are even, so their weights change nothing.
    kinds = [("baseline", "none"), ("baseline", "balanced"), ("smote", "none")]
    rows = []
    for (variant, weight), c in product(kinds, [0.1, 1, 10]):
        grid = {"svm": {"c": [c], "kernel": ["rbf"], "class_weight": [weight]}}
        settings = {"runs": 1, "folds": 2, "models": ["svm"], "variants": [variant], "grids": grid}
        changes = [f"{largest_change(job.training(**settings)):.3f}" for job in jobs]
        rows.append([variant, weight, str(c), *changes])
    header = ["Variant", "Class weight", "C", "Adult", "2.2 times Adult"]
    table("The largest change in the six gaps by sex, against the exact kernel", header, rows)
