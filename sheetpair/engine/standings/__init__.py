"""The order of players, of teams and of schools."""
