"""The README's figures are those of the tables."""

import re
from pathlib import Path

import toper_lite as tl

ROOT = Path(__file__).parents[1]
README = " ".join((ROOT / "README.md").read_text("utf-8").split())


def test_the_speed_is_that_of_the_performance_page():
    page = (ROOT / "docs" / "performance.md").read_text("utf-8")
    ratios = dict(re.findall(r"\*\*(\w+), all seven\*\*.* ([\d,]+)×", page))
    assert f"{ratios['BZR']} times faster than in the authors' package on BZR" in README
    assert f"{ratios['PROTEINS']} times on PROTEINS" in README
    converted = re.findall(r"all seven, from NetworkX graphs\*\*.* ([\d,]+)×", page)
    assert f"the factors are {' and '.join(converted)}." in README


def test_the_accuracies_are_those_of_the_results():
    ours = tl.load_table("results/accuracy")
    means = ours.groupby("method").accuracy.mean()
    paper = tl.load_table("paper/accuracy").query("method == 'toper'")
    published = paper[paper.dataset.isin(ours.dataset)].accuracy.mean()
    assert f"lines averages {means['paper']:.1f}%" in README
    assert f"published {published:.1f}%" in README
    assert f"classifier averages {means['extended']:.1f}%" in README


def test_the_molhiv_scores_are_those_of_the_results():
    ours = tl.load_table("results/molhiv").set_index(["method", "part"]).auc
    published = tl.load_table("paper/molhiv").set_index("method").auc["toper"]
    said = (
        f"AUC is {ours['extended', 'test']:.1f}, against the published {published:.1f}"
    )
    assert said in README
    assert f"own method gives us {ours['xgboost_refined', 'test']:.1f}" in README
