"""Decks on few symbols, and decks under other rules."""

from itertools import combinations

import pytest

from onematch import InputError, build, check, trivial_deck
from onematch.decks import thrifty
from onematch.decks.deck import InvalidDeckError
from onematch.decks.formats.writing import FORMATS
from onematch.decks.transcript import counted_from_one
from onematch.games import new_game, play_game
from onematch.games.catalogue import game_type
from onematch.games.guide import guide
from onematch.studio.maths import examine


def shared_counts(deck, among):
    return {len(set.intersection(*map(set, group))) for group in combinations(deck, among)}


def test_every_count_has_a_deck_that_puts_each_symbol_on_two_cards():
    for count in range(7, 134):
        deck = thrifty.using_all(count)
        sizes = set(map(len, deck))
        assert len(deck.symbols) == count and min(deck.degrees().values()) >= 2
        assert shared_counts(deck, 2) == {1}
        assert max(sizes) <= 12 and max(sizes) - min(sizes) == deck.rule.uneven
    shapes = [(len(deck), deck.per_card) for deck in map(thrifty.using_all, (20, 30, 40))]
    assert shapes == [(16, 5), (25, 6), (25, 7)]


def test_a_damaged_table_is_found_out(monkeypatch):
    cards = thrifty.packed(thrifty.using_all(7))
    monkeypatch.setattr(thrifty, "_table", lambda: {7: [*cards, cards[0]]})
    with pytest.raises(InvalidDeckError):
        thrifty.using_all.__wrapped__(7)


def test_the_fewest_symbols_are_said_to_be_proved_or_not():
    deck, description = build(7, cards=25)
    assert len(deck.symbols) == 40 and "is proved" in str(description)
    assert "not proved" in str(build(11, cards=60).description)
    for size, cards in ((3, 4), (4, 9), (6, 25), (8, 55), (8, 20)):
        assert thrifty.fewest_symbols(size, cards) <= len(build(size, cards=cards).deck.symbols)


@pytest.mark.parametrize(
    ("rule", "size", "cards"),
    [({"matches": 2}, size, cards) for size, cards in ((4, 7), (5, 11), (6, 16), (7, 16), (9, 37))]
    + [({"among": 3}, size, cards) for size, cards in ((7, 8), (12, 10), (20, 17))],
)
def test_other_rules_are_built_checked_and_played(run, rule, size, cards):
    deck, flag = build(size, **rule).deck, "--{}={}".format(*next(iter(rule.items())))
    assert (len(deck), deck.per_card) == (cards, size)
    assert shared_counts(deck, rule.get("among", 2)) == {rule.get("matches", 1)}
    assert check(deck).valid and not check(deck.cards[:-1] + deck.cards[:1], **rule).valid
    assert run("build", f"--per-card={size}", flag, "-o", "deck.csv")[0] == 0
    assert run("check", "deck.csv", flag)[0] == 0
    status, said, _ = run("check", "deck.csv")
    assert status == 1 and flag.replace("=", " ") in said and said.count("\n") < 8
    status, _, said = run("complete", "deck.csv")
    assert status == 1 and "Only a deck in which" in said and "Repair" not in said
    game = play_game(new_game("tower", deck=deck), ["sharp", "child"])
    assert sum(game.scores()) == cards - rule.get("among", 2)
    assert play_game(new_game("sprint", 1, deck=deck), ["champion"]).scores()[0] > cards
    with pytest.raises(InputError, match="Play the Tower"):
        new_game("memory", deck=deck)


@pytest.mark.parametrize("kind", ["race", "practice"])
@pytest.mark.parametrize("cards", [3, 5, 8])
@pytest.mark.parametrize("rule", [{"matches": 2}, {"among": 3}])
def test_a_class_races_with_other_rules_and_is_reported_on_what_it_found(kind, cards, rule):
    race = play_game(new_game(kind, 1, deck=build(7, cards=cards, **rule).deck), ["sharp"])
    claims = [event for event in race.events if event.kind == "claim"]
    assert [len(claim.cards) for claim in claims] == [rule.get("among", 2)] * 20
    assert [answer.symbol for answer in race.answers] == [claim.symbols[0] for claim in claims]


@pytest.mark.parametrize(("kind", "players"), [("tower", 3), ("gift", 3), ("clear", 1)])
def test_a_deck_for_three_cards_is_taught_and_played_on_three(kind, players):
    deck = build(7, among=3).deck
    game = play_game(new_game(kind, players, deck=deck), ["sharp"] * players)
    played = [event for event in game.events if event.kind == "claim"]
    taught = [step.action for step in guide(game_type(kind), deck, "en") if step.action]
    assert len(played) == len(deck) - players - 1 and taught
    for claim in played + taught:
        assert len(claim.cards) == 3 and deck.shared(*claim.cards) == claim.symbols


def test_the_maths_page_tells_other_rules_from_trivial_decks():
    def told(deck, task):
        text = FORMATS["text"](counted_from_one(deck)).decode()
        return " ".join(examine(text, task, None, None, "en")["lines"])

    assert "Trivial: yes" in told(trivial_deck(3, 5), "check")
    assert "Only a deck in which" in told(build(4, matches=2).deck, "complete")
