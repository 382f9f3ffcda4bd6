"""How a setting is declared: once, for the Settings sheet, the validation and the docs."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, overload

from sheetpair.model.messages import Place
from sheetpair.model.parsing import read_number, read_whole
from sheetpair.model.points import POINT
from sheetpair.model.records import SETTINGS
from sheetpair.model.text import fold_heading, join_words

T = TypeVar("T")


class Typed(Protocol):
    """What is filled in on the Settings sheet for one section."""

    section: str
    typed: dict[str, str]
    overridden: frozenset[str]
    """The settings that the section has a value of its own for."""


InForce = Any
"""The whole Settings, as a default sees it. That class is built from the declarations."""


class Topic:
    """A group of settings under one heading of the Settings sheet."""

    heading: ClassVar[str]

    def __init_subclass__(cls, heading: str = "") -> None:
        cls.heading = heading


class Setting(Generic[T]):
    """As an attribute of Settings, it gives the typed value in force.

    `read` turns text into the value, or raises ValueError with the rest of a sentence. A default
    that depends on other settings is a function, and `help` then says what it is. A `locked`
    setting cannot change once its section has started.
    """

    def __init__(
        self,
        name: str,
        read: Callable[[str], T],
        default: str | Callable[[InForce], str],
        help: str,
        *,
        locked: bool | Callable[[InForce], bool] = False,
        per_section: bool = True,
        aliases: tuple[str, ...] = (),
    ) -> None:
        self.name, self.read, self.default, self.help = name, read, default, help
        self.locked, self.per_section, self.aliases = locked, per_section, aliases
        self.choices: tuple[str, ...] = getattr(read, "choices", ())

    def __set_name__(self, topic: type, attribute: str) -> None:
        self.attribute = attribute

    @overload
    def __get__(self, settings: None, topic: type) -> Self: ...
    @overload
    def __get__(self, settings: object, topic: type) -> T: ...
    def __get__(self, settings: Any, topic: type) -> Self | T:
        if settings is None:
            return self
        value = settings.__dict__[self.attribute] = self.read(self.text_in(settings))
        return value

    def text_in(self, settings: Typed) -> str:
        """The text in force, typed or by default."""
        typed = settings.typed.get(self.name)
        return typed or (self.default(settings) if callable(self.default) else self.default)

    def is_locked_in(self, settings: Typed) -> bool:
        return self.locked(settings) if callable(self.locked) else self.locked

    def place_in(self, settings: Typed) -> Place:
        column = settings.section if self.name in settings.overridden else "Value"
        return Place(SETTINGS, self.name, column)


class Choice(Generic[T]):
    """One of some names, each standing for a value. Names after the `shown` first are aliases."""

    def __init__(self, values: Mapping[str, T], shown: int | None = None) -> None:
        self.choices = tuple(values)[:shown]
        self._values = {fold_heading(name): value for name, value in values.items()}

    def __call__(self, text: str) -> T:
        if fold_heading(text) not in self._values:
            raise ValueError(f"is not a choice. Choose {join_words(self.choices, 'or')}.")
        return self._values[fold_heading(text)]


def one_of(*names: str) -> Choice[str]:
    return Choice({name: name for name in names})


def whole(least: int, most: int) -> Callable[[str], int]:
    """A whole number; a setting with no default reads as 0."""
    return lambda text: read_whole(text, least, most) if text else 0


def points(text: str) -> int:
    amount = read_number(text) * POINT
    if amount.denominator != 1 or not 0 <= amount <= 100 * POINT:
        raise ValueError("is not a score. Type 0 to 100, with at most two decimals.")
    return int(amount)


switch = Choice(
    {"Yes": True, "No": False}
    | dict.fromkeys(("Y", "True", "On", "1", "X"), True)
    | dict.fromkeys(("N", "False", "Off", "0"), False),
    shown=2,
)
