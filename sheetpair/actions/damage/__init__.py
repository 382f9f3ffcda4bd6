"""Accidents that leave every cell valid, found by comparing the inputs with the journal."""
