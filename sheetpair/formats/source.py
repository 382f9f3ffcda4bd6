"""A file that a reader is given."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sheetpair.formats.tabular import SPREADSHEET_SUFFIXES, decode, read_bytes


@dataclass(eq=False)
class Source:
    """It is read and decoded once, however many readers look at it."""

    path: Path
    encoding: str | None = None

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def data(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.encoding)

    @property
    def is_spreadsheet(self) -> bool:
        return self.suffix in SPREADSHEET_SUFFIXES or self.data.startswith(b"PK\x03\x04")
