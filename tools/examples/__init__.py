"""Builds the example workbooks through the real commands."""
