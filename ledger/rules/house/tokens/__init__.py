"""Fate Tokens: a currency that players earn for helping the table, up to a cap, and lose when the arc ends."""

from ledger.rules.house.tokens import awards, corrections, imported_rows, spending

__all__ = ["awards", "corrections", "imported_rows", "spending"]
