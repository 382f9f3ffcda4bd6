"""The settings of ratings and the analysis."""


class RatingSettings:
    """Ratings and analysis"""
