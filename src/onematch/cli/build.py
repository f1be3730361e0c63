"""onematch build"""

from pathlib import Path

import click

from onematch.cli import deck_files
from onematch.cli.terminal import tell, unused_beside, unused_without
from onematch.errors import InputError
from onematch.locale import Text


@click.command()
@click.option("--per-card", type=int, help="Symbols on a card. [default: 8]")
@deck_files.degree_option
@click.option("--cards", type=int, help="Keep only this many, with as few symbols as can be.")
@click.option("--even", is_flag=True, help="With --cards: make the degrees even instead.")
@click.option(
    "--cyclic", is_flag=True, help="Singer's deck, in which each card is the last plus 1."
)
@click.option("--trivial", is_flag=True, help="With --cards: one symbol is on every card.")
@click.option("--featured", is_flag=True, help="Put each card's featured symbol first.")
@deck_files.rule_options
@deck_files.writing_options
def build(
    per_card: int | None,
    degree: int | None,
    cards: int | None,
    even: bool,
    cyclic: bool,
    trivial: bool,
    featured: bool,
    matches: int | None,
    among: int | None,
    output: Path | None,
    form: str | None,
) -> int:
    """Write a deck of numbers, one card a line."""
    from onematch.decks import building
    from onematch.decks.featured import featured as stars
    from onematch.decks.planes import trivial_deck
    from onematch.decks.rule import rule_of
    from onematch.decks.transcript import counted_from_one

    deck_files.check_output(output)
    if trivial:
        if cards is None or degree or cyclic or matches or among:
            raise InputError("--trivial takes only --per-card and --cards. Give those two.")
        deck = trivial_deck(8 if per_card is None else per_card, cards)
        description = Text("A trivial deck of {cards} {cards:card|cards}.", cards=cards)
    else:
        try:
            rule = rule_of(matches, among)
            deck, description = building.build(
                per_card,
                cards=cards,
                degree=degree,
                cyclic=cyclic,
                even=even,
                matches=rule.matches,
                among=rule.among,
            )
        except building.NoSuchDeckError as error:
            tell(Text("No deck was built. {why}", why=error.text))
            return 1
    written = counted_from_one(deck)
    if featured:
        starred = zip(deck, stars(deck), strict=True)
        written = written.with_cards([sorted(card, key=star.__ne__) for card, star in starred])
    deck_files.write(written, output, form)
    tell(description)
    if trivial:
        unused_beside("--trivial", "even")
    elif cards is None:
        unused_without("--cards", "even")
    return 0
