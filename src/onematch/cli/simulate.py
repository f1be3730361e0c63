"""onematch simulate"""

from pathlib import Path
from typing import Any

import click

from onematch.cli import deck_files
from onematch.cli.terminal import (
    PATH,
    heads,
    json_option,
    print_json,
    progress_bar,
    said,
    show,
    unused_beside,
)
from onematch.errors import InputError
from onematch.locale import Text


def _option(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    value = {"": "1", "true": "1", "on": "1", "false": "0", "off": "0"}.get(value.lower(), value)
    try:
        return name, int(value)
    except ValueError as error:
        raise InputError(
            "--option {text}: write NAME or NAME=NUMBER, as in rounds=3.", text=text
        ) from error


@click.command()
@click.argument("game")
@click.argument("file", type=PATH, required=False)
@click.option("--players", type=int, help="[default: as many as --bots, or the fewest allowed]")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--bots",
    default="casual",
    show_default=True,
    help="A level for all, or one a seat: child, casual, sharp, champion or random.",
)
@click.option("--option", "options", multiple=True, metavar="NAME[=N]", help="One of the game's.")
@click.option("--scoring", default="wins", help="jedisjeux changes how well and potato are played.")
@click.option("--handicap", "handicaps", type=int, multiple=True, help="Once for each seat.")
@click.option("--per-card", type=int, default=8, show_default=True, help="Or give a deck FILE.")
@click.option("--deck", "deck_file", type=PATH, help="The same as FILE.")
@click.option("--record", type=PATH, help="Save the first game, for onematch replay.")
@deck_files.reading_options
@json_option
def simulate(
    game: str,
    file: Path | None,
    players: int | None,
    games: int,
    seed: int,
    bots: str,
    options: tuple[str, ...],
    scoring: str,
    handicaps: tuple[int, ...],
    per_card: int,
    deck_file: Path | None,
    record: Path | None,
    as_json: bool,
    **how: Any,
) -> None:
    """Have bots play GAME on a virtual clock, and report who wins and how long it takes."""
    from onematch.decks.building import largest_deck
    from onematch.decks.deck import InvalidDeckError, under_any_rule
    from onematch.files import disk
    from onematch.games import Game, Programme, Setup, simulation
    from onematch.games.catalogue import game_type
    from onematch.games.record import dumps

    if file:
        unused_beside(deck_files.name_of(file), "per_card", "deck_file")
    elif deck_file:
        unused_beside("--deck", "per_card")
    kind, levels, file = game_type(game), bots.replace(",", " ").split(), file or deck_file
    players = max(len(levels), kind.min_players) if players is None else players
    try:
        deck = (
            under_any_rule(deck_files.read(file, **how).cards) if file else largest_deck(per_card)
        )
    except InvalidDeckError as error:
        raise InputError(
            "{file} is not a valid deck. Try: {command}",
            file=deck_files.name_of(file),
            command=deck_files.to_type("check", file),
        ) from error
    chosen = dict(map(_option, options))
    kind.check(deck, Setup(game, players, seed, chosen, scoring, handicaps))
    if len(levels) not in (1, players):
        raise InputError(
            "--bots names {levels} {levels:level|levels}. Give 1, or one for each of {players}.",
            levels=len(levels),
            players=players,
        )
    levels *= players // len(levels)
    if record:
        disk.check_writable(record)
    with progress_bar() as progress:

        def on_game(number: int, played: Game) -> None:
            progress(said(Text("playing")), number + 1, games)
            if record and not number:
                disk.write(record, dumps(played))

        programme = Programme((game,), scoring=scoring, options={game: chosen})
        report = simulation.simulate(programme, deck, levels, games, seed, handicaps, on_game)
    if as_json:
        print_json({"game": game, "bots": levels} | report._asdict())
        return
    show(
        Text(
            "{game}: {games} {games:game|games}, of {seconds} s and {actions} "
            "{actions:action|actions} on average",
            game=kind.title(),
            games=games,
            seconds=round(report.mean_seconds),
            actions=round(report.actions / games),
        )
    )
    titles = (Text("seat"), Text("bot"), Text("wins"), Text("share"), Text("95 % interval"))
    click.echo(heads(*zip((*titles, Text("mean score")), (4, 9, 5, 5, 13, 0), strict=True)))
    for seat, (level, wins, (low, high)) in enumerate(
        zip(levels, report.wins, report.intervals, strict=True)
    ):
        click.echo(
            f"{seat:4}  {level:9} {wins:5} {wins / games:7.1%}  {low:6.1%}–{high:<6.1%}"
            f"  {report.mean_scores[seat]:10.1f}"
        )
