"""Teams' line-ups, and the checks of the Team list."""
