"""The settings of fixed schedules and of Go."""


class ScheduleSettings:
    """Round robins and groups"""


class GoSettings:
    """Go"""
