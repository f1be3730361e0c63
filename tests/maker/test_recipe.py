"""Random runs of edits on a stored deck, through the jobs that the web's routes run."""

import json
import random
from itertools import combinations

import msgspec
import pytest

from onematch import InputError, Style
from onematch.files.art import TemporaryArt
from onematch.maker import archive
from onematch.maker.design import design_of
from onematch.maker.recipe import LAST_ID
from onematch.studio import edits as asks
from onematch.studio import exporting
from onematch.studio.draft import StoredDeck
from tests.rigs.decks import JobDeck
from tests.rigs.pictures import blob, saved


def random_step(deck, rng):
    """A name, the id of the one item that it may touch, and what does it."""
    recipe = deck.recipe
    item = rng.choice([item.id for item in recipe.items] + [999])
    card, number = rng.randrange(len(recipe.cards) + 1), rng.randrange(20, 99)
    name = rng.choice([f"name {number}", rng.choice(recipe.items).name.upper()])
    picture = saved(blob(number, 99))
    style = rng.choice([recipe.style, Style(size=70), Style("hexagon"), Style(upright=True)])
    return rng.choice(
        [
            ("rename", item, lambda: deck.edit(asks.Rename(name, item=item))),
            ("crop", item, lambda: deck.edit(asks.Crop("disc", (0.5, 0.5, 2), item=item))),
            ("replace", item, lambda: deck.upload("new.png", picture, asks.OfSymbol(item=item))),
            ("remove", item, lambda: deck.edit(asks.Remove(item=item))),
            ("add", None, lambda: deck.edit(asks.Words(f"word{number}"))),
            ("add", None, lambda: deck.edit(asks.Words(f"{recipe.items[0].name}.png,w{number}"))),
            ("swap", item, lambda: deck.edit(asks.Swap(item, recipe.items[-1].id))),
            ("title", None, lambda: deck.edit(asks.Title(name))),
            ("refused", None, lambda: deck.upload("bad.png", b"junk")),
            ("card", card, lambda: deck.edit(asks.Move(card, 0, 1, 2, 9, number))),
            ("card", card, lambda: deck.edit(asks.Reshuffle(card, number))),
            ("print", None, lambda: deck.edit(asks.Printing(asks.PrintChoices(bleed=number % 5)))),
            ("settings", None, lambda: deck.edit(asks.Settings(style, with_names=number % 3 == 0))),
        ]
    )


def assert_valid(recipe, art):
    names = [item.name.casefold() for item in recipe.items]
    assert len(set(names)) == len(names)
    if recipe.cards:
        design = design_of(recipe, art)
        assert recipe.used == recipe.items[: len(design.symbols)]
        for first, second in combinations(recipe.cards, 2):
            assert len(set(first.items) & set(second.items)) == 1
        assert all(
            spot.art == design.face(drawn).key
            for card, shown in zip(recipe.cards, design.cards, strict=True)
            for spot, drawn in zip(card.spots, shown, strict=True)
        )


def assert_only_what_it_must(kind, target, before, after):
    if kind == "card":
        changed = [a != b for a, b in zip(before.cards, after.cards, strict=True)]
        assert changed == [index == target for index in range(len(changed))]
    elif kind != "settings" and len(before.used) == len(after.used):
        touched = {item.id for item in before.used if item not in after.used}
        assert touched <= {target, before.items[0].id}
        for old, new in zip(before.cards, after.cards, strict=True):
            assert old == new or not touched.isdisjoint(old.items)
            if old.arranged:
                for was, now in zip(old.spots, new.spots, strict=True):
                    assert (was.x, was.y, was.angle) == (now.x, now.y, now.angle)
                    assert was.size == now.size or was.item in touched


@pytest.mark.parametrize("seed", range(6))
def test_no_run_of_edits_breaks_a_deck_or_loses_work(tmp_path, seed):
    rng, deck = random.Random(seed), JobDeck(tmp_path)
    for index in range(5):
        deck.upload(f"shape{index}.png", saved(blob(index, 99)))
    deck.edit(asks.Words("\n".join(["🐙", "dog", "cat", "ant", "owl"][: 3 + seed % 3])))
    history = [deck.recipe]
    for _ in range(25):
        before, (kind, target, step) = deck.stored.draft, random_step(deck, rng)
        try:
            step()
        except InputError:
            kind = "refused"
        assert kind != "refused" or deck.stored.draft == before
        if deck.stored.draft != before:
            assert_valid(deck.recipe, deck.stored)
            assert_only_what_it_must(kind, target, before.recipe, deck.recipe)
            history.append(deck.recipe)
    path, art = tmp_path / "deck.onematch", TemporaryArt()
    exporting.export(deck.url, deck.bucket, asks.Export("onematch"), "en", path)
    assert archive.read(path, "deck", art) == deck.recipe
    assert archive.save(deck.recipe, art) == path.read_bytes()
    for way, recipes in ((asks.Undo(), history[-2::-1]), (asks.Redo(), history[1:])):
        for recipe in recipes:
            deck.edit(way)
            assert deck.recipe == recipe
            assert_valid(recipe, deck.stored)


@pytest.fixture
def thirteen(tmp_path):
    deck = JobDeck(tmp_path)
    deck.edit(asks.Words("\n".join(f"word{n}" for n in range(13))))
    return deck


def test_an_arranged_card_outlives_taking_a_symbol_away_and_adding_another(thirteen):
    thirteen.edit(asks.Move(0, 0, 1, 2, 9, 30))
    arranged = thirteen.recipe.cards[0]
    thirteen.edit(asks.Remove(item=min(set(range(13)) - set(arranged.items))))
    assert (len(thirteen.recipe.cards), thirteen.recipe.cards[0]) == (9, arranged)
    thirteen.edit(asks.Words("newcomer"))
    assert (len(thirteen.recipe.cards), thirteen.recipe.cards[0]) == (13, arranged)


def test_a_rename_cannot_give_two_symbols_one_name(thirteen):
    for name in ("word2", "WORD2", "other / word2"):
        with pytest.raises(InputError, match="has “word2” already"):
            thirteen.edit(asks.Rename(name, item=1))


def test_an_id_is_not_used_again_after_an_undo(thirteen):
    thirteen.edit(asks.Words("first"))
    thirteen.edit(asks.Undo())
    thirteen.edit(asks.Words("second"))
    with pytest.raises(InputError, match="no longer in the deck"):
        thirteen.edit(asks.Remove(item=13))


def test_a_deck_that_has_run_out_of_ids_says_so_and_still_opens(thirteen):
    deck, replace = thirteen.stored, msgspec.structs.replace
    deck.save(replace(deck.draft, recipe=replace(deck.draft.recipe, next_id=LAST_ID - 1)))
    thirteen.edit(asks.Words("last"))
    with pytest.raises(InputError, match="no more symbols"):
        thirteen.edit(asks.Words("beyond"))
    assert thirteen.recipe.items[-1].name == "last"


def test_an_edit_that_another_server_overtakes_is_made_again_on_top(thirteen, monkeypatch):
    save = StoredDeck.save

    def overtaken(self, draft, **how):
        monkeypatch.setattr(StoredDeck, "save", save)
        thirteen.edit(asks.Rename("theirs", item=2))
        return save(self, draft, **how)

    monkeypatch.setattr(StoredDeck, "save", overtaken)
    thirteen.edit(asks.Rename("ours", item=1))
    assert [item.name for item in thirteen.recipe.items[1:3]] == ["ours", "theirs"]
    assert_valid(thirteen.recipe, thirteen.stored)


def test_a_previewed_reshuffle_is_saved_without_being_packed_again(thirteen, monkeypatch):
    spots = exporting.preview(thirteen.url, thirteen.bucket, asks.Preview(3))["spots"]
    monkeypatch.delattr("onematch.layout.packer.pack")
    shown = json.loads(thirteen.edit(asks.Reshuffle(3, spots=spots))[0])
    assert shown["cards"][3] == msgspec.json.decode(msgspec.json.encode(spots))
