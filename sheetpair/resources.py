"""The files that ship with the package."""

from pathlib import Path


def shipped(folder: str) -> Path:
    """`templates` or `workbooks`: inside an installed package, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
