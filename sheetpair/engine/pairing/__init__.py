"""Who meets whom. Each system is a Scheduler; `engine/systems.py` lists them."""
