"""The rules: an immutable event, pairing, tie-breaks, ratings, prizes. No I/O, no cells."""
