"""What a browser may say over its WebSocket. `told` has the other direction."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from onematch.games.actions import Action
from onematch.games.game import MAX_HANDICAP
from onematch.games.match import Programme

VERSION = 1
MAX_MESSAGE_BYTES = 4096
Short = Annotated[str, Meta(max_length=100)]
AVATARS = 16
Avatar = Annotated[int, Meta(ge=0, lt=AVATARS)]
Role = Literal["player", "spectator", "screen"]

# Close codes. After the first a browser comes back by itself; after the others it must not.
TRY_AGAIN, NO_ROOM, REMOVED, ELSEWHERE, REFUSED, LEFT = 1012, 4404, 4403, 4409, 4400, 4410


class _Message(msgspec.Struct, tag_field="type", tag=str.lower):
    pass


class Hello(_Message):
    """The first message."""

    version: int
    secret: Short = ""
    language: Short = "en"
    politely: bool = False  # take the seat only if no other page is in it
    pulse: bool = False  # ask for a `pulse` each second


class Join(_Message):
    """The answer to `stranger`."""

    name: Short  # a blank one becomes "Player 2" or the like
    role: Role = "player"
    secret: Short = ""  # with the same name, takes that seat over from another page
    or_watch: bool = False  # in a full room, watch and have the next free seat
    avatar: Avatar | None = None


class Profile(_Message):
    """Change a name or an avatar."""

    name: Short | None = None
    avatar: Avatar | None = None
    member: int | None = None  # a player who shares this screen; by default, oneself


class Sit(_Message):
    """Play from the next game on, or only watch."""

    play: bool = True


class Leave(_Message):
    """Give up the seat for good. A bot finishes the game, and the scores stay."""


class Pong(_Message):
    nonce: int


class Act(_Message):
    """Never send one again after reconnecting."""

    seq: int  # of the view that was on screen
    reaction: Annotated[float, Meta(ge=0, le=1e9)]  # since that view was drawn
    seat: int
    action: Action


class Ready(_Message):
    """The art is loaded; and with `go`, the player has read how to play."""

    go: bool = True


class Choose(_Message):
    """The loser's choice of the next game."""

    game: Short


class HostCommand(_Message):
    pass


class Configure(HostCommand):
    programme: Programme


class UseDeck(HostCommand, tag="deck"):
    table: Short  # from POST /api/tables


class Add(HostCommand):
    """A bot of that level, or else one more player on the host's own device."""

    bot: Literal["child", "casual", "sharp", "champion"] | None = None
    name: Short = ""


class Remove(HostCommand):
    member: int


class Handicap(HostCommand):
    member: int
    seconds: Annotated[int, Meta(ge=0, le=MAX_HANDICAP)]


class Start(HostCommand):
    """Start a match, its next game, or a rematch."""


class Skip(HostCommand):
    """Begin without waiting for those who are still reading."""


class Cover(HostCommand):
    """Have a bot play for that member now, until they next act or come back."""

    member: int


class Door(HostCommand):
    """Who may come in, and under what name. What is left out stays as it is."""

    locked: bool | None = None  # to all who have no seat yet
    generated_names: bool | None = None  # in place of the names that people type


class Finish(HostCommand):
    """End a class race now, with the scores as they stand."""


class Close(HostCommand):
    """Delete the room, and all that it knows of its members."""


class Lobby(HostCommand):
    """Leave the match."""


Message = (
    Hello | Join | Profile | Sit | Leave | Pong | Act | Ready | Choose
    | Configure | UseDeck | Add | Remove | Handicap | Start | Skip | Cover | Lobby
    | Door | Finish | Close
)  # fmt: skip
decode = msgspec.json.Decoder(Message).decode
