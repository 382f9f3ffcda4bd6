"""The largest event that SheetPair takes on. docs/reference/workbook.md has the same figures."""

from sheetpair.model.messages import SheetPairError, invalid

MAX_PLAYERS = 20_000
MAX_SECTIONS = 200
MAX_ROUNDS = 100
MAX_NAME_LENGTH = 100
MAX_TEXT_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_LIST_LINES = 100_000
"""Of a roster or a list of results. Each line costs far more memory than its text does."""
MAX_LIST_CELLS = 3_000_000
MAX_PAGE_TAGS = 1_000_000
"""Of a saved web page, whose tree is held in memory."""

# Excel's own limits: it calls a file that passes one of them damaged.
MAX_SHEET_ROWS = 1_048_576
MAX_SHEET_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767


def too_long(address: str = "") -> SheetPairError:
    return invalid(
        f"The list is over the limit of {MAX_LIST_LINES:,} lines or {MAX_LIST_CELLS:,} cells. "
        "Split it up.",
        address=address,
    )
