"""Writes the reference pages that follow from declarations: `python -m tools.build_docs`."""

from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path

import click

from sheetpair.buttons.catalogue import GROUPS
from sheetpair.cli.main import COMMANDS, main
from sheetpair.model.settings import TOPICS
from sheetpair.tables.catalogue import TABLES

DOCS = Path(__file__).parents[1] / "docs" / "reference"
_GENERATED = "<!-- Written by tools/build_docs.py. Change the declarations, not this page. -->"

_SETTINGS_INTRO = """\
Type a value on the Settings sheet, or run `sheetpair set EVENT "NAME=VALUE"`. A blank means the
default. A value under a section's name (`--section`) holds for that section alone. Names match
whatever their case, spacing and hyphens. A value that the system or the game does not use gets a
warning.

A **locked** setting would alter pairings or scores already made, so it cannot change once its
section has started. To override, answer Yes after a click or add `--force`.
"""

_BUTTONS_INTRO = """\
The buttons are on Excel's **SheetPair** tab and in Calc's **SheetPair** menu. Those marked \\* are
in their group's menu in Excel, and not on the toolbar in Calc. They have
[never been run in real Excel](../internals/verification.md#the-buttons-in-excel).

An `.xlsm` event also has buttons on Players, Rounds and Settings; they pass the click on to Excel's
add-in. Prefer `.xlsx` for mailing, since Windows blocks the macros of mailed files.
"""

_BUTTONS_OUTRO = """\
## What a click does

- It checks everything, writes what differs, and turns to the sheet or the cell in question.
- It clears a filter on a sheet that it writes to, and says so: Excel scrambles a block that is
  written over filtered rows. It names a protected sheet and writes nothing.
- It keeps a backup but does not save the workbook. In Calc, and in Excel on macOS, the backup is
  of the last saved state, so a workbook that is only online gets none.
- A second click while one is running does nothing.
- If anything fails partway, the values are put back. The message names `sheetpair.log`, which has
  the details.

| In Excel | In Calc |
|---|---|
| A click clears Excel's own undo list, as any macro does. Use SheetPair's **Undo**. | One Ctrl+Z takes back a whole click. |
| If Excel is busy, a click waits: 20 seconds on Windows, and as long as it takes on macOS. | A result that is typed without Enter is taken. |

A workbook on OneDrive or SharePoint need not be synced. Print and Export write beside the workbook
if it has a file on this computer, and otherwise into `SheetPair` in Documents.
"""

_COMMANDS_INTRO = """\
`EVENT` is a workbook. `FILE` is a workbook or [another program's file](files.md). Commands work on
the closed file and refuse one that is open. Each one that writes also refills the computed sheets.

| Exit status | Meaning |
|---|---|
| 0 | Done. |
| 1 | Understood, but not done or not clean: results missing, no legal pairing, findings, conflicts, one section held up. |
| 2 | Bad input or usage. |

Data goes to standard output and messages to standard error. `--set` stores a setting in `new` and
`convert`; elsewhere it holds for one run. `SHEETPAIR_DATA` names another folder for backups, and
`SHEETPAIR_DEBUG=1` shows the traceback of a fault in SheetPair itself.
"""

_TABLES_OUTRO = """\
CSV is UTF-8 with decimal points. Text that Excel would run as a formula gets an apostrophe in front;
JSON has it unchanged. These columns come first and keep their order in every release:

| Table | Columns |
|---|---|
| `players` | `Section, SNo, ID, Name, Rating` |
| `pairings` | `Section, Round, Board, White ID, White, Result, Black, Black ID` |
| `standings` | `Section, Rank, SNo, ID, Name, Rating, Points`, one for each tie-break, `Performance`, `Change` and, once the section is over, `Fitted` |
| `ratings` | `Section, ID, Name, Start, Games, Running, Performance, Fitted` |

Standings take in a round from its first result, so byes do not show before the games begin.
"""


def _settings() -> Iterator[str]:
    yield from (_GENERATED, "# Settings", "", _SETTINGS_INTRO)
    for topic, settings in TOPICS.items():
        yield from (
            f"## {topic}",
            "",
            "| Setting | Choices | Default | What it does |",
            "|---|---|---|---|",
        )
        for setting in settings:
            default = setting.default if isinstance(setting.default, str) else ""
            name = f"`{setting.name}`{' (locked)' * bool(setting.locked)}"
            yield f"| {name} | {', '.join(setting.choices)} | {default} | {setting.help} |"
        yield ""


def _buttons() -> Iterator[str]:
    yield from (_GENERATED, "# Buttons", "", _BUTTONS_INTRO)
    yield from ("| Group | Button | What it does |", "|---|---|---|")
    for group, buttons in GROUPS.items():
        for button in buttons:
            mark = "\\*" * button.is_rare
            yield f"| {group * (button is buttons[0])} | **{button.label}**{mark} | {button.tip} |"
    yield from ("", _BUTTONS_OUTRO)


def _commands() -> Iterator[str]:
    yield from (_GENERATED, "# Commands", "", _COMMANDS_INTRO)
    root = click.Context(main)
    for name in COMMANDS:
        command = main.get_command(root, name)
        assert command is not None
        context = click.Context(command, root)
        usage = [
            "sheetpair",
            name,
            *(u for p in command.params for u in p.get_usage_pieces(context)),
        ]
        yield from (f"## {name}", "", f"`{' '.join(usage)}`", "", cleandoc(command.help or ""), "")
        options = [p for p in command.params if isinstance(p, click.Option)]
        records = [record for option in options if (record := option.get_help_record(context))]
        yield from (f"- `{option}`{f': {text}' * bool(text)}" for option, text in records)
        yield from [""] * bool(records)
    yield from ("## Tables", "", f"`show` knows {', '.join(f'`{name}`' for name in TABLES)}.", "")
    yield _TABLES_OUTRO


def pages() -> dict[str, str]:
    generated = {"buttons.md": _buttons(), "settings.md": _settings(), "commands.md": _commands()}
    return {name: "\n".join(lines).rstrip() + "\n" for name, lines in generated.items()}


if __name__ == "__main__":
    for name, text in pages().items():
        (DOCS / name).write_text(text, "utf-8", newline="\n")
