"""A room: its visitors, what they may ask for, and what they are told. No I/O; times in ms."""

import secrets
from itertools import count

import msgspec

from onematch.errors import InputError
from onematch.games.catalogue import game_type
from onematch.rooms import door, told
from onematch.rooms import protocol as say
from onematch.rooms.links import SILENT_FOR, Link, Visitor
from onematch.rooms.outbox import Outbox
from onematch.rooms.play import LivePlay
from onematch.rooms.presence import Presence
from onematch.rooms.referee import READING
from onematch.rooms.session import Session
from onematch.rooms.state import (
    MAX_MEMBERS,
    ROOM_LIFE,
    Member,
    Table,
    log_name,
    room_bucket,
)
from onematch.rooms.tables import deck_from
from onematch.rooms.told import encode
from onematch.store.base import Write

_PULSE = encode(told.Pulse())
_STAND_IN = "child"
_AT_ONCE = 0.001  # seconds until a room that was closed expires
_MOST_VISITORS = MAX_MEMBERS + 50


class Room:
    def __init__(self, session: Session, presence: Presence, lease: str) -> None:
        self.session, self.state, self.lease = session, session.state, lease
        self.bucket = room_bucket(session.code)
        self.visitors: dict[Link, Visitor] = {}
        self.outbox = Outbox()
        self._views = count()
        self._presence, self._present = presence, presence.visitors
        self._idle: set[int] = set()  # members who are here, but for whom the host wants a bot
        self._untold = self._closed = False
        self._unsaved = self.state.stage == "intro"  # it may have been in play, and left a log
        # What the next move builds on. A store that has lost it, as Redis can, refuses that move.
        self._latest: tuple[str, bytes] | None = None

    # Comings and goings.

    def arrive(self, link: Link, now: float) -> None:
        if self._closed or len(self.visitors) >= _MOST_VISITORS:
            link.close(say.TRY_AGAIN)
        else:
            self.visitors[link] = Visitor(link, now)

    def leave(self, link: Link, now: float, code: int | None = None) -> None:
        visitor = self.visitors.pop(link, None)
        if visitor and visitor.member is not None:
            self._presence.leave(visitor.member, now)
            self._untold = True
        if visitor and code:
            self.outbox.messages.append((link, code))

    def _seat(self, visitor: Visitor, member: Member, secret: str, now: float) -> None:
        if earlier := self._present.get(member.id):
            self.leave(earlier.link, now, say.ELSEWHERE)
        visitor.member, self._present[member.id] = member.id, visitor
        self._tell(visitor, told.Welcome(member.id, secret))
        self._idle -= {other.id for other in self.state.members if other.screen == member.id}
        self._cover_for_the_missing(now)
        self._untold = True

    # Messages.

    def receive(self, link: Link, message: say.Message, now: float, unread: float = 0) -> None:
        """It may have lain `unread` for so long, through no fault of its sender."""
        visitor = self.visitors.get(link)
        if visitor is None:
            return
        try:
            if isinstance(message, say.Pong):
                visitor.pong(message.nonce, now)
            elif visitor.member is None:
                self._greet(visitor, message, now)
            elif isinstance(message, say.Act):
                self._act(visitor, message, now, unread)
            elif isinstance(message, say.HostCommand):
                self.require_host(link)
                self._command(message, visitor.member, now)
                self._unsaved = True
            elif isinstance(message, say.Ready):
                if message.go and self.state.stage == "intro":
                    self.session.ready.add(visitor.member)
                    self._untold = True
            elif not isinstance(message, say.Hello | say.Join):
                self._request(message, self.state.member(visitor.member), now)
                self._unsaved = True
        except InputError as error:
            self.refuse(link, error)

    def refuse(self, link: Link, error: InputError) -> None:
        if visitor := self.visitors.get(link):
            self._tell(visitor, told.Error(error.text.say(visitor.language)))

    def require_host(self, link: Link) -> None:
        if link not in self.visitors or self.visitors[link].member != self.state.host:
            raise InputError("Only the host can do that.")

    def _greet(self, visitor: Visitor, message: say.Message, now: float) -> None:
        if isinstance(message, say.Hello):
            visitor.language, visitor.pulse = message.language, message.pulse
            if message.version != say.VERSION:
                self.refuse(visitor.link, InputError("This page is out of date. Reload it."))
                self.leave(visitor.link, now, say.REFUSED)
                return
            visitor.ping(now)
            member = self.state.holder(message.secret)
            if member and not (message.politely and member.id in self._present):
                self._seat(visitor, member, message.secret, now)
            else:
                self._tell(visitor, told.Stranger(self.state.generated_names))
        elif isinstance(message, say.Join):
            member, secret = self.state.holder(message.secret), message.secret
            if member is None or member.name != message.name:
                member, secret = door.let_in(self.state, message, visitor.language)
                self._unsaved = True
            self._seat(visitor, member, secret, now)
        else:
            raise InputError("Join the room first.")

    def _seats_of(self, visitor: Visitor) -> list[int]:
        seated = enumerate(self.session.seated)
        return [seat for seat, m in seated if m.screen == visitor.member and not m.gone]

    def _slowest(self, play: LivePlay, but: Visitor | None = None) -> float:
        """The longest that a claim may still be on its way, from any player who can make one."""
        links = [(self._presence.visitor_of(m), seat) for seat, m in enumerate(self.session.seated)]
        rivals = [(v.lag.allowance, seat) for v, seat in links if v and v is not but]
        able = (lag for lag, seat in sorted(rivals, reverse=True) if play.can_race(seat))
        return next(able, 0)

    def _act(self, visitor: Visitor, act: say.Act, now: float, unread: float) -> None:
        play = self.session.play
        if play and act.seat not in self._seats_of(visitor):
            raise InputError("That is not your seat.")
        if not play:
            self._tell(visitor, told.Late(act.seat))
            return
        if (player := self.session.seated[act.seat].id) in self._idle:
            self._idle.remove(player)
            self._cover_for_the_missing(now)
        stated = play.stated_time(act.seq, act.reaction, now)
        made, delay, visitor.lag = visitor.lag.dated(stated, now, unread)
        slowest = 0 if play.game.apart else self._slowest(play, but=visitor)
        # What delayed this claim may have been this server, and then it delays rivals' claims too.
        hold = slowest and max(slowest + delay, now + READING - made)
        if not play.submit(act.seat, act.action, made, hold):
            self._tell(visitor, play.lateness(act.seat, act.action, made))

    def _request(
        self, message: say.Profile | say.Sit | say.Leave | say.Choose, member: Member, now: float
    ) -> None:
        """What any member may ask for."""
        match message:
            case say.Profile(name=str()) if self.state.generated_names:
                raise InputError("The host has chosen the names in this room.")
            case say.Leave() if self.state.classroom and member.id == self.state.host:
                self._close(now)
            case say.Profile(name=name, avatar=avatar, member=whose):
                who = member if whose is None else self.state.member(whose)
                if who.screen != member.id:
                    raise InputError("That is not your seat.")
                who.name = who.name if name is None else self.state.checked_name(name, who)
                who.avatar = who.avatar if avatar is None else avatar
            case say.Sit(play=play) if member.role != "screen":
                if not play or member.role != "player":
                    member.role, member.queued = "spectator", play
                self.state.seat_the_queue()
            case say.Leave():
                self._remove(member, now, say.LEFT)
            case say.Choose(game=game):
                series = self.state.match if self.state.stage == "results" else None
                chooser = series.chooser if series else None
                if not series or chooser is None or self.state.member(chooser).screen != member.id:
                    raise InputError("It is not your turn to choose.")
                series.choose(game)
                self.session.next_game(now)

    def _command(self, command: say.HostCommand, host: int, now: float) -> None:
        state = self.state
        match command:
            case say.Start():
                self._let_a_bot_choose()
                self.session.start(now)
            case say.Skip():
                if state.stage == "intro":
                    self.session.move_on(now)
            case say.Cover(member=member):
                self._idle.add(state.member(member).id)
                self._cover_for_the_missing(now)
            case say.Door():
                door.set_door(state, command, self._present[host].language)
            case say.Finish():
                if self.session.play and self.session.play.game.apart:
                    self.session.play.game.advance(self.session.play.game_time(now))
                    self.session.play.game.finish()
            case say.Close():
                self._close(now)
            case say.Lobby():
                self.session.enter("lobby", now)
            case say.Configure(programme=programme) if state.stage == "lobby":
                for game in {*programme.games, *programme.options}:
                    game_type(game)
                state.programme, state.daily = programme, None
            case say.Add(bot=None, name=name):
                state.admit(name).device = host
            case say.Add(bot=level):
                state.admit(state.free_name("Bot")).bot = level
            case say.Handicap(member=member, seconds=seconds):
                state.member(member).handicap = seconds
            case say.Remove(member=member) if member != host:
                self._remove(state.member(member), now, say.REMOVED)
            case _:
                raise InputError("That cannot be changed now.")

    def _close(self, now: float) -> None:
        self._closed = True
        self._write({}, _AT_ONCE, replace=True)
        for link in list(self.visitors):
            self.leave(link, now, say.NO_ROOM)

    def _let_a_bot_choose(self) -> None:
        match = self.state.match
        if match and self.state.stage == "results" and match.chooser is not None:
            games = match.programme.counting
            fresh = [game for game in games if all(r.game != game for r in match.counted)]
            match.choose(secrets.choice(fresh or games))

    def _remove(self, member: Member, now: float, code: int) -> None:
        if visitor := self._present.get(member.id):
            self.leave(visitor.link, now, code)
        for other in self.state.members:
            if member.id in (other.id, other.device):
                other.gone, other.key = True, ""
        if self.state.stage == "lobby":
            self.state.forget_the_gone()
        self.state.seat_the_queue()
        self._cover_for_the_missing(now)

    def use_table(self, table: Table, cards: bytes) -> None:
        if self.state.stage != "lobby":
            raise InputError("That cannot be changed now.")
        self.state.table, self.state.daily = table, None
        self.state.answers, self.state.focus = [], ()
        self.session.cards, self.session.deck = cards, deck_from(cards)
        self._unsaved = True

    # Time.

    def patrol(self, now: float) -> bool:
        """Called about once a second: pings, silent connections and missing members.

        True if the room may now have something to do.
        """
        for visitor in list(self.visitors.values()):
            if now - visitor.heard > SILENT_FOR:
                self.leave(visitor.link, now, say.TRY_AGAIN)
            elif now >= visitor.next_ping:
                visitor.ping(now)
            if visitor.pulse:
                visitor.link.send(_PULSE)
        if len(self._present) == len(self.state.members) == len(self.visitors):
            return bool(self.outbox.messages)
        self._cover_for_the_missing(now)
        return True

    def _find_a_host(self, now: float) -> None:
        """Somebody who is here acts for a missing host, who gets the room back on returning."""
        state = self.state
        staying = {member.id: member for member in state.members if not member.gone}
        heirs = [m for m in staying.values() if m.id in self._present and m.role != "screen"]
        if state.owner in self._present:
            state.host, state.owner, self._unsaved = state.owner, None, True
        host = staying.get(state.host)
        if heirs and not state.classroom and (host is None or self._presence.is_missing(host, now)):
            if state.owner not in staying:
                state.owner = host.id if host else None
            state.host, self._unsaved = min(heirs, key=lambda m: m.role != "player").id, True

    def _cover_for_the_missing(self, now: float) -> None:
        self._find_a_host(now)
        if (play := self.session.play) is None or play.game.apart:  # there nobody waits for anybody
            return
        for seat, member in enumerate(self.session.seated):
            absent = self._presence.is_missing(member, now) or member.id in self._idle
            if not member.bot and absent != (seat in play.crew.bots):
                self._untold = True
                if absent:
                    play.seat_bot(seat, _STAND_IN)
                    self.state.ranked = False
                else:
                    play.crew.dismiss(seat)

    def run(self, now: float) -> float | None:
        """Do all that is due and fill the outbox. Gives the time at which to be run again."""
        session = self.session
        if self._closed:
            return None
        while (due := self._stage_due(now)) is not None and due <= now:
            session.move_on(now)
            self._idle.clear()
            self._cover_for_the_missing(now)
            self._unsaved = True
        self._flush(now)
        if play := session.play:
            for step in play.run(now, self._slowest(play) if play.crew.bots else 0):
                if isinstance(step, told.Late):
                    visitor = self._presence.visitor_of(session.seated[step.seat])
                    if visitor and step.seat not in play.crew.bots:
                        self._tell(visitor, step)
                    continue
                name, line = log_name(play.entries), msgspec.json.encode(step)
                self._write({name: line})
                self._latest = name, line
                self.outbox.moves += step.action is not None
                self._show(now, mover=step.seat if step.action and play.game.apart else None)
            if not play.game.over:
                return play.due
            self.outbox.writes += session.finish_game(now)
            self._unsaved = True
            self._flush(now)
        return self._stage_due(now)

    def _awaited(self, now: float) -> list[int]:
        """Whose screens have yet to say that they are ready. Bots and the missing are not asked."""
        if self.state.stage != "intro":
            return []
        people = [
            m for m in self.session.seated if not (m.bot or self._presence.is_missing(m, now))
        ]
        return sorted({member.screen for member in people} - self.session.ready)

    def _stage_due(self, now: float) -> float | None:
        if self.state.stage == "countdown":
            return self.session.countdown_ends
        waiting = self.state.stage != "intro" or self._awaited(now) or not self._present
        return None if waiting else now

    # Telling.

    def _tell(self, visitor: Visitor, message: told.Told) -> None:
        self.outbox.messages.append((visitor.link, encode(message)))

    def _described(self, member: Member) -> told.MemberInfo:
        play, seats = self.session.play, self.state.fixture.players if self.state.fixture else []
        covered = bool(play and member.id in seats and seats.index(member.id) in play.crew.bots)
        facts = msgspec.structs.asdict(member)
        del facts["key"]
        facts["avatar"] = member.id % say.AVATARS if member.avatar is None else member.avatar
        here = self._presence.is_here(member)
        return told.MemberInfo(**facts, here=here, covered=covered and not member.bot)

    def _write(
        self, items: dict[str, bytes], life: float | None = None, *, replace: bool = False
    ) -> None:
        expects = None if replace else self._latest
        self.outbox.writes.append(
            Write(self.bucket, items, life, replace, self.lease, None, expects)
        )

    def _flush(self, now: float) -> None:
        if self._unsaved:
            items = {"room": msgspec.json.encode(self.state), "cards": self.session.cards}
            # Outside play there is no log to keep.
            self._write(items, ROOM_LIFE, replace=self.state.stage != "play")
            if not (self.session.play and self.session.play.entries):
                self._latest = "room", items["room"]
        if self._unsaved or self._untold:
            members = list(map(self._described, self.state.members))
            host = self._present.get(self.state.host)
            language = host.language if host else "en"
            text = encode(self.session.summary(members, self._awaited(now), now, language))
            self.outbox.messages += [(visitor.link, text) for visitor in self._present.values()]
            self._show(now, again=True)
        self._unsaved = self._untold = False

    def _show(self, now: float, *, again: bool = False, mover: int | None = None) -> None:
        """With a `mover`, the other seats have nothing new to see."""
        if (play := self.session.play) is None:
            return
        game, seq, clock = play.game, next(self._views), play.game_time(now)
        for visitor in self._present.values():
            seats: list[int | None] = [*self._seats_of(visitor)]
            if seats and mover is not None and mover not in seats:
                continue
            views = [game.view(seat) for seat in seats or [None]]
            if again:  # what was announced once is not announced twice
                views = [msgspec.structs.replace(view, events=[]) for view in views]
            self._tell(visitor, told.Views(seq, game.step, clock, play.tempo, views))
        self.outbox.views.append(seq)
