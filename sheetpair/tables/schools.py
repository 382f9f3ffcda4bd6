"""School and club standings, with who counted."""

from collections.abc import Sequence

from sheetpair.engine.standings.players import school_tie_breaks, shown_rank
from sheetpair.engine.standings.schools import School, school_standings
from sheetpair.engine.tiebreaks.rule import ListedTieBreak
from sheetpair.model.event import Event, Section
from sheetpair.model.points import as_number, as_text
from sheetpair.model.settings.posting import Detail
from sheetpair.model.spellings import alike
from sheetpair.model.text import join_words, pluralise
from sheetpair.tables import reasons
from sheetpair.tables.posting import place_column, shows, team_heading
from sheetpair.tables.standings import figure_column, number_column
from sheetpair.tables.table import Column, Look, Table
from sheetpair.tables.view import Filled, View, table_of


def teams(event: Event, view: View) -> list[Table]:
    tables = []
    for section in view.sections(event):
        rows = school_standings(section)
        # Before the first round, the entries have warnings of their own.
        doubtful = sorted(alike(sorted(team.name for team in rows))) if section.last_round else []
        if doubtful or any(team.first for team in rows):
            alerts = [
                f"Are {join_words([repr(name) for name in names])} one team? "
                "They are counted apart. If so, spell them alike on Players."
                for names in doubtful
            ]
            tables.append(_teams(section, rows)._replace(alerts=alerts))
    return tables


def _teams(section: Section, rows: Sequence[School]) -> Table:
    settings, names, begun = section.settings, section.event.names, section.scored_rounds > 0
    entries = school_tie_breaks(section).entries
    who = [", ".join(f"{names[m.player.id]} {as_text(m.brings)}" for m in t.counting) for t in rows]
    ranks = [shown_rank(team.first, team.last) if team.first and begun else None for team in rows]
    why = [_reason(section, team, rows, entries) if begun else None for team in rows]
    filled: list[Filled] = [
        (place_column(section), ranks),
        (Column("Team", label=team_heading(section)), [team.name for team in rows]),
        number_column("Players", [team.size for team in rows]),
        number_column("Points", [as_number(team.score) for team in rows], Look.BOLD),
        *(
            figure_column(
                section, entry, [team.figures[index] if team.first else None for team in rows]
            )
            for index, entry in enumerate(entries)
        ),
        (Column("Counted", Look.WRAPPED), who),
        (
            Column(
                "Reason",
                Look.MUTED | Look.WRAPPED,
                for_people=any(why),
                posted=shows(section, Detail.REASON),
            ),
            why,
        ),
    ]
    best = f"Each team's best {pluralise(settings.team_best, 'score')}, added up."
    if settings.team_scoring == "Rollins":
        best += " A player scores one for each player who finished behind."
    elif settings.is_mcmahon:
        best += " A player's score is the wins, not the MMS."
    added = ["Tie-breaks are added up over the players who counted."] if entries else []
    return table_of(section, reasons.stage(section, "team standings"), filled)._replace(
        notes=[best, *reasons.progress_notes(section)],
        footnotes=added if shows(section, Detail.TIE_BREAKS) else [],
    )


def _reason(
    section: Section, team: School, rows: Sequence[School], entries: Sequence[ListedTieBreak]
) -> str | None:
    if not team.first:
        return f"Not placed: a team needs {pluralise(section.settings.team_minimum, 'player')}"
    words = [reasons.sharing(team.first, team.last, entries)] if team.first != team.last else []
    if (index := team.ahead_by) is not None:
        rival, entry = rows[team.last], entries[index]
        how = reasons.comparison(entry, team.figures[index], rival.figures[index])
        words.append(f"Ahead of {rival.name} {how}")
    return ". ".join(words) or None
