"""The few NumPy operations that the fit uses, on lists.

A small section is fitted this way in less time than NumPy takes to load.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from operator import add, mul, sub, truediv


class Vector:
    __slots__ = ("values",)

    def __init__(self, values: Iterable[float]) -> None:
        self.values = list(values)

    def _each(self, operation: Callable[[float, float], float], by: "Vector | float") -> "Vector":
        others = by.values if isinstance(by, Vector) else repeat(by)
        return Vector(map(operation, self.values, others))

    def __add__(self, other: "Vector | float") -> "Vector":
        return self._each(add, other)

    def __sub__(self, other: "Vector | float") -> "Vector":
        return self._each(sub, other)

    def __mul__(self, other: "Vector | float") -> "Vector":
        return self._each(mul, other)

    def __truediv__(self, other: "Vector | float") -> "Vector":
        return self._each(truediv, other)

    def take(self, indices: Sequence[int]) -> "Vector":
        return Vector(map(self.values.__getitem__, indices))

    def sum(self) -> float:
        return sum(self.values)

    def tolist(self) -> list[float]:
        return self.values


def array(values: Iterable[float]) -> Vector:
    return Vector(values)


def tanh(vector: Vector) -> Vector:
    return Vector(map(math.tanh, vector.values))


def bincount(indices: Sequence[int], weights: Vector, minlength: int) -> Vector:
    totals = [0.0] * minlength
    for index, weight in zip(indices, weights.values, strict=True):
        totals[index] += weight
    return Vector(totals)
