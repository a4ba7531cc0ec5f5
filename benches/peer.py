"""The same tuned run in scikit-learn, imbalanced-learn and LightGBM, on given splits.

It is `GridSearchCV` unrolled, so that each fold is encoded and oversampled once for all the models.
Times are CPU seconds inside each task, so starting and feeding processes costs nothing.
"""

import hashlib
import importlib
import json
import resource
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from imblearn.over_sampling import SMOTE, SMOTENC
from joblib import Parallel, delayed
from joblib.externals.loky import get_reusable_executor
from lightgbm import LGBMClassifier
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

Array = NDArray[Any]
Record = dict[str, Any]

# Intel's extension has its own SVC, forest and neighbours, and leaves the others to scikit-learn.
SCIKIT_LEARN, INTEL = "sklearn", "sklearnex"
WEIGHTS = [None, "balanced"]
GRIDS = {
    "lr": ParameterGrid({"C": [0.01, 0.1, 1, 10], "l1_ratio": [1, 0], "class_weight": WEIGHTS}),
    "svm": ParameterGrid({"C": [0.1, 1, 10], "kernel": ["linear", "rbf"], "class_weight": WEIGHTS}),
    "knn": ParameterGrid({"n_neighbors": [3, 5, 9, 15, 25], "weights": ["uniform", "distance"]}),
    "rf": ParameterGrid(
        {
            "n_estimators": [50, 100],
            "max_depth": [5, 10, None],
            "max_features": ["sqrt", "log2"],
            "class_weight": WEIGHTS,
        }
    ),
    "gb": ParameterGrid(
        {
            "learning_rate": [0.05, 0.1],
            "num_leaves": [7, 31],
            "n_estimators": [50, 100, 200],
            "class_weight": WEIGHTS,
        }
    ),
}


def estimator(library: str, model: str, params: Record) -> Any:
    def module(name: str) -> Any:
        return importlib.import_module(f"{library}.{name}")

    one_thread = {"n_jobs": 1} if library == INTEL else {}
    if model == "lr":
        return LogisticRegression(solver="liblinear", random_state=0, **params)
    if model == "gb":
        return LGBMClassifier(n_jobs=1, verbose=-1, random_state=0, **params)
    if model == "knn":
        return module("neighbors").KNeighborsClassifier(**params, **one_thread)
    if model == "rf":
        return module("ensemble").RandomForestClassifier(random_state=0, **params, **one_thread)
    if params["kernel"] == "rbf":
        return module("svm").SVC(cache_size=4000, **params, **one_thread)
    return LinearSVC(
        loss="hinge", C=params["C"], class_weight=params["class_weight"], random_state=0
    )


@dataclass
class Data:
    numbers: Array
    codes: Array
    labels: Array

    @classmethod
    def of(cls, features: pd.DataFrame, labels: Array) -> "Data":
        numeric = features.select_dtypes("number")
        others = features.drop(columns=numeric.columns)
        codes = pd.DataFrame({c: pd.factorize(others[c])[0] for c in others}, index=others.index)
        return cls(numeric.to_numpy(float), codes.to_numpy(float), labels)

    def fingerprint(self) -> str:
        columns = [*self.numbers.T, *self.codes.T, self.labels]
        return digest(sorted(hashlib.sha256(column.tobytes()).hexdigest() for column in columns))


@dataclass
class Fold:
    x: Array
    y: Array
    held_x: Array
    held_y: Array


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]


def prepare(data: Data, fit: Array, held: Array, variant: str) -> Fold:
    width = data.numbers.shape[1]
    scaler = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    scaler.fit(data.numbers[fit])
    x, held_x = (
        np.hstack([scaler.transform(data.numbers[rows]), data.codes[rows]]) for rows in (fit, held)
    )
    y = data.labels[fit]
    categorical = list(range(width, x.shape[1]))
    if variant == "smote":
        sampler = SMOTENC(categorical, random_state=0) if categorical else SMOTE(random_state=0)
        x, y = sampler.fit_resample(x, y)
    if categorical:
        hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(x[:, width:])
        x, held_x = (np.hstack([m[:, :width], hot.transform(m[:, width:])]) for m in (x, held_x))
    return Fold(x, y, held_x, data.labels[held])


def boosted_decisions(fold: Fold) -> list[Array]:
    """As in Evenhand, the longest fit also answers for the fewer rounds."""
    longest: dict[str, Any] = {}
    decisions = []
    for params in GRIDS["gb"]:
        most = params | {"n_estimators": max(it["n_estimators"] for it in GRIDS["gb"])}
        if digest(most) not in longest:
            longest[digest(most)] = estimator(SCIKIT_LEARN, "gb", most).fit(fold.x, fold.y)
        fitted = longest[digest(most)]
        decisions.append(fitted.predict(fold.held_x, num_iteration=params["n_estimators"]))
    return decisions


def score_grid(library: str, model: str, fold: Fold) -> Record:
    fits = (estimator(library, model, params).fit(fold.x, fold.y) for params in GRIDS[model])
    decisions = boosted_decisions(fold) if model == "gb" else (f.predict(fold.held_x) for f in fits)
    return {"f1": [f1_score(fold.held_y, decided, average="macro") for decided in decisions]}


def refit(library: str, model: str, params: Record, fold: Fold) -> Record:
    """The SVM is ranked by its decision values, which spares it Platt scaling's five fits."""
    fitted = estimator(library, model, params).fit(fold.x, fold.y)
    if model in ("lr", "svm"):
        scores, boundary = fitted.decision_function(fold.held_x), 0.0
    else:
        scores, boundary = fitted.predict_proba(fold.held_x)[:, 1], 0.5
    return {
        "params": params,
        "f1_macro": f1_score(fold.held_y, scores > boundary, average="macro"),
        "auc": roc_auc_score(fold.held_y, scores),
    }


def timed(file: Path, reuse: bool, task: Callable[..., Record], *arguments: object) -> Record:
    """Runs the task on one thread and saves its result with its cost."""
    if reuse and file.exists():
        return dict(json.loads(file.read_text()))
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        start = time.process_time()
        record = task(*arguments)
        record["cpu"] = time.process_time() - start
    record["peak_mb"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    file.write_text(json.dumps(record))
    return record


def kill_workers() -> None:
    """Asked to exit, a worker that used Intel's extension can spin for ever in its allocator."""
    get_reusable_executor(reuse=True).shutdown(kill_workers=True)


@dataclass
class Peer:
    library: str
    cache: Path
    reuse: bool
    processes: int

    def run(
        self, data: Data, test: list[int], folds: list[list[int]], variant: str, models: list[str]
    ) -> list[Record]:
        """One record for each model. `prepare_cpu` is shared by them all."""
        self.cache.mkdir(parents=True, exist_ok=True)
        train = np.unique(np.concatenate(folds))
        parts = [(np.setdiff1d(train, held), np.array(held)) for held in folds]
        with threadpool_limits(1):
            start = time.process_time()
            *inner, outer = (prepare(data, *p, variant) for p in [*parts, (train, np.array(test))])
            prepare_cpu = time.process_time() - start
        records = []
        for model in models:
            job = [sklearn.__version__, data.fingerprint(), test, folds, list(GRIDS[model])]
            stem = f"{digest(job)}-{self.library}-{variant}-{model}"
            tuned = Parallel(self.processes)(
                delayed(timed)(
                    self.cache / f"{stem}-{i}.json",
                    self.reuse,
                    score_grid,
                    self.library,
                    model,
                    fold,
                )
                for i, fold in enumerate(inner)
            )
            best = GRIDS[model][int(np.mean([part["f1"] for part in tuned], axis=0).argmax())]
            final = timed(
                self.cache / f"{stem}.json", self.reuse, refit, self.library, model, best, outer
            )
            costs = {
                "cpu": sum(part["cpu"] for part in [*tuned, final]),
                "peak_mb": max(part["peak_mb"] for part in [*tuned, final]),
                "prepare_cpu": prepare_cpu,
            }
            records.append(final | costs | {"model": model, "variant": variant})
        return records
