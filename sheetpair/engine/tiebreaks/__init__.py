"""Tie-breaks: pure functions of a Field, each named once in the catalogue."""
