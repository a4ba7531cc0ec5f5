"""Writes fico.csv from the three TransRisk tables published with Fairness and Machine Learning.

Usage: python scripts/make_fico.py FOLDER
"""

import csv
import sys
from pathlib import Path


def read(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def main(folder: Path) -> None:
    totals = read(folder / "totals.csv")[0]
    cumulative = read(folder / "transrisk_cdf_by_race_ssa.csv")
    defaults = read(folder / "transrisk_performance_by_race_ssa.csv")
    lines = ["race,score,loan,people"]
    for race in list(totals)[1:]:
        name, below = race.replace("Non- Hispanic white", "White"), 0.0
        for reached, defaulted in zip(cumulative, defaults, strict=True):
            people = int(totals[race]) * (float(reached[race]) - below) / 100
            below, rate = float(reached[race]), float(defaulted[race]) / 100
            for loan, share in ("repaid", 1 - rate), ("defaulted", rate):
                lines.append(f"{name},{reached['Score']},{loan},{people * share:.3f}")
    (Path(__file__).parents[1] / "samples/fico.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
