"""A workbook to hand to anybody: the computed sheets, and nothing that was typed beside them."""

from pathlib import Path

from sheetpair.excel.computed_sheets import page_tables
from sheetpair.model.event import Event
from sheetpair.model.messages import invalid
from sheetpair.reports.workbook import workbook_bytes
from sheetpair.tables.table import Table
from sheetpair.tables.view import View


def public_copy(event: Event, view: View) -> bytes:
    """Made anew from the tables, so that no hidden sheet, comment or old text can come along."""
    pages = page_tables(event, view).items()
    sheets = {sheet: tables for sheet, tables in pages if any(table.rows for table in tables)}
    nothing = {"Standings": [Table("Nobody has entered yet.", [], [])]}
    return workbook_bytes(sheets or nothing, event.settings.event)


def require_fit_name(target: Path, source: Path, *, replace: bool) -> None:
    if target.suffix.lower() != ".xlsx":
        raise invalid(f"The public copy cannot be called {target.name}. End its name in .xlsx.")
    if target.exists() and target.samefile(source):
        raise invalid(f"The public copy would replace the event, {source}. Choose another place.")
    if target.exists() and not replace:
        raise invalid(f"{target} exists already. Choose another name, or add --force.")
