"""What an event says about its players, and how firmly."""
