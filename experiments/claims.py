"""The paper's measurable claims, each judged by a stated test on the stored tables."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

import toper_lite as tl

from . import comparisons
from .comparisons import by_fold, means, overall, published, written
from .protocol import N_FOLDS

CLUSTERING_SCORES = {
    "silhouette": "silhouette",
    "calinski_harabasz": "Calinski-Harabasz",
    "davies_bouldin": "Davies-Bouldin",
}


class Claim(NamedTuple):
    """A claim, what became of it, and the figures on both sides."""

    claim: str
    verdict: str
    paper: str
    ours: str


def by_count(holds: pd.Series) -> str:
    """Say whether a claim holds on every dataset, on some, or on none."""
    if holds.all():
        return "Reproduced"
    if not holds.any():
        return "Not reproduced"
    return f"Partly reproduced ({holds.sum()} of {len(holds)})"


def by_interval(mean: float, margin: float, bar: float) -> str:
    """Say whether a difference is clearly above the bar, or clearly below it."""
    if abs(mean - bar) <= margin:
        return "Undecided"
    return "Reproduced" if mean > bar else "Not reproduced"


def _lead(
    text: str, theirs: pd.DataFrame, ours: pd.DataFrame, a: str, b: str, bar: float = 0
) -> Claim:
    """Judge whether ``a`` minus ``b`` exceeds the bar, on the paper's datasets."""
    gaps = (theirs[a] - theirs[b]).dropna()
    interval = overall((ours[a] - ours[b]).loc[gaps.index])
    verdict = by_interval(*interval, bar)
    paper = f"{gaps.mean():+.1f} on {len(gaps)} sets"
    return Claim(text, verdict, paper, written(interval))


def _accuracy() -> Iterator[Claim]:
    paper, grid = published("accuracy", "method"), by_fold("grid", fit="refined")
    error = published("accuracy", "method", "std").toper / N_FOLDS**0.5
    for method, how in [
        ("tuned", "tuned inside the training folds"),
        ("best_on_test", "picked by the test folds"),
    ]:
        ours = means(grid[method])
        yield Claim(
            f"The accuracies of Table 2, with the network {how}",
            by_count(ours >= paper.toper - 2 * error),
            f"{paper.toper.mean():.1f}%",
            f"{ours.mean():.1f}%",
        )
    won = paper[paper.toper > paper.best_other]
    gaps = means(grid.tuned)[won.index] - won.best_other
    yield Claim(
        f"Ahead of every other published method on {' and '.join(won.index)} (Table 2)",
        by_count(gaps > 0),
        f"{(won.toper - won.best_other).mean():+.1f}",
        f"{gaps.mean():+.1f}",
    )


def _molhiv() -> Claim:
    theirs = tl.load_table("paper/molhiv").set_index("method").auc["toper"]
    scores = tl.load_table("results/molhiv").set_index(["method", "part"])
    ours = scores.loc["xgboost_refined", "test"]
    return Claim(
        "The test AUC on MOLHIV, to within our 95% interval (Table 3)",
        "Reproduced" if ours.high >= theirs else "Not reproduced",
        f"{theirs:.1f}%",
        f"{ours.auc:.1f}% ({ours.low:.1f} to {ours.high:.1f})",
    )


def _persistence() -> Iterator[Claim]:
    text = "More accurate than persistent homology (Table 4)"
    ours = by_fold("persistence", filtrations="all")
    yield _lead(text, published("accuracy", "method"), ours, "toper", "ph")

    text = "On degree alone, comparable to it: under 5 points behind (Table 8)"
    ours = by_fold("persistence", filtrations="degree")
    yield _lead(text, published("persistence", "method"), ours, "toper", "ph", -5)


def _clustering() -> Iterator[Claim]:
    for score, name in CLUSTERING_SCORES.items():
        sign = -1 if score == "davies_bouldin" else 1
        tables = published("clustering", "method", score), comparisons.clustering(score)
        theirs, ours = (sign * (t.toper - t.spectral_zoo) > 0 for t in tables)
        yield Claim(
            f"At its best, ahead of Spectral Zoo in {name} score (Table 6)",
            by_count(ours[theirs]),
            f"on {theirs.sum()} of {len(theirs)} sets",
            f"on {ours.sum()} of {len(ours)} sets",
        )


def _ablations() -> Iterator[Claim]:
    tables = comparisons.published_functions(), comparisons.functions()
    text = "All the functions together beat the best one alone (Table 5)"
    yield _lead(text, *tables, "all", "best_one")
    yield _lead("Four functions beat one (Table 11)", *tables, "first_four", "degree")
    text = "HKS can replace Ollivier curvature, losing under a point (Table 13)"
    yield _lead(text, *tables, "hks_for_ollivier", "all", -1)

    theirs, ours = comparisons.threshold_ranges()
    yield Claim(
        "The number of thresholds moves accuracy by under 3 points (Table 10)",
        by_count(ours < 3),
        f"{theirs.max():.1f} at most",
        f"{ours.max():.1f} at most",
    )
    fits = comparisons.quadratic()
    gains = 100 * (fits.parabola_r2 - fits.line_r2)
    yield Claim(
        "A quadratic term is negligible: it adds under 5 points to R² (Table 15)",
        by_count(gains < 5),
        "–",
        f"{gains.min():.1f} to {gains.max():.1f}",
    )


def claims() -> list[Claim]:
    """Judge every claim that the tables bear on."""
    return [*_accuracy(), _molhiv(), *_persistence(), *_clustering(), *_ablations()]
