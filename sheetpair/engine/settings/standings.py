"""The settings of standings and prizes."""


class StandingsSettings:
    """Standings and prizes"""
