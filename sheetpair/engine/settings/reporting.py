"""What federations ask about an event."""


class ReportingSettings:
    """For the federation's report"""
