import networkx as nx
import numpy as np
import pytest

from indexer.segments import Segments
from indexer.tagging.linking.communities import Edges, find_communities, girvan_newman, modularity
from tests.tagging.texts import example


def groups(partition):
    return sorted(sorted(np.flatnonzero(partition == n).tolist()) for n in set(partition))


@pytest.mark.parametrize("seed", range(8))
def test_girvan_newman_agrees_with_networkx(seed):
    graph = nx.planted_partition_graph(3, 8, 0.7, 0.08, seed=seed)
    edges = list(graph.edges)

    def busiest(remaining):  # networkx breaks ties its own way
        traffic = nx.edge_betweenness_centrality(remaining)
        return max((edge for edge in edges if edge in traffic), key=lambda e: round(traffic[e], 9))

    theirs = [sorted(map(sorted, parts)) for parts in nx.community.girvan_newman(graph, busiest)]
    assert [groups(partition) for partition in girvan_newman(24, edges)][1:] == theirs


def test_modularity_agrees_with_networkx():
    graph = nx.karate_club_graph()
    partition = np.arange(34) % 3
    expected = nx.community.modularity(graph, groups(partition))
    edges = np.array(list(graph.edges(data="weight")))
    assert modularity(edges[:, :2], edges[:, 2], partition) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["leiden", "girvan-newman"])
def test_a_bridge_is_cut_and_a_loner_stays_alone(method):
    ends = np.array(sorted(nx.barbell_graph(5, 0).edges))
    ends = np.concatenate([ends, ends + 14])
    graphs = Segments.of_sizes(np.array([11, 0, 2, 11]))
    numbers = find_communities(graphs, Edges(*ends.T, np.ones(len(ends))), method)
    assert [groups(numbers[span]) for span in graphs.spans] == [
        [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9], [10]],
        [],
        [[0], [1]],
        [[0], [1, 2, 3, 4, 5], [6, 7, 8, 9, 10]],
    ]


def test_girvan_newman_can_be_chosen(tagger_with):
    chains = tagger_with(communities="girvan-newman").tag(example("library-annual-report")).chains
    assert sorted("Orchestra" in chain.terms for chain in chains[:2]) == [False, True]
