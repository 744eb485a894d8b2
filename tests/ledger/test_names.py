import pytest


@pytest.mark.parametrize(
    ("name", "id", "typed"),
    [
        ("Zoë", "zoë", " ZOE\u0308 "),
        ("美咲", "美咲", "美咲"),
        ("Dr. Who", "dr-who", "dr.  who"),
        ("AC/DC", "ac-dc", "ac/dc"),
        ("Straße", "strasse", "STRASSE"),
        ("Иван Грозный", "иван-грозный", "иван грозный"),
    ],
)
def test_a_name_in_any_script_is_found_by_id_or_however_it_is_typed(new_game, name, id, typed):
    game = new_game()
    assert game.add_player(name=name).events[0]["player"] == id
    game.create_character(name=name, player=typed, aspects=[name])
    game.add_weapon(character=id, name=name)
    game.start_scene(name=name, zones=[name])
    game.move(by=typed, character=typed, zone=typed)
    game.roll(character=typed, weapon=typed)
    assert game.invoke(character=typed, aspect=typed).text.startswith(f"{name} invokes “{name}”")
    sheet = game.sheet(typed)
    assert {sheet["id"], sheet["player"], sheet["zone"], sheet["aspects"][0]["id"], sheet["weapons"][0]["id"]} == {id}
    game.refused("name_taken", "add_player", name=typed)
    game.refused("name_taken", "create_character", name=typed)


@pytest.mark.parametrize(("skill", "typed"), [("~  quick", "~ QUICK"), ("FİZİKSEL", "fiziksel"), ("剣術", "剣術")])
def test_a_skill_keeps_its_spelling_however_it_is_typed(new_game, skill, typed):
    game = new_game(edition="accelerated")
    game.create_character(name="Tam", skills={skill: 2, "Quick": 1})
    game.update_character(character="Tam", skills={typed: 3})
    term = game.roll(character="Tam", skill=typed).one("roll.opened")["terms"][0]
    assert (term["label"], term["value"]) == (skill, 3)


def test_an_id_gets_a_number_on_a_clash_and_is_never_gm_or_opposition(new_game):
    game = new_game()
    names = ["AC/DC", "AC DC", "AC-DC!", "GM", "Opposition", "???", "🎲"]
    ids = [game.create_character(name=name).events[0]["character"] for name in names]
    assert ids == ["ac-dc", "ac-dc-2", "ac-dc-3", "gm-2", "opposition-2", "character", "character-2"]
    assert [game.sheet(name)["id"] for name in names] == ids
    assert game.add_player(name="gm").events[0]["player"] == "gm-2"


def test_an_id_outlives_a_change_of_name(new_game):
    game = new_game()
    game.create_character(name="Tam")
    game.update_character(character="Tam", name="Captain Tamsin")
    assert game.sheet("captain tamsin")["id"] == game.sheet("tam")["id"] == "tam"


def test_an_unknown_name_is_answered_with_the_nearest(new_game):
    game = new_game()
    for name in ("Zoë", "Warden"):
        game.create_character(name=name)
    refusal = game.refused("unknown_name", "roll", character="Warden", targets=["Zoe"])
    assert (refusal.detail, refusal.choices) == ("There is no character called “Zoe”. Did you mean Zoë?", ["Zoë"])
    assert list(refusal.errors) == ["targets"]


@pytest.mark.parametrize("name", ["", "   ", "two\nlines", "x" * 201])
def test_a_name_is_one_short_line(new_game, name):
    new_game().refused("invalid", "create_character", name=name)
