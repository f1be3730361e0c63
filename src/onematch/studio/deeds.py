"""What each edit is called, for "Undo" and "Redo" to say."""

from onematch.locale import Text
from onematch.maker.recipe import Recipe
from onematch.studio import edits as asks
from onematch.studio.draft import in_every_language
from onematch.studio.view import Deed

_PLAIN: dict[type, Text] = {
    asks.Words: Text("add symbols"),
    asks.Entries: Text("add symbols"),
    asks.Illustrate: Text("add pictures"),
    asks.Theme: Text("fill up with emoji"),
    asks.Swap: Text("swap in a spare"),
    asks.Title: Text("change the title"),
    asks.NoBack: Text("change the back"),
    asks.Cards: Text("add symbols"),
    asks.Settings: Text("change the size or look"),
    asks.Printing: Text("change the printing"),
    asks.Arrange: Text("shuffle all"),
}


def deed(text: Text, card: int | None = None) -> Deed:
    return Deed(in_every_language([text])[0], card)


def deed_of(change: asks.Edit, before: Recipe) -> Deed | None:
    """None for the layout that ends a run of uploads, as that is no step of its own."""
    if isinstance(change, asks.Reshuffle):
        return deed(Text("shuffle card {n}", n=change.card + 1), change.card)
    if isinstance(change, asks.Move | asks.Place):
        return deed(Text("arrange card {n}", n=change.card + 1), change.card)
    if isinstance(change, asks.Crop) and change.also:
        return deed(Text("cut out {n} pictures", n=1 + len(change.also)))
    if isinstance(change, asks.OfSymbol):
        names = {item.id: item.name for item in before.items}
        name = before.items[change.symbol or 0].name if change.item is None else names[change.item]
        if isinstance(change, asks.Rename):
            return deed(Text("rename “{name}”", name=name))
        if isinstance(change, asks.Remove):
            return deed(Text("remove “{name}”", name=name))
        if isinstance(change, asks.Emoji):
            return deed(Text("replace a picture"))
        return deed(Text("cut out “{name}”", name=name))
    return None if change == asks.Arrange() else deed(_PLAIN[type(change)])
