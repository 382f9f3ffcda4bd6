"""The rating lists that federations publish, and any other table of members."""
