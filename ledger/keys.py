"""Access keys. The store holds only their hashes, in a stream beside each campaign."""

import secrets
from typing import Literal

import msgspec

from ledger.campaign import Campaign
from ledger.chain import digest
from ledger.record import Record, replace
from ledger.rows import decoded
from ledger.rules.core.players import PLAYERS
from ledger.seat import GM_SEAT, VIEWER, Seat
from ledger.store import Row

Role = Literal["gm", "player", "viewer", "bot"]


class Key(Record):
    id: str
    hash: str
    role: Role
    issued: str
    player: str | None = None
    since: int | None = None  # the entry that added its player: undone, it takes the key with it
    label: str | None = None
    revoked: bool = False

    @property
    def seat(self) -> Seat:
        return GM_SEAT if self.role == "gm" else Seat(self.player) if self.player else VIEWER

    def works(self, campaign: Campaign) -> bool:
        if self.revoked or not self.player:
            return not self.revoked
        player = campaign[PLAYERS].get(self.player)
        return player is not None and player.added == self.since and not player.retired


class Keyring(Record):
    """A campaign's keys by hash. A later row for the same key replaces the earlier one."""

    stream: str
    keys: dict[str, Key]
    last: Row | None = None

    @property
    def version(self) -> int:
        return self.last.version if self.last else 0

    def extended(self, rows: list[Row]) -> "Keyring":
        if not rows:
            return self
        keys = [decoded(row, Key) for row in rows]
        return replace(self, keys=self.keys | {key.hash: key for key in keys}, last=rows[-1])

    def row(self, key: Key) -> Row:
        return Row(self.stream, self.version + 1, "key", msgspec.json.encode(key))


def new_secret(prefix: str) -> str:
    """A key starts with its campaign's id, so that no index of all keys is needed."""
    return f"{prefix}.{secrets.token_urlsafe(24)}"


def hashed(secret: str) -> str:
    return digest(secret.encode(errors="replace"))
