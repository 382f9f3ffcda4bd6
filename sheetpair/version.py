"""The release number, apart from the API so that every layer may import it."""

__version__ = "0.2.0"
