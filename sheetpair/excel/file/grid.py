"""The grid of a closed workbook. Changes gather in memory until `saved`."""

from collections.abc import Iterator
from contextlib import contextmanager

from sheetpair.engine.messages import invalid
from sheetpair.excel.file.package import WORKBOOK, Package
from sheetpair.excel.file.refill import is_stamped, refilled, stamped
from sheetpair.excel.file.splice import special_cells, spliced
from sheetpair.excel.file.styles import Styles
from sheetpair.excel.file.xml import split_sheet
from sheetpair.excel.grid import Cells, Edits
from sheetpair.excel.page import Page
from sheetpair.formats.spreadsheet import Spreadsheet


class FileGrid:
    def __init__(self, data: bytes, name: str) -> None:
        self._values = Spreadsheet(data, name)
        self._package = Package(self._values.parts)
        self._styles = Styles(self._package)
        self._parts = dict(self._values.sheet_parts)

    @property
    def is_writable(self) -> bool:
        return WORKBOOK in self._package.parts

    def sheet_names(self) -> list[str]:
        return list(self._parts or self._values.sheet_names)

    def read(self, sheet: str) -> Cells:
        lines = self._values.lines(sheet)
        if not self.is_writable:
            return Cells(lines)
        with self._known_xml(sheet):
            return Cells(lines, *special_cells(self._package.text(self._parts[sheet])))

    def is_as_filled(self, sheet: str) -> bool:
        return is_stamped(self._package.parts.get(self._parts[sheet], b""))

    def add_sheet(self, sheet: str, *, hidden: bool = False) -> None:
        with self._known_xml(sheet):
            self._parts[sheet] = self._package.add_sheet(sheet, hidden=hidden)

    def write(self, sheet: str, edits: Edits) -> None:
        part = self._parts[sheet]
        with self._known_xml(sheet):
            self._package.put(part, spliced(self._package.text(part), edits, self._styles))

    def fill(self, sheet: str, page: Page) -> None:
        package, part = self._package, self._parts[sheet]
        with self._known_xml(sheet):
            frame, old_rows = split_sheet(package.text(part))
            if old_rows.count("<f") > bool(page.freshness):
                package.drop_calculation_chain()
            package.put(part, refilled(frame, page, self._styles))
            if page.charts or "<drawing" in frame:
                from sheetpair.excel.file.charts import place_charts

                place_charts(package, part, page.charts)
            package.parts[part] = stamped(package.parts[part])

    def saved(self) -> bytes | None:
        """The new file, or None if nothing in it differs."""
        if not self._package.is_changed:
            return None
        self._package.recalculate_on_load()
        return self._package.zipped()

    @contextmanager
    def _known_xml(self, sheet: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError):
            raise invalid(
                f"{self._values.name} stores its {sheet} sheet in a form that SheetPair does not "
                "know. Save it again from Excel or LibreOffice."
            ) from None
