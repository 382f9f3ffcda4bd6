"""The extension for LibreOffice Calc, built from this installation of SheetPair."""

import io
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sheetpair.buttons.catalogue import GROUPS
from sheetpair.resources import shipped
from sheetpair.version import __version__

EXTENSION = "sheetpair.oxt"
IDENTIFIER = "org.sheetpair.calc"
INSIDE = (
    *("anyascii", "chardet", "et_xmlfile", "filelock", "jinja2", "justhtml"),
    *("markupsafe", "openpyxl", "pgn_read", "platformdirs", "pyshp"),
)
"""The packages that an event's buttons need. Each works without its compiled parts."""
_COMPILED = (".so", ".pyd", ".dylib", ".dll", ".pyc", ".c", ".pyi")
_TEMPLATES = ("template.xlsx", "template.xlsm")


def extension() -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in [*_declarations(), *sorted(_packages())]:
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    return packed.getvalue()


def _declarations() -> Iterator[tuple[str, bytes]]:
    from jinja2 import Environment

    facts = {
        "identifier": IDENTIFIER,
        "version": __version__,
        "calc": "com.sun.star.sheet.SpreadsheetDocument",
        "menu": GROUPS.values(),
        "toolbar": [[b for b in buttons if not b.is_rare] for buttons in GROUPS.values()],
    }
    for name, content in _files_in(shipped("templates") / "calc"):
        if not name.endswith(".py"):
            template = Environment(autoescape=True).from_string(content.decode())
            content = template.render(facts).encode()
        yield name, content


def _packages() -> Iterator[tuple[str, bytes]]:
    own = {
        **dict(_files_in(Path(__file__).parents[1], without=("templates", "workbooks"))),
        **dict(_files_in(shipped("templates"), "templates/", without=("calc", "vba"))),
        **{f"workbooks/{name}": (shipped("workbooks") / name).read_bytes() for name in _TEMPLATES},
    }
    yield from ((f"packages/sheetpair/{name}", content) for name, content in own.items())
    for package in INSIDE:
        for file in distribution(package).files or ():
            # The licence is among the metadata. Scripts lie outside the folder, behind "..".
            is_record = file.name in ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")
            if not (is_record or file.suffix in _COMPILED or file.parts[0] == ".."):
                yield f"packages/{file.as_posix()}", file.read_binary()


def _files_in(
    folder: Path, prefix: str = "", without: tuple[str, ...] = ()
) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and path.suffix not in _COMPILED and name.parts[0] not in without:
            yield prefix + name.as_posix(), path.read_bytes()
