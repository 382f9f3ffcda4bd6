"""Working a thing out once for an event, a section or a field."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

Owner = TypeVar("Owner")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


def cached_on(compute: Callable[[Owner, *Ts], T]) -> Callable[[Owner, *Ts], T]:
    """The answer is kept on the first argument, as a cached property is, and goes with it."""

    @wraps(compute)
    def recall(owner: Owner, /, *arguments: *Ts) -> T:
        memory, key = vars(owner).setdefault("_remembered", {}), (compute, arguments)
        if key not in memory:
            memory[key] = compute(owner, *arguments)
        known: T = memory[key]
        return known

    return recall
