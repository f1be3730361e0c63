"""A worker's job: showing how a list is understood, before anything is made of it."""

from onematch.errors import InputError
from onematch.files.documents import read_document
from onematch.maker import plan
from onematch.maker.own_deck import deck_to_print
from onematch.studio import edits as asks
from onematch.studio.view import ListView
from onematch.symbols.list_cells import ListChoices
from onematch.symbols.naming import language_of
from onematch.symbols.wordlist import understand


def understood(data: bytes, sent: asks.ListReading, language: str) -> ListView:
    document = read_document(data, sent.name, sent.encoding)
    guessed = str(document.guess.values["encoding"]) if document.guess else None
    if sent.pairs is None and (deck := deck_to_print(document, sent.name, sent.part)):
        cards = list(map(deck.named, deck.cards))
        return ListView(cards, True, False, False, False, None, None, guessed, language)
    choices = ListChoices(sent.pairs, sent.numbered, sent.header, sent.separator)
    words = understand(document, sent.name, choices, among_pairs=sent.among_pairs)
    if not words.rows:
        raise InputError("{file} holds no pictures or words. Put at least 7 in it.", file=sent.name)
    plan.check_room(len(words.rows), asks.MAX_SYMBOLS)
    pairs, numbered, header, separator = words.taken
    asking = ("numbered" if numbered else "separator") if words.question else None
    rows = [row.cells for row in words.rows]
    spoken = language_of([cells[0] for cells in rows], language)
    taken = (bool(pairs), bool(numbered), bool(header), separator)
    return ListView(rows, False, *taken, asking, guessed, spoken)
