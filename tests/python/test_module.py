"""The installed wheel. `./dev test python` runs these from outside the checkout."""

import json
import os
import signal
import subprocess
import sys
import threading
from datetime import datetime
from pathlib import Path

import duckdb
import evenhand
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

SAMPLES = Path(__file__).parents[2] / "samples"
HIRING = {"protected": ["sex"], "decision": "result", "selected": "Hired", "positive_is": "good"}


def applicants():
    """60 of 200 women are hired, and 120 of 200 men."""
    hired = [row < (60 if sex == "F" else 120) for sex in "FM" for row in range(200)]
    return {
        "sex": ["Female"] * 200 + ["Male"] * 200,
        "result": ["Hired" if it else "Rejected" for it in hired],
        "hired": hired,
        "screened": [it or row % 2 == 0 for row, it in enumerate(hired)],
        "stayed": [row % 3 > 0 if it else row % 4 == 0 for row, it in enumerate(hired)],
        "site": ["North", "South"] * 200,
        "applied": [datetime(2025, 1 + row % 12, 3, row % 24) for row in range(400)],
    }


def figures(report):
    fields = ["id", "value", "against_value", "difference", "low", "high", "p", "verdict"]
    return [[claim[field] for field in fields] for claim in report.fields["claims"]]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_frame_gives_a_report_with_tables_of_its_own_kind(make):
    frame = make(applicants())
    report = evenhand.audit(frame, **HIRING)
    assert "30% against 60%" in report.summary
    assert [finding["group"] for finding in report.findings] == ["Female"]
    for name, rows in report.fields.items():
        if isinstance(rows, list) and name != "notes":
            assert isinstance(report.table(name), type(frame))
            assert len(report.table(name)) == len(rows)


@pytest.mark.parametrize(
    "settings",
    [
        HIRING | {"outcome": "stayed", "within": "site", "period": "applied"},
        {"protected": "sex", "stages": ["screened", "hired"], "positive_is": "good"},
        HIRING | {"derive": {"north": '[site] = "North"'}, "keep": {"north": "yes"}},
    ],
)
@pytest.mark.parametrize("make", [lambda it: duckdb.from_arrow(pa.table(it)), pl.LazyFrame])
def test_a_lazy_table_is_counted_and_gives_the_figures_of_its_rows(make, settings):
    counted = evenhand.audit(make(applicants()), **settings)
    assert counted.fields["data"]["rows"] < 400
    whole = figures(evenhand.audit(pa.table(applicants()), **settings))
    assert len(figures(counted)) == len(whole) > 0
    for found, expected in zip(figures(counted), whole, strict=True):
        assert found == pytest.approx(expected)


def test_a_question_that_needs_the_rows_says_so():
    with pytest.raises(evenhand.AuditError, match="amount needs its rows"):
        evenhand.audit(pl.LazyFrame(applicants()), protected="sex", amount="pay")


def test_bad_input_raises_the_message():
    with pytest.raises(evenhand.AuditError, match="no column “gender”"):
        evenhand.audit(pl.DataFrame(applicants()), **HIRING | {"protected": "gender"})
    with pytest.raises(evenhand.AuditError, match="typed columns"):
        evenhand.audit(pd.DataFrame({"sex": [1, "F"]}), protected="sex")


def test_true_is_a_value_where_a_flag_takes_one():
    settings = HIRING | {"decision": "hired", "selected": True, "no_checks": True}
    report = evenhand.audit(pl.DataFrame(applicants()), **settings)
    assert "30% against 60%" in report.summary
    assert report.fields["checks"] == []


def test_a_gate_says_whether_it_passed():
    frame = pl.DataFrame(applicants())
    assert not evenhand.audit(frame, **HIRING, fail_below=0.8).passed
    assert evenhand.audit(frame, **HIRING | {"protected": "site"}, fail_on="finding").passed


def test_it_saves_every_format_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    report = evenhand.audit(pl.DataFrame(applicants()), **HIRING)
    assert list(tmp_path.iterdir()) == []
    for name, start in [("a.html", b"<!DOCTYPE"), ("a.xlsx", b"PK"), ("a.txt", b"Fairness")]:
        report.save(name)
        assert Path(name).read_bytes().startswith(start)
    report.save("a.json")
    assert json.loads(Path("a.json").read_text()) == report.fields
    assert "30% against 60%" in report._repr_html_()


def test_an_interrupt_ends_the_run(monkeypatch):
    # A shell starts a background job with interrupts ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    started = []
    start = subprocess.Popen.__init__

    def interrupt_once_started(process, *words, **options):
        start(process, *words, **options)
        started.append(process)
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()

    monkeypatch.setattr(subprocess.Popen, "__init__", interrupt_once_started)
    with pytest.raises(KeyboardInterrupt):
        evenhand.audit(SAMPLES / "adult.csv", recipe=SAMPLES / "recipes/adult.json")
    assert started[0].wait() == -signal.SIGKILL


def test_the_wheel_has_the_command():
    command = [Path(sys.executable).with_name("evenhand"), "--version"]
    assert subprocess.check_output(command).startswith(b"evenhand ")
