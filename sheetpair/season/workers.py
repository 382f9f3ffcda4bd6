"""Running one function over many files, on all cores."""

import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, Self, TypeVar

from sheetpair.model.messages import refused

T = TypeVar("T")
StageProgress = Callable[[str, int, int], None]
"""Is told the stage, how many files of it are done, and how many it has."""

_MOST_PROCESSES = 61
"""Windows cannot wait for more."""
_FILES_PER_PROCESS = 4
"""Starting a process takes as long as a few files."""


class Workers:
    """The processes start when there is first enough to do, and serve every later stage."""

    def __init__(self, jobs: int, progress: StageProgress | None) -> None:
        self._jobs = jobs
        self._progress = progress or (lambda *_: None)
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def run(self, stage: str, work: Callable[..., T], calls: Sequence[Sequence[Any]]) -> list[T]:
        """The result of `work` for each set of arguments, in their order."""
        results: list[T] = []
        if not calls:
            return results
        count = self._jobs or min(os.cpu_count() or 1, len(calls) // _FILES_PER_PROCESS)
        count = min(count, len(calls), _MOST_PROCESSES)
        if count > 1 and not self._pool:
            # Spawned everywhere, as on Windows and macOS, so that all systems behave alike.
            self._pool = ProcessPoolExecutor(count, get_context("spawn"), _leave_ctrl_c_to_parent)
        self._progress(stage, 0, len(calls))
        try:
            for result in (self._pool.map if self._pool else map)(work, *zip(*calls, strict=True)):
                results.append(result)
                self._progress(stage, len(results), len(calls))
        except BrokenExecutor:
            raise refused(
                "One of the processes was ended, perhaps for lack of memory. Try again with "
                "--jobs 1."
            ) from None
        return results


def _leave_ctrl_c_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
