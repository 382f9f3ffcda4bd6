"""Every tie-break, and the presets. A new tie-break goes into its family's module alone."""

from sheetpair.engine.tiebreaks import buchholz, encounter, go, rated, record, us_chess

TIE_BREAKS = tuple(
    tie_break
    for family in (encounter, record, buchholz, rated, us_chess, go)
    for tie_break in family.TIE_BREAKS
)

PRESETS = {
    "FIDE": ("BH/C1, BH, SB, DE", "DE, SB, WIN"),
    "US Chess": ("MMED, SOLK, CUM, OCUM", "USSB, RBT"),
    "SCO": ("SOLK, CUM, OCUM",) * 2,
    "Go": ("SOS, SODOS",) * 2,
    "None": ("", ""),
}
"""Each for a Swiss and for a fixed schedule."""

OTHER_NAMES = {"USCF": "US Chess", "Median Buchholz": "BH/M1", "Points": "None", "PTS": "None"}
"""Points always come first, so a list that starts with them says nothing more."""
