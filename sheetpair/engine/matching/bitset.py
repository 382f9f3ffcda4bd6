"""Sets of vertices as the bits of an integer."""

from collections.abc import Iterable

Graph = dict[int, int]
"""Each vertex's neighbours. An edge is listed at both of its ends."""

Mates = dict[int, int]
"""Each matched vertex's partner."""


def mask_of(vertices: Iterable[int]) -> int:
    mask = 0
    for vertex in vertices:
        mask |= 1 << vertex
    return mask


def first(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def members(mask: int) -> list[int]:
    """The vertices of a set, lowest first."""
    digits = f"{mask:b}"[::-1]
    found = []
    vertex = digits.find("1")
    while vertex >= 0:
        found.append(vertex)
        vertex = digits.find("1", vertex + 1)
    return found


def subgraph(graph: Graph, vertices: int) -> Graph:
    return {vertex: graph[vertex] & vertices for vertex in members(vertices)}


def remove_edges(graph: Graph, one_side: int, other_side: int) -> None:
    reached, kept = 0, ~other_side
    for vertex in members(one_side):
        reached |= graph[vertex]
        graph[vertex] &= kept
    kept = ~one_side
    for vertex in members(reached & other_side if one_side != other_side else 0):
        graph[vertex] &= kept
