"""Cutting a weighted graph into communities."""

from collections.abc import Iterator

import numpy as np

from indexer.arrays import Floats, Ints

_SEED = 1

Edge = tuple[int, int, float]


def find_communities(count: int, edges: list[Edge], method: str) -> list[int]:
    """Give each of `count` nodes a community number. `edges` lists each edge once."""
    if not edges:
        return list(range(count))
    if method == "leiden":
        return _leiden(count, edges)
    partitions = girvan_newman(count, [(a, b) for a, b, _ in edges])
    if method == "none":
        return list(next(partitions))
    ends, weights = np.array([edge[:2] for edge in edges]), np.array([edge[2] for edge in edges])
    return list(max(partitions, key=lambda partition: modularity(ends, weights, partition)))


def _leiden(count: int, edges: list[Edge]) -> list[int]:
    from graspologic_native import leiden

    names = list(map(str, range(count)))
    _, found = leiden([(names[a], names[b], weight) for a, b, weight in edges], seed=_SEED)
    return list(map(found.get, names, range(count, 2 * count)))


def girvan_newman(count: int, edges: list[tuple[int, int]]) -> Iterator[Ints]:
    """Give the connected parts, and again each time that cutting the busiest edge splits one."""
    import rustworkx

    graph: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * count)
    graph.add_edges_from_no_data(edges)
    known = 0
    while True:
        parts = rustworkx.connected_components(graph)
        if len(parts) > known:
            known, partition = len(parts), np.zeros(count, int)
            for number, nodes in enumerate(parts):
                partition[list(nodes)] = number
            yield partition
        if not graph.num_edges():
            return
        traffic = rustworkx.edge_betweenness_centrality(graph, parallel_threshold=count + 1)
        graph.remove_edge_from_index(max(traffic.items(), key=lambda edge: round(edge[1], 9))[0])


def modularity(ends: Ints, weights: Floats, partition: Ints) -> float:
    """Give Newman's modularity of a partition. `ends` has the two nodes of each edge as a row."""
    communities, total = partition[ends], weights.sum()
    inside = weights[communities[:, 0] == communities[:, 1]].sum()
    degrees = np.bincount(communities.ravel(), weights.repeat(2))
    return float(inside / total - ((degrees / (2 * total)) ** 2).sum())
