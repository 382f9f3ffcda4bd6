"""The commands: each parses its arguments, calls an action and prints."""
