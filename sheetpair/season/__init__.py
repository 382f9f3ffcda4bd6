"""A folder of past events: the batch run and the season's tables."""
