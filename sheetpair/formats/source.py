"""A file that a reader is given."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path

from sheetpair.formats.tabular import doubt_about, is_text, read_bytes, text_and_encodings
from sheetpair.model.messages import Message, invalid

_TOP = 20_000


@dataclass(eq=False)
class Source:
    """It is read and decoded once, however many readers look at it."""

    path: Path
    encoding: str | None = None
    given: Mapping[str, str] = field(default_factory=dict)
    """The settings that the caller will override, which are therefore not inferred."""
    others: Sequence[Path] = ()
    """The rest of the event's files, where it has several."""
    known_date: date | None = None
    """From another file of the same event."""
    doubts: Sequence[Message] = field(default=(), init=False)
    """Once the text has been read, a warning if its letters could be others."""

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
        text, possible = text_and_encodings(self.data, self.encoding)
        self.doubts = doubt_about(possible)
        return text

    def parsed_json(self, program: str) -> object:
        """`program` is the one that writes such files."""
        try:
            return json.loads(self.text, strict=False)
        except (ValueError, RecursionError) as error:
            raise invalid(
                f"{self.name} is damaged or cut short. Save it again from {program}.",
                address=f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "",
            ) from None

    @property
    def is_spreadsheet(self) -> bool:
        if self.suffix == ".xls" and b"<table" in self.data[:_TOP].lower():
            return False  # Many a web site's .xls is a web page.
        return not is_text(self.path, self.data)
