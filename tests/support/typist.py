"""Reading and typing cells of a closed workbook, with no SheetPair code.

openpyxl loads and saves every sheet, which would be most of the time of a long day.
"""

import re
from xml.etree import ElementTree

from openpyxl.utils import coordinate_to_tuple
from python_calamine import CalamineWorkbook

from tests.support.workbooks import NS, part_of, parts_of, write_parts

ElementTree.register_namespace("", NS.strip("{}"))


def values_of(path, sheet):
    """The rows from A1 on. An empty cell is None, and a whole number an int."""
    with CalamineWorkbook.from_path(path) as book:
        found = book.get_sheet_by_name(sheet, load_merged_cells=False)
        return [list(map(_plain, row)) for row in found.to_python(skip_empty_area=False)]


def _plain(cell):
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return None if cell == "" else cell


def type_into(path, sheet, cells):
    """Save text, numbers, True or None by address. As in any program, XML comments are lost."""
    parts = {name: re.sub(rb"<!--.*?-->", b"", data) for name, data in parts_of(path).items()}
    part = part_of(parts, sheet)
    tree = ElementTree.fromstring(parts[part])
    for address, value in cells.items():
        row = _child(tree.find(f"{NS}sheetData"), "row", str(coordinate_to_tuple(address)[0]), int)
        _fill(_child(row, "c", address, coordinate_to_tuple), value)
    for extent in tree.findall(f"{NS}dimension"):
        tree.remove(extent)
    write_parts(path, parts | {part: ElementTree.tostring(tree, "utf-8")})


def _child(parent, tag, reference, order):
    """The row or cell, which is put in its place if it is new."""
    found = parent.find(f"{NS}{tag}[@r='{reference}']")
    if found is None:
        found = ElementTree.SubElement(parent, NS + tag, r=reference)
        parent[:] = sorted(parent, key=lambda child: order(child.get("r")))
    return found


def _fill(cell, value):
    cell[:] = []
    cell.attrib.pop("t", None)
    if isinstance(value, str):
        cell.set("t", "inlineStr")
        text = ElementTree.SubElement(ElementTree.SubElement(cell, f"{NS}is"), f"{NS}t")
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        text.text = value
    elif value is not None:
        cell.set("t", "b" if isinstance(value, bool) else "n")
        ElementTree.SubElement(cell, f"{NS}v").text = str(value + 0)
