"""Putting the buttons into each spreadsheet program that this computer may have."""

from collections.abc import Callable, Iterable

from sheetpair.buttons import install, libreoffice
from sheetpair.buttons.install import Machine
from sheetpair.model.messages import Level, Message, SheetPairError, refused


def set_up(machine: Machine) -> list[Message]:
    return _in_each(machine, install.set_up, libreoffice.install)


def remove(machine: Machine) -> list[Message]:
    return _in_each(machine, install.remove, libreoffice.remove)


def _in_each(
    machine: Machine,
    in_excel: Callable[[Machine], list[Message]],
    in_libreoffice: Callable[[str], list[Message]],
) -> list[Message]:
    require_a_program(machine)
    # LibreOffice is first, as removing the add-in may remove the Python that runs this.
    try:
        messages = in_libreoffice(machine.unopkg) if machine.unopkg else []
    except SheetPairError as error:
        messages = beside_excel(machine, error.messages)
    return [*messages, *(in_excel(machine) if machine.may_have_excel else ())]


def require_a_program(machine: Machine) -> None:
    if not (machine.may_have_excel or machine.unopkg):
        raise refused(
            "The buttons need LibreOffice, or Excel on Windows or macOS. Here, use the commands: "
            "they do the same to the closed workbook."
        )


def beside_excel(machine: Machine, messages: Iterable[Message]) -> list[Message]:
    """Where the buttons work in Excel, a problem with LibreOffice is only a warning."""
    return [
        m._replace(level=Level.WARNING) if m.is_problem and machine.may_have_excel else m
        for m in messages
    ]
