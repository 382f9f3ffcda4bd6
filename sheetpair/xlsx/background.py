"""Parsing and compressing large sheets on a second core. Both let go of Python's lock."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor

WORTH_A_THREAD = 200_000
"""Bytes of XML."""


def worker() -> "Executor":
    """One thread, which ends when the executor is no longer referred to."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1)
