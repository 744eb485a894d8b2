"""A move is a function from a `Look` to `(seat, act)`. It raises `NoMove` if it does not fit the table."""

from collections.abc import Callable
from typing import NamedTuple


class Move(NamedTuple):
    make: Callable
    weight: float
    needs: str | None  # the rule that must be on
    wild: bool  # it would upset a realistic campaign's calendar or cast


MOVES = []


def move(weight, needs=None, *, wild=False):
    def register(make):
        MOVES.append(Move(make, weight, needs, wild))
        return make

    return register
