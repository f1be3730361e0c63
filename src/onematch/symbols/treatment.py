"""How a picture is to be cut out. This module is light enough for the server to import."""

from dataclasses import dataclass
from typing import Literal, get_args

from onematch.errors import InputError

Cut = Literal["auto", "sticker", "drawing", "cutout", "trim", "whole", "disc", "rounded"]
CORNERS = {"disc": 0.5, "rounded": 0.16}  # the cuts that crop, with a radius as a share of the side
Focus = tuple[float, float, float]  # the centre, as shares of width and height, and the zoom
MAX_MARKS, MAX_POINTS = 200, 500


@dataclass(frozen=True, slots=True)
class Mark:
    """A correction to a cut. Points are shares of the picture's width and height.

    With no `radius` it is a tap, which takes in all that looks like that point. Otherwise it is a
    stroke of a brush, whose radius is a share of the longer side.
    """

    keep: bool
    points: tuple[tuple[float, float], ...]
    radius: float = 0

    def __post_init__(self) -> None:
        shares = [self.radius, *(share for point in self.points for share in point)]
        if not (0 < len(self.points) <= MAX_POINTS and all(0 <= share <= 1 for share in shares)):
            raise InputError("That mark is not on the picture. Make it again.")


@dataclass(frozen=True, slots=True)
class Treatment:
    """How to cut a picture out, and for a disc or rounded photo, which part to keep."""

    cut: Cut = "auto"
    focus: Focus | None = None
    marks: tuple[Mark, ...] = ()

    def __post_init__(self) -> None:
        if self.cut not in get_args(Cut):
            raise InputError(
                "“{cut}” is not one of: {names}.", cut=self.cut, names=", ".join(get_args(Cut))
            )
        x, y, zoom = self.focus or (0, 0, 1)
        if not (0 <= x <= 1 and 0 <= y <= 1 and 1 <= zoom <= 10):
            raise InputError("A crop has its centre from 0 to 1, and its zoom from 1 to 10.")
        if self.focus:
            object.__setattr__(self, "focus", (float(x), float(y), float(zoom)))
        if len(self.marks) > MAX_MARKS:
            raise InputError("A cut takes up to {most} marks. Start it again.", most=MAX_MARKS)
