"""Statistics of an event's results and ratings."""
