"""Knock-out and Double knock-out, for players and for teams."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import cast

from sheetpair.engine.entrants import Entrant, numbered_by_team
from sheetpair.engine.systems.base import (
    PairingChange,
    PairingSystem,
    Placing,
    Reasoning,
    renumbered,
)
from sheetpair.engine.systems.knockout import wording
from sheetpair.engine.systems.knockout.bracket import Bracket, Tie, TieState
from sheetpair.engine.systems.knockout.checks import changed_results, check_bracket
from sheetpair.engine.systems.knockout.draw import BracketPart, Via, can_enter
from sheetpair.engine.systems.knockout.finishes import NOT_DRAWN, finishes
from sheetpair.engine.systems.seating import board_rows, follow_line_ups, unopposed
from sheetpair.engine.team_list import LineUp, line_up
from sheetpair.model.event import Features, Section
from sheetpair.model.limits import MAX_ROUNDS
from sheetpair.model.lots import lot
from sheetpair.model.messages import Code, Message, SheetPairError, finding, note, refused, warning
from sheetpair.model.records import COLOUR_NAMES, OPPOSITE, Colour, Game, Player, Reason, Status
from sheetpair.model.results import Result
from sheetpair.model.settings import Settings
from sheetpair.model.settings.knockout import BY_LOT, HIGHER_SEED_WHITE
from sheetpair.model.text import join_words


def bracket_of(section: Section) -> Bracket | None:
    """None for a section of another system."""
    return cast(KnockOut, section.rules).bracket if section.features.has_bracket else None


class KnockOut(PairingSystem):
    features = Features(
        "paired stage by stage, from a bracket",
        has_bracket=True,
        names_winners=True,
        effect_on_scores="In a knock-out only winners play on, so the line is a rough guide.",
    )

    @cached_property
    def bracket(self) -> Bracket:
        return Bracket(self.section)

    def pair(self) -> PairingChange:
        bracket = self.bracket
        self.require_sound_inputs()
        self._require_field()
        self.require_results()
        if undecided := bracket.undecided:
            raise SheetPairError(*map(self._undecided, undecided))
        ready = [tie for tie in bracket.ties if tie.state == TieState.READY]
        if not ready:
            raise refused(self._ending())
        ties = [tie for tie in ready if tie.slot.stage == ready[0].slot.stage]
        games = stage_rows(bracket, ties, self.first_colour())
        names = join_words(list(dict.fromkeys(tie.slot.name for tie in ties)))
        messages = [note(f"{names}.")]
        if bracket.last_round:
            return PairingChange(games, rounds=bracket.rounds, messages=messages)
        messages += self._left_out()
        return PairingChange(
            games, players=self._grouped(), rounds=bracket.rounds, messages=messages
        )

    def is_complete(self) -> bool:
        return self.bracket.is_complete

    def undecided_matches(self) -> list[str]:
        return [f"match {tie}" for tie in self.bracket.undecided]

    def numbered(self) -> list[Player]:
        """Those who miss the draw come last, so that a player's seed is the starting rank."""
        section = self.section
        if section.last_round:
            return super().numbered()
        if self.features.pairs_teams:
            return numbered_by_team(section)
        players = super().numbered()
        ordered = sorted(players, key=lambda player: not can_enter(section, player))
        if ordered == players:
            return players
        return renumbered(ordered)

    def placings(self) -> Mapping[int, Placing] | None:
        """The members of a team share its place."""
        return {
            player.id: Placing(finish.order, finish.words, shared=True)
            for finish in finishes(self.bracket)
            for player in finish.entrant.members
        } | {
            player.id: Placing(2 * MAX_ROUNDS, "In no team", shared=True)
            for player in self.section.entries
            if self.features.pairs_teams and not player.team
        }

    def round_name(self, number: int) -> str:
        return wording.round_name(self.bracket, number)

    def reasons(self, game: Game) -> list[Reasoning]:
        bracket = self.bracket
        sides = {bracket.owner.get(seat) for seat in game.seats}
        in_round = (tie for tie in bracket.ties if game.black and game.round in tie.rounds)
        tie = next((tie for tie in in_round if {e.id for e in tie.entrants} == sides), None)
        if tie is None or len(sides) < 2:
            seeds = "The bracket has more places than entrants, so the top seeds skip a round."
            return [("Bye", seeds)] if game.result == Result.BYE else []
        sources = zip(tie.entrants, (tie.slot.top, tie.slot.bottom), strict=True)
        higher, lower = sorted(tie.entrants, key=lambda entrant: entrant.sno)
        on_boards = " That is for board 1; the others alternate." * self.features.pairs_teams
        return [
            ("Match", f"{tie}."),
            *(("Way here", wording.way_here(bracket, *arrival)) for arrival in sources),
            ("Colour", colour_of(bracket, tie, higher, lower)[1] + on_boards),
        ]

    def check(self) -> list[Message]:
        return list(self._findings)

    @cached_property
    def _findings(self) -> list[Message]:
        return check_bracket(self.bracket)

    def follow(self, before: Section) -> PairingChange:
        earlier = bracket_of(before)
        if earlier and (changed := list(changed_results(earlier, self.bracket))):
            # A change that sends somebody else on is already among the findings.
            found = {message.place for message in self._findings if message.is_problem}
            return PairingChange(messages=[m for m in changed if m.place not in found])
        seats = PairingChange()
        if self.features.pairs_teams:
            seats = follow_line_ups(before, self.section, self.bracket.matches)
        noted = filter(None, map(self._noted, self.bracket.ties))
        notes = {old: new for old, new in noted if old not in seats.removed}
        said = [
            note(game.remark, game.place("Winner"), Code.LEVEL_MATCH)
            for game in notes.values()
            if game.remark
        ]
        return PairingChange(
            [*seats.games, *notes.values()],
            [*seats.removed, *notes],
            messages=[*seats.messages, *said],
        )

    def rounds_to_unpair(self) -> range:
        last = self.bracket.last_round
        return self.bracket.rounds_of(-(-last // self.settings.games_per_match))

    def _noted(self, tie: Tie) -> tuple[Game, Game] | None:
        """The match's row, and that row with a new Note, unless the director has written one."""
        if not tie.legs or not tie.legs[-1].second:
            return None
        game = tie.own_row
        if game.note and game.reason != Reason.LEVEL:
            return None
        white_is_top = tie.sides[0] and self.bracket.owner[game.white] == tie.sides[0].id
        text = wording.level_note(tie, 0 if white_is_top else 1)
        if text == game.remark and (game.note or not text):
            return None
        return game, game.because(Reason.LEVEL if text else Reason.NONE, text, " ")

    def _require_field(self) -> None:
        bracket = self.bracket
        if not bracket.ties:
            needed = "teams. Fill in Team" if self.features.pairs_teams else "players. Add them"
            present = ", or mark them in Checked in" if self.settings.check_in else ""
            raise refused(f"A knock-out needs at least two {needed} on Players{present}.")
        if bracket.rounds > MAX_ROUNDS:
            raise refused(
                f"These groups would take {bracket.rounds} rounds, and {MAX_ROUNDS} is the most. "
                "Even them out, or clear Group by.",
                Settings.group_by.place_in(self.settings),
            )

    def _undecided(self, tie: Tie) -> Message:
        if tie.state == TieState.PLAYING:
            game = next(b.game for leg in tie.legs for b in leg.boards if not b.decided)
            text = f"Match {tie} has an unfinished game. Enter its result, then pair again."
            return finding(text, game.place())
        if tie.marks:
            text = f"Match {tie} has both sides marked as Winner. Clear one, then pair again."
            return finding(text, tie.marks[-1].place("Winner"))
        game = tie.own_row
        tried = [comparison.name for comparison in tie.comparisons[:-1]]
        return finding(
            f"Match {tie} is level at {wording.score(tie)}"
            f"{f', and on {join_words(tried)}' if tried else ''}. Hold a play-off and name its "
            f"winner in the Winner column (round {game.round}, board {game.board}), or put a "
            "tie-break such as RTNG or TPN in Tie-breaks. Then pair again.",
            game.place("Winner"),
        )

    def _ending(self) -> str:
        winner = self.bracket.final.winner
        last = self.bracket.ties[-1]
        spared = last.slot.part == BracketPart.RESET and last.state == TieState.NOT_NEEDED
        outcome = f"{winner.name} has won" if winner else "nobody is left to win it"
        return f"The knock-out is over: {outcome}.{' The reset is not needed.' if spared else ''}"

    def _grouped(self) -> list[Player]:
        if not self.settings.group_by:
            return []
        names = {
            player.id: group.name
            for group in self.bracket.groups
            for entrant in group.entrants
            for player in entrant.members
        }
        return [p._replace(group=names[p.id]) for p in self.section.players if p.id in names]

    def _left_out(self) -> list[Message]:
        bracket = self.bracket
        missing = [e for e in bracket.entrants if e.id not in bracket.by_id and not e.has_withdrawn]
        if not missing:
            return []
        text = (
            f"Not present, so not in the draw: {join_words([e.name for e in missing])}. "
            "To bring anyone in, unpair round 1 and pair it again."
        )
        return [warning(text, missing[0].members[0].place("Status"))]


def stage_rows(bracket: Bracket, ties: Sequence[Tie], first_colour: Colour) -> list[Game]:
    games = []
    for index, tie in enumerate(ties):
        present = [entrant for entrant in tie.entrants if not entrant.has_withdrawn]
        if len(present) < 2:
            games += _walkover_rows(bracket, tie, present)
            continue
        higher, lower = sorted(present, key=lambda entrant: entrant.sno)
        by_turns = OPPOSITE[first_colour] if index % 2 else first_colour
        is_white = (colour_of(bracket, tie, higher, lower)[0] or by_turns) == Colour.WHITE
        white, black = (higher, lower) if is_white else (lower, higher)
        for number in tie.rounds:
            seats = _fielded(bracket, white, number), _fielded(bracket, black, number)
            games += board_rows(bracket.section, number, tie.slot.number, *seats)
            white, black = black, white
    if ties[0].slot.stage == 1:
        games += _outside_round_one(bracket)
    return sorted(games, key=lambda game: (game.round, not game.black))


def colour_of(bracket: Bracket, tie: Tie, higher: Entrant, lower: Entrant) -> tuple[Colour, str]:
    """The higher seed's in the first game, and why. Blank where the board decides."""
    settings, number = bracket.settings, tie.rounds[0]
    if len(tie.rounds) > 1:
        return Colour.WHITE, "The higher seed has White in the first game and Black in the second."
    if settings.match_colours == HIGHER_SEED_WHITE:
        return Colour.WHITE, "The higher seed has White."
    if settings.match_colours == BY_LOT:
        drawn = lot(settings.seed, "match colour", number, higher.id, lower.id)
        return (Colour.WHITE, Colour.BLACK)[drawn % 2], "Drawn by lot."
    for entrant, who in ((higher, "the higher seed"), (lower, "the only one to have played")):
        if last := _last_colour(bracket, entrant, number):
            why = f"{entrant.name}, {who}, had {COLOUR_NAMES[last]} last and changes colour."
            return OPPOSITE[last] if entrant is higher else last, why
    return Colour.NONE, "Neither has played, so the higher seeds alternate down the boards."


def _last_colour(bracket: Bracket, entrant: Entrant, before: int) -> Colour:
    """A forfeit gives no colour, as in a Swiss."""
    played = [m for m in bracket.history[entrant.id].values() if m.played and m.round < before]
    return (Colour.WHITE, Colour.BLACK)[played[-1].side_of(entrant)] if played else Colour.NONE


def _fielded(bracket: Bracket, entrant: Entrant, number: int) -> LineUp:
    seats = line_up(bracket.section, entrant, number)
    first = entrant.members[0]
    if not bracket.features.pairs_teams and first.status == Status.ABSENT:
        raise refused(
            f"{entrant.name} is Absent, but a knock-out has no byes. Clear Status, or set it to "
            "Withdrawn to give the opponent a walkover.",
            first.place("Status"),
        )
    if not any(seats):
        raise refused(
            f"{entrant.name} has nobody for round {number}, and a knock-out has no byes. Clear "
            "its players' Byes or Status, or set them all to Withdrawn to give a walkover.",
            first.place("Byes" if first.byes else "Status"),
        )
    return seats


def _walkover_rows(bracket: Bracket, tie: Tie, present: Sequence[Entrant]) -> list[Game]:
    gone = [entrant for entrant in tie.entrants if entrant.has_withdrawn]
    reason = f"{gone[0].name} has withdrawn" if gone else "no opponent came through"
    games = []
    for number in tie.rounds:
        row = Game(bracket.section.name, number, 0, match=tie.label)
        for entrant in present:
            won = row._replace(result=Result.WHITE_BY_FORFEIT, note=f"Walkover: {reason}")
            games += unopposed(won, _credited(bracket, entrant, number))
        left = row._replace(result=Result.ZERO_BYE).because(Reason.WITHDRAWN)
        games += unopposed(left, [entrant.members[0].id for entrant in gone])
    return games


def _outside_round_one(bracket: Bracket) -> list[Game]:
    """These rows are what fixes the field."""
    name, games = bracket.section.name, []
    later = (tie for tie in bracket.ties if tie.slot.stage > 1)
    entries = [(s, tie) for tie in later for s in (tie.slot.top, tie.slot.bottom)]
    seeds = [
        (bracket.by_id[source.number], tie) for source, tie in entries if source.via == Via.DRAW
    ]
    for entrant, tie in sorted(seeds, key=lambda found: found[0].sno):
        for number in bracket.rounds_of(1):
            bye = Game(name, number, 0, result=Result.BYE, note=f"Starts in round {tie.rounds[0]}")
            games += unopposed(bye, _credited(bracket, entrant, number))
    typed = {game.white for game in bracket.section.games_by_round.get(1, ())}
    missing = [e.members[0].id for e in bracket.entrants if e.id not in bracket.by_id]
    absent = Game(name, 1, 0, result=Result.ZERO_BYE, note=NOT_DRAWN)
    return games + unopposed(absent, [seat for seat in missing if seat not in typed])


def _credited(bracket: Bracket, entrant: Entrant, number: int) -> LineUp:
    """Who gets the row of a round without play, for which nobody has to be there."""
    seats = line_up(bracket.section, entrant, number)
    return seats if any(seats) else [entrant.members[0].id]
