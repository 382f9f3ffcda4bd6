"""A person's hands in a running LibreOffice. It runs in LibreOffice's Python, as that user.

Each line of standard input is a call of a method of `Remote`, in JSON.
"""

import faulthandler
import json
import runpy
import sys
import threading
import time
import traceback
from pathlib import Path
from unittest import mock

import uno
import unohelper
from com.sun.star.accessibility import AccessibleRole as Role
from com.sun.star.awt import XCallback
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.sheet import TableFilterField
from com.sun.star.sheet.FilterOperator import EQUAL

MOST_SECONDS = 120
FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8", ".pdf": "calc_pdf_Export"}
DIALOGS = (Role.DIALOG, Role.ALERT)


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def parts(window):
    """The window and all that it holds, as a screen reader sees them."""
    context = window.AccessibleContext
    yield context
    if context.AccessibleRole not in (Role.TABLE, Role.TREE, Role.DOCUMENT_SPREADSHEET):
        for index in range(context.AccessibleChildCount):
            yield from parts(context.getAccessibleChild(index))


class Job(unohelper.Base, XCallback):
    """Work for LibreOffice's main thread, where a real click runs."""

    def __init__(self, work):
        self.work, self.done, self.error = work, threading.Event(), None

    def notify(self, _):
        try:
            self.result = self.work()
        except Exception:
            self.error = traceback.format_exc()
        finally:
            self.done.set()


class Remote:
    def __init__(self, pipe):
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        while True:
            try:
                url = f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext"
                self.context = resolver.resolve(url)
                break
            except NoConnectException:
                time.sleep(0.1)
        self.desktop, self.toolkit = self.service("frame.Desktop"), self.service("awt.Toolkit")
        self.main_thread = self.service("awt.AsyncCallback")

    def service(self, name):
        manager = self.context.ServiceManager
        return manager.createInstanceWithContext(f"com.sun.star.{name}", self.context)

    def start(self, work):
        job = Job(work)
        self.main_thread.addCallback(job, None)
        return job

    def finish(self, job):
        job.done.wait()
        if job.error:
            raise RuntimeError(job.error)
        return job.result

    def perform(self, name, *arguments):
        """Methods that wait for a dialog must leave the main thread free."""
        method = getattr(self, name)
        if name in ("click", "answer_dialog", "click_with_old_python"):
            return method(*arguments)
        return self.finish(self.start(lambda: method(*arguments)))

    def sheet(self, name):
        return self.book.Sheets.getByName(name)

    def command(self, url):
        frame = self.book.CurrentController.Frame
        self.desktop.setActiveFrame(frame)
        self.service("frame.DispatchHelper").executeDispatch(frame, url, "", 0, ())

    def open(self, path, read_only=False):
        """With no path, a blank spreadsheet."""
        url = uno.systemPathToFileUrl(path) if path else "private:factory/scalc"
        earlier = list(self.desktop.Components)
        self.book = self.desktop.loadComponentFromURL(url, "_blank", 0, options(ReadOnly=read_only))
        for book in earlier:
            if hasattr(book, "Sheets"):
                book.close(True)

    def turn_to_workbook(self, name):
        (self.book,) = (b for b in self.desktop.Components if getattr(b, "Title", "") == name)

    def workbooks(self):
        return sorted(book.Title for book in self.desktop.Components if hasattr(book, "Sheets"))

    def save(self, path):
        chosen = options(FilterName=FILTERS[Path(path).suffix])
        self.book.storeToURL(uno.systemPathToFileUrl(path), chosen)

    def click(self, action, answers):
        """Returns the text of each dialog, and the seconds until the first."""
        return self.answer_all(
            lambda: self.command(f"service:org.sheetpair.Click?{action}"), answers
        )

    def click_with_old_python(self, job_file):
        self.desktop.setActiveFrame(self.book.CurrentController.Frame)
        job = runpy.run_path(job_file)["Click"](self.context)
        with mock.patch.object(sys, "version_info", (3, 10, 14)):
            return self.answer_all(lambda: job.trigger("pair"), [])

    def answer_all(self, work, answers):
        began, said, seconds = time.perf_counter(), [], None
        job = self.start(work)
        while not job.done.wait(0.01):
            # The main thread takes up the next job once a dialog is waiting.
            reached = self.finish(self.start(time.perf_counter))
            if answered := self.answer_any(answers):
                said, seconds = said + answered, seconds or reached - began
        self.finish(job)
        return said, seconds

    def answer_dialog(self, answers):
        """Wait for a dialog that the mouse has brought up."""
        while not (said := self.answer_any(answers)):
            time.sleep(0.02)
        return said[0]

    def answer_any(self, answers):
        def answer():
            windows = map(self.toolkit.getTopWindow, range(self.toolkit.TopWindowCount))
            shown = (w for w in windows if w.isVisible() and w.AccessibleContext)
            dialogs = [w for w in shown if w.AccessibleContext.AccessibleRole in DIALOGS]
            return self.answer(dialogs[0], answers) if dialogs else []

        return self.finish(self.start(answer))

    def answer(self, window, answers):
        found = list(parts(window))
        buttons = {p.AccessibleName: p for p in found if p.AccessibleRole == Role.PUSH_BUTTON}
        fields = [p for p in found if p.AccessibleRole == Role.TEXT and hasattr(p, "setText")]
        choices = [p for p in found if p.AccessibleRole == Role.LIST]
        pressed = "OK"
        if "Yes" in buttons:
            pressed = "Yes" if answers and answers.pop(0) == "yes" else "No"
        elif "Cancel" in buttons and not answers:
            pressed = "Cancel"
        elif "Cancel" in buttons:
            pressed = next(name for name in ("Open", "Save", "Select", "OK") if name in buttons)
            self.fill_in(choices, fields, answers.pop(0))
        text = window.MessageText if hasattr(window, "MessageText") else ""
        labels = (p.AccessibleName for p in found if p.AccessibleRole == Role.LABEL)
        said = text or next(labels, "")
        buttons[pressed].doAccessibleAction(0)
        return [said]

    def fill_in(self, choices, fields, answer):
        if fields:
            fields[-1].setText(answer)
            return
        (listed,) = choices
        names = [
            listed.getAccessibleChild(index).AccessibleContext.AccessibleName.casefold()
            for index in range(listed.AccessibleChildCount)
        ]
        matching = [n for n, name in enumerate(names) if name.startswith(answer.casefold())]
        listed.selectAccessibleChild(int(answer) - 1 if answer.isdigit() else matching[0])

    def sheets(self, only_visible=False):
        return [sheet.Name for sheet in self.book.Sheets if sheet.IsVisible or not only_visible]

    def cells(self, name):
        cursor = self.sheet(name).createCursor()
        cursor.gotoEndOfUsedArea(False)
        end = cursor.RangeAddress
        return self.sheet(name).getCellRangeByPosition(0, 0, end.EndColumn, end.EndRow).DataArray

    def type(self, name, cells):
        for address, value in cells.items():
            cell = self.sheet(name).getCellRangeByName(address)
            if isinstance(value, int | float):
                cell.Value = value
            else:
                cell.String = value or ""

    def get(self, name, address, attribute):
        return getattr(self.sheet(name).getCellRangeByName(address), attribute)

    def set(self, name, address, attribute, value):
        setattr(self.sheet(name).getCellRangeByName(address), attribute, value)

    def select(self, name, address):
        self.book.CurrentController.select(self.sheet(name).getCellRangeByName(address))

    def selected(self):
        return self.book.CurrentController.Selection.AbsoluteName.replace("$", "")

    def columns_in_sight(self):
        view = self.book.CurrentController
        shown = view.getByIndex(view.Count - 1).VisibleRange
        return shown.StartColumn, shown.EndColumn

    def height(self, name, row):
        """In hundredths of a millimetre."""
        return self.sheet(name).Rows.getByIndex(row - 1).Height

    def delete_sheet(self, name):
        self.book.Sheets.removeByName(name)

    def rename_sheet(self, name, new_name):
        self.sheet(name).Name = new_name

    def protect(self, name):
        self.sheet(name).protect("")

    def merge_cells(self, name, area):
        self.sheet(name).getCellRangeByName(area).merge(True)

    def add_filter(self, name, area):
        address = self.sheet(name).getCellRangeByName(area).RangeAddress
        unnamed = self.book.getPropertyValue("UnnamedDatabaseRanges")
        unnamed.setByTable(address)
        unnamed.getByTable(address.Sheet).AutoFilter = True

    def filter(self, name, area, column, value):
        self.add_filter(name, area)
        cells = self.sheet(name).getCellRangeByName(area)
        chosen = cells.createFilterDescriptor(True)
        chosen.ContainsHeader = True
        chosen.FilterFields = (TableFilterField(Field=column, Operator=EQUAL, StringValue=value),)
        cells.filter(chosen)

    def copy(self, name, area):
        self.select(name, area)
        self.command(".uno:Copy")

    def fill_screen(self, width, height):
        window = self.book.CurrentController.Frame.ContainerWindow
        window.setPosSize(0, 0, width, height, 15)
        window.setFocus()

    def find_on_screen(self, label):
        """The middle of a button of the toolbar, or of a menu."""
        for part in parts(self.book.CurrentController.Frame.ContainerWindow):
            if part.AccessibleName == label and part.AccessibleRole == Role.PUSH_BUTTON:
                corner, size = part.LocationOnScreen, part.Size
                return corner.X + size.Width // 2, corner.Y + size.Height // 2
        return None

    def menu(self):
        """The labels in the SheetPair menu."""
        window = self.book.CurrentController.Frame.ContainerWindow
        (menu,) = (
            p
            for p in parts(window)
            if (p.AccessibleRole, p.AccessibleName) == (Role.MENU, "SheetPair")
        )
        return [p.AccessibleName for p in parts(menu) if p.AccessibleRole == Role.MENU_ITEM]


def main():
    faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
    remote = Remote(sys.argv[1])
    faulthandler.cancel_dump_traceback_later()
    for line in sys.stdin:
        # A dialog that nobody answers would hold the test for ever.
        faulthandler.dump_traceback_later(MOST_SECONDS, exit=True)
        try:
            answer = [True, remote.perform(*json.loads(line))]
        except Exception:
            answer = [False, traceback.format_exc()]
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
