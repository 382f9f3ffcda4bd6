"""The licence notices of what the installer brings, taken from the packages themselves."""

import json
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from importlib.metadata import PathDistribution
from pathlib import Path
from typing import NamedTuple

_IS_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_TEXT = (".rtf", ".docx")
_PUBLIC_DOMAIN = ("blessing",)
"""SQLite's name for it."""
_INTRODUCTION = """\
SheetPair's installer brings the software below, each under its own licence.
The installer itself is made with NSIS, under the zlib/libpng licence.
xlwings' PRO part is left out.
"""


class Notice(NamedTuple):
    name: str
    version: str
    text: str


def of_conda_packages(prefix: Path, left_out: Collection[str]) -> Iterator[Notice]:
    for record in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] not in left_out:
            text = _text_of(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            if package["license"] in _PUBLIC_DOMAIN:
                text = text or "In the public domain."
            yield Notice(package["name"], package["version"], text)


def of_wheels(site_packages: Path) -> Iterator[Notice]:
    for record in site_packages.glob("*.dist-info"):
        wheel = PathDistribution(record)
        if wheel.name != "sheetpair":
            files = (p for p in record.rglob("*") if _IS_NOTICE.search(str(p.relative_to(record))))
            yield Notice(wheel.name, wheel.version, _text_of(files))


def _text_of(paths: Iterable[Path]) -> str:
    files = (path for path in paths if path.is_file() and path.suffix.lower() not in _NOT_TEXT)
    return "\n\n".join(f"[{path.name}]\n\n{_read(path).strip()}" for path in sorted(files))


def _read(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        return path.read_text("cp1252", "replace")


def page(notices: Iterable[Notice]) -> str:
    """All of them as one text. A package without one stops the build."""
    parts = [_INTRODUCTION]
    for name, version, text in sorted(notices, key=lambda notice: notice.name.casefold()):
        if not text:
            sys.exit(f"{name} {version} has no licence notice, so it cannot be shipped.")
        parts.append(f"{'=' * 78}\n{name} {version}\n{'=' * 78}\n\n{text}\n")
    return "\n".join(parts)
