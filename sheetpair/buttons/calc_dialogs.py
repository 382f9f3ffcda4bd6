"""The dialogs of a click in LibreOffice."""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import uno

from sheetpair.buttons.host import TITLE
from sheetpair.excel.calc.office import UnoObject, constant, enum, service, set_properties

# Dialogs are measured in quarters of a character's width and eighths of its height.
_WIDTH, _MARGIN, _LINE, _BUTTON_WIDTH, _BUTTON_HEIGHT = 300, 8, 10, 50, 14
_CHARACTERS_PER_LINE = 76
_MOST_OPTIONS_IN_SIGHT = 14
_OK, _CANCEL = 1, 2
_TEXT = "text/plain;charset=utf-16"


class CalcDialogs:
    def __init__(self, window: UnoObject) -> None:
        self._window = window

    def tell(self, text: str, *, is_problem: bool) -> None:
        self._message("WARNINGBOX" if is_problem else "INFOBOX", text, "BUTTONS_OK")

    def confirm(self, question: str) -> bool:
        answer = self._message("QUERYBOX", question, "BUTTONS_YES_NO", "DEFAULT_BUTTON_NO")
        return answer == constant("awt.MessageBoxResults.YES")

    def ask_text(self, question: str, suggested: str = "") -> str:
        field = self._ask(question, "Edit", _BUTTON_HEIGHT, Text=suggested)
        return str(field["Text"]).strip() if field else ""

    def choose(self, question: str, options: Sequence[str]) -> int | None:
        height = _LINE * min(len(options), _MOST_OPTIONS_IN_SIGHT) + _MARGIN
        field = self._ask(
            question,
            "ListBox",
            height,
            StringItemList=uno.Any("[]string", tuple(options)),
            SelectedItems=uno.Any("[]short", (0,)),
        )
        return int(field["SelectedItems"][0]) if field and field["SelectedItems"] else None

    def ask_file(self, title: str) -> Path | None:
        return _picked(_file_picker("FILEOPEN_SIMPLE"), title)

    def ask_folder(self, title: str) -> Path | None:
        picker = service("ui.dialogs.FolderPicker")
        picker.setTitle(title)
        return _path(picker.getDirectory()) if picker.execute() else None

    def ask_where_to_save(self, title: str, suggested: Path) -> Path | None:
        picker = _file_picker("FILESAVE_SIMPLE")
        if suggested.parent.is_dir():
            picker.setDisplayDirectory(uno.systemPathToFileUrl(str(suggested.parent.resolve())))
        picker.setDefaultName(suggested.name)
        return _picked(picker, title)

    def clipboard_text(self) -> str:
        contents = service("datatransfer.clipboard.SystemClipboard").getContents()
        flavours = contents.getTransferDataFlavors() if contents else ()
        text = next((flavour for flavour in flavours if flavour.MimeType == _TEXT), None)
        return str(contents.getTransferData(text)) if text else ""

    def _message(self, kind: str, text: str, *buttons: str) -> int:
        box = self._window.Toolkit.createMessageBox(
            self._window,
            enum(f"awt.MessageBoxType.{kind}"),
            sum(constant(f"awt.MessageBoxButtons.{name}") for name in buttons),
            TITLE,
            text,
        )
        try:
            return int(box.execute())
        finally:
            box.dispose()

    def _ask(self, question: str, kind: str, height: int, **state: object) -> dict[str, UnoObject]:
        """Show a question over one field. Returns the field's `state`, or nothing if cancelled."""
        lines = sum(
            len(textwrap.wrap(line, _CHARACTERS_PER_LINE)) or 1 for line in question.splitlines()
        )
        model = service("awt.UnoControlDialogModel")
        inner, top = _WIDTH - 2 * _MARGIN, _MARGIN + lines * _LINE + _MARGIN // 2
        label = _control(model, "FixedText", _MARGIN, _MARGIN, inner, lines * _LINE)
        set_properties(label, Label=question, MultiLine=True, NoLabel=True)
        field = _control(model, kind, _MARGIN, top, inner, height)
        for name, value in state.items():
            uno.invoke(field, "setPropertyValue", (name, value))
        top += height + _MARGIN
        for from_right, role in ((2, _OK), (1, _CANCEL)):
            left = _WIDTH - from_right * (_BUTTON_WIDTH + _MARGIN)
            button = _control(model, "Button", left, top, _BUTTON_WIDTH, _BUTTON_HEIGHT)
            button.PushButtonType, button.DefaultButton = role, role == _OK
            button.Label = "OK" if role == _OK else "Cancel"
        set_properties(model, Title=TITLE, Width=_WIDTH, Height=top + _BUTTON_HEIGHT + _MARGIN)
        dialog = service("awt.UnoControlDialog")
        dialog.setModel(model)
        dialog.createPeer(self._window.Toolkit, self._window)
        _centre(dialog, self._window)
        try:
            return {name: getattr(field, name) for name in state} if dialog.execute() else {}
        finally:
            dialog.dispose()


def _centre(dialog: UnoObject, window: UnoObject) -> None:
    own, around = dialog.PosSize, window.PosSize
    left, top = (around.Width - own.Width) // 2, (around.Height - own.Height) // 2
    dialog.setPosSize(max(left, 0), max(top, 0), 0, 0, constant("awt.PosSize.POS"))


def _control(
    dialog: UnoObject, kind: str, left: int, top: int, width: int, height: int
) -> UnoObject:
    control = dialog.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
    set_properties(control, PositionX=left, PositionY=top, Width=width, Height=height)
    dialog.insertByName(f"{kind} {left}", control)
    return control


def _file_picker(template: str) -> UnoObject:
    return service("ui.dialogs.FilePicker", constant(f"ui.dialogs.TemplateDescription.{template}"))


def _picked(picker: UnoObject, title: str) -> Path | None:
    picker.setTitle(title)
    return _path(picker.getSelectedFiles()[0]) if picker.execute() else None


def _path(url: str) -> Path:
    return Path(uno.fileUrlToSystemPath(url))
