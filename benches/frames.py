"""A million rows from Parquet and from a frame, and a hundred million in Spark."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from statistics import median
from typing import Any

import pandas as pd
from ours import NATIVE, seconds, table
from scale import HEADER, USED, metric_frame, million

SETTINGS = {
    "protected": ["sex", "race", "age"],
    "decision": "hired",
    "outcome": "stayed",
    "positive_is": "good",
}


def module() -> Any:
    """The checkout's module, on the command that the benchmark built."""
    sys.path.insert(0, "python")
    import evenhand

    evenhand._command._program = lambda: NATIVE  # type: ignore[assignment]
    return evenhand


def timed(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return median(once() for _ in range(3))


def compare() -> None:
    from_csv = million()
    from_parquet = replace(from_csv, data=from_csv.data.with_suffix(".parquet"))
    whole = pd.read_csv(from_csv.data)
    whole.to_parquet(from_parquet.data)
    frame, evenhand = whole[USED], module()
    ours = timed(lambda: evenhand.audit(frame, **SETTINGS))
    theirs = metric_frame(frame.copy)
    rows = [
        ["The command, from CSV", f"{seconds(timed(from_csv.native))} s"],
        ["The command, from Parquet", f"{seconds(timed(from_parquet.native))} s"],
        ["MetricFrame, from a frame", f"{seconds(theirs)} s"],
        ["The module, from that frame", f"{seconds(ours)} s, {theirs / ours:.0f}× faster"],
    ]
    table("A million rows in typed formats", HEADER, rows)


def in_spark() -> None:
    """Needs Java and `pip install pyspark`. The counts are known by arithmetic."""
    from pyspark.sql import SparkSession

    rows = 100_000_000
    columns = ["if(id % 2 = 0, 'F', 'M') as sex", "id div 2 % 10 < 3 + id % 2 as hired"]
    spark = SparkSession.builder.master("local[*]").config("spark.ui.enabled", False).getOrCreate()
    settings = {"protected": "sex", "decision": "hired", "positive_is": "good"}
    evenhand, start = module(), time.perf_counter()
    report = evenhand.audit(spark.range(rows).selectExpr(*columns), **settings)
    taken = time.perf_counter() - start
    people = [rows // 20 * tenths for tenths in (7, 3, 6, 4)]
    counts = pd.DataFrame({"sex": list("FFMM"), "hired": [False, True] * 2, "n": people})
    expected = evenhand.audit(counts, **settings, count="n")
    is_same = report.fields["claims"] == expected.fields["claims"]
    measured = f"{seconds(taken)} s; {'the claims of their counts' if is_same else 'OTHER CLAIMS'}"
    table("Spark", HEADER, [["A hundred million rows", measured]])
