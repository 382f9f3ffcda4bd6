"""PGN: an event from the tags of its games, in one file or in a file a round."""
