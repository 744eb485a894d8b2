"""Fate itself, in Core, Condensed and Accelerated."""

from ledger.rules.fate import (
    aspect_acts,
    compels,
    conceding,
    contests,
    defending,
    hits,
    invokes,
    mobs,
    points,
    recovery,
    resolving,
    rolling,
    weapons,
)

__all__ = [
    "aspect_acts",
    "compels",
    "conceding",
    "contests",
    "defending",
    "hits",
    "invokes",
    "mobs",
    "points",
    "recovery",
    "resolving",
    "rolling",
    "weapons",
]
