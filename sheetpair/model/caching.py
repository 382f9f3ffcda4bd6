"""Caching a function's result on the object that it was computed from."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Owner = TypeVar("Owner")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def cached_on(compute: Callable[[Owner, *Ts], T]) -> Callable[[Owner, *Ts], T]:
    """Cache the result on the first argument, so that it is freed with that object."""

    @wraps(compute)
    def recall(owner: Owner, /, *arguments: *Ts) -> T:
        memory, key = vars(owner).setdefault("_remembered", {}), (compute, arguments)
        if key not in memory:
            memory[key] = compute(owner, *arguments)
        known: T = memory[key]
        return known

    return recall
