import pytest

from api.imports import read_any


@pytest.fixture
def game(new_game):
    return new_game(tokens={})


@pytest.fixture
def bring():
    """Import a file, given as text or bytes. Returns the new entries and each skipped place with its reason."""

    def run(game, file, by="gm", **options):
        play = read_any(file.encode() if isinstance(file, str) else file, **options)
        written = game.ledger.write(game.id, game.seat(by), lambda draft: play(draft, lambda done, total: None))
        return written.entries, {each.place: each.reason for each in written.result}

    return run
