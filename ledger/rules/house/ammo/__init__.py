"""Ammo, after Brian Engard, in one of three styles: counted bullets, an ammo track, or an Ammo aspect."""

from ledger.rules.house.ammo import armoury, conversion, shooting

__all__ = ["armoury", "conversion", "shooting"]
