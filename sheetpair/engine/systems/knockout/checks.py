"""What a knock-out cannot allow in its inputs."""

from collections.abc import Iterator

from sheetpair.engine.matches import Match
from sheetpair.engine.systems.knockout.bracket import Bracket, Tie, TieState
from sheetpair.engine.systems.knockout.draw import can_enter
from sheetpair.engine.systems.knockout.level import MANUAL
from sheetpair.engine.systems.knockout.wording import score, verdict
from sheetpair.engine.team_list import check_teams
from sheetpair.model.messages import Code, Message, Place, finding, warning
from sheetpair.model.records import ROUNDS, Game
from sheetpair.model.results import Result
from sheetpair.model.settings import Settings
from sheetpair.model.text import join_words, pluralise


def check_bracket(bracket: Bracket) -> list[Message]:
    messages = [*_settings(bracket), *_requested_byes(bracket), *_late_entries(bracket)]
    if bracket.features.pairs_teams:
        messages += check_teams(bracket.section, bracket.entrants)
    if not bracket.last_round:
        messages += preview_warnings(bracket)
    if bracket.matches.problems or bracket.tie_breaks[1]:
        return messages + bracket.matches.problems
    # Everything after the first difference differs as well.
    messages += [found] if (found := _difference(bracket) or _stray(bracket)) else []
    return messages + list(_marks(bracket))


def changed_results(before: Bracket, now: Bracket) -> Iterator[Message]:
    """Results that are no longer those from which a later match was paired."""
    rows = {(game.round, game.white, game.black): game for game in now.section.games}
    reported = set()
    for tie in before.ties:
        if not tie.legs or tie.rounds[0] > now.last_round:
            continue
        for earlier in filter(None, map(before.tie_at, (tie.slot.top, tie.slot.bottom))):
            for old in earlier.games:
                new = rows.get((old.round, old.white, old.black))
                if new and new.result != old.result and new not in reported:
                    reported.add(new)
                    yield finding(
                        f"Round {tie.rounds[0]} was paired from the result of {earlier}, so that "
                        f"cannot change from {old.result} to {new.result or 'blank'}. Put "
                        f"{old.result} back, {_unpair(now, tie)}, and then change it.",
                        new.place(),
                        Code.RESULT_WAS_USED,
                        new.result,
                    )


def preview_warnings(bracket: Bracket) -> list[Message]:
    column, size = bracket.settings.group_by, bracket.layout.size
    place = Settings.group_by.place_in(bracket.settings)
    if column and bracket.field and not any(group.name for group in bracket.groups):
        text = f"Nobody has a value in '{column}', so there is one group. Check the column's name."
        return [warning(text, place, Code.UNKNOWN_NAME, column)]
    if 2 * len(bracket.field) < size:
        text = (
            f"Most of the bracket would be byes: {size - len(bracket.field):,} of {size:,} places, "
            "because every group gets the room of the largest. Even out the groups, or clear "
            "Group by."
        )
        return [warning(text, place, Code.MOSTLY_BYES)]
    return []


def _unpair(bracket: Bracket, tie: Tie) -> str:
    first = tie.rounds[0]
    return f"unpair {'' if bracket.last_round in tie.rounds else 'back through '}round {first}"


def _settings(bracket: Bracket) -> Iterator[Message]:
    settings = bracket.settings
    tie_breaks, problems = bracket.tie_breaks
    yield from problems
    if MANUAL in tie_breaks[:-1]:
        unused = [tie_break.code for tie_break in tie_breaks[tie_breaks.index(MANUAL) + 1 :]]
        text = f"Manual always decides, so what follows it is never used: {join_words(unused)}."
        yield warning(
            f"{text} Put Manual last.", Settings.tie_breaks.place_in(settings), Code.NO_EFFECT
        )
    if settings.third_place and bracket.is_double:
        text = "A double knock-out needs no third-place match: the lower final gives that place."
        yield warning(text, Settings.third_place.place_in(settings), Code.NO_EFFECT)
    if settings.rounds and bracket.rounds and settings.rounds != bracket.rounds:
        text = f"The bracket takes {pluralise(bracket.rounds, 'round')}, not {settings.rounds}"
        place = Settings.rounds.place_in(settings)
        if bracket.last_round:
            text += f", and that cannot be changed. Set Rounds back to {bracket.rounds}."
            yield finding(text, place, Code.WRONG_ROUNDS, settings.rounds, bracket.rounds)
        else:
            yield warning(
                f"{text}. Pairing round 1 will correct Rounds.",
                place,
                Code.WRONG_ROUNDS,
                settings.rounds,
            )


def _requested_byes(bracket: Bracket) -> Iterator[Message]:
    """In a team, Byes only calls up a reserve."""
    for entrant in () if bracket.features.pairs_teams else bracket.field:
        player = entrant.members[0]
        if player.byes and not entrant.has_withdrawn:
            yield finding(
                f"{entrant.name} asks for a bye in round {player.rounds_off[0]}, but a knock-out "
                "has none. Clear Byes, or set Status to Withdrawn.",
                player.place("Byes"),
                Code.BYE_NOT_OFFERED,
                player.rounds_off[0],
            )


def _late_entries(bracket: Bracket) -> Iterator[Message]:
    for entrant in bracket.entrants if bracket.last_round else ():
        waiting = any(can_enter(bracket.section, player) for player in entrant.members)
        if waiting and 1 not in bracket.history[entrant.id]:
            yield finding(
                f"{entrant.name} is not in round 1, and from round 1 on the field of a knock-out "
                "is fixed. Set Status to Withdrawn, or unpair every round and pair again.",
                entrant.members[0].place(),
                Code.LATECOMER,
                entrant.id,
            )


def _difference(bracket: Bracket) -> Message | None:
    """The first match whose stored rows are not those that the bracket calls for."""
    for tie in bracket.ties:
        if tie.rounds[0] > bracket.last_round:
            break
        if tie.state == TieState.PLAYING and len(tie.legs) < len(tie.rounds):
            return finding(
                f"Match {tie} lacks its game in round {tie.rounds[-1]}. Put the row back, or "
                f"{_unpair(bracket, tie)} and pair again.",
                tie.games[0].place("Round"),
                Code.OFF_THE_BRACKET,
            )
        if tie.state in (TieState.WAITING, TieState.READY):
            return _unfounded(bracket, tie)
    return None


def _unfounded(bracket: Bracket, tie: Tie) -> Message:
    number, way_out = tie.rounds[0], _unpair(bracket, tie)
    feeders = [t for t in map(bracket.tie_at, (tie.slot.top, tie.slot.bottom)) if t and t.legs]
    label = tie.label
    rows = [g for g in bracket.section.games_by_round.get(number, ()) if _label(g) == label]
    seated = {bracket.owner.get(seat) for game in rows for seat in game.seats}
    for earlier in feeders:
        sent = [e for e in earlier.entrants if e in tie.entrants]
        stayed = [e for e in earlier.entrants if e not in sent and e.id in seated]
        if stayed or not earlier.settled:
            now = f"sends {sent[0].name} there" if sent else "sends nobody there"
            was = f" with {stayed[0].name}" if stayed else ""
            return finding(
                f"Round {number} was paired{was} from match {earlier}, which now "
                f"{now if earlier.settled else 'is undecided'}. Put back its "
                f"{'result, Winner or tie-breaks' if earlier.comparisons else 'result'}, or "
                f"{way_out} first.",
                earlier.games[-1].place(),
                Code.OFF_THE_BRACKET,
                earlier.settled,
            )
    return finding(
        f"By the bracket, round {number} has match {tie}, but Rounds does not. A row, a result, "
        f"an SNo or the field has changed since it was paired. Put that back, or {way_out}.",
        rows[0].place("White") if rows else Place(ROUNDS, 0, "White"),
        Code.OFF_THE_BRACKET,
        label,
    )


def _label(game: Game) -> str:
    return game.match.partition(".")[0]


def _stray(bracket: Bracket) -> Message | None:
    """The first row that is no part of the bracket."""
    used = {id(leg) for tie in bracket.ties for leg in tie.legs}
    walkovers = {
        (number, entrant.id)
        for tie in bracket.ties
        if tie.legs and not tie.legs[0].second
        for number in tie.rounds
        for entrant in tie.entrants
    }
    for number, matches in bracket.matches.by_round.items():
        for match in matches:
            game = match.games[0]
            if match.second and id(match) not in used:
                return finding(
                    f"{match.first.name} and {match.second.name} do not meet in round {number} of "
                    "the bracket. Delete the row, or set its Kind to play-off or extra game.",
                    game.place("White"),
                    Code.OFF_THE_BRACKET,
                    *game.seats,
                )
            expected = (number, match.first.id) in walkovers or _is_harmless(bracket, match)
            if not match.second and (
                game.result in (Result.HALF_BYE, Result.FULL_BYE) or not expected
            ):
                return finding(
                    f"{match.first.name} has a bye in round {number}, but a knock-out has none "
                    "on request. Delete the row, or set Status to Withdrawn.",
                    game.place(),
                    Code.BYE_NOT_OFFERED,
                    game.white,
                )
    return None


def _is_harmless(bracket: Bracket, match: Match) -> bool:
    """A seed's bye in the first stage, or an absence from a round that needs no row."""
    result = match.games[0].result
    if match.round > bracket.last_round:
        return result == Result.ZERO_BYE and match.first.id not in bracket.by_id
    return result == Result.ZERO_BYE or (
        result == Result.BYE and match.round in bracket.rounds_of(1)
    )


def _marks(bracket: Bracket) -> Iterator[Message]:
    for tie in bracket.ties:
        if not tie.marks or not tie.winner:
            continue
        for game in tie.marks:
            if bracket.owner.get(game.winner) != tie.winner.id:
                how = verdict(tie) or score(tie, tie.sides.index(tie.winner))
                text = f"{tie.winner.name} won match {tie} {how}, so Winner is not used. Clear it."
                yield warning(text, game.place("Winner"), Code.NO_EFFECT)
