from tests.ledger.rules.party import roll


def test_a_missing_key_is_its_default(new_game):
    assert new_game().table()["rules"] == {"edition": "core", "table_dice": False, "weapon_ratings": False}


def test_rules_change_between_scenes_with_nothing_open(game):
    game.refused("scene_open", "change_rules", rules={})
    game.end_scene()
    roll(game, 1)
    game.refused("still_pending", "change_rules", rules={})
    game.resolve(character="Wren")
    played = game.change_rules(rules={"edition": "accelerated", "table_dice": True})
    assert played.text == "The rules change: the table plays with Fate Accelerated and table dice."
    assert list(game.sheet("Wren")["stress"]) == ["stress"]
    assert list(game.sheet("Wren", at=played.seq - 1)["stress"]) == ["physical", "mental"]


def test_an_unknown_rule_or_edition_is_refused(game):
    for rules in ({"edition": "fifth"}, {"wepon_ratings": True}):
        game.refused("invalid", "change_rules", rules=rules)
