"""Runs Evenhand, in Chromium or natively, on a file and a recipe."""

import json
import os
import subprocess
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Record = dict[str, Any]

CORES = os.cpu_count() or 1
SCRATCH = Path("target/bench")
NATIVE = os.environ.get("EVENHAND", "target/release/evenhand")


@dataclass(frozen=True)
class Job:
    data: Path
    recipe: Record

    @classmethod
    def sample(cls, name: str) -> "Job":
        recipe = json.loads(Path(f"samples/recipes/{name}.json").read_text())
        return cls(Path(f"samples/{name}.csv"), recipe)

    def with_(self, **settings: object) -> "Job":
        return replace(self, recipe=self.recipe | settings)

    def training(self, **settings: object) -> "Job":
        return self.with_(training=self.recipe.get("training", {}) | settings)

    def recipe_file(self) -> Path:
        SCRATCH.mkdir(parents=True, exist_ok=True)
        path = SCRATCH / f"recipe-{os.getpid()}.json"
        path.write_text(json.dumps(self.recipe))
        return path

    def in_page(
        self, kind: str = "audit", workers: int = CORES, loading: bool = False, after: float = 3
    ) -> Record:
        """`after` is the seconds that a run goes on before it is cancelled."""
        files = {"data": str(self.data), "recipe": str(self.recipe_file())}
        task = files | {"kind": kind, "workers": workers, "with_loading": loading, "after": after}
        command = ["node", "benches/page.mjs", json.dumps(task)]
        return dict(json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))

    def timed_in_page(self, workers: int = CORES, loading: bool = False) -> Record:
        """The run with the median time. Short runs vary the most, so they are repeated the most."""
        runs = [self.in_page(workers=workers, loading=loading)]
        while len(runs) < (5 if runs[0]["seconds"] < 10 else 3):
            runs.append(self.in_page(workers=workers, loading=loading))
        longest = {"longest_task_ms": max(run["longest_task_ms"] for run in runs)}
        return sorted(runs, key=lambda run: run["seconds"])[len(runs) // 2] | longest

    def command(self, *flags: str) -> bytes:
        command = [NATIVE, "audit", str(self.data), "--recipe", str(self.recipe_file()), *flags]
        return subprocess.run(command, check=True, capture_output=True).stdout

    def native(self) -> Record:
        start = time.perf_counter()
        printed = self.command("--format", "json")
        return {"seconds": time.perf_counter() - start, "report": json.loads(printed)}

    def splits(self) -> list[Record]:
        path = SCRATCH / f"splits-{os.getpid()}.json"
        self.command("--save-splits", str(path), "--save-recipe", os.devnull)
        return list(json.loads(path.read_text())["runs"])

    def frame(self) -> pd.DataFrame:
        return pd.read_csv(self.data, keep_default_na=False, na_values=[""])

    def labels(self) -> NDArray[Any]:
        outcome = self.recipe["outcome"]
        column = self.frame()[outcome["column"]]
        if "above" in outcome:
            return np.asarray(column > outcome["above"])
        return np.asarray(column.astype(str).isin(outcome["positive"]))


def table(title: str, header: list[str], rows: list[list[str]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    print(f"\n### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def seconds(value: float) -> str:
    return f"{value:.2f}" if value < 10 else f"{value:,.0f}" if value >= 100 else f"{value:.1f}"
