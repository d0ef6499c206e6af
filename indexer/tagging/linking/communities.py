"""Cutting weighted graphs into communities."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from indexer.arrays import Floats, Ints, group, sort_with_order
from indexer.segments import Segments

_SEED = 1


class Edges(NamedTuple):
    """Ties between two nodes, sorted by the first. That is the lower of the two."""

    first: Ints
    second: Ints
    weights: Floats


def find_communities(graphs: Segments, edges: Edges, method: str) -> Ints:
    """Give each node the number of its community within its graph. Each edge is listed once."""
    if method == "leiden":
        return _leiden(graphs, edges)
    numbers, ends = graphs.ranks.copy(), graphs.ranks[np.column_stack(edges[:2])]
    for nodes, own in zip(graphs.spans, graphs.subset(edges.first).spans, strict=True):
        if own.stop > own.start:
            pairs = [(a, b) for a, b in ends[own].tolist()]
            partitions = girvan_newman(nodes.stop - nodes.start, pairs)
            quality = partial(modularity, ends[own], edges.weights[own].astype(float))
            numbers[nodes] = next(partitions) if method == "none" else max(partitions, key=quality)
    return numbers


def _leiden(graphs: Segments, edges: Edges) -> Ints:
    """Hand each graph over as a sparse matrix, without the nodes that have no edge."""
    from graspologic_native import leiden_csr

    ends, others = np.append(edges.second, edges.first), np.append(edges.first, edges.second)
    node, first, degrees = group(ends)
    linked, order = ends[first], sort_with_order(node)[1]
    by_graph, offsets = graphs.subset(linked), np.append(0, degrees.cumsum())
    columns = by_graph.ranks[linked.searchsorted(others[order])].astype(np.int32)
    weights, found = np.tile(edges.weights, 2)[order].astype(float), list[int]()
    for span in by_graph.spans:
        if count := span.stop - span.start:
            rows = offsets[span.start : span.stop + 1]
            own = slice(rows[0], rows[-1])
            _, of_node = leiden_csr(rows - rows[0], columns[own], weights[own], count, seed=_SEED)
            found += map(of_node.__getitem__, range(count))
    numbers = graphs.ranks + graphs.sizes[graphs.owner]
    numbers[linked] = found
    return numbers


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
