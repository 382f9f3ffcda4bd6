"""The rules: pairing, standings, tie-breaks, ratings, prizes. No I/O, no cells."""
