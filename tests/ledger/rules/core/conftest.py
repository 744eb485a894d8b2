from tests.ledger.rules.party import game

__all__ = ["game"]
