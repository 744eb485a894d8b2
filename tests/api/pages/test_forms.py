"""Forms that are made from what the rules declare."""

import os

from playwright.sync_api import expect

from tests.server import Server, environment


def test_a_new_house_rule_appears_with_no_change_to_the_pages(db, tmp_path, sit):
    (tmp_path / "sitecustomize.py").write_text("import ledger.rules, tests.api.pages.tide")
    env = environment(db)
    with Server(db, env=env | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{env['PYTHONPATH']}"}) as server:
        table = server.campaign()
        table.act("create_character", name="Guard")
        gm = sit(table)
        gm.go("/acts")
        gm.tap("Change rules")
        gm.tap("The rising tide")
        gm.fill(Limit=9)
        gm.tap("Save")
        gm.go("")
        gm.tap("Raise tide")
        gm.fill(Feet=4, Blame="Guard")
        gm.tap("Raise tide")
        expect(gm.page.locator("#rule-tide dd")).to_have_text(["4", "9"])
        expect(gm.page.locator("#character-guard .plain > *")).to_have_text(["Wet feet", "yes"])
        gm.go("/history?type=tide")
        gm.sees("The tide rises 4 feet.")


def test_nested_fields_are_filled_in_without_json(new_table, sit):
    table = new_table(tokens={}, storms={})
    gm = sit(table)
    gm.tap("New NPC or mob")
    gm.fill(Name="Gulls", Aspects="Loud\n\nHungry", Quality="Fair", Count=5)
    stunts = gm.dialog.locator("[data-name=stunts][data-shape=list]")
    stunts.get_by_role("button").click()
    for place, name in enumerate(("Dive", "Steal")):
        stunts.get_by_label("Name").nth(place).fill(name)
    gm.tap("Create character")
    gulls = table.get("/characters/Gulls")
    assert gulls["mob"] == {"quality": "fair", "count": 5}
    assert [each["name"] for each in gulls["aspects"] + gulls["stunts"]] == ["Loud", "Hungry", "Dive", "Steal"]

    for player in ("Ana", "Bo"):
        table.act("award_tokens", player=player, reason="roleplay", amount=2)
    gm.tap("Group")
    gm.fill(Use="Group check", Ana=2, Bo=2)
    gm.tap("Spend group tokens")
    assert [player["tokens"] for player in table.get()["players"]] == [0, 0]

    table.act("attune", character="Kestrel", storm="glacier")
    table.act("start_scene", name="The lock", zones=["Gate", "Basin"])
    ana = sit(table, "Ana")
    ana.tap("Raise a barrier")
    ana.fill(Name="Ice", Between_1="Gate", Between_2="Basin")
    ana.tap("Roll")
    assert table.get()["rolls"][0]["purpose"]["name"] == "Ice"


def test_the_gm_ends_a_scene_while_a_dead_phone_owes_cards(new_table, sit):
    table = new_table(cards={})
    table.act("create_aspect", name="Lamps Out", character="Moth", free_invokes=1)
    gm = sit(table)
    gm.page.get_by_text("Answer for them").click()
    gm.tap("Force the end")
    gm.tap("End scene")
    assert (table.get()["scene"], table.get()["pending"]) == (None, [])


def test_a_player_who_arrives_late_can_be_awarded_again(new_table, sit):
    table = new_table(tokens={})
    table.act("set_attendance", player="Bo", present=False)
    gm = sit(table)
    gm.sees("absent", "#awards-bo")
    gm.go("/people")
    gm.tap("Mark here")
    gm.go("")
    expect(gm.find("1 for Bo's roleplay")).to_be_attached()
