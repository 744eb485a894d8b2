"""Fate Tokens: a currency that players earn for helping the table, up to a cap, and lose when the arc ends."""

from ledger.rules.house.tokens import awards, corrections, history, spending

__all__ = ["awards", "corrections", "history", "spending"]
