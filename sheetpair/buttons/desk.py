"""The desk's rarer jobs, by question and answer. Each can also be typed on Players or Rounds."""

from pathlib import Path

from sheetpair.actions.check_in import check_in_action
from sheetpair.actions.edit import game_action
from sheetpair.actions.listed_games import ListedPlayer, ReportedResult
from sheetpair.actions.merge_sections import merge_sections_action
from sheetpair.actions.re_entries import re_enter_action
from sheetpair.actions.results import result_action
from sheetpair.actions.swap import swap_action
from sheetpair.buttons.questions import ask_list, ask_player, ask_sections, choose_by_page
from sheetpair.buttons.run import Answer, ButtonRun
from sheetpair.model.event import Event
from sheetpair.model.messages import refused
from sheetpair.model.records import PLAYERS, ROUNDS, GameKind, Player
from sheetpair.model.results import GAME_RESULTS

_BYE = "Who has the next round's bye"
_ROWS = {
    "A game of the next round, which is paired around it": GameKind.ORDINARY,
    _BYE: GameKind.ORDINARY,
    "An extra game: rated, but not for the standings": GameKind.EXTRA_GAME,
    "A play-off": GameKind.PLAY_OFF,
    "An unrated game of the next round": GameKind.UNRATED,
    "A cross-round game, in place of two byes": GameKind.CROSS_ROUND,
    "A cross-section game, in place of two byes": GameKind.CROSS_SECTION,
}


def check_in(run: ButtonRun) -> Answer:
    event = run.event()

    def call_the_roll() -> list[str]:
        here: list[str] = []
        question = "Who has come? A part of the name is enough."
        while player := ask_player(run.host, event, question):
            here.append(str(player.id))
            question = f"{event.names[player.id]} is here. Who else? Leave it empty to finish."
        return here

    here = run.once(call_the_roll)
    return run.perform(check_in_action(here))._replace(sheet=PLAYERS) if here else Answer()


def re_enter(run: ButtonRun) -> Answer:
    event = run.event()
    if not (player := _selected_or_other(run, event, "Who re-enters?")):
        return Answer()
    names = sorted((s.name for s in event.sections), key=lambda name: name != player.section)
    question = f"Into which section does {player.name} re-enter?"
    chosen = run.once(lambda: choose_by_page(run.host, question, names)) if names[1:] else 0
    if chosen is None:
        return Answer()
    return run.perform(re_enter_action(str(player.id), names[chosen]))


def merge_sections(run: ButtonRun) -> Answer:
    event = run.event()
    if len(event.sections) < 2:
        raise refused("This event has one section, so there is nothing to merge.")
    if not (names := run.once(lambda: ask_sections(run.host, event, fewest=2))):
        return Answer()
    into = run.once(lambda: run.host.ask_text("What is the merged section called?", names[0]))
    return run.perform(merge_sections_action(names, into)) if into else Answer()


def swap(run: ButtonRun) -> Answer:
    event = run.event()
    if not (one := _selected_or_other(run, event, "Whose seat changes?")):
        return Answer()
    question = f"Who trades seats with {event.names[one.id]}? Name the opponent to change colours."
    if not (other := run.once(lambda: ask_player(run.host, event, question))):
        return Answer()
    return run.perform(swap_action(str(one.id), str(other.id), None, None))


def add_game(run: ButtonRun) -> Answer:
    event, options = run.event(), list(_ROWS)
    if (chosen := run.once(lambda: run.host.choose("What goes on Rounds?", options))) is None:
        return Answer()
    row, black = options[chosen], None
    if not (
        white := _selected_or_other(run, event, f"{_BYE}?" if row == _BYE else "Who is White?")
    ):
        return Answer()
    if row != _BYE and not (black := run.once(lambda: ask_player(run.host, event, "And Black?"))):
        return Answer()
    action = game_action(str(white.id), str(black.id) if black else None, "", _ROWS[row], None)
    return run.perform(action)._replace(sheet=ROUNDS)


def import_results(run: ButtonRun) -> Answer:
    from sheetpair.formats.result_list import results_in_file, results_in_text

    if (source := run.once(lambda: ask_list(run.host, "results"))) is None:
        return Answer()
    if isinstance(source, Path):
        reports = results_in_file(source)
    else:
        reports = results_in_text(source, "The clipboard")
    return run.perform(result_action(reports))._replace(sheet=ROUNDS)


def rate_as(run: ButtonRun) -> Answer:
    event = run.event()
    if not (player := _selected_or_other(run, event, "Whose game is it?")):
        return Answer()
    games = [g for g in event.games if g.black and player.id in g.seats]
    if not games:
        raise refused(f"{event.names[player.id]} has no game yet.")
    games.sort(key=lambda game: -game.round)
    options = [f"Round {g.round}: {event.matchup(g)} {g.result}".strip() for g in games]
    if (which := run.once(lambda: run.host.choose("Which game?", options))) is None:
        return Answer()
    game, results = games[which], [*GAME_RESULTS, ""]
    question = f"{event.matchup(game)}. Which result goes to ratings and reports?"
    options = [f"Rated as {result or 'in the standings'}" for result in results]
    if (chosen := run.once(lambda: run.host.choose(question, options))) is None:
        return Answer()
    report = ReportedResult(
        game.board,
        results[chosen],
        game.round,
        game.section or None,
        white=ListedPlayer(id=str(game.white)),
        black=ListedPlayer(id=str(game.black)),
        rating_only=True,
    )
    return run.perform(result_action([report]))._replace(sheet=ROUNDS)


def _selected_or_other(run: ButtonRun, event: Event, question: str) -> Player | None:
    selected = run.selected_player(event)
    suggested = event.names[selected.id] if selected else ""
    return run.once(lambda: ask_player(run.host, event, question, suggested))
