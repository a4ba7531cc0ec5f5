"""Five tuned runs on the large samples beside the thesis's. The tests do this for the small ones."""

from ours import Job, table
from training import MODELS, mean_of

# Chapter 3: the mean macro F1, then the mean AUC, for each of MODELS.
PUBLISHED = {
    "credit-default": {
        "baseline": ([0.630, 0.687, 0.664, 0.647], [0.713, 0.746, 0.722, 0.715]),
        "smote": ([0.617, 0.677, 0.618, 0.638], [0.714, 0.746, 0.697, 0.706]),
    },
    "adult": {
        "baseline": ([0.771, 0.773, 0.755, 0.750], [0.891, 0.876, 0.863, 0.861]),
        "smote": ([0.753, 0.756, 0.733, 0.741], [0.891, 0.882, 0.854, 0.855]),
    },
}


def compare() -> None:
    for name, variants in PUBLISHED.items():
        job = Job.sample(name).training(runs=5).with_(explore=False, draws=0)
        ours, rows = job.native()["report"]["models"], []
        for variant, (f1s, aucs) in variants.items():
            for model, f1, auc in zip(MODELS, f1s, aucs, strict=True):
                own_f1, own_auc = (
                    mean_of(f, ours, [model], [variant]) for f in ["f1_macro", "auc"]
                )
                rows.append(
                    [f"{model}, {variant}", *(f"{x:.3f}" for x in [own_f1, f1, own_auc, auc])]
                )
        header = ["Model", "F1", "Thesis's F1", "AUC", "Thesis's AUC"]
        table(f"{job.recipe['title']}: the mean of 5 runs", header, rows)
