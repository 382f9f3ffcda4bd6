"""Run a chess or Go tournament in one Excel workbook. What this module exports is the API."""

from typing import TYPE_CHECKING

from sheetpair.version import __version__

if TYPE_CHECKING:
    from sheetpair.api import Level, Message, SheetPairError, Tournament, new, open

__all__ = ["Level", "Message", "SheetPairError", "Tournament", "__version__", "new", "open"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command or a click pays only for what it runs.
    if name not in __all__:
        raise AttributeError(f"module 'sheetpair' has no attribute '{name}'")
    from sheetpair import api

    return getattr(api, name)
