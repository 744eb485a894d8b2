"""House rules. Each stands alone: nothing imports one but the list in `ledger.rules`."""
