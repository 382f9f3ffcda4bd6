"""Each view of an event, defined once as a plain Table for sheets, terminal, CSV and HTML."""
