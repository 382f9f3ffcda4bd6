"""Saved web pages: those of chess-results.com, Vega and SheetPair, and others like them."""
