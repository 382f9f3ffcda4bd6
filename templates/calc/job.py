"""The component that the extension's menu and toolbar call. Any Python 3 must be able to run it."""

import sys
import traceback
from pathlib import Path

import uno
import unohelper
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK
from com.sun.star.awt.MessageBoxType import ERRORBOX
from com.sun.star.task import XJobExecutor

OLDEST_PYTHON = (3, 11)
TOO_OLD = (
    "SheetPair needs Python 3.11 or newer, and this LibreOffice has Python {}.{}. Install the "
    "latest LibreOffice from libreoffice.org. The workbook has not been touched."
)
BROKEN = "SheetPair could not start. Install its extension again, and restart LibreOffice.\n\n{}"


class Click(unohelper.Base, XJobExecutor):
    def __init__(self, context: object, *arguments: object) -> None:
        self.context = context

    def trigger(self, action: str) -> None:
        if sys.version_info < OLDEST_PYTHON:
            self.tell(TOO_OLD.format(*sys.version_info))
            return
        try:
            # First, as on Linux the system may have older copies of the packages inside.
            packages = self.packages()
            if packages not in sys.path:
                sys.path.insert(0, packages)
            from sheetpair.buttons.calc_entry import main

            main(action)
        except Exception:
            # LibreOffice would say nothing at all.
            self.tell(BROKEN.format(traceback.format_exc().splitlines()[-1]))

    def packages(self) -> str:
        extensions = self.context.getByName(
            "/singletons/com.sun.star.deployment.PackageInformationProvider"
        )
        folder = uno.fileUrlToSystemPath(extensions.getPackageLocation("org.sheetpair.calc"))
        return str(Path(folder, "packages"))

    def tell(self, text: str) -> None:
        desktop = self.context.getByName("/singletons/com.sun.star.frame.theDesktop")
        window = desktop.CurrentFrame.ContainerWindow
        window.Toolkit.createMessageBox(window, ERRORBOX, BUTTONS_OK, "SheetPair", text).execute()


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Click, "org.sheetpair.Click", ("com.sun.star.task.Job",))
