"""The largest event that SheetPair takes on. docs/workbook.md states the same figures."""

MAX_PLAYERS = 20_000
MAX_SECTIONS = 200
MAX_ROUNDS = 100
MAX_NAME_LENGTH = 100
MAX_TEXT_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
