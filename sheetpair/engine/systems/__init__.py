"""Who meets whom. `base.py` has the interface, and `registry.py` lists the systems."""
