"""Barcodes, against GUDHI and against the counts of the same filtration."""

import networkx as nx
import numpy as np
import pytest

import toper_lite as tl
from experiments.diagrams import diagram

DIRECTIONS = ["sublevel", "superlevel"]


def gudhi_bars(graph, function, direction):
    sign = 1 if direction == "sublevel" else -1
    values = tl.function_values(graph, function)
    values = {key: sign * value for key, value in values.items()}
    if tl.resolve_function(function).on == "nodes":
        on_nodes = [values[node] for node in graph]
        on_edges = [max(values[u], values[v]) for u, v in graph.edges]
    else:  # GUDHI lets a node in with its first edge.
        on_nodes, on_edges = [np.inf] * len(graph), [values[e] for e in graph.edges]
    bars = diagram(np.array(on_nodes), np.array(graph.edges).T, np.array(on_edges))
    return [sign * ends for ends in bars]


def assert_agrees_with_gudhi(graph, function, direction):
    ours = tl.barcode(graph, function, direction)
    for own, theirs in zip(ours, gudhi_bars(graph, function, direction), strict=True):
        assert sorted(own.tolist()) == sorted(theirs.tolist())


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("function", ["degree", "popularity", "forman"])
def test_random_graphs_agree_with_gudhi(function, direction):
    for seed in range(25):
        graph = nx.gnm_random_graph(5 + seed, 2 + 7 * seed % 40, seed=seed)
        assert_agrees_with_gudhi(graph, function, direction)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_many_distinct_values_are_not_thinned(direction):
    graph = nx.gnm_random_graph(300, 900, seed=0)
    weights = np.random.default_rng(0).normal(size=900)
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights, strict=True)), "w")
    assert_agrees_with_gudhi(graph, tl.edge_attribute("w"), direction)


def test_living_bars_give_the_euler_characteristic():
    graph = nx.karate_club_graph()
    steps = tl.build_filtration(graph, "popularity")
    t = steps.thresholds[:, None]
    b0, b1 = (
        ((bars[:, 0] <= t) & (t < bars[:, 1])).sum(axis=1)
        for bars in tl.barcode(graph, "popularity")
    )
    x, y = steps.counts()
    assert (b0 - b1).tolist() == (x - y).tolist()


@pytest.mark.parametrize(
    ("graph", "function"), [(nx.Graph(), "degree"), (nx.empty_graph(3), "forman")]
)
def test_nothing_enters_so_there_is_no_bar(graph, function):
    assert [bars.shape for bars in tl.barcode(graph, function)] == [(0, 2), (0, 2)]
