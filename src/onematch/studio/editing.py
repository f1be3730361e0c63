"""A worker's jobs: each request of the maker's page, as edits of the deck's recipe."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from onematch.decks.deck import under_any_rule
from onematch.decks.rule import rule_of
from onematch.decks.transcript import Transcript
from onematch.errors import InputError
from onematch.files import disk
from onematch.layout import packer
from onematch.layout.style import Placement
from onematch.locale import Text
from onematch.maker import archive, edits, plan
from onematch.maker.advice import advice
from onematch.maker.gathering import Gatherer
from onematch.maker.illustrating import illustrated, with_emoji
from onematch.maker.laying_out import inspected, lay_out, reshuffled, uncrowded
from onematch.maker.recipe import Recipe
from onematch.maker.sources import MAX_PICTURE_BYTES, Listing, typed_entries
from onematch.studio import edits as asks
from onematch.studio import view
from onematch.studio.deeds import deed, deed_of
from onematch.studio.draft import Draft, OvertakenError, StoredDeck, in_every_language, stored_deck
from onematch.symbols.subject import model
from onematch.symbols.treatment import Treatment
from onematch.symbols.words import EARLY_READER

Outcome = tuple[bytes, list[Text]]  # the deck for the page, and what to say about this one change


def warm_up() -> None:
    """Importing this module has loaded the decoders; the packer's kernels are left."""
    packer.warm_up()


def fetch_model(url: str, bucket: str, *rest_of_the_job: object) -> None:
    """For a job on that deck, whose page shows the progress. That job reports any failure."""
    deck, model.instead_of_fetching = stored_deck(url, bucket), None
    with suppress(model.NoModelError):
        model.fetch(deck.workshop.progress)
    deck.put({"progress": b"null"})


def _on_latest(url: str, bucket: str, job: Callable[[StoredDeck], Outcome]) -> Outcome:
    while True:  # each time round, some other edit has been saved
        deck = stored_deck(url, bucket)
        try:
            return job(deck)
        except (OvertakenError, InputError):  # the other edit may have tidied our new art away
            if deck.is_latest():
                raise


def _recipe(deck: StoredDeck) -> Recipe:
    return replace(deck.draft.recipe, next_id=deck.draft.next_id)


def _save(deck: StoredDeck, recipe: Recipe, notes: list[Text], deed: view.Deed | None) -> Outcome:
    """Lay out what is due. An edit that changed nothing is no step to undo.

    With no `deed`, this ends a run of uploads.
    """
    before = _recipe(deck)
    plan.check_room(len(recipe.items), asks.MAX_SYMBOLS)
    recipe = lay_out(deck.workshop.draw(recipe, len(recipe.items)), deck.workshop)
    if recipe == before and not deck.draft.stale:
        return deck.shown(), notes
    told = deck.draft.notes
    if (
        (recipe.items, recipe.cards, recipe.title) != (before.items, before.cards, before.title)
        or not recipe.cards
        or deck.draft.stale
    ):
        told = in_every_language(advice(recipe, deck.workshop))
    if sum(card.arranged for card in recipe.cards) < sum(card.arranged for card in before.cards):
        notes = [*notes, Text("That changed a card that you had arranged. Undo brings it back.")]
    draft = Draft(recipe=recipe, notes=told, deed=deed or deck.draft.deed)
    return deck.save(draft, joins=deed is None), notes


def _id_of(recipe: Recipe, which: asks.OfSymbol) -> int:
    if which.item is not None:
        return edits.item_with(recipe, which.item).id
    if which.symbol is None or which.symbol >= len(recipe.items):
        raise edits.gone()
    return recipe.items[which.symbol].id


def _added(gatherer: Gatherer, recipe: Recipe, listing: Listing) -> Recipe:
    """A deck file takes the place of all that is there. A first list of words has all used."""
    if listing.deck:
        listing.order_for_deck(filled=False)
        recipe = edits.use_deck(replace(recipe, items=()), under_any_rule(listing.deck.cards))
    plan.check_room(len(listing.entries), asks.MAX_SYMBOLS)
    gatherer.notes += listing.notes
    recipe = gatherer.add(recipe, listing.entries)
    plan.check_room(len(recipe.items), asks.MAX_SYMBOLS)
    chosen = recipe.cards or recipe.per_card or recipe.card_count or recipe.use_all is not None
    listed = len(recipe.items) >= plan.MIN_SYMBOLS and all(item.is_worded for item in recipe.items)
    return edits.use_all(recipe, True) if listed and not chosen else recipe


def _listing_for(recipe: Recipe) -> Listing:
    paired = sum(len(item.faces) > 1 for item in recipe.items)
    return Listing(among_pairs=2 * paired > len(recipe.items))


def _entries(gatherer: Gatherer, recipe: Recipe, change: asks.Entries) -> Recipe:
    if change.use_all is not None:
        recipe = edits.use_all(recipe, change.use_all)
    recipe = _added(gatherer, recipe, Listing(entries=typed_entries(change.rows)))
    recipe = replace(
        recipe,
        two_sided=recipe.two_sided if change.two_sided is None else change.two_sided,
        word_language=change.language or recipe.word_language,
    )
    if change.illustrate:
        recipe, notes = illustrated(recipe, change.language or gatherer.language)
        gatherer.notes += notes
    return recipe


def _settings(recipe: Recipe, change: asks.Settings) -> Recipe:
    recipe = edits.resize(edits.restyle(recipe, change.style), change.per_card, change.cards)
    if change.use_all is not None:
        recipe = edits.use_all(recipe, change.use_all)
    if change.matches or change.among:
        recipe = edits.set_rule(edits.use_all(recipe, False), rule_of(change.matches, change.among))
    if change.early_reader is not None:
        recipe = replace(recipe, font=EARLY_READER if change.early_reader else None)
    two_sided = recipe.two_sided if change.two_sided is None else change.two_sided
    return replace(recipe, with_names=change.with_names, two_sided=two_sided)


def open_deck(url: str, bucket: str, language: str) -> Outcome:
    return _on_latest(url, bucket, lambda deck: (deck.shown(), []))


def upload(url: str, bucket: str, path: Path, sent: asks.Upload, language: str) -> Outcome:
    def job(deck: StoredDeck) -> Outcome:
        if archive.is_archive(Path(sent.name)) and not (sent.replace or sent.back):
            opened = archive.read(path, sent.name, deck, asks.MAX_SYMBOLS)
            return _save(deck, edits.without_font(opened), [], deed(Text("open a file")))
        before, adding = _recipe(deck), deed(Text("add pictures"))
        gatherer = Gatherer(deck.workshop, language, people=sent.people, skip_bad=True)
        if sent.back:
            picture = disk.read(path, MAX_PICTURE_BYTES, sent.name)
            recipe = gatherer.with_back(before, picture, sent.name)
            return _save(deck, recipe, gatherer.notes, deed(Text("change the back")))
        listing = _listing_for(before)
        listing.add_path(path, sent.name)
        if sent.replace:
            id, recipe = _id_of(before, sent.replace), before
            for new in gatherer.add(replace(before, items=()), listing.entries[:1]).items[:1]:
                recipe = edits.replace_picture(before, id, new)
            return _save(deck, recipe, gatherer.notes, deed(Text("replace a picture")))
        recipe = _added(gatherer, before, listing)
        if recipe == before:
            return deck.shown(), gatherer.notes
        if recipe.used != before.used:  # a list has given words to pictures that are on cards
            return _save(deck, recipe, gatherer.notes, adding)
        return deck.save(
            replace(deck.draft, recipe=recipe, stale=True, deed=adding), joins=True
        ), gatherer.notes

    return _on_latest(url, bucket, job)


def _arranged(
    deck: StoredDeck, recipe: Recipe, change: asks.Reshuffle | asks.Place | asks.Move
) -> Recipe:
    card = edits.card_at(recipe, change.card)
    if isinstance(change, asks.Move):
        if change.spot >= len(card.spots) or change.item not in (None, card.items[change.spot]):
            raise edits.gone()
        places = [spot.at for spot in card.spots]
        places[change.spot] = Placement(change.x, change.y, change.size, change.angle)
    elif isinstance(change, asks.Place) or change.spots:
        if [s[:2] for s in change.spots or ()] != [
            s[:2] for s in view.spots_of(recipe)[change.card]
        ]:
            raise edits.gone()
        places = [Placement(*spot[2:]) for spot in change.spots or ()]
    else:
        seed = secrets.randbits(40) if change.seed is None else change.seed
        places = reshuffled(recipe, change.card, seed, deck.workshop)
    check = uncrowded if isinstance(change, asks.Place) else inspected
    return check(edits.arrange(recipe, change.card, places), change.card, deck.workshop)


def _people(gatherer: Gatherer, recipe: Recipe, id: int) -> Recipe:
    """The first person takes the photo's place, so that no card is dealt again."""
    item = edits.item_with(recipe, id)
    whole = gatherer.workshop.original(item.faces[edits.picture_of(item)])
    found = gatherer.portraits(whole, item.name, recipe)
    if not found:
        raise InputError("No face was found in “{name}”. Try a closer photo.", name=item.name)
    recipe, gatherer.notes = edits.add(edits.replace_picture(recipe, id, found[0][1]), found[1:])
    return recipe


def _edited(gatherer: Gatherer, recipe: Recipe, change: asks.Edit) -> Recipe:
    match change:
        case asks.Rename():
            return edits.rename(recipe, _id_of(recipe, change), change.name)
        case asks.Crop():
            treatment = Treatment(change.cut, change.focus, change.marks)
            for other in change.also:
                recipe = edits.cut_as(recipe, other, change.cut)
            return edits.cut(recipe, _id_of(recipe, change), treatment)
        case asks.Remove():
            return edits.remove(recipe, _id_of(recipe, change))
        case asks.People():
            return _people(gatherer, recipe, _id_of(recipe, change))
        case asks.Swap():
            return edits.swap(recipe, change.item, change.other)
        case asks.Title():
            return edits.entitle(recipe, change.title)
        case asks.NoBack():
            return replace(recipe, back=None)
        case asks.Cards():
            return _added(gatherer, recipe, Listing(deck=Transcript.of(change.cards)))
        case asks.Words():
            listing = _listing_for(recipe)
            name = Text("Words").say(gatherer.language)
            listing.add_list(change.text.encode(errors="replace"), name)
            return _added(gatherer, recipe, listing)
        case asks.Entries():
            return _entries(gatherer, recipe, change)
        case asks.Illustrate():
            recipe, gatherer.notes = illustrated(recipe, change.language)
        case asks.Emoji():
            return with_emoji(recipe, _id_of(recipe, change), change.emoji)
        case asks.Theme():
            total = min(plan.symbols_to_fill(recipe, further=True), asks.MAX_SYMBOLS)
            return gatherer.fill(recipe, change.theme, total)
        case asks.Settings():
            return _settings(recipe, change)
        case asks.Printing():
            return replace(recipe, printing=change.choices.over(recipe.printing))
        case asks.Arrange(afresh=True):
            return edits.reseed(recipe, secrets.randbits(30))
    return recipe


def edit(url: str, bucket: str, change: asks.Edit, language: str) -> Outcome:
    def job(deck: StoredDeck) -> Outcome:
        if isinstance(change, asks.Undo):
            return deck.step("undo", "redo"), []
        if isinstance(change, asks.Redo):
            return deck.step("redo", "undo"), []
        before = _recipe(deck)
        if isinstance(change, asks.Reshuffle | asks.Place | asks.Move):
            recipe = _arranged(deck, before, change)
            return deck.save(replace(deck.draft, recipe=recipe, deed=deed_of(change, before))), []
        gatherer = Gatherer(deck.workshop, language, skip_bad=True)
        recipe = _edited(gatherer, before, change)
        return _save(deck, recipe, gatherer.notes, deed_of(change, before))

    return _on_latest(url, bucket, job)


def copy(url: str, bucket: str, original: str, language: str) -> Outcome:
    """Fill a new deck with another's recipe and art, and none of its history."""
    source, deck = stored_deck(url, original), stored_deck(url, bucket)
    recipe = source.draft.recipe
    for name in recipe.art_names():
        deck.put(source.get([name]))
    title = Text("{title} (copy)", title=recipe.title[:45] or Text("My deck")).say(language)
    return deck.begin(replace(source.draft, recipe=edits.entitle(recipe, title))), []
