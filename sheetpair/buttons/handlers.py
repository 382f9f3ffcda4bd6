"""What each button does. A function has the name of its button's action."""

from collections.abc import Callable

from sheetpair import opening
from sheetpair.actions.action import Action
from sheetpair.actions.analyse import analyse_action
from sheetpair.actions.audit import verdict
from sheetpair.actions.explain import explain_action
from sheetpair.actions.merge import merge_action
from sheetpair.actions.more import more_action
from sheetpair.actions.pair import pair_action
from sheetpair.actions.patch import patch_action
from sheetpair.actions.sight import MORE_WORDS
from sheetpair.actions.undo import undo_action
from sheetpair.actions.unpair import unpair_action
from sheetpair.actions.update import update_action
from sheetpair.buttons.catalogue import BUTTONS
from sheetpair.buttons.desk import (
    add_game,
    check_in,
    import_results,
    merge_sections,
    rate_as,
    re_enter,
    swap,
)
from sheetpair.buttons.making import new_event, next_event, open_file, season
from sheetpair.buttons.printing import report, report_with
from sheetpair.buttons.questions import ask_sections, choose_by_page
from sheetpair.buttons.run import Answer, ButtonRun, Handler, wording
from sheetpair.journal.merge.three_way import Side
from sheetpair.model.event import Event, SectionChoice
from sheetpair.model.messages import Code, SheetPairError, note, refused
from sheetpair.model.records import PLAYERS, Player
from sheetpair.model.settings import Settings
from sheetpair.model.settings.systems import System
from sheetpair.storage import safe_file_name


def pair(run: ButtonRun, section: SectionChoice = None) -> Answer:
    return run.perform(pair_action(section))


def update(run: ButtonRun) -> Answer:
    return run.perform(update_action())


def patch(run: ButtonRun, section: SectionChoice = None) -> Answer:
    return run.perform(patch_action(section))


def unpair(run: ButtonRun, section: SectionChoice = None) -> Answer:
    """With several sections under way it asks which, since one is usually meant."""
    started = [s.name for s in run.event().sections if s.last_round]
    if len(started) > 1 and section is None:
        question, options = "Take back the last round of which section?", ["All sections", *started]
        if (chosen := run.once(lambda: choose_by_page(run.host, question, options))) is None:
            return Answer()
        section = options[chosen] if chosen else None
    return run.perform(unpair_action(section))


def undo(run: ButtonRun, section: SectionChoice = None) -> Answer:
    return run.perform(undo_action(section))


def analyse(run: ButtonRun, section: SectionChoice = None) -> Answer:
    def show(done: int, total: int) -> None:
        run.host.set_status(f"Replaying the event: {100 * done // total}%")

    try:
        return run.perform(analyse_action(section, show))
    finally:
        run.host.set_status(None)


def explain(run: ButtonRun) -> Answer:
    def selected(event: Event) -> Player:
        if player := run.selected_player(event):
            return player
        raise refused(
            "Select a player's name on Rounds, Pairings or Standings, then click Explain."
        )

    return run.perform(explain_action(selected))


def check(run: ButtonRun, section: SectionChoice = None) -> Answer:
    found = [
        m._replace(overridable=False) for m in opening.open_workbook(run.grid).checked(section)
    ]
    return Answer([*found, verdict(found)])


def merge(run: ButtonRun, section: SectionChoice = None) -> Answer:
    if not (path := run.once(lambda: run.host.ask_file("Choose the co-organizer's copy"))):
        return Answer()
    copy = opening.open_copy(path, force=run.force)
    return _settling(run, lambda side: run.perform(merge_action(copy, side, section)))


def preview_merge(run: ButtonRun) -> Answer:
    if not (path := run.once(lambda: run.host.ask_file("Choose the copy to look at"))):
        return Answer()
    copy = opening.open_copy(path, force=run.force)

    def after_a_preview(side: Side | None) -> Answer:
        action = merge_action(copy, side)
        question = f"{wording(run.preview(action))}\n\nMerge it now?"
        return run.perform(action) if run.once(lambda: run.host.confirm(question)) else Answer()

    return _settling(run, after_a_preview)


def _settling(run: ButtonRun, merge_for: Callable[[Side | None], Answer]) -> Answer:
    """Where the two workbooks conflict, it asks which side is right and tries again."""
    try:
        return merge_for(None)
    except SheetPairError as error:
        if all(message.code is not Code.UNSETTLED for message in error.messages):
            raise
        conflicts = wording(error.messages)

    def ask_side() -> int | None:
        run.host.tell(conflicts, is_problem=True)
        options = ("Merge nothing yet", "Ours: what this workbook has", "Theirs: what the copy has")
        return run.host.choose("Where the two disagree, which is right?", options)

    if not (side := run.once(ask_side)):
        return Answer([note("Nothing was merged.")])
    return merge_for("ours" if side == 1 else "theirs")


def export(run: ButtonRun, section: SectionChoice = None) -> Answer:
    from sheetpair.formats.catalogue import FORMATS

    opened = run.read(section)
    names = list(dict.fromkeys([_usual_format(opened.event.settings), *FORMATS]))
    options = [FORMATS[name].description for name in names]
    if (chosen := run.once(lambda: run.host.choose("Which file?", options))) is None:
        return Answer()
    name = names[chosen]
    ending = " ".join([name, *map(safe_file_name, section or ())])
    target = run.beside(f" {ending}{FORMATS[name].suffix}")
    try:
        return Answer(opened.export(name, target, section, run.force))
    except SheetPairError as error:
        return Answer(error.messages)


def _usual_format(settings: Settings) -> str:
    if settings.is_go:
        return "aga"
    return "uschess" if settings.system is System.US_CHESS or settings.affiliate_id else "trf"


def import_players(run: ButtonRun) -> Answer:
    from sheetpair.buttons import lists

    return lists.import_players(run)


def look_up_ratings(run: ButtonRun) -> Answer:
    from sheetpair.buttons import lists

    return lists.look_up_ratings(run)


def club_ratings(run: ButtonRun) -> Answer:
    from sheetpair.season.carry import with_club_ratings

    if not (path := run.once(lambda: run.host.ask_file("Choose the season's season.xlsx"))):
        return Answer()
    action = Action("club ratings", lambda inputs: with_club_ratings(inputs.event, path))
    return run.perform(action)._replace(sheet=PLAYERS)


def more(run: ButtonRun) -> Answer:
    options = [words[0].upper() + words[1:] for words in MORE_WORDS.values()]
    chosen = run.once(lambda: run.host.choose("What should the workbook show?", options))
    return Answer() if chosen is None else run.perform(more_action(list(MORE_WORDS)[chosen]))


_BY_SECTION = (pair, patch, unpair, undo, check, analyse, report, merge, export)


def some_sections(run: ButtonRun) -> Answer:
    event = run.event()
    if len(event.sections) < 2:
        raise refused("This event has one section, so use the button itself.")
    labels = {button.action: button.label for button in BUTTONS}
    options = [labels[handler.__name__] for handler in _BY_SECTION]
    chosen = run.once(lambda: run.host.choose("Which button, for some sections?", options))
    if chosen is None or not (sections := run.once(lambda: ask_sections(run.host, event))):
        return Answer()
    return _BY_SECTION[chosen](run, sections)


_ALL = (
    *(new_event, more, next_event, open_file, season, import_players, look_up_ratings),
    *(*_BY_SECTION, update, some_sections, explain, report_with, preview_merge),
    *(check_in, club_ratings, re_enter, merge_sections, import_results, swap, add_game, rate_as),
)
HANDLERS: dict[str, Handler] = {handler.__name__: handler for handler in _ALL}
