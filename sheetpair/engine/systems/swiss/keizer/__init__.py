"""The Keizer system: each round is paired down a ranking in which places have values."""
