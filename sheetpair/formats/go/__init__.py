"""Reading the event files of Go: the federations' and the pairing programs'."""
