"""Ratings: running, fitted, and estimates of the official ones."""
