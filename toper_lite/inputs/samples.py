"""Graphs that need no download: two to work through by hand, and random families."""

import random
from collections.abc import Callable, Sequence

import networkx as nx
import numpy as np

from ..dataset import Dataset
from .objects import as_collection

_MODELS: dict[str, Callable[[int, random.Random], nx.Graph]] = {
    "tree": lambda n, rng: nx.from_prufer_sequence(rng.choices(range(n), k=n - 2)),
    "random": lambda n, rng: nx.gnm_random_graph(n, 2 * n, seed=rng),
    "small world": lambda n, rng: nx.watts_strogatz_graph(n, 4, 0.15, seed=rng),
    "hubs": lambda n, rng: nx.barabasi_albert_graph(n, 2, rng, nx.complete_graph(5)),
}
FAMILIES = tuple(_MODELS)


def example_graph() -> nx.Graph:
    """Return the book's running example: two triangles, a square and a tail.

    Returns
    -------
    networkx.Graph
        Nodes ``"A"`` to ``"H"``, each with a ``pos`` to draw it at, and ten edges,
        each with a ``weight`` from 1 to 4.

    Examples
    --------
    >>> tl.count_sequences(tl.example_graph(), "degree")
    (array([1, 4, 7, 8]), array([ 0,  0,  6, 10]))
    """
    places = [(0, 0), (1, 1), (1, -1), (2, 0), (3, 1), (3, -1), (4, 0), (5.2, 0)]
    weights = {"AB": 1, "AC": 2, "BC": 2, "BD": 3, "CD": 4}
    weights |= {"DE": 3, "DF": 4, "EG": 1, "FG": 2, "GH": 4}
    graph = nx.Graph()
    for node, place in zip("ABCDEFGH", places, strict=True):
        graph.add_node(node, pos=place)
    graph.add_weighted_edges_from((*edge, weight) for edge, weight in weights.items())
    return graph


def paper_tree() -> nx.Graph:
    """Return the weighted tree of the paper's Figure 2.

    Returns
    -------
    networkx.Graph
        Nodes 1 to 7, each with a ``pos``, and six edges, each with a ``weight``.

    Examples
    --------
    >>> tl.fit_line(*tl.count_sequences(tl.paper_tree(), tl.edge_attribute("weight")))
    (-1.0, 1.0)
    """
    places = [(1, 0), (0, 1), (0, -1), (2.3, 0), (3.6, 0), (4.6, 1), (4.6, -1)]
    graph = nx.Graph()
    for node, place in enumerate(places, start=1):
        graph.add_node(node, pos=place)
    graph.add_weighted_edges_from(
        [(1, 2, 1.5), (1, 3, 1.8), (1, 4, 1.5), (4, 5, 1.5), (5, 6, 1.8), (5, 7, 2.1)]
    )
    return graph


def make_families(
    n_per_family: int = 40,
    families: Sequence[str] = FAMILIES,
    n_nodes: tuple[int, int] = (25, 50),
    seed: int | None = 0,
) -> Dataset:
    """Generate random graphs, each labelled with the model that made it.

    ``"tree"`` is a uniform random tree. The others have exactly two edges for each
    node: ``"random"`` is Erdős–Rényi, ``"small world"`` is Watts–Strogatz and
    ``"hubs"`` is Barabási–Albert, grown from a clique of five. Every family has the
    same numbers of nodes, so counting cannot tell those three apart.

    Parameters
    ----------
    n_per_family : int
        How many graphs of each family.
    families : sequence of str
        Which families.
    n_nodes : (int, int)
        The fewest and the most nodes of a graph; at least 5.
    seed : int or None
        The same seed gives the same graphs.

    Returns
    -------
    Dataset
        Synthetic graphs, family after family, with the family's name as the label.

    Examples
    --------
    >>> data = tl.make_families(2, families=["tree", "hubs"])
    >>> data.labels.tolist()
    ['tree', 'tree', 'hubs', 'hubs']
    """
    families = [families] if isinstance(families, str) else list(families)
    for family in families:
        if family not in _MODELS:
            raise ValueError(f"There is no family {family!r}. Choose from {FAMILIES}.")
    if np.shape(n_nodes) != (2,) or not 5 <= n_nodes[0] <= n_nodes[1]:
        raise ValueError(f"n_nodes is (fewest, most), from 5 up, not {n_nodes!r}.")
    if n_per_family < 1:
        raise ValueError(f"n_per_family must be at least 1, not {n_per_family!r}.")
    rng = random.Random(None if seed is None else int(seed))
    sizes = [rng.randint(*n_nodes) for _ in range(n_per_family)]
    graphs = (_MODELS[family](n, rng) for family in families for n in sizes)
    labels = np.repeat(families, n_per_family)
    return Dataset("synthetic families", as_collection(graphs), labels)
