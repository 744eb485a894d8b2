from tests.ledger.rules.party import defend, roll, waiting


def test_an_old_button_cannot_act_on_a_new_roll(game):
    old = roll(game, 1, targets=["Warden"])
    game.cancel_roll(character="Wren")
    new = roll(game, 1, targets=["Warden"])
    game.refused("already_answered", "defend", character="Warden", answers=old.seq)
    game.refused("already_answered", "defend", character="Bram", answers=new.seq)
    defend(game, 0, answers=new.seq)


def test_a_second_press_does_not_defend_against_another_roll(game):
    first = roll(game, 1, targets=["Warden"])
    roll(game, 1, "Bram", targets=["Warden"])
    assert defend(game, 0, answers=first.seq).one("dice.rolled")["roll"] == "wren"
    game.refused("already_answered", "defend", character="Warden", answers=first.seq)


def test_an_answer_to_one_thing_does_not_settle_another(game):
    compel = game.offer_compel(target="Wren", aspect="Owes the Guild")
    game.deal_hit(character="Wren", shifts=1)
    roll(game, 1)
    for act in ("absorb", "resolve"):
        game.refused("already_answered", act, character="Wren", answers=compel.seq)
    game.accept_compel(character="Wren", answers=compel.seq)


def test_a_retired_character_leaves_nothing_open(game):
    roll(game, 1, "Bram", targets=["Wren"])
    roll(game, 1, "Warden", targets=["Wren", "Bram"])
    game.deal_hit(character="Wren", shifts=1)
    game.offer_compel(target="Wren", aspect="Owes the Guild")
    game.invoke(character="Warden", aspect="Owes the Guild")
    game.retire_character(character="Wren")
    assert waiting(game) == [("bram", "defend")]
    game.end_scene(force=True)
