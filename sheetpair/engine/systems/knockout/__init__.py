"""Single and double knock-outs, for players and for teams."""
