import pytest

from tests.ledger.rules.party import aspects, marked, points, roll, waiting


@pytest.mark.parametrize("end", ["end_scene", "end_conflict"])
def test_nothing_ends_while_the_table_waits_unless_it_is_forced(game, end):
    roll(game, 1, targets=["Warden"])
    game.deal_hit(character="Bram", shifts=2)
    game.offer_compel(character="Bram", target="Wren", aspect="Owes the Guild")
    detail = game.refused("still_pending", end).detail
    assert all(item["text"] in detail for item in game.table()["pending"])
    game.refused("still_pending", "start_scene", name="Next")
    game.play(end, force=True)
    assert (waiting(game), points(game, "Bram")) == ([], 3)


def test_a_conflicts_end_clears_stress_and_turns_and_a_scenes_end_passing_aspects_too(game):
    game.create_aspect(name="Fog")
    game.create_aspect(name="Flood", lasting=True)
    game.create_aspect(name="Edge", kind="boost", to="Bram")
    game.create_aspect(name="Soaked", to="Bram")
    game.take_consequence(character="Bram", severity="mild", name="Cut")
    game.mark_stress(character="Bram", box=1)
    game.start_turn(character="Bram")
    game.end_conflict()
    assert (marked(game, "Bram"), game.table()["scene"]["turn"], len(aspects(game, "Bram"))) == ([], None, 4)
    game.mark_stress(character="Bram", box=2)
    game.end_scene()
    assert (list(aspects(game)), list(aspects(game, "Bram"))) == (["Flood"], ["Lock Keeper", "Cut"])
    assert marked(game, "Bram") == []


def test_only_turns_and_zones_need_a_scene(game):
    game.end_scene()
    game.refused("no_scene", "end_scene")
    game.refused("no_scene", "start_turn", character="Wren")
    game.refused("no_scene", "move", character="Wren", zone="Quay")
    assert "roll.resolved" in roll(game, 1, resolve=True).types


def test_a_turn_for_someone_who_has_had_one_opens_the_next_exchange(game):
    turns = [game.start_turn(character=name).events[0]["exchange"] for name in ("Wren", "Warden", "Wren", "Warden")]
    assert turns == [1, 1, 2, 2]


def test_a_player_passes_the_turn_only_while_it_is_theirs(game):
    game.refused("not_your_turn", "start_turn", by="Ines", character="Wren")
    game.start_turn(character="Wren")
    assert game.start_turn(by="Ines", character="Warden").text == "It is Warden's turn."
    game.refused("not_your_turn", "start_turn", by="Ines", character="Bram")


def test_zones_lie_in_a_row_unless_the_gm_says_which_adjoin(game):
    def adjoining():
        return {zone["id"]: zone["adjacent"] for zone in game.table()["scene"]["zones"]}

    assert adjoining() == {"quay": ["barge"], "barge": ["quay", "weir"], "weir": ["barge"]}
    game.start_scene(name="Mill", zones=["Loft", "Race", "Yard"], adjacent=[["Loft", "Yard"]])
    assert adjoining() == {"loft": ["yard"], "race": [], "yard": ["loft"]}
    game.refused("invalid", "start_scene", name="Twins", zones=["Loft", "loft"])
    game.refused("invalid", "start_scene", name="Loop", zones=["Loft"], adjacent=[["Loft", "Loft"]])


def test_a_character_is_in_a_zone_until_the_scene_ends(game):
    game.move(by="Ines", character="Wren", zone="weir", airborne=True)
    assert (game.sheet("Wren")["zone"], game.sheet("Wren")["airborne"]) == ("weir", True)
    assert "Its one zone is Weir." in game.start_scene(name="Again", zones=["Weir"]).text
    assert game.sheet("Wren")["zone"] is None
