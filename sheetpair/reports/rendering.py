"""The templates: SheetPair's own, or a club's in their place, always in jinja2's sandbox."""

import traceback
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from pathlib import Path

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.sandbox import ImmutableSandboxedEnvironment

from sheetpair.model.messages import SheetPairError, invalid
from sheetpair.resources import shipped

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


class Templates:
    """Templates are given plain text and numbers only, never the event itself."""

    def __init__(self, club: Path | None = None) -> None:
        if club and not club.is_dir():
            raise invalid(f"There is no folder {club}. Name the folder with your templates.")
        self.club = club.resolve() if club else None
        self._environment = _environment(self.club, _stamp(self.club))

    def render(self, *names: str, **context: object) -> bytes:
        """The first of these templates that exists, filled in."""
        try:
            page = self._environment.select_template(names).render(context)
        except Exception as error:
            if self.club is None:
                raise
            raise _club_error(error, self.club) from None
        return page.encode(errors="replace")


def long_date(day: date | None) -> str:
    """In English whatever the locale, like the rest of the page."""
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}" if day else ""


def own_templates() -> Path:
    return shipped("templates") / "reports"


class _ClubLoader(FileSystemLoader):
    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        try:
            return super().get_source(environment, template)
        except UnicodeDecodeError:
            raise ValueError(f"{template} is not saved as UTF-8") from None


def _stamp(club: Path | None) -> frozenset[Path]:
    """jinja2 notices an edited template by itself, but not a new one that hides ours."""
    return frozenset(club.glob("*")) if club else frozenset()


@lru_cache(maxsize=4)
def _environment(club: Path | None, _files: frozenset[Path]) -> ImmutableSandboxedEnvironment:
    own = FileSystemLoader(own_templates())
    loaders: list[BaseLoader] = [PrefixLoader({"sheetpair": own}), own]
    if club:
        loaders.insert(1, _ClubLoader(club, encoding="utf-8-sig"))
    return ImmutableSandboxedEnvironment(
        loader=ChoiceLoader(loaders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _club_error(error: Exception, club: Path) -> SheetPairError:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        f"{Path(frame.filename).name}, line {frame.lineno}"
        for frame in frames
        if Path(frame.filename).is_relative_to(club)
    ]
    if isinstance(error, RecursionError):
        reason = "it extends or includes itself. The original is called sheetpair/NAME"
    elif isinstance(error, TemplateNotFound):
        reason = f"there is no template '{error.name}'"
    elif isinstance(error, TemplateSyntaxError):
        reason = str(error.message)
    else:
        reason = str(error) or type(error).__name__
    return invalid(
        f"A template in {club} cannot be used: {reason.rstrip('.')}. Correct it, or take it out "
        "of the folder to get SheetPair's own.",
        address=lines[-1] if lines else "",
    )
