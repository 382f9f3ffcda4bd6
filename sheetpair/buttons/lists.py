"""The buttons that read a list: Import players and Look up ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sheetpair import opening
from sheetpair.actions.action import Action
from sheetpair.actions.add import add_action
from sheetpair.actions.lookup import Speed
from sheetpair.actions.transaction import run_transaction
from sheetpair.buttons.questions import ask_list, choose_by_page
from sheetpair.buttons.run import Answer, ButtonRun, wording
from sheetpair.excel import session
from sheetpair.formats.code_pages import CODE_PAGES
from sheetpair.formats.rating_lists.read import read_rating_list
from sheetpair.formats.roster import Roster, read_pasted
from sheetpair.formats.roster_columns import LEFT_OUT, OWN, USES, ColumnsError, RosterColumn
from sheetpair.model.cells import column_letters
from sheetpair.model.messages import Code, Message, SheetPairError, note

_USES_IN_WORDS = {OWN: "A column of my own", LEFT_OUT: "Leave it out"}
_USUAL_USES = (
    *("Name", "First name", "Last name", "Rating", "Section", "Team", "Grade", "National ID"),
    *(OWN, LEFT_OUT),
)


class _CancelledError(Exception):
    """The director has closed a question without an answer."""


@dataclass
class _Import:
    """A list, and what the director has said about it so far."""

    run: ButtonRun
    source: Path | str
    """A file, or the clipboard's text."""
    encoding: str | None = None
    section: str | None = None
    team: str | None = None
    chosen: dict[str, str] = field(default_factory=dict)

    def roster(self) -> Roster:
        """Asks whatever must be settled before the list can be read."""
        while True:
            try:
                if isinstance(self.source, str):
                    return read_pasted(self.source, self.chosen)
                roster = opening.open_roster(self.source, self.encoding, self.chosen)
            except ColumnsError as error:
                question = f"{wording(error.messages)}\n\nSay now what its columns hold?"
                if not (error.columns and self.run.host.confirm(question)):
                    raise _CancelledError if error.columns else error from None
                self.correct_column(error.columns)
                continue
            if len(roster.encodings) < 2:
                return roster
            options = [f"{r.example} ({CODE_PAGES[r.encoding].region})" for r in roster.encodings]
            question = "The file does not say which letters it uses. Which spelling is right?"
            self.encoding = roster.encodings[self._choose(question, options)].encoding

    def preview(self, roster: Roster) -> tuple[Action, Sequence[Message]]:
        """The action, and all that it would say."""
        book, inputs = session.read(self.run.grid, force=True)
        while True:
            action = add_action(roster.players, self.section, self.team)
            try:
                outcome = run_transaction(action, inputs).outcome
            except SheetPairError as error:
                if self.section or all(m.code is not Code.NO_SECTION for m in error.messages):
                    raise SheetPairError(*book.located(error.messages)) from None
                self.ask_section(roster)
            else:
                told = [m for m in outcome.messages if m.code is not Code.IMPORTED]
                return action, [*roster.messages, *self._given(), *told]

    def _given(self) -> list[Message]:
        given = {"Team": self.team, "Section": self.section}
        return [note(f"{to} of those who name none: {it}.") for to, it in given.items() if it]

    def correct(self, roster: Roster) -> None:
        options = [
            "What a column holds",
            "The team or school of those who name none",
            "The section of those who name none",
        ]
        index = self._choose("What do you want to correct? Cancel imports nothing.", options)
        if index == 0:
            self.correct_column(roster.columns)
        elif index == 1:
            self.team = self.run.host.ask_text("Which team or school?", self.team or "") or None
        else:
            self.ask_section(roster)

    def correct_column(self, columns: Sequence[RosterColumn]) -> None:
        filled = [column for column in columns if column.example]
        labels = [
            f"{c.label} ({c.example[:20]}): {_USES_IN_WORDS.get(c.use, c.use)}" for c in filled
        ]
        column = filled[self._choose("Which column?", labels)]
        uses = [*_USUAL_USES, *(use for use in USES if use not in _USUAL_USES)]
        words = [_USES_IN_WORDS.get(use, use) for use in uses]
        use = uses[self._choose(f"What does {column.label} hold?", words)]
        if use not in _USES_IN_WORDS:
            self.chosen = {theirs: ours for theirs, ours in self.chosen.items() if ours != use}
        self.chosen[f"column {column_letters(column.position)}"] = use

    def ask_section(self, roster: Roster) -> None:
        players = [*self.run.event().players, *roster.players]
        names = list(dict.fromkeys(player.section for player in players if player.section))
        question = "Which section for those who name none?"
        index = self._choose(question, [*names, "Another section"]) if names else 0
        self.section = names[index] if index < len(names) else self.run.host.ask_text(question)
        if not self.section:
            raise _CancelledError

    def _choose(self, question: str, options: Sequence[str]) -> int:
        if (index := choose_by_page(self.run.host, question, options)) is None:
            raise _CancelledError
        return index


def import_players(run: ButtonRun) -> Answer:
    source = ask_list(run.host, "players")
    if source is None:
        return Answer()
    asked = _Import(run, source)
    try:
        while True:
            roster = asked.roster()
            action, preview = asked.preview(roster)
            question = "Nothing is changed yet. Import as shown? No lets you correct it."
            if run.host.confirm(f"{_preview_text(preview)}\n\n{question}"):
                break
            asked.correct(roster)
    except _CancelledError:
        return Answer([note("Nothing was imported.")])
    try:
        answer = run.perform(action)
    except SheetPairError as error:
        # Asked here, or the Yes would start the questions again.
        if not all(message.overridable for message in error.messages if message.is_problem):
            raise
        if not run.host.confirm(f"{wording(error.messages)}\n\nGo ahead all the same?"):
            return Answer([note("Nothing was imported.")])
        run.force, run.grid = True, run.host.open_workbook()
        answer = run.perform(action)
    # The preview has told the rest.
    seen = {message.text for message in preview}
    return answer._replace(messages=[m for m in answer.messages if m.text not in seen])


def _preview_text(messages: Sequence[Message]) -> str:
    """The columns and the newcomers always show. Long runs of other lines are cut."""
    changes = [m for m in messages if m.code is Code.PLAYER_CHANGED]
    notes = [m for m in messages if not m.level and m not in changes]
    warnings = [m for m in messages if m.level]
    blocks = (notes, _first(changes, 6, "changed"), _first(warnings, 8, "to look at"))
    return "\n\n".join("\n".join(map(str, block)) for block in blocks if block)


def _first(messages: Sequence[Message], most: int, what: str) -> Sequence[Message]:
    if len(messages) <= most + 1:
        return messages
    return [*messages[:most], note(f"... and {len(messages) - most:,} more {what}.")]


def look_up_ratings(run: ButtonRun) -> Answer:
    if not (path := run.once(lambda: run.host.ask_file("Choose the downloaded rating list"))):
        return Answer()
    speeds = read_rating_list(path, ()).speeds
    options = [speed.capitalize() for speed in speeds]
    index = run.once(lambda: run.host.choose("Which rating?", options)) if len(speeds) > 1 else 0
    if index is None:
        return Answer()
    speed = speeds[index] if speeds else Speed.STANDARD
    run.host.set_status(f"Searching {path.name}")
    try:
        answer = run.perform(opening.lookup_in(path, speed))
    finally:
        run.host.set_status(None)
    # The sheet that it turns to has every change.
    told = [message for message in answer.messages if message.code is not Code.PLAYER_CHANGED]
    return answer._replace(messages=told)
