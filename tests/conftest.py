import os
import random

import pytest

from ledger.ledger import Ledger
from ledger.store import open_store
from tests.game import Game
from tests.server import Server


@pytest.fixture
def db(tmp_path):
    """Where this test's store is, as `--db` takes it."""
    return str(tmp_path / "ledger.db")


@pytest.fixture
def ledger(db):
    store = open_store(db)
    yield Ledger(store, random.Random(7).randrange)
    store.close()


@pytest.fixture
def new_game(ledger):
    """`new_game(cards={})` starts a campaign with those rules. Afterwards it must read the same from the store."""
    games = []

    def start(**rules):
        games.append(Game(ledger, rules))
        return games[-1]

    yield start
    for game in games:
        game.check_rebuild()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so each test makes its own campaign with `server.campaign(cards={})`."""
    with Server(str(tmp_path_factory.mktemp("server") / "ledger.db")) as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips no test: {report.longrepr}"
    return report
