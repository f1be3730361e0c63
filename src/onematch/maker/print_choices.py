"""How a deck is to be printed. This module is light enough for the server to import."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from onematch.errors import InputError

Paper = Literal["a4", "letter", "card"]
Flip = Literal["long", "short"]
Shop = Literal["gamecrafter", "mpc", "meinspiel"]
EXTRAS = ("key", "tokens", "scorepad", "board", "rules", "box")


# Without slots, a field that the JSON left to its default would be left out when it is sent on.
@dataclass(frozen=True, slots=True)
class Printing:
    paper: Paper = "a4"
    bleed: float = 0
    backs: bool = False
    cut_lines: bool = True
    extras: tuple[str, ...] = ()
    format: Literal["png", "svg", "cut"] = "png"  # in a zip: cards, or outlines for a cutter
    dpi: int = 300
    language: str = "en"
    flip: Flip = "long"  # the edge on which a printer turns the sheet over
    back_shift: tuple[float, float] = (0.0, 0.0)  # millimetres right and down
    games: tuple[str, ...] = ()  # in the leaflet; with none, all that the deck can play
    shop: Shop | None = None
    black_and_white: bool = False  # for a photocopier

    def __post_init__(self) -> None:
        if self.paper not in get_args(Paper):
            raise InputError(
                "there is no paper “{paper}”. Use a4, letter or card.", paper=self.paper
            )
        if unknown := set(self.extras) - set(EXTRAS):
            raise InputError(
                "there is no extra “{unknown}”. Use {names} or all.",
                unknown=min(unknown),
                names=", ".join(EXTRAS),
            )
        if not 0 <= self.bleed <= 20:
            raise InputError("The bleed must be from 0 to 20 mm. Print shops usually ask for 3.")
        if not 300 <= self.dpi <= 1200:
            raise InputError("--dpi must be from 300 to 1200. Print shops usually ask for 300.")
        if self.flip not in get_args(Flip):
            raise InputError("a sheet has no “{flip}” edge. Use long or short.", flip=self.flip)
        if self.shop not in (None, *get_args(Shop)):
            raise InputError(
                "there is no shop “{shop}”. Use {names}.",
                shop=self.shop,
                names=", ".join(get_args(Shop)),
            )
        if not all(abs(length) <= 10 for length in self.back_shift):
            raise InputError("The backs can be shifted by up to 10 mm each way.")
        if self.games:
            from onematch.games.catalogue import game_type

            object.__setattr__(
                self, "games", tuple(game_type(g).id for g in dict.fromkeys(self.games))
            )
        object.__setattr__(self, "back_shift", tuple(map(float, self.back_shift)))
        object.__setattr__(self, "bleed", float(self.bleed))
        object.__setattr__(self, "extras", tuple(self.extras))

    def for_file(self, suffix: str) -> "Printing":
        """Saved choices, less those that are for another kind of file."""
        if suffix.lower() == ".onematch":
            return self
        extras = self.extras if suffix.lower() == ".pdf" else ()
        plain = self if suffix.lower() == ".zip" else replace(self, shop=None, format="png")
        return replace(plain, extras=extras)
