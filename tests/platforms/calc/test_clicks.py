"""What is particular to a click in Calc."""

import openpyxl
import pytest

from sheetpair import opening
from sheetpair.buttons.catalogue import BUTTONS
from tests.platforms.calc.office import SCREEN
from tests.support.cli import ok
from tests.support.doors import Buttons, Commands, roster_of

pytestmark = pytest.mark.xdist_group("calc")
SETTINGS = ("Rounds=3", "First colour=White", "Date=2026-05-31", "Event ID=one")


@pytest.fixture
def door(make):
    return make(roster_of(6), *SETTINGS)


@pytest.fixture
def paired(door):
    door.do("pair")
    return door


def test_the_menu_has_every_button(door, office):
    assert office.call("menu") == [button.label for button in BUTTONS]


def test_the_mouse_presses_the_toolbar_while_a_result_is_being_typed(paired, office):
    paired.type("Rounds", {"F6": "1-0", "F7": "1-0"})
    office.call("fill_screen", *SCREEN)
    office.call("select", "Rounds", "F8")
    office.xdotool("search", "--onlyvisible", "--name", "event.xlsx", "windowfocus", "--sync")
    office.xdotool("type", "0-1")
    office.xdotool("mousemove", *office.call("find_on_screen", "Pair round"), "click", 1)
    assert "Round 2 is paired" in office.call("answer_dialog", [])
    assert [game["Result"] for game in paired.games()] == ["1-0", "1-0", "0-1", None, None, None]


def test_one_ctrl_z_takes_back_a_whole_click(paired, office):
    paired.play(lambda game: "1")
    paired.append("Players", {"Name": "A latecomer with a long name"})
    paired.delete_sheet("Standings")
    paired.filter("Rounds", "Board", 2)
    before = paired.everything()
    paired.do("pair")
    after = paired.everything()
    assert len(paired.games(2)) == 4
    office.call("command", ".uno:Undo")
    assert paired.everything() == before
    office.call("command", ".uno:Redo")
    assert paired.everything() == after
    assert "by hand" not in paired.do("update")


def test_a_filter_that_is_cleared_shows_its_rows_again(paired, office):
    paired.play()
    paired.filter("Rounds", "Board", 2)
    assert openpyxl.load_workbook(paired.saved())["Rounds"].row_dimensions[6].hidden
    assert "filter on Rounds was cleared" in paired.do("pair")
    rounds = openpyxl.load_workbook(paired.saved())["Rounds"]
    assert not any(row.hidden for row in rounds.row_dimensions.values())
    assert rounds.auto_filter.ref


def test_a_failure_halfway_leaves_the_cells_as_they_were(paired, office):
    paired.play(lambda game: "1")
    paired.delete_sheet("Standings")
    office.call("protect", "Log")
    before = paired.everything()
    said = paired.refused("pair")
    assert "The Log sheet is protected" in said
    assert "Every cell is as it was" in said
    assert paired.everything() == before


def test_a_refusal_undoes_nothing_of_the_directors(paired):
    paired.type("Rounds", {"F6": "won"})
    paired.refused("pair")
    assert paired.games()[0]["Result"] == "won"


def test_a_click_turns_to_its_problem(paired, office):
    paired.type("Rounds", {"F6": "1-0", "F7": "won", "F8": "1-0"})
    paired.refused("pair")
    assert office.call("selected") == "Rounds.F7"


def test_a_problem_far_to_the_right_is_shown_with_all_that_fits_to_its_left(make, office):
    door = make(roster_of(2), "System=Knock-out")
    office.call("fill_screen", *SCREEN)
    door.do("pair")
    door.play(lambda game: "=")
    door.refused("pair")
    headings, (first, last) = door.header("Rounds")[1], office.call("columns_in_sight")
    assert first <= headings.index("Black") < headings.index("Winner") <= last


def test_a_row_of_one_line_is_no_taller_in_a_column_that_wraps(paired, office):
    office.call("select", "Rounds", "E6")
    paired.do("explain")
    steps = paired.table("Explanation", "Step")
    shortest = min(steps, key=lambda step: len(step["What happened"]))
    heights = [office.call("height", "Explanation", step["row"]) for step in steps]
    assert heights[steps.index(shortest)] == min(heights) < 600


def test_an_attachment_opened_read_only_says_what_to_do(door):
    door.open(read_only=True)
    assert "Choose Save As" in door.refused("pair")


def test_dates_errors_and_true_are_read_as_in_the_closed_file(door, office):
    closed = door.closed()
    closed.type("Players", {"BA5": "Paid", "BA6": 12.5, "BA8": True, "BB5": "Fee"})
    book = openpyxl.load_workbook(door.path)
    book["Players"]["BA7"] = openpyxl.utils.datetime.from_ISO8601("2026-05-31")
    book.save(door.path)
    door.open()
    office.call("set", "Players", "BB6", "Formula", "=NA()")
    door.do("pair")
    opened = opening.open_event(door.saved())
    assert [player.own for player in opened.event.players[:3]] == [
        (("Paid", 12.5),),
        (("Paid", "2026-05-31"),),
        (("Paid", "True"),),
    ]
    ok("update", door.path)
    assert opening.open_event(door.path).history.entries == opened.history.entries


def test_a_typed_result_shows_the_red_line_until_update(paired):
    assert paired.cells("Standings")[1][0] is None
    paired.type("Rounds", {"F6": "1-0"})
    assert "Click Update standings" in paired.cells("Standings")[1][0]
    paired.do("update")
    assert paired.cells("Standings")[1][0] is None


def test_the_workbook_goes_back_and_forth_with_its_journal_whole(paired, office):
    paired.play()
    commands = paired.closed()
    office.call("open", None)
    commands.do("pair")
    commands.play()
    excel = Buttons.at(paired.path)
    excel.excel.left_out.add("Format")
    excel.do("pair")
    excel.saved()
    paired.open()
    paired.do("undo")
    assert {game["Round"] for game in paired.games()} == {1, 2}
    entries = opening.open_event(paired.saved()).history.entries
    assert len(entries) == 5
    assert ok("check", paired.path).out == "event.xlsx: ok\n"


@pytest.mark.parametrize("suffix", [".xlsx", ".ods"])
def test_a_copy_saved_by_calc_is_merged_by_button_and_by_command(paired, office, suffix):
    commands = paired.mailed("by commands")
    copy = paired.path.with_name(f"copy{suffix}")
    paired.type("Rounds", {"F7": "0-1"})
    office.call("save", copy)
    paired.type("Rounds", {"F6": "1-0", "F7": None})
    said = paired.do("merge", answer=copy)
    assert [game["Result"] for game in paired.games()] == ["1-0", "0-1", None]
    assert "typed or changed" not in said + commands.do("merge", answer=copy)
    assert [game["Result"] for game in commands.games()] == [None, "0-1", None]
    assert office.call("workbooks") == ["event.xlsx"]


def test_a_damaged_copy_is_named(paired):
    copy = paired.path.with_name("copy.xlsx")
    copy.write_text("Name,Rating\n")
    said = paired.click("merge", answer=copy)
    assert "copy.xlsx is not a workbook or is damaged" in said.text


def test_patch_explain_and_check(paired, office):
    paired.append("Players", {"Name": "Late"}, {"Name": "Later"})
    paired.do("patch")
    assert len(paired.games(1)) == 4
    office.call("select", "Rounds", "G6")
    paired.do("explain")
    assert "Player 003 has Black against Player 000" in paired.text_of("Explanation")
    assert "no fault" in paired.do("check")


def test_computed_sheets_look_and_print_as_the_commands_do(make, office, tmp_path):
    roster = roster_of(8, "AB").replace("Player 001", "Maximiliana Featherstonehaugh-Smythe")
    door, commands = make(roster, *SETTINGS), Commands(tmp_path / "c.xlsx", roster, *SETTINGS)
    for each in (door, commands):
        each.delete_sheet("Standings")
        each.do("pair")
        each.play()
        each.do("update")
    printed = []
    for name in ("clicked", "commanded"):
        office.call("save", tmp_path / f"{name}.xlsx")
        printed.append(_looks(tmp_path / f"{name}.xlsx"))
        commands.path.chmod(0o666)
        office.call("open", commands.path)
    assert printed[0] == printed[1]


def _looks(path):
    book, looks = openpyxl.load_workbook(path), {}
    for sheet in (book[name] for name in ("Pairings", "Standings", "Crosstable")):
        footer = sheet.oddFooter
        widths = {
            at: round(column.width)
            for column in sheet.column_dimensions.values()
            for at in range(column.min, column.max + 1)
        }
        usual = round(sheet.sheet_format.defaultColWidth)
        looks[sheet.title] = (
            sheet.freeze_panes,
            sheet.sheet_view.showGridLines,
            [found.id for found in sheet.row_breaks.brk],
            sheet.page_setup.orientation,
            [(part.text, part.color or "000000") for part in (footer.left, footer.right)],
            (sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight),
            [widths.get(at + 1, usual) for at in range(sheet.max_column)],
        )
        for cell in (cell for row in sheet.rows for cell in row if cell.value is not None):
            # In lines, since Calc fits a single line by itself.
            height = round(sheet.row_dimensions[cell.row].height / 15)
            looks[sheet.title, cell.coordinate] = (
                (cell.font.name, cell.font.sz, cell.font.b, cell.font.color.rgb),
                (cell.fill.fgColor.rgb, cell.border.bottom.style, cell.border.right.style),
                (cell.alignment.horizontal, cell.alignment.indent, cell.alignment.wrap_text),
                (cell.number_format, height),
            )
    return looks


def test_clicks_keep_the_lists_and_colours_of_the_input_sheets(door):
    def rules():
        book = openpyxl.load_workbook(door.saved())
        return [
            (
                sorted(
                    str(rule.sqref).partition(":")[0]
                    for rule in sheet.data_validations.dataValidation
                ),
                sorted(str(rule.sqref) for rule in sheet.conditional_formatting),
            )
            for sheet in (book["Players"], book["Rounds"], book["Settings"])
        ]

    before = rules()
    for _ in range(2):
        door.do("pair")
        door.play()
    assert rules() == before


def test_a_python_that_is_too_old_is_named(door, office):
    (job,) = office.home.rglob("sheetpair.oxt/job.py")
    (said,), _ = office.call("click_with_old_python", job)
    assert "needs Python 3.11 or newer, and this LibreOffice has Python 3.10" in said
    assert door.games() == []
