"""The settings of knock-outs and team matches."""


class KnockOutSettings:
    """Knock-outs and team matches"""
