"""Round robins, and the systems that are played in groups."""
