"""What house rules do in combination. A test is skipped if one of its rules is not part of the program."""

from itertools import combinations

import pytest

from ledger.rules import HOUSE_RULES

GUN = {"character": "Wren", "weapon": "Carbine"}
REAL_DECK = {"deck": "table"}


@pytest.fixture
def start(new_game):
    def start(**rules):
        if missing := rules.keys() - set(HOUSE_RULES):
            pytest.skip(f"needs {missing}")
        game = new_game(**rules)
        game.add_player(name="Ines")
        game.create_character(name="Wren", player="Ines", high_concept="Smuggler", aspects=["Nimble", "Loyal"])
        game.create_character(name="Warden")
        return game

    return start


def wren_strikes(game, **fields):
    game.roll(character="Wren", action="attack", targets=["Warden"], dice="++00", **fields)
    game.defend(character="Warden", forgo=True)
    return game.resolve(character="Wren").one("hit.dealt")["shifts"]


def test_a_free_reload_discards_a_card_and_an_ordinary_one_takes_none(start):
    game = start(cards=REAL_DECK, ammo={})
    game.add_weapon(character="Wren", name="Carbine", capacity=6, magazines=1)
    game.fire(**GUN)
    game.refused("card_needed", "reload", **GUN, free=True)
    game.refused("invalid", "reload", **GUN, card=4)
    assert game.reload(**GUN, free=True, card=4).types == ["weapon.reloaded", "card.discarded"]


def test_the_gm_cannot_pay_for_a_free_reload_from_a_secret_hand(start):
    game = start(cards={}, ammo={})
    game.add_weapon(character="Wren", name="Carbine", capacity=6, magazines=1)
    game.fire(**GUN)
    card = game.sheet("Wren", by="Ines")["fate"]["hand"][0]
    game.refused("secret_hand", "reload", **GUN, free=True, card=card)
    assert game.reload(by="Ines", **GUN, free=True, card=card).one("card.discarded")["value"] == card


def test_extra_ammo_draws_no_card_and_is_a_plain_2(start):
    game = start(cards=REAL_DECK, ammo={"style": "track"})
    sought = game.roll(character="Wren", action="create_advantage", aspect="Extra Ammo", dice="++++", resolve=True)
    assert "card.drawn" not in sought.types
    invoke = {"character": "Wren", "aspect": "Extra Ammo", "at_table": True}
    game.refused("invalid", "invoke", **invoke, card=3)
    assert (game.invoke(**invoke).one("aspect.invoked")["value"], game.sheet("Wren")["fate"]["count"]) == (2, 3)


def test_a_guns_ammo_is_a_plain_2_and_reloading_it_draws_no_card(start):
    game = start(cards=REAL_DECK, ammo={"style": "aspect"})
    game.add_weapon(character="Wren", name="Carbine", ammo=True)
    game.refused("invalid", "invoke", character="Wren", aspect="Ammo", at_table=True, card=3)
    assert game.invoke(character="Wren", aspect="Ammo", at_table=True).one("aspect.invoked")["value"] == 2
    assert "card.drawn" not in game.roll(character="Wren", reload="Carbine", dice="++++", resolve=True).types


def test_a_card_raises_a_barrier_higher_and_the_barrier_draws_none(start):
    game = start(cards=REAL_DECK, storms={})
    game.attune(character="Wren", storm="flood")
    game.start_scene(name="The docks", zones=["Quay", "Lane"])
    game.roll(
        character="Wren", skill="Stormcaller", barrier={"name": "Wave", "between": [["Quay", "Lane"]]}, dice="+000"
    )
    game.invoke(character="Wren", aspect="Floodcaller", card=3)
    resolved = game.resolve(character="Wren")
    assert (resolved.types, resolved.one("barrier.raised")["rating"]) == (["roll.resolved", "barrier.raised"], 4)


def test_counted_bullets_make_attuning_cost_1_and_a_callers_burst_still_adds_1(start):
    game = start(ammo={}, storms={})
    game.add_weapon(character="Wren", name="Carbine", rating=2, capacity=6, modes=["burst"])
    assert wren_strikes(game, weapon="Carbine", fire="burst") == 5
    game.attune(character="Wren", storm="thunder")
    assert (wren_strikes(game, weapon="Carbine", fire="burst"), game.sheet("Wren")["refresh"]) == (3, 2)


def test_a_barrier_shelters_a_target_of_autofire(start):
    game = start(ammo={}, storms={})
    game.attune(character="Wren", storm="glacier")
    game.add_weapon(character="Warden", name="Repeater", capacity=20, modes=["auto"])
    game.start_scene(name="The docks", zones=["Quay", "Lane"])
    game.move(character="Wren", zone="Quay")
    game.move(character="Warden", zone="Lane")
    wall = {"name": "Wall", "between": [["Quay", "Lane"]]}
    game.roll(character="Wren", skill="Stormcaller", barrier=wall, dice="++00", resolve=True)
    game.roll(character="Warden", action="attack", weapon="Repeater", fire="auto", zones=["Quay"], dice="++++")
    game.defend(character="Wren", barrier="Wall")
    assert game.resolve(character="Warden").one("hit.dealt")["shifts"] == 2


def test_a_storms_aspect_takes_stress_and_still_calls_when_it_is_broken(start):
    game = start(damaged_aspects={}, storms={})
    game.attune(character="Wren", storm="inferno")
    game.deal_hit(character="Wren", shifts=5)
    assert "aspect.broken" in game.absorb(character="Wren", aspect="Infernocaller").types
    game.rewrite_aspect(aspect="Infernocaller", name="Burnt Out")
    assert wren_strikes(game, skill="Stormcaller") == 2


def test_an_extreme_consequence_replaces_only_an_unmarked_aspect_and_has_boxes_itself(start):
    game = start(damaged_aspects={})
    game.mark_stress(character="Wren", aspect="Nimble", box=1)
    extreme = {"character": "Wren", "severity": "extreme", "name": "One Hand"}
    game.refused("aspect_damaged", "take_consequence", **extreme, replaces="Nimble")
    game.take_consequence(**extreme, replaces="Loyal")
    assert "aspect.warped" in game.mark_stress(character="Wren", aspect="One Hand", box=3).types


def test_tokens_and_a_card_both_help_a_relief_and_a_bank_survives_a_rewrite(start):
    game = start(tokens={}, cards=REAL_DECK, damaged_aspects={})
    game.award_tokens(player="Ines", reason="content", amount=2)
    game.roll(character="Wren", action="create_advantage", aspect="Loyal", dice="+000", resolve=True)
    game.bank_cards(character="Wren", cards=[3])
    for box in (2, 3):
        game.mark_stress(character="Wren", aspect="Loyal", box=box)
    game.rewrite_aspect(aspect="Loyal", name="Loyal to a Fault")
    game.roll(character="Wren", relieve={"aspect": "Loyal", "boxes": [2]}, tokens=2, dice="0000")
    game.invoke(character="Wren", aspect="Loyal", free=True, card=3)
    assert game.resolve(character="Wren").one("stress.cleared")["box"] == 2


def test_a_roll_serves_one_rules_purpose(start):
    game = start(damaged_aspects={}, ammo={"style": "track"})
    game.add_weapon(character="Wren", name="Carbine", boxes=2)
    game.mark_stress(character="Wren", aspect="Loyal", box=3)
    game.refused("invalid", "roll", character="Wren", repair="Loyal", resupply="Carbine")


def test_every_rule_keeps_its_state_through_any_choice_of_the_others(start):
    chosen = {"tokens": {}, "cards": REAL_DECK, "damaged_aspects": {}, "ammo": {}, "storms": {}}
    game = start(**chosen)
    game.award_tokens(player="Ines", reason="content", amount=4)
    game.create_aspect(name="Smoke", to="Wren", character="Wren", free_invokes=1, lasting=True)
    game.bank_cards(character="Wren", cards=[-2])
    game.mark_stress(character="Wren", aspect="Loyal", box=3)
    game.add_weapon(character="Wren", name="Carbine", capacity=6)
    game.fire(**GUN)
    game.attune(character="Wren", storm="flood")
    before = game.sheet("Wren")
    for on in (on for size in range(len(chosen)) for on in combinations(chosen, size)):
        game.change_rules(rules={key: chosen[key] for key in on})
        sheet = game.sheet("Wren")
        marks = {
            "tokens": "tokens" in sheet,
            "cards": "to_bank" in sheet["fate"],
            "damaged_aspects": "state" in sheet["aspects"][0],
            "ammo": "loaded" in sheet["weapons"][0],
            "storms": "storm" in sheet,
        }
        assert tuple(key for key in marks if marks[key]) == on
    game.change_rules(rules={"edition": "none", **chosen})
    game.refused("rule_off", "fire", **GUN)
    game.change_rules(rules=chosen)
    assert game.sheet("Wren") == before


def test_a_change_of_rules_can_be_undone_with_the_hands_and_guns_that_it_changed(start):
    game = start(cards={}, ammo={})
    game.add_weapon(character="Wren", name="Carbine", capacity=6)
    before = game.sheet("Wren", by="Ines")
    game.change_rules(rules={"ammo": {"style": "track"}})
    game.undo(reason="Wrong campaign")
    assert game.sheet("Wren", by="Ines") == before
