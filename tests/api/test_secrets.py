"""Two campaigns that differ only in secrets give a seat the same replies, on every route that the app has.

The app runs in this process, so that the two can be dealt the same dice and different cards.
"""

import difflib
import io
import random
import re
import zipfile
from collections import defaultdict
from itertools import product

import pytest

from api.app import create_app
from api.rest.route import PREFIX
from api.schemas import offered_acts, read_campaign
from api.site import Site
from ledger.door import Door
from ledger.ledger import Ledger
from ledger.store import open_store
from tests.api.requests import routes, some_act

DECK = 81
HOUSE = {"cards": {}, "tokens": {}, "damaged_aspects": {}, "ammo": {}, "storms": {}}
KINDS_OF_SECRET = ["undo", "note", "sheet", "card", *["prepared"] * 6]
SECRET_CHARACTERS = ["Shade", "The Broker", "Widow Grey"]
SECRET_ASPECTS = ["Poisoned Well", "Double Agent", "Trapdoor", "Extra Ammo"]
SECRET_SKILLS = ["Necromancy", "Smuggling", "Sorcery"]
# What a nosy seat names: what it knows, each secret, and near misses, which would draw out a suggestion.
NAMES = {
    "character": ["Alleea", "Alleea", "Brick", "Thug", "Stranger", "Shades", *SECRET_CHARACTERS],
    "aspect": ["Sky Courier", "Slow to Run", "Fog", "Trapdor", *SECRET_ASPECTS],
    "skill": ["Shoot", "Necromanci", *SECRET_SKILLS],
    "player": ["Mara", "Jo"],
    "weapon": ["Pistol", "Garrotte"],
    "zone": ["Deck", "Hold"],
    None: [*SECRET_CHARACTERS, *SECRET_ASPECTS],
}
THE_GMS_MOVES = [
    ("roll", {"character": "Thug", "action": "attack", "skill": "Fight", "targets": ["Alleea"]}),
    ("roll", {"character": "Alleea", "action": "create_advantage", "aspect": "Fog", "dice": "++++"}),
    ("resolve", {"character": "Thug"}),
    ("resolve", {"character": "Alleea"}),
    ("offer_compel", {"target": "Alleea", "aspect": "Sky Courier"}),
    ("deal_hit", {"character": "Alleea", "shifts": 1}),
]
SEARCHES = [
    *(f"q={word}" for word in ("well", "shade", "secret", "necromancy", "%2B1", "%2B2", "%2B3", "unseen")),
    *(f"type={family}" for family in ("note", "aspect", "character", "card", "weapon", "entry", "storm")),
    *(f"character={name}" for name in NAMES["character"]),
    *("player=Jo", "player=gm&limit=5", "limit=1000", "format=markdown", "format=csv", "format=xlsx"),
]
# Hashes, salts, times, and the ids of the campaign and its keys.
ASIDE = re.compile(
    r"\b[0-9a-f]{64}\b|\b[0-9a-f]{32}\b|\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?|\b\d\d:\d\d\b|<v>4\d{4}\.\d+"
)


class Twin:
    """One of the two campaigns. Both draw the same from `shared`; what comes from `own` must stay unseen."""

    def __init__(self, db, rules, seed, own_seed):
        self.shared, self.own, self.deals_in_secret = random.Random(seed), random.Random(own_seed), False
        self.ledger = Ledger(open_store(db), self.below)
        door = Door(self.ledger)
        self.app = create_app(Site(self.ledger, door))
        book, first = door.create(read_campaign({"name": "Twin", "rules": rules}))
        self.id, self.keys = book.id, {"gm": first}
        for player in ("Mara", "Jo"):
            self.must("gm", "add_player", name=player)
            self.keys[player] = door.issue(self.id, "player", player)
        self.keys["viewer"] = door.issue(self.id, "viewer")

    def below(self, count):
        """The deck is in order of value. Secret draws take from its top, so the shared ones find the same bottom."""
        if self.deals_in_secret:
            return count - 1 - self.own.randrange(20 if count <= DECK else count)
        return self.shared.randrange(count if count == 3 or count > DECK else min(count, 8))

    def call(self, by, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.keys[by].secret}", "Origin": "http://localhost"}
        return self.app.test_client().open(
            path.replace("{campaign}", self.id), method=method, json=body, headers=headers
        )

    def send(self, by, type, /, **fields):
        return self.call(by, "POST", f"{PREFIX}/campaigns/{{campaign}}/acts", {"type": type, **fields})

    def must(self, by, type, /, **fields):
        reply = self.send(by, type, **fields)
        assert reply.status_code == 201, reply.json

    def secretly(self, by, type, /, **fields):
        self.deals_in_secret = True
        reply = self.send(by, type, **fields)
        self.deals_in_secret = False
        return reply.status_code == 201

    @property
    def head(self):
        return self.ledger.open(self.id).seq

    def hidden_ids(self):
        """But the Stranger's, who is the same in both and is revealed."""
        sheets = self.call("gm", "GET", f"{PREFIX}/campaigns/{{campaign}}/characters").json["characters"]
        things = [thing for sheet in sheets for thing in (sheet, *sheet["aspects"])]
        return [thing["id"] for thing in things if thing["hidden"] and thing["name"] != "Stranger"]

    def told(self, reply):
        """All that a reply gives away."""
        with reply:
            if reply.mimetype == "text/event-stream":
                body = b""
                while b"id: %d\n" % self.head not in body:
                    body += next(reply.response)
            else:
                body = reply.get_data()
        assert reply.status_code < 500, (reply.request.url, body)
        if zipfile.is_zipfile(io.BytesIO(body)):
            workbook = zipfile.ZipFile(io.BytesIO(body))
            body = b"".join(map(workbook.read, workbook.namelist()))
        # An ETag longer than a seq is a hash of the body.
        headers = [
            f"{name}: {value}" for name, value in reply.headers if name != "Date" and (name != "ETag" or len(value) < 9)
        ]
        text = "\n".join(
            [reply.status, *(line for line in headers if "Length" not in line), body.decode(errors="replace")]
        )
        for id in (self.id, *(issued.key.id for issued in self.keys.values())):
            text = text.replace(id, "ID")
        return ASIDE.sub("…", text)


def inner_sheet(dice):
    """Physique and Will are left out: they set the stress boxes, which lie on the table for all to see."""
    sheet = {
        "skills": {skill: dice.randint(1, 4) for skill in dice.sample(SECRET_SKILLS, dice.randint(1, 2))},
        "stunts": [{"name": name, "text": name} for name in dice.sample(SECRET_ASPECTS, dice.randint(0, 2))],
        "description": dice.choice(SECRET_ASPECTS),
    }
    return dict(dice.sample(list(sheet.items()), dice.randint(1, 3)))


def prepare_something(twin):
    """One wholly secret entry by the GM, of a kind that is itself a secret."""
    dice = twin.own
    while True:
        who, aspect = dice.choice(SECRET_CHARACTERS), dice.choice(SECRET_ASPECTS)
        bearer = dice.choice([{}, {"to": "Alleea"}, {"to": "Brick"}, {"to": "Thug"}, {"to": who}])
        kind = dice.choice(["situation", "boost", "character", "high_concept", "trouble"])
        hidden = {"name": aspect, "hidden": True, "kind": kind, "free_invokes": dice.randint(0, 1), **bearer}
        id = dice.choice(twin.hidden_ids() or ["nothing"])
        type, fields = dice.choice(
            [
                *[("create_aspect", hidden)] * 5,
                *[("create_character", {"name": who, "hidden": True, "trouble": aspect, **inner_sheet(dice)})] * 2,
                ("update_character", {"character": id, "armor": 2, "skills": {"Physique": dice.randint(1, 5)}}),
                ("add_weapon", {"character": id, "name": "Garrotte", "capacity": 6}),
                ("attune", {"character": id, "storm": "flood"}),
                ("rewrite_aspect", {"aspect": id, "name": aspect}),
                ("remove_aspect", {"aspect": id}),
                ("retire_character", {"character": id}),
                ("write_note", {"text": f"{who} and the {aspect}", "secret": True}),
            ]
        )
        if twin.secretly("gm", type, note=aspect, **fields):
            return


class Twins:
    def __init__(self, tmp_path, seat, rules, seed):
        self.seat, self.dice, self.has_cards = seat, random.Random(seed), "cards" in rules
        self.both = [Twin(str(tmp_path / f"{n}.db"), rules, seed, f"{seed}/{n}") for n in (1, 2)]

    def same(self, method, path, body=None):
        one, other = (twin.told(twin.call(self.seat, method, path, body)) for twin in self.both)
        if one != other:
            words = (re.split(r"(?<=[,>\n])", text) for text in (one, other))
            pytest.fail(f"{method} {path} {body}\n" + "\n".join(list(difflib.unified_diff(*words, n=6))[:60]))
        return one

    def openly(self, by, type, /, **fields):
        statuses = {twin.send(by, type, **fields).status_code for twin in self.both}
        assert len(statuses) == 1, (by, type, fields)

    def keep_a_secret(self, kind):
        """The GM knows all but the players' hands, so for the GM only those differ."""
        for twin in self.both:
            if kind == "card" or self.seat == "gm":
                twin.secretly("gm", "award_fate", character="Brick", amount=2 if kind == "card" else 1)
            elif kind == "note":
                twin.secretly("Jo", "write_note", text=" or ".join(twin.own.sample(SECRET_ASPECTS, 4)), secret=True)
            elif kind == "sheet":
                twin.must("gm", "update_character", character="Thug", **inner_sheet(twin.own))
            else:
                prepare_something(twin)
                if kind == "undo" and twin.own.random() < 0.5:
                    twin.must("gm", "undo", reason=twin.own.choice(SECRET_ASPECTS))
                elif kind == "undo":
                    prepare_something(twin)

    def pry(self, tries):
        """The seat sends every kind of act, naming secrets wherever a name goes."""
        dice, path = self.dice, f"{PREFIX}/campaigns/{{campaign}}/acts"
        # A GM who reset the table at every turn would leave no hands to differ.
        acts = ["invoke", "spend_fate", "refuse_compel", "bank_cards", "roll"] if self.seat == "gm" else offered_acts()
        acts = [*acts, *["create_aspect", "roll", "invoke", "resolve", "create_character", "rewrite_aspect"] * 4]
        acts += ["defend", "absorb", "accept_compel", "bank_cards", "invoke"] * 2
        names = NAMES | {"character": NAMES["character"] + self.both[0].hidden_ids()[:2]}
        for name in dice.choices(acts, k=tries):
            act = some_act(name, lambda kind: dice.choice(names.get(kind, names[None])), lambda _: dice.random() < 0.1)
            own = {"character": "Alleea"} if "character" in act and dice.random() < 0.7 else {}
            card = {"card": dice.randint(-3, 3)} if self.has_cards and name in ("invoke", "spend_fate") else {}
            if name not in ("concede", "take_out"):
                self.same("POST", path, act | own | card)

    def read_everything(self):
        head, seen = self.both[0].head, 0
        parts = defaultdict(lambda: ["1"], campaign=["{campaign}"], act=offered_acts(), number=["1", "2"])
        parts |= {
            "character": {*NAMES["character"], "alleea", "thug", "stranger"},
            "aspect": ["fog", "sky-courier", "trapdoor"],
        }
        for kind in ("character", "aspect"):
            parts[kind] = {*parts[kind], *self.both[0].hidden_ids()[:4]}
        queries = ["", "after=0", *SEARCHES, *(f"at={seq}" for seq in self.dice.sample(range(1, head), 4))]
        for method, route in routes(self.both[0].app):
            names = re.findall(r"{(\w+)}", route)
            paths = [
                route.format(**dict(zip(names, values, strict=True)))
                for values in product(*(sorted(parts[name]) for name in names))
            ]
            if method != "GET" and self.seat == "gm":
                continue
            for path, query in [*product(paths, [""]), *product(paths[:1], queries if method == "GET" else [])]:
                seen += self.same(method, f"{path}?{query}").startswith("200")
        return seen

    def play(self):
        self.openly("gm", "create_character", name="Alleea", player="Mara", high_concept="Sky Courier")
        self.openly("gm", "create_character", name="Brick", player="Jo", trouble="Slow to Run")
        self.openly("gm", "add_weapon", character="Alleea", name="Pistol")
        for twin in self.both:
            dice = twin.shared if self.seat == "gm" else twin.own
            twin.must("gm", "create_character", name="Thug", **inner_sheet(dice))
            twin.must("gm", "create_character", name="Masked", hidden=True, **inner_sheet(dice))
            twin.must("gm", "update_character", character="Masked", name="Stranger", note=dice.choice(SECRET_ASPECTS))
        for session in (1, 2):
            self.openly("gm", "start_session")
            self.openly("gm", "start_scene", name="The pier", zones=["Deck", "Hold"])
            self.openly("gm", "create_aspect", name="Fog", free_invokes=1)
            for kind in self.dice.sample(KINDS_OF_SECRET, len(KINDS_OF_SECRET)):
                self.keep_a_secret(kind)
                for type, fields in self.dice.sample(THE_GMS_MOVES, 2):
                    self.openly("gm", type, **fields)
                self.pry(15)
            if session == 1:
                self.openly("gm", "reveal", character="Stranger")
                self.openly("gm", "award_tokens", player="Mara", reason="roleplay")
                self.openly("gm", "end_scene", force=True)
                self.openly("gm", "milestone", kind="minor")


@pytest.mark.parametrize(
    ("seat", "rules", "seed"),
    [("Mara", HOUSE, 1), ("Mara", {"edition": "condensed"}, 2), ("viewer", HOUSE, 3), ("gm", HOUSE, 4)],
    ids=["a player", "a player without house rules", "a viewer", "the GM"],
)
def test_campaigns_that_differ_only_in_secrets_look_the_same(tmp_path, seat, rules, seed):
    twins = Twins(tmp_path, seat, rules, seed)
    twins.play()
    assert twins.read_everything() > 50
    for keeper in {"gm", "Jo"} - {seat}:
        one, other = (
            twin.told(twin.call(keeper, "GET", f"{PREFIX}/campaigns/{{campaign}}/export")) for twin in twins.both
        )
        assert one != other, f"{keeper} has no secret to keep"
