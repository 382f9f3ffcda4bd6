"""The Swiss and US Chess systems: US Chess rules 27 to 29."""
