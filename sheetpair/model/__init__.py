"""The event as data: records, settings and messages. It knows no pairing system."""
