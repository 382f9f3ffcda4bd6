"""Crosstables, round by round or as a grid, as other programs and people lay them out."""
