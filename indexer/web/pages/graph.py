"""Laying out the semantic graph: related concepts lie close, and no two names overlap."""

from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from indexer.tagging.result import Tagging

Points = NDArray[np.float64]
_MAX_NODES, _MAX_CHAINS, _MAX_NAME = 48, 8, 28
_WIDTH, _LETTER, _LINE, _MARGIN = 860, 7.2, 54, 16  # in the drawing's units
_STEPS = 150


@dataclass(frozen=True, slots=True)
class Node:
    title: str
    name: str  # the title, shortened
    chain: int
    x: int
    y: int
    radius: int


@dataclass(frozen=True, slots=True)
class Drawing:
    nodes: list[Node]
    edges: list[tuple[Node, Node, float]]
    width: int
    height: int
    left_out: int  # concepts


def draw(tagging: Tagging) -> Drawing | None:
    if not (tagging.explanation and (chain_of := _chosen_terms(tagging))):
        return None
    titles, chains = list(chain_of), np.array(list(chain_of.values()))
    numbers = {title: number for number, title in enumerate(titles)}
    ties = [
        (numbers[a], numbers[b], weight)
        for a, b, weight in tagging.explanation.edges
        if a in numbers and b in numbers
    ]
    names = [it if len(it) <= _MAX_NAME else f"{it[: _MAX_NAME - 1]}…" for it in titles]
    boxes = np.array([(len(name) * _LETTER + _MARGIN, _LINE) for name in names])
    points = _spread(_stretched(_placed(_distances(chains, ties))), boxes)
    points -= (points - boxes / 2).min(0) - _MARGIN
    width, height = (points + boxes / 2).max(0) + _MARGIN
    points[:, 0] += max(0, _WIDTH - width) / 2
    radii = [round(5 + 9 * tagging.concepts.get(title, 0) ** 0.5) for title in titles]
    nodes = [
        Node(title, name, chain_of[title], round(x), round(y), radius)
        for title, name, (x, y), radius in zip(titles, names, points.tolist(), radii, strict=True)
    ]
    edges = [(nodes[a], nodes[b], weight) for a, b, weight in ties]
    left_out = len({term for chain in tagging.chains for term in chain.terms}) - len(nodes)
    return Drawing(nodes, edges, round(max(width, _WIDTH)), round(height), left_out)


def _chosen_terms(tagging: Tagging) -> dict[str, int]:
    """Let the chains take turns, so that a large one does not crowd out the rest."""
    turns = zip_longest(*(chain.terms for chain in tagging.chains[:_MAX_CHAINS]))
    terms = [(term, chain) for turn in turns for chain, term in enumerate(turn) if term]
    return dict(terms[:_MAX_NODES])


def _distances(chains: NDArray[np.int_], ties: list[tuple[int, int, float]]) -> Points:
    """Shortest paths, on which a step to another community is long."""
    together = chains[:, None] == chains
    distances = np.where(together, 2.2, 4.6)
    for a, b, weight in ties:
        distances[a, b] = distances[b, a] = (1.5 if together[a, b] else 3.4) - 0.6 * weight
    np.fill_diagonal(distances, 0)
    for via in range(len(chains)):
        distances = np.minimum(distances, distances[:, [via]] + distances[via])
    return distances


def _placed(distances: Points) -> Points:
    """Stress majorisation, from the start that classical scaling gives."""
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    points: Points = np.random.default_rng(0).normal(0, 0.3, (len(distances), 2))
    points += (vectors * np.sqrt(np.maximum(values, 0)))[:, -2:]
    weights = 1 / np.maximum(distances, 1) ** 2
    for _ in range(_STEPS):
        offsets = points[:, None] - points
        scale = distances / np.maximum(np.linalg.norm(offsets, axis=2), 1e-9)
        wishes = points + offsets * scale[..., None]
        points = (weights[..., None] * wishes).sum(1) / weights.sum(1, keepdims=True)
    return points


def _stretched(points: Points) -> Points:
    """Turn the long side across, and give each concept about the same room."""
    centred = points - points.mean(0)
    turned = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    room = np.array([min(_WIDTH - 120, 70 * len(points)), min(560, 60 + 12 * len(points))])
    stretched: Points = turned / np.maximum(np.ptp(turned, axis=0), 1) * room
    return stretched


def _spread(points: Points, boxes: Points) -> Points:
    """Push overlapping boxes apart, each pair along the axis where they overlap less."""
    needed = (boxes[:, None] + boxes) / 2
    order = np.sign(np.subtract.outer(range(len(points)), range(len(points))))[..., None]
    for _ in range(4 * _STEPS):
        offsets = points[:, None] - points
        overlap = np.maximum(needed - np.abs(offsets), 0) * np.abs(order)
        depth = overlap.min(2, keepdims=True)
        if depth.max() < 0.5:
            break
        pushes = np.where(offsets, np.sign(offsets), order) * depth * (overlap == depth)
        points = points + 0.6 * pushes.sum(1)
    return points
