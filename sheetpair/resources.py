"""What is installed with the package."""

from importlib.util import find_spec
from pathlib import Path

from sheetpair.model.messages import refused

FULL_INSTALLATION = ("numpy", "pandas")
"""The packages that the extension for LibreOffice lacks."""


def shipped(folder: str) -> Path:
    """`templates` or `workbooks`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def has_full_installation() -> bool:
    return all(map(find_spec, FULL_INSTALLATION))


def require_full_installation(what: str) -> None:
    if not has_full_installation():
        raise refused(
            f"{what} needs the full installation of SheetPair, with its buttons in Excel or its "
            "commands."
        )
