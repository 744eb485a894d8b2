"""Every rule of the game. Importing one registers it, and rules run in the order of their import."""

from importlib import import_module

HOUSE_RULES = (
    "tokens",
    "cards",
    "damaged_aspects",
    "ammo",
    "storms",
)

for _module in ("core", "fate", *(f"house.{name}" for name in HOUSE_RULES)):
    import_module(f"{__name__}.{_module}")
