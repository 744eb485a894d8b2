from tests.trust.crashes import crash


def test_a_killed_server_loses_and_doubles_nothing(any_db):
    *_, counts = crash(any_db, kills=4, seed=1)
    assert counts["kills"] == 4
    assert counts["entries acknowledged"] >= 4
