"""A worker's jobs that read a deck and change nothing: files, previews and copies."""

import base64
import dataclasses
import secrets
from pathlib import Path

import cv2
import numpy as np
from msgspec.structs import replace
from PIL import Image

from onematch.errors import InputError
from onematch.games.catalogue import every_game, unplayable
from onematch.layout import kernels
from onematch.maker import archive, edits
from onematch.maker.design import design_of
from onematch.maker.laying_out import lay_out, outlines_on, reshuffled
from onematch.maker.print_choices import Printing
from onematch.maker.recipe import Recipe
from onematch.press import drawing, printing
from onematch.press.photocopy import as_printed, photocopy_notes
from onematch.press.shops import shop_pages
from onematch.studio import edits as asks
from onematch.studio import view
from onematch.studio.draft import StoredDeck, stored_deck
from onematch.symbols.originals import KEPT_SIDE, LARGEST_SIDE
from onematch.symbols.pictures import lift, pixels_for, uncropped
from onematch.symbols.subject.model import OFFLINE
from onematch.symbols.symbol import encode, fitted
from onematch.symbols.treatment import Focus, Treatment

_TRIAL_PIXELS, _SHEET_PIXELS = 700, 800
_FIELD, _FIELD_UNIT, _POINTS = 48, 1 / 200, 72


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def preview(url: str, bucket: str, asked: asks.Preview) -> dict[str, object]:
    deck, seed = stored_deck(url, bucket), secrets.randbits(40)
    recipe, card = deck.draft.recipe, asked.card
    places = reshuffled(recipe, card, seed, deck.workshop)
    return {"seed": seed, "spots": view.spots_of(edits.arrange(recipe, card, places))[card]}


def outlines(url: str, bucket: str, asked: asks.Preview) -> list[view.Shape]:
    deck, shapes = stored_deck(url, bucket), []
    for outline in outlines_on(deck.draft.recipe, asked.card, deck.workshop):
        field = cv2.resize(outline.field, (_FIELD, _FIELD), interpolation=cv2.INTER_AREA)
        steps = np.clip(field / _FIELD_UNIT, -127, 127).round().astype(int).tolist()
        points = kernels.spread(outline.contour.copy(), _POINTS).round(3).tolist()
        shapes.append(view.Shape(steps, points))
    return shapes


def trial_cut(url: str, bucket: str, trial: asks.TrialCut) -> bytes:
    """A PNG in the original's proportions, opaque where the cut would keep it."""
    deck = stored_deck(url, bucket)
    item = edits.item_with(deck.draft.recipe, trial.item)
    face, finder = item.faces[edits.picture_of(item)], deck.workshop.finder
    # The network must see the photo that is printed. Once it has, half the size will do.
    halved = trial.cut == "sticker" and finder.has_seen(face.source or "")
    original = deck.workshop.original(face, KEPT_SIDE // 2 if halved else LARGEST_SIDE)
    lifted = uncropped(original, Treatment(trial.cut, None, trial.marks), finder)
    if lifted.trouble == "offline":
        raise InputError(OFFLINE)
    kept = lifted.image.getchannel("A")
    return encode(Image.merge("RGBA", [fitted(kept, _TRIAL_PIXELS)] * 4), "PNG")


def trial_focus(url: str, bucket: str, trial: asks.TrialCut) -> Focus | None:
    """Where a cut that crops would be centred if nobody moved it."""
    deck = stored_deck(url, bucket)
    item = edits.item_with(deck.draft.recipe, trial.item)
    original = deck.workshop.original(item.faces[edits.picture_of(item)], KEPT_SIDE // 2)
    return lift(original, Treatment("disc"), deck.workshop.finder, pixels_for(85)).focus


def _laid_out(deck: StoredDeck) -> Recipe:
    return lay_out(deck.draft.recipe, deck.workshop) if deck.draft.stale else deck.draft.recipe


def _choices(recipe: Recipe, asked: asks.Export, language: str) -> Printing:
    return dataclasses.replace(asked.over(recipe.printing), language=asked.language or language)


def export(url: str, bucket: str, asked: asks.Export, language: str, path: Path) -> None:
    deck = stored_deck(url, bucket)
    recipe = _laid_out(deck)
    how = _choices(recipe, asked, language)
    if asked.file == "onematch" and recipe.items:
        data = archive.save(replace(recipe, printing=asked.over(recipe.printing)), deck)
    elif asked.file == "alignment":
        data = printing.alignment_pdf(how)
    elif asked.file in ("pdf", "onematch"):
        data = printing.pdf(design_of(recipe, deck), how)
    else:
        how = dataclasses.replace(how, format=asked.file, shop=asked.shop or None)
        data = printing.render(design_of(recipe, deck), ".zip", how)
    path.write_bytes(data)
    deck.renew()


def sheet(url: str, bucket: str, asked: asks.Sheet, language: str) -> view.SheetView:
    """One sheet of what would be downloaded, from the very same pages."""
    deck = stored_deck(url, bucket)
    recipe = _laid_out(deck)
    design, how = design_of(recipe, deck), _choices(recipe, asked, language)
    coloured = dataclasses.replace(how, black_and_white=False)  # only the sheet shown is inked
    if asked.shop:
        pages, count = shop_pages(design, asked.shop, coloured), len(design.cards)
        sides = [[pages[n], pages[count + n * bool(design.backs)]] for n in range(count)]
    else:
        pages, each = printing.pages_of(design, coloured), 1 + printing.fitted_to(design, how).backs
        sides = [pages[start : start + each] for start in range(0, len(pages), each)]
    shown = as_printed(sides[min(asked.sheet, len(sides) - 1)], how)
    pictures = [drawing.png(page, 25.4 * _SHEET_PIXELS / page.height) for page in shown]
    unfit = unplayable(design.deck, every_game())
    notes = [note.say(language) for note in photocopy_notes(design, how)]
    return view.SheetView(len(sides), list(map(_text, pictures)), list(unfit), notes)


def publish(url: str, bucket: str) -> None:
    deck = stored_deck(url, bucket)
    deck.publish(_laid_out(deck))
