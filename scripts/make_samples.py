"""Writes samples/*.csv from the source files that samples/README.md names.

Usage: python scripts/make_samples.py FOLDER

FOLDER holds those files, in any sub-folders.
"""

import csv
import sys
from collections.abc import Iterable
from pathlib import Path

Row = dict[str, str]

SAMPLES = Path(__file__).resolve().parent.parent / "samples"

COMPAS = """sex age age_cat race juv_fel_count juv_misd_count juv_other_count
priors_count c_charge_degree days_b_screening_arrest decile_score two_year_recid"""

STATLOG = """status duration credit_history purpose credit_amount savings
employment_since installment_rate sex other_debtors residence_since property age
other_installment_plans housing existing_credits job people_liable telephone
foreign_worker credit"""

ADULT = """age workclass fnlwgt education education_num marital_status occupation
relationship race sex capital_gain capital_loss hours_per_week native_country income"""

CREDIT_DEFAULT = "LIMIT_BAL SEX EDUCATION MARRIAGE AGE PAY_0 BILL_AMT1 PAY_AMT1 default"

TITANIC = "Survived Pclass Sex Age SibSp Parch Fare Embarked"

COMMUNITIES = """population householdsize pctUrban medIncome medFamInc perCapInc
PctPopUnderPov PersPerFam OwnOccLowQuart OwnOccMedVal OwnOccHiQuart RentLowQ RentMedian
RentHighQ MedRent MedRentPctHousInc MedOwnCostPctInc MedOwnCostPctIncNoMtg NumInShelters
NumStreet LandArea PopDens PctUsePubTrans LemasPctOfficDrugUn racepctblack agePct12t29
ViolentCrimesPerPop"""

STATLOG_LABELS = {
    "A11": "overdrawn",
    "A12": "under 200 DM",
    "A13": "200 DM or more",
    "A14": "no account",
    "A30": "no credits or all paid",
    "A31": "all paid at this bank",
    "A32": "paid so far",
    "A33": "past delay",
    "A34": "critical account",
    "A40": "new car",
    "A41": "used car",
    "A42": "furniture",
    "A43": "radio or TV",
    "A44": "appliances",
    "A45": "repairs",
    "A46": "education",
    "A48": "retraining",
    "A49": "business",
    "A410": "other",
    "A61": "under 100 DM",
    "A62": "100 to 499 DM",
    "A63": "500 to 999 DM",
    "A64": "1000 DM or more",
    "A65": "unknown or no savings",
    "A71": "unemployed",
    "A72": "under 1 year",
    "A73": "1 to 3 years",
    "A74": "4 to 6 years",
    "A75": "7 years or more",
    "A91": "male",
    "A92": "female",
    "A93": "male",
    "A94": "male",
    "A101": "no other debtor",
    "A102": "co-applicant",
    "A103": "guarantor",
    "A121": "real estate",
    "A122": "savings plan or insurance",
    "A123": "car or other",
    "A124": "unknown or no property",
    "A141": "bank",
    "A142": "stores",
    "A143": "no plan",
    "A151": "rent",
    "A152": "own",
    "A153": "free",
    "A171": "unemployed or unskilled non-resident",
    "A172": "unskilled resident",
    "A173": "skilled",
    "A174": "management or self-employed",
    "A191": "no",
    "A192": "yes",
    "A201": "yes",
    "A202": "no",
}


def read(path: Path, header: list[str] | None = None, separator: str = ",") -> list[Row]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, header, delimiter=separator, skipinitialspace=True))


def write(name: str, columns: list[str], rows: Iterable[Row]) -> None:
    with (SAMPLES / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def without(columns: Iterable[str], *dropped: str) -> list[str]:
    return [column for column in columns if column not in dropped]


def label_statlog(row: Row) -> Row:
    labelled = {
        column: value if value.isdigit() else STATLOG_LABELS[value] for column, value in row.items()
    }
    return labelled | {"credit": {"1": "good", "2": "bad"}[row["credit"]]}


def fold_one_hot(row: Row, name: str) -> str:
    prefix = f"{name}_"
    (hot,) = (column for column in row if column.startswith(prefix) and row[column] == "1")
    return hot.removeprefix(prefix)


def restore_credit_default(row: Row) -> Row:
    return {column: value.removesuffix(".0") for column, value in row.items()} | {
        "SEX": {"0": "male", "1": "female"}[row["SEX"]],
        "EDUCATION": fold_one_hot(row, "EDUCATION"),
        "MARRIAGE": fold_one_hot(row, "MARRIAGE"),
        "default": row["default-payment-next-month"],
    }


def main(folder: Path) -> None:
    def source(name: str) -> Path:
        (path,) = folder.rglob(name)
        return path

    write("compas", COMPAS.split(), read(source("compas-scores-two-years.csv")))
    statlog = read(source("german.data"), STATLOG.split(), " ")
    write("statlog", STATLOG.split(), map(label_statlog, statlog))
    adult = read(source("adult.data"), ADULT.split())
    write("adult", without(ADULT.split(), "education_num"), adult)
    cards = read(source("UCI_Credit_Card.csv"))
    write("credit-default", CREDIT_DEFAULT.split(), map(restore_credit_default, cards))
    students = read(source("student_por_new.csv"))
    write("students", without(students[0], "G1", "G2"), students)
    write("titanic", TITANIC.split(), read(source("train.csv")))
    write("communities", COMMUNITIES.split(), read(source("crime.csv")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
