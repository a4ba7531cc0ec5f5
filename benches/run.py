"""The benchmark: the built page in Chromium beside its Python peers. Prints Markdown tables."""

import argparse
import subprocess
import sys
from collections.abc import Callable

import adjusting
import boosting
import frames
import jobs
import kernel
import mitigation
import publishing
import scale
import simulations
import thesis
import training
import wide
from ours import Job

QUICK = ["size", "statlog", "behaviour", "thresholds"]


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "size": scale.sizes,
        "statlog": lambda: training.compare(Job.sample("statlog"), 5, flags.reuse_peer),
        "credit": lambda: training.compare(Job.sample("credit-default"), 1, flags.reuse_peer),
        "adult": lambda: training.compare(Job.sample("adult"), 1, flags.reuse_peer),
        "students": lambda: training.compare(Job.sample("students"), 5, flags.reuse_peer),
        "middling": lambda: training.compare(training.middling(), 1, flags.reuse_peer),
        "intel": lambda: training.against_intel(flags.reuse_peer),
        "boosting": lambda: boosting.compare(flags.reuse_peer),
        "adjusting": adjusting.compare,
        "wide": wide.logistic,
        "memory": wide.memory,
        "thesis": thesis.compare,
        "kernel": kernel.compare,
        "behaviour": lambda: scale.behaviour("statlog", 5),
        "behaviour-adult": lambda: scale.behaviour("adult", 1),
        "card": scale.first_finding,
        "million": scale.large_file,
        "jobs": jobs.compare,
        "frames": frames.compare,
        "spark": frames.in_spark,
        "ten-times": scale.ten_times_adult,
        "thresholds": mitigation.thresholds,
        "lfr": mitigation.representations,
        "study": scale.study,
        "publishing": publishing.costs,
        "simulations": simulations.in_full,
    }
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {' '.join(parts)}")
    parser.add_argument(
        "--all", action="store_true", help=f"every part, not only {' '.join(QUICK)}"
    )
    parser.add_argument(
        "--reuse-peer", action="store_true", help="keep scikit-learn's results from an earlier run"
    )
    flags = parser.parse_args()
    if unknown := set(flags.parts) - set(parts):
        parser.error(f"there is no part named {unknown.pop()}")
    if len(flags.parts) == 1 and not flags.all:
        return parts[flags.parts[0]]()
    # A process for each part keeps one part's peak memory out of the next.
    for name in parts if flags.all else flags.parts or QUICK:
        reuse = ["--reuse-peer"] if flags.reuse_peer else []
        subprocess.run([sys.executable, __file__, name, *reuse], check=True)


if __name__ == "__main__":
    main()
