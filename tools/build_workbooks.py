"""Builds the templates and the add-in in workbooks/: `python -m tools.build_workbooks`."""

import io
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment
from pyopenvba import ExcelFile

from sheetpair.buttons.catalogue import GROUPS, LARGE
from sheetpair.resources import shipped
from sheetpair.xlsx.package import Package
from tools.macros import addin_modules, workbook_module
from tools.template import Template

_RIBBON = "customUI/customUI.xml"
_RIBBON_LINK = (
    '<Relationship Id="ribbon" Target="customUI/customUI.xml" '
    'Type="http://schemas.microsoft.com/office/2006/relationships/ui/extensibility"/>'
)


def built() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        return {
            "template.xlsx": Template(None, buttons=False).saved(),
            "template.xlsm": _macro_template(Path(folder, "template.xlsm")),
            "sheetpair.xlam": _addin(Path(folder, "sheetpair.xlam")),
        }


def parts_of(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _macro_template(path: Path) -> bytes:
    """The project is made on the finished sheets, so that each of them has its module."""
    path.write_bytes(Template(None, buttons=True).saved())
    with ExcelFile(path) as book:
        book.add_vba_project()
        _save_with(book, {"Buttons": workbook_module()})
    return Template(parts_of(path.read_bytes())["xl/vbaProject.bin"], buttons=True).saved()


def _addin(path: Path) -> bytes:
    with ExcelFile.create_new(path) as book:
        book.vba_project().delete_module("Module1")
        _save_with(book, addin_modules())
    package = Package(parts_of(path.read_bytes()))
    source = (shipped("templates") / "vba" / "ribbon.xml").read_text("utf-8")
    package.put(
        _RIBBON, Environment(autoescape=True).from_string(source).render(groups=GROUPS, large=LARGE)
    )
    links = package.text("_rels/.rels").replace(
        "</Relationships>", f"{_RIBBON_LINK}</Relationships>"
    )
    package.put("_rels/.rels", links)
    return package.zipped()


def _save_with(book: ExcelFile, modules: Mapping[str, str]) -> None:
    for name, source in modules.items():
        book.vba_project().add_module(name, source.replace("\n", "\r\n"))
    book.save()


if __name__ == "__main__":
    for name, data in built().items():
        (shipped("workbooks") / name).write_bytes(data)
