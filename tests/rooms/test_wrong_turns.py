"""Rooms whose people come, go and press things at random, on a clock that the test turns."""

import json
import random
from contextlib import closing
from types import SimpleNamespace

import msgspec
import pytest

import onematch
from onematch.games import GAMES, Programme
from onematch.games.bots.crew import Crew, new_bot
from onematch.rooms import protocol as say
from onematch.rooms.opening import RoomRequest, open_room
from onematch.rooms.presence import Presence
from onematch.rooms.room import Room
from onematch.rooms.session import Session
from onematch.rooms.state import load_state, new_code
from onematch.rooms.tables import table_items
from onematch.store import open_store
from onematch.store.base import Write
from tests.rigs.players import claim_in


@pytest.fixture(autouse=True)
def _seeded_deals(request, monkeypatch):
    """A room deals by lot. Here each test draws the same lots on every run."""
    lots = random.Random(request.node.name)
    monkeypatch.setattr(
        "onematch.rooms.session.secrets", SimpleNamespace(randbits=lots.getrandbits)
    )
    monkeypatch.setattr("onematch.rooms.room.secrets", SimpleNamespace(choice=lots.choice))


class Phone:
    """A link that keeps what it is told."""

    def __init__(self, secret=""):
        self.secret, self.member, self.closed, self.last = secret, None, False, {}

    def send(self, text):
        message = json.loads(text)
        self.last[message["type"]] = message
        if message["type"] == "welcome":
            self.member, self.secret = message["member"], message["secret"]

    def close(self, code):
        self.closed = True


class Party:
    def __init__(self, folder, per_card=5):
        with closing(open_store(f"sqlite:///{folder / 'store'}")) as store:
            store.commit([Write("theme:test", table_items(onematch.full_deck(per_card), b"art"))])
            code, secret = open_room(store, RoomRequest("Host"), "theme:test")
            items = store.read(f"room:{code}")
        self.now, self.phones, presence = 0, [], Presence(0, 1)
        self.session = Session(
            code, load_state(items["room"]), items["cards"], (), 0, 1, presence.is_here
        )
        self.room, self.state = Room(self.session, presence, "lease"), self.session.state
        self.host = self.connect(secret)

    def connect(self, secret="", name=None, language="en", **joining):
        self.phones.append(phone := Phone(secret))
        self.room.arrive(phone, self.now)
        self.send(phone, say.Hello(1, secret, language=language))
        if name is not None:
            self.send(phone, say.Join(name, **joining))
        return phone

    def drop(self, phone):
        phone.closed = True
        self.room.leave(phone, self.now)
        self.run()

    def send(self, phone, message):
        self.room.receive(phone, message, self.now)
        self.run()

    def run(self):
        self.room.run(self.now)
        messages, self.room.outbox.messages = self.room.outbox.messages, []
        for phone, message in messages:
            phone.send(message) if isinstance(message, str) else phone.close(message)

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1000
            for phone in self.present:
                self.room.receive(phone, say.Pong(phone.last["ping"]["nonce"]), self.now)
            self.room.patrol(self.now)
            self.run()

    @property
    def present(self):
        return [phone for phone in self.phones if not phone.closed and phone.member is not None]

    @property
    def info(self):
        return self.present[0].last["room"]

    def begin(self, *games, **settings):
        if games:
            self.send(self.host, say.Configure(Programme(games, **settings)))
        self.send(self.host, say.Start())
        self.send(self.host, say.Skip())
        self.wait(3)

    def claim(self, phone, views=None, reaction=0):
        views = views or phone.last["views"]
        action = claim_in(views["views"][0], self.session.deck.cards)
        act = {"seq": views["seq"], "reaction": reaction, "seat": views["views"][0]["seat"]}
        self.send(phone, msgspec.convert(act | {"type": "act", "action": action}, say.Act))

    def win(self, phone):
        while self.state.stage == "play":
            self.claim(phone)
            self.wait(1)

    def play_a_little(self, rng):
        """Everyone who is here does what the page asks of them."""
        for phone in self.present:
            if phone.member in self.info["awaited"]:
                self.send(phone, say.Ready())
            for seat in self.room._seats_of(self.room.visitors[phone]) if self.session.play else ():
                if (play := self.session.play) and play.game.legal_actions(seat):
                    crew = Crew()
                    crew.bots[seat] = new_bot(play.game, "casual", rng.randrange(999))
                    crew.look(play.game)
                    if crew.next_due() is not None:
                        self.send(phone, say.Act(0, 0, seat, crew.take()[1].action))
        self.wait(1)


def wrong_turn(party, rng):
    here, ids = party.present, [member.id for member in party.state.members] or [0]
    away = [phone for phone in party.phones if phone.closed and phone.secret]
    host = [phone for phone in here if phone.member == party.state.host]
    anyone = [say.Leave(), say.Sit(False), say.Sit(), say.Sit(), say.Choose(rng.choice(GAMES))]
    commands = [
        say.Start(),
        say.Start(),
        say.Skip(),
        say.Add("sharp"),
        say.Add(None, f"G{party.now}"),
    ]
    commands += [say.Remove(rng.choice(ids)), say.Cover(rng.choice(ids))]
    role = rng.choice(["player", "player", "spectator", "screen"])
    rng.choice(
        [
            lambda: party.connect(name=f"P{len(party.phones)}", role=role),
            lambda: here and party.drop(rng.choice(here)),
            lambda: away and party.connect(rng.choice(away).secret),
            lambda: here and party.send(rng.choice(here), rng.choice(anyone)),
            lambda: host and party.send(host[0], rng.choice(commands)),
            lambda: party.wait(rng.choice([1, 12])),
            lambda: [party.play_a_little(rng) for _ in range(8)],
        ]
    )()


@pytest.mark.parametrize("seed", range(40))
def test_whatever_people_do_the_match_ends_and_no_score_is_lost(tmp_path, seed):
    rng, party = random.Random(seed), Party(tmp_path)
    party.connect(name="Guest")
    speedy = ["warm-up", "tower", "well", "potato", "catch", "gift", "triplet", "collection"]
    games = rng.sample(speedy + ["memory", "photo", "poker"] * (seed % 2), 3)
    for extra in rng.sample(
        [say.Add("child"), say.Add("child"), say.Add(None, "Tab")][: 3 - seed % 2], 1
    ):
        party.send(party.host, extra)
    party.begin(*games, scoring=rng.choice(["wins", "booklet"]))
    match, kept = party.state.match, []

    def assert_nothing_lost():
        nonlocal match, kept
        if party.state.match is match:
            assert msgspec.to_builtins(match.results[: len(kept)]) == kept
        match, kept = party.state.match, msgspec.to_builtins(party.state.match.results)
        assert set(match.totals()) <= {member.id for member in party.state.members}

    for _ in range(45):
        was_over, before = party.session.match_is_over, party.state.match
        wrong_turn(party, rng)
        assert party.state.match is before or was_over
        assert_nothing_lost()
    newcomer = party.connect(name="Last", role="spectator")
    party.wait(12)
    for _ in range(2500):
        if newcomer.last["room"]["over"]:
            break
        (host,) = [phone for phone in party.present if phone.member == party.state.host]
        if party.state.stage == "results":
            party.send(host, say.Start())
        party.play_a_little(rng)
        assert_nothing_lost()
    assert newcomer.last["room"]["over"]


@pytest.fixture
def party(tmp_path):
    return Party(tmp_path, per_card=3)


def test_a_tie_among_bots_is_played_off_with_nobody_to_ask(party):
    party.send(party.host, say.Sit(False))
    for _ in range(3):
        party.send(party.host, say.Add("champion"))
    for _ in range(10):
        party.begin("tower")
        party.wait(120)
        assert party.info["stage"] == "results"
        if party.info["results"][-1]["played_off"]:
            return
        party.send(party.host, say.Lobby())
    pytest.fail("ten games of four cards among three bots had no tie")


def test_the_how_to_waits_for_its_readers_until_the_host_skips(party):
    guest = party.connect(name="Guest")
    party.send(party.host, say.Start())
    party.send(party.host, say.Ready())
    party.send(guest, say.Ready(go=False))
    party.wait(120)
    assert (party.info["stage"], party.info["awaited"]) == ("intro", [guest.member])
    party.send(party.host, say.Skip())
    assert party.info["stage"] == "countdown"


def test_a_start_with_too_few_players_says_what_to_do(party):
    party.send(party.host, say.Start())
    cure = "The Towering Inferno needs 2 players. Share the link, or add a bot."
    assert party.host.last["error"]["text"] == cure
    party.send(party.host, say.Sit(False))
    party.send(party.host, say.Start())
    assert party.host.last["error"]["text"].startswith("Nobody is playing yet. Share the link")
    assert party.info["stage"] == "lobby"


def test_a_code_that_spells_something_rude_is_drawn_again(monkeypatch):
    letters = iter("XBWWTF" + "KKKBCD" + "BCDFGH")
    monkeypatch.setattr("onematch.rooms.state.secrets.choice", lambda _: next(letters))
    assert new_code() == "BCDFGH"


def test_someone_who_left_in_the_lobby_is_never_dealt_in(party):
    party.connect(name="Guest")
    party.drop(party.connect(name="Gone"))
    party.begin("tower", "well")
    party.win(party.host)
    party.begin()
    assert (party.info["game"], party.info["seats"], party.info["number"]) == ("well", [0, 1], 2)


def test_the_host_gets_the_room_back(party):
    guest = party.connect(name="Guest")
    party.drop(party.host)
    party.wait(13)
    assert party.info["host"] == guest.member
    party.connect(party.host.secret)
    assert party.info["host"] == 0


def test_a_watcher_of_a_full_room_has_the_next_free_seat(party):
    guest = party.connect(name="Guest")
    for _ in range(58):
        party.send(party.host, say.Add("child"))
    late = party.connect(name="", or_watch=True)

    def shown():
        return [(m["name"], m["role"]) for m in party.info["members"] if m["id"] == late.member]

    assert shown() == [("Player 1", "spectator")]
    party.send(guest, say.Leave())
    assert shown() == [("Player 1", "player")]


def test_taking_a_seat_and_a_new_name_leave_the_game_as_it_was(party):
    party.connect(name="Guest")
    watcher = party.connect(name="Watcher", role="spectator")
    party.begin("tower", "tower")
    party.claim(party.host)
    party.wait(1)
    party.send(watcher, say.Sit())
    party.send(party.host, say.Profile("Renamed", 5))
    assert party.host.last["views"]["views"][0]["scores"] == [1, 0]
    party.win(party.host)
    party.begin()
    assert (party.info["seats"], party.info["members"][0]["name"]) == ([0, 1, 2], "Renamed")


def test_a_screen_names_its_own_players_and_nobody_elses(party):
    guest = party.connect(name="Guest")
    party.send(party.host, say.Add(None, "Player 2"))
    party.send(party.host, say.Profile("Mia", 7, member=2))
    for sender, whose in (guest, 2), (guest, 0), (party.host, 1):
        sender.last.pop("error", None)
        party.send(sender, say.Profile("Rude", 9, member=whose))
        assert sender.last["error"]["text"] == "That is not your seat."
    members = [(member["name"], member["avatar"]) for member in party.info["members"]]
    assert members[1:] == [("Guest", 1), ("Mia", 7)]


def test_a_shared_screen_is_told_which_games_to_untick_or_that_it_is_too_full(tmp_path):
    party = Party(tmp_path, per_card=8)
    party.send(party.host, say.Add(None, "Gold"))
    party.send(party.host, say.Configure(Programme(("photo", "tower", "memory"))))
    assert party.info["obstacle"].endswith("Untick Photograph, Memory.")
    party.send(party.host, say.Configure(Programme(("tower",))))
    for name in ("Pink", "Grey", "Teal"):
        assert party.info["obstacle"] is None
        party.send(party.host, say.Add(None, name))
    assert party.info["obstacle"].startswith("Up to 4 players")


def test_the_warm_up_does_not_count(party):
    guest = party.connect(name="Guest")
    party.begin("warm-up", "tower")
    party.claim(guest)
    party.wait(1)
    party.send(guest, say.Act(0, 0, 1, onematch.games.Action("stop")))
    party.wait(1)
    assert (party.info["totals"], party.info["over"], party.info["length"]) == ({}, False, 1)
    party.begin()
    party.win(party.host)
    assert (party.info["totals"], party.info["winners"]) == ({"0": 1, "1": 0}, [0])
    assert party.info["feats"]["0"]["streak"] == 5


def test_a_lost_race_says_by_how_much(party):
    guest = party.connect(name="Guest")
    party.begin("tower")
    seen = guest.last["views"]
    party.now += 500
    party.claim(party.host, reaction=500)
    party.now += 80
    party.claim(guest, seen, reaction=580)
    party.wait(1)
    assert guest.last["late"] == {"type": "late", "seat": 1, "behind": 80}


def test_a_bot_plays_for_an_idle_player_until_they_act(party):
    guest = party.connect(name="Guest")
    party.begin("tower")
    party.send(party.host, say.Cover(guest.member))
    assert party.info["members"][1]["covered"]
    party.claim(guest)
    assert not party.info["members"][1]["covered"]


@pytest.mark.parametrize(
    ("games", "joins", "told"),
    [
        (("tower", "horizon"), None, "Horizon needs 17 cards for 2 players, and this deck has 13."),
        (("stacking",), say.Add("child"), "this deck has 13. Use a bigger deck."),
        (("sprint",), say.Add("child"), "is for 1 player, not 3."),
        (("memory",), say.Add(None, "Gold"), "only in the speed games"),
        ((), None, "Pick some."),
    ],
)
def test_the_lobby_says_what_start_would_refuse(tmp_path, games, joins, told):
    party = Party(tmp_path, per_card=4)
    assert party.info["obstacle"] is None  # a host who waits for friends has done nothing wrong
    party.connect(name="Blue")
    party.send(party.host, say.Configure(Programme(games)))
    if joins:
        party.send(party.host, joins)
    assert told in party.info["obstacle"]
    party.send(party.host, say.Start())
    assert party.host.last["error"]["text"] == party.info["obstacle"]
    party.begin("tower")
    assert (party.info["stage"], party.info["obstacle"]) == ("play", None)


def test_an_obstacle_comes_and_goes_with_a_player_and_is_in_the_hosts_language(tmp_path):
    party = Party(tmp_path)
    party.send(party.host, say.Configure(Programme(("sprint",))))
    party.drop(party.host)
    host = party.connect(party.host.secret, language="fr")
    guest = party.connect(name="Blue")
    assert "1 joueur" in host.last["room"]["obstacle"]
    party.drop(guest)
    assert host.last["room"]["obstacle"] is None


def test_a_host_alone_is_not_counted_as_two_in_a_solo_game(tmp_path):
    party = Party(tmp_path)
    party.send(party.host, say.Configure(Programme(("tower", "sprint"))))
    assert party.info["obstacle"].endswith("players, not 1.")
