"""The main statistics of an audit, with the same task-clustered bootstrap, in SciPy and NumPy."""

import csv
import json
import sys
import time

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Floats = NDArray[np.float64]


def best_threshold(x: Floats, y: Floats) -> float:
    order = np.argsort(-x)
    tp = np.cumsum(y[order])
    fp = np.arange(1, len(x) + 1) - tp
    fn, tn = tp[-1] - tp, fp[-1] - fp
    mcc = (tp * tn - fp * fn)[:-1] / np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))[:-1]
    return float(x[order][np.argmax(mcc)])


def pooled(x: Floats, y: Floats, threshold: float) -> dict[str, float]:
    n, passing = len(x), y.sum()
    ranks = stats.rankdata(x)
    verdicts = (x >= threshold).astype(float)
    hits, wrong = (verdicts * y).sum(), np.mean(verdicts != y)
    p, q = verdicts.mean(), y.mean()
    bins = np.minimum((x * 10).astype(int), 9)
    return {
        "kendall": stats.kendalltau(x, y).statistic,
        "pearson": stats.pearsonr(x, y).statistic,
        "spearman": stats.pearsonr(ranks, y).statistic,
        "auc": (ranks[y == 1].sum() - passing * (passing + 1) / 2) / (passing * (n - passing)),
        "mcc": np.corrcoef(verdicts, y)[0, 1],
        "precision": hits / verdicts.sum(),
        "recall": hits / passing,
        "kappa": 1 - wrong / (p + q - 2 * p * q),
        "alpha": 1 - (2 * n - 1) / (2 * n) * wrong / ((p + q) * (1 - (p + q) / 2)),
        "ece": np.abs(np.bincount(bins, x - y)).sum() / n,
        "brier": np.mean((x - y) ** 2),
    }


def main(path: str, draws: int) -> None:
    with open(path, encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    x, y = (np.array([float(row[name]) for row in rows]) for name in ("score", "label"))
    _, task_of_row = np.unique([row["task_id"] for row in rows], return_inverse=True)
    groups = np.split(np.argsort(task_of_row), np.cumsum(np.bincount(task_of_row))[:-1])
    taus = np.array([stats.kendalltau(x[group], y[group]).statistic for group in groups])
    threshold = best_threshold(x, y)

    def measure(times: NDArray[np.int64]) -> dict[str, float]:
        picked = np.repeat(np.arange(len(x)), times[task_of_row])
        task_kendall = float(np.nanmean(np.repeat(taus, times)))
        return {**pooled(x[picked], y[picked], threshold), "task_kendall": task_kendall}

    random, tasks = np.random.default_rng(0), len(groups)
    drawn = [measure(np.bincount(random.integers(tasks, size=tasks), minlength=tasks)) for _ in range(draws)]
    figures = {}
    for name, value in measure(np.ones(tasks, dtype=np.int64)).items():
        low, high = np.percentile([draw[name] for draw in drawn], [2.5, 97.5])
        figures[name] = {"value": value, "low": low, "high": high}
    print(json.dumps({"cpu": time.process_time(), "figures": figures}))


main(sys.argv[1], int(sys.argv[2]))
