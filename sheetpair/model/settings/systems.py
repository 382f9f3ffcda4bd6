"""The choices of the System setting. `engine/systems/registry.py` has the rules for each."""

from enum import StrEnum


class System(StrEnum):
    SWISS = "Swiss"
    US_CHESS = "US Chess"
    FIDE_DUTCH = "FIDE Dutch"
    MCMAHON = "McMahon"
    ROUND_ROBIN = "Round robin"
    DOUBLE_ROUND_ROBIN = "Double round robin"
    QUADS = "Quads"
    PREARRANGED = "Prearranged"
    GROUPS_OF_EIGHT = "Groups of eight"
    KNOCK_OUT = "Knock-out"
    DOUBLE_KNOCK_OUT = "Double knock-out"
    KEIZER = "Keizer"
    LADDER = "Ladder"


OTHER_NAMES = {
    System.US_CHESS: ("USCF",),
    System.FIDE_DUTCH: ("Dutch", "FIDE"),
    System.MCMAHON: ("MacMahon", "MM"),
    System.ROUND_ROBIN: ("Single round robin", "All-play-all", "RR"),
    System.DOUBLE_ROUND_ROBIN: ("Double RR", "DRR"),
    System.QUADS: ("Quad",),
    System.GROUPS_OF_EIGHT: ("Groups of 8",),
    System.KNOCK_OUT: ("Single knock-out", "Single elimination", "KO"),
    System.DOUBLE_KNOCK_OUT: ("Double elimination", "Double KO"),
}
USUAL_TIE_BREAKS = {
    System.SWISS: "BH/C1, BH, SB, DE",
    System.US_CHESS: "US Chess",
    System.FIDE_DUTCH: "BH/C1, BH, SB, DE",
    System.MCMAHON: "SOS, SOSOS",
    System.ROUND_ROBIN: "DE, SB, WIN",
    System.DOUBLE_ROUND_ROBIN: "DE, SB, WIN",
    System.QUADS: "DE, SB, WIN",
    System.PREARRANGED: "SOS, SODOS",
    System.GROUPS_OF_EIGHT: "SOS, SODOS",
    System.KNOCK_OUT: "Manual",
    System.DOUBLE_KNOCK_OUT: "Manual",
    System.KEIZER: "None",
    System.LADDER: "None",
}
"""The default of Tie-breaks in a chess event of individuals."""
