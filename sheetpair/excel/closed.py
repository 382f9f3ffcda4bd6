"""The backend for a closed workbook. Changes gather in memory until `saved`."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager

from sheetpair.model.messages import invalid
from sheetpair.model.records import PLAYERS
from sheetpair.model.text import fold_heading
from sheetpair.xlsx.charts import place_charts
from sheetpair.xlsx.edits import Cells, Edits, ListArea, ListKind, Position
from sheetpair.xlsx.package import Package
from sheetpair.xlsx.page import Page
from sheetpair.xlsx.reader import WORKBOOK, Spreadsheet
from sheetpair.xlsx.refill import is_stamped, refilled, stamped, unstamped
from sheetpair.xlsx.splice import (
    filter_area,
    has_total_row,
    resized_table,
    special_cells,
    spliced,
    table_area,
    with_filter_area,
    without_hiding_merges,
)
from sheetpair.xlsx.stale import marked, stale_cells
from sheetpair.xlsx.stylesheet import Styles
from sheetpair.xlsx.view import SheetView, viewed, with_tab_selected
from sheetpair.xlsx.xml import joined_sheet, rows_span, sheet_frame

_STRICT_NAMESPACE = "http://purl.oclc.org/ooxml/spreadsheetml/main"
_FRESHNESS_FORMULA = re.compile(rb'<c r="A2"[^>]*><f[\s>]')


class ClosedWorkbook:
    def __init__(self, data: bytes, name: str) -> None:
        self._values = Spreadsheet(data, name)
        self.package = Package(self._values.parts)
        self._styles = Styles(self.package)
        self._parts = dict(self._values.sheet_parts)
        self._written: dict[str, Edits] = {}
        self._stale: dict[str, set[Position]] = {}
        self._as_filled: dict[str, bool] = {}

    @property
    def is_writable(self) -> bool:
        return WORKBOOK in self.package

    def part_of(self, sheet: str) -> str:
        return self._parts[sheet]

    def sheet_names(self) -> list[str]:
        return list(self._parts or self._values.sheet_names)

    def read_ahead(self, sheets: Iterable[str]) -> None:
        """A hint that these will be read, in this order, unless they are as filled."""
        for sheet in sheets:
            if sheet in self._parts and not self.is_as_filled(sheet):
                self._values.read_ahead(sheet)

    def read(self, sheet: str) -> Cells:
        lines = self._values.lines(sheet, is_list=fold_heading(sheet) == fold_heading(PLAYERS))
        if not self.is_writable:
            return Cells(lines)
        with self._known_xml(sheet):
            return Cells(lines, *special_cells(self.package.xml(self._parts[sheet])))

    def list_areas(self, sheet: str) -> list[ListArea]:
        if not self.is_writable:
            return []
        with self._known_xml(sheet):
            found = [
                ListArea(
                    ListKind.TABLE_WITH_TOTAL_ROW if has_total_row(table) else ListKind.TABLE,
                    table_area(table),
                )
                for table in self._tables(sheet).values()
            ]
            filtered = filter_area(sheet_frame(self.package.xml(self._parts[sheet])))
        # This is the last that reading asks of a sheet.
        self.package.forget_large(self._parts[sheet])
        return [*found, ListArea(ListKind.FILTER, filtered)] if filtered else found

    def is_as_filled(self, sheet: str) -> bool:
        part = self._parts.get(sheet, "")
        if sheet not in self._as_filled and part in self.package:
            self._as_filled[sheet] = is_stamped(self.package.data(part))
            if self._as_filled[sheet]:
                self.package.forget_large(part)
        return self._as_filled.get(sheet, False)

    def stale_cells(self, sheet: str, headings: Mapping[str, int]) -> Collection[Position]:
        """Those found are marked when the file is saved, so that later readings find them too."""
        if not self.is_writable:
            return ()
        with self._known_xml(sheet):
            xml = self.package.xml(self._parts[sheet])
            self._stale[sheet] = stale_cells(sheet, xml, self._written, headings)
        return self._stale[sheet]

    def add_sheet(self, sheet: str, *, hidden: bool = False) -> None:
        with self._known_xml(sheet):
            self._parts[sheet] = self.package.add_sheet(sheet, hidden=hidden)

    def write(self, sheet: str, edits: Edits) -> None:
        package, part = self.package, self._parts[sheet]
        with self._known_xml(sheet):
            self._written[sheet], self._as_filled[sheet] = edits, False
            frame, above, changed = spliced(package.xml(part), edits, self._styles)
            frame = without_hiding_merges(frame, edits)
            tables = {table_area(xml): name for name, xml in self._tables(sheet).items()}
            for (kind, area), grown in edits.resized.items():
                if kind is ListKind.FILTER:
                    frame = with_filter_area(frame, grown)
                    package.name_filter_area(self.sheet_names().index(sheet), str(grown))
                else:
                    table = tables[area]
                    package.put(table, resized_table(package.text(table), grown, edits))
            package.put(part, joined_sheet(frame, above, changed))
        package.forget_large(part)

    def fill(self, sheet: str, page: Page) -> None:
        package, part = self.package, self._parts[sheet]
        package.pack_ahead()
        with self._known_xml(sheet):
            old = package.xml(part)
            if not is_stamped(old) and _has_formulas_to_lose(old, page):
                package.drop_calculation_chain()
            package.put(part, refilled(old, page, self._styles))
            if page.charts or "<drawing" in sheet_frame(old):
                place_charts(package, part, page.charts)
            package.put(part, stamped(package.data(part)))
        self._as_filled[sheet] = True

    def set_view(self, sheet: str, view: SheetView) -> None:
        package, names = self.package, self.sheet_names()
        with self._known_xml(sheet):
            if view.rows or view.columns or view.cursor:
                self._change_view(sheet, lambda xml: viewed(xml, view))
            if view.hidden is not None:
                package.hide_sheet(names.index(sheet), view.hidden)
            if view.in_front:
                self._turn_to(sheet, view.may_leave)

    def _turn_to(self, sheet: str, may_leave: Collection[str]) -> None:
        names, active = self.sheet_names(), self.package.active_tab
        if active is None or active >= len(names) or names[active] not in {*may_leave} - {sheet}:
            return
        self._change_view(names[active], lambda xml: with_tab_selected(xml, False))
        self._change_view(sheet, lambda xml: with_tab_selected(xml, True))
        self.package.activate_tab(names.index(sheet))

    def _change_view(self, sheet: str, change: Callable[[bytes], bytes]) -> None:
        part, was_as_filled = self._parts[sheet], self.is_as_filled(sheet)
        xml = change(unstamped(self.package.xml(part)))
        self.package.put(part, stamped(xml) if was_as_filled else xml)
        self.package.forget_large(part)

    def saved(self) -> bytes | None:
        """The new file, or None if nothing in it differs."""
        if not self.package.is_changed:
            return None
        if _STRICT_NAMESPACE in self.package.text(WORKBOOK):
            raise invalid(
                f"{self._values.name} is saved as Strict Open XML, which SheetPair cannot change. "
                "Save it as an ordinary Excel Workbook."
            )
        for sheet, cells in self._stale.items():
            if cells:
                part = self._parts[sheet]
                self.package.put(part, marked(self.package.xml(part), cells))
        self.package.recalculate_on_load()
        return self.package.zipped()

    def _tables(self, sheet: str) -> dict[str, str]:
        parts = self.package.related(self._parts[sheet], "table").values()
        return {part: self.package.text(part) for part in parts}

    @contextmanager
    def _known_xml(self, sheet: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError):
            raise invalid(
                f"{self._values.name} stores its {sheet} sheet in a form that SheetPair does not "
                "know. Save it again from Excel or LibreOffice."
            ) from None


def _has_formulas_to_lose(sheet: bytes, page: Page) -> bool:
    rows = rows_span(sheet)
    stays = page.freshness and _FRESHNESS_FORMULA.search(sheet, rows.start, rows.start + 10_000)
    return sheet.count(b"<f", rows.start, rows.stop) > bool(stays)
