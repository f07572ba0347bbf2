"""The Python that runs an answer in the page, tried here without a browser."""

import shutil

import pytest
from built_site import CHAPTERS

from tools.site import runtime
from tools.site.exercises import Exercise, read_chapter, rehearse
from tools.site.in_page.running import MOST_PRINTED, run

HEAVY = "import no_such_package as heavy"
RNG = "import numpy as np\nrng = np.random.default_rng(0)"


def after(*cells, answer):
    return run(answer, [("an earlier cell", cell) for cell in cells])


@pytest.mark.parametrize(
    "cells",
    [
        ["a = 1", "b = a + 1", "a = 5", "x = a, b"],
        ["x = []", "for i in range(3):\n    x.append(i)", "x[0] = 7", "x += [1]"],
        ["x = {}", "def fill():\n    x['a'] = late", "late = 2", "fill()"],
        ["def f():\n    return g()", "def g():\n    return a", "a = 3", "x = f()"],
        ["x = 1", "if x > 5:\n    x = 2"],
        [RNG, "first = rng.random()", "x = rng.random()"],
        [RNG, "x = list(range(9))", "rng.shuffle(x)"],
        ["import networkx as nx\ng = nx.Graph()", "nx.add_path(g, 'ab')", "x = [*g]"],
    ],
)
def test_a_name_has_the_value_that_it_has_in_the_notebook(cells):
    names = {}
    exec("\n".join(cells), names)
    assert after(*cells, answer="x").printed == f"{names['x']!r}\n"


@pytest.mark.parametrize(
    "cells",
    [
        [f"{HEAVY}\nx = 1\nheavy.draw(x)\nprint('unseen')"],
        [HEAVY, "x = heavy.load()", "x = 1"],
        [HEAVY, "i = heavy.load()", "for i in [1]:\n    x = i"],
        [HEAVY, "i = heavy.load()", "x = sum(i for i in [1])"],
        ["from math import floor, no_such_name", "x = floor(1.5)"],
        ["%pip install something", "x = 1"],
    ],
)
def test_what_an_answer_does_not_need_is_not_run(cells):
    assert after(*cells, answer="x").printed == "1\n"


def test_a_name_that_cannot_be_supplied_is_never_left_half_made():
    report = after(HEAVY, "x = []", "x.append(heavy.load())", answer="print(x)")
    assert (report.lacks, report.printed) == ("no_such_package", "")


@pytest.mark.parametrize(
    ("answer", "line", "words"),
    [
        ("a = 1\nb = (\n", 2, "SyntaxError"),
        ("a = 1\nreturn a", 2, "SyntaxError"),
        ("def f():\n    return nothing\n\nf()", 2, "NameError"),
        ("import networkx as nx\nnx.path_graph(2)[7]", 2, "KeyError"),
        ("def f():\n    f()\nf()", 2, "RecursionError"),
        ("raise SystemExit", 1, "SystemExit"),
    ],
)
def test_an_error_names_the_readers_line(answer, line, words):
    report = after("unused = 1", answer=answer)
    assert (report.outcome, report.line) == ("error", line)
    assert report.message.startswith(words)


def test_much_printing_is_cut_short():
    printed = after(answer="for i in range(10**5):\n    print(i)").printed
    assert printed.endswith("[cut short]") and len(printed) < MOST_PRINTED + 20


@pytest.mark.parametrize(
    ("earlier", "lacks"),
    [
        ("x = tl.TopER", "scikit-learn"),
        ("x = tl.UnreliableRowWarning", None),
        ("x = tl.load_dataset('BZR')", "a dataset"),
        ("import gudhi as x", "GUDHI"),
        ("x = tl.example_graph()", None),
    ],
)
def test_the_rehearsal_has_only_what_the_page_has(earlier, lacks):
    cells = [("", "import toper_lite as tl"), ("", earlier), ("", "x")]
    (report,) = rehearse(cells, [Exercise("1.1", 2, "x", "x")])
    assert report["lacks"] == lacks


def test_five_in_six_of_the_checked_exercises_run_in_the_page():
    reports = [report for path in CHAPTERS for report in rehearse(*read_chapter(path))]
    others = [report for report in reports if report["outcome"] != "right"]
    assert [report["message"] for report in others if not report["lacks"]] == []
    assert 6 * len(others) <= len(reports), "See python -m tools.site"


def test_a_failed_fetch_says_why_and_leaves_nothing(monkeypatch, tmp_path, lack):
    if not shutil.which("npm"):
        lack("Needs npm.")
    monkeypatch.setattr(runtime, "CACHE", tmp_path / "runtime")
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(runtime.Unavailable, match=r"npm.* ci .*failed"):
        runtime.fetch()
    assert list(runtime.CACHE.iterdir()) == []
