"""Prizes: the director's list, who may win what, and how cash is shared."""
