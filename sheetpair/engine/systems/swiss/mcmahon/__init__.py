"""The McMahon system of Go: a Swiss in which a player's rank sets the starting score."""
