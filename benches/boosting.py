"""One tuned run of gradient boosting beside LightGBM."""

from ours import CORES, Job, seconds, table
from peer import SCIKIT_LEARN
from training import VARIANTS, mean_of, peer_runs, peer_seconds


def compare(reuse: bool) -> None:
    rows = []
    for name in ["adult", "credit-default"]:
        job = Job.sample(name).training(runs=1, models=["gb"])
        theirs, page = peer_runs(job, ["gb"], SCIKIT_LEARN, reuse), job.timed_in_page()
        aucs = [
            f"{mean_of('auc', side, ['gb'], [variant]):.4f}"
            for variant in VARIANTS
            for side in [page["report"]["models"], theirs]
        ]
        times = [seconds(page["seconds"]), seconds(peer_seconds(theirs, ["gb"]))]
        rows.append([job.recipe["title"], *times, *aucs])
    header = ["Data", "Page, s", "Peer, s", "AUC", "Peer's", "With SMOTE", "Peer's"]
    table(f"Gradient boosting against LightGBM, on {CORES} cores", header, rows)
