"""Merging a co-organizer's copy: three-way, from the last journal entry that both have."""
