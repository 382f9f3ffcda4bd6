"""The systems that pair each round from the scores."""
