"""Catalogues name their entries as text, so that a command loads only the code it runs."""

from importlib import import_module
from typing import Any


def load(address: str) -> Any:  # noqa: ANN401 - each catalogue types its own entries
    """The object at `module:name`, the module being relative to the package."""
    module, name = address.split(":")
    return getattr(import_module(f"sheetpair.{module}"), name)
