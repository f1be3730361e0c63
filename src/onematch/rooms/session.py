"""The course of a match in a room: lobby, how-to, countdown, play, results. No I/O."""

import secrets
from collections.abc import Callable, Sequence

import msgspec

from onematch.errors import InputError
from onematch.games.catalogue import SOLO, every_game, game_type, start, under_latest_rules
from onematch.games.match import Fixture, Match
from onematch.games.rules.race import Race
from onematch.locale import joined
from onematch.rooms import classroom, feats, leaderboards
from onematch.rooms.play import LivePlay
from onematch.rooms.state import (
    RESULTS_LIFE,
    Entry,
    Member,
    RoomState,
    Stage,
    digest,
    results_bucket,
)
from onematch.rooms.tables import deck_from
from onematch.rooms.told import MemberInfo, RoomInfo, TableInfo
from onematch.store.base import Write

COUNTDOWN = 3000
_MOST_ON_A_TABLET = 4


class Session:
    def __init__(
        self,
        code: str,
        state: RoomState,
        cards: bytes,
        log: Sequence[Entry],
        now: float,
        tempo: float,
        is_here: Callable[[Member], bool],
    ) -> None:
        self._is_here = is_here
        self.code, self.state, self.cards, self.tempo = code, state, cards, tempo
        self.deck = deck_from(cards)
        self.play: LivePlay | None = None
        self.ready: set[int] = set()  # the members who have read the how-to
        self.since = now
        self._drop_missing_games(now)
        if state.stage == "countdown":
            state.stage = "intro"
        elif state.stage == "play":
            state.ranked = False
            try:
                self._deal(log, now)
            except InputError:  # its rules have changed, and not kept the old way: deal it again
                self.enter("intro", now)
                assert state.fixture
                state.fixture = state.fixture._replace(
                    setup=under_latest_rules(state.fixture.setup)
                )

    def _drop_missing_games(self, now: float) -> None:
        """Another package's game may have been uninstalled since the room was stored."""
        was, known = self.state.programme, every_game()
        games = tuple(game for game in was.games if game in known)
        options = {game: chosen for game, chosen in was.options.items() if game in known}
        self.state.programme = msgspec.structs.replace(was, games=games, options=options)
        if games != was.games:
            self.enter("lobby", now)

    def enter(self, stage: Stage, now: float) -> None:
        self.state.stage, self.since, self.ready = stage, now, set()
        if stage == "lobby":
            self.state.match = self.state.fixture = self.play = None
            self.state.forget_the_gone()

    def _deal(self, log: Sequence[Entry], now: float) -> None:
        assert self.state.fixture
        setup, players, _ = self.state.fixture
        setup = msgspec.structs.replace(setup, focus=self.state.focus)
        bots = {
            s: bot for s, player in enumerate(players) if (bot := self.state.member(player).bot)
        }
        self.play = LivePlay(start(self.deck, setup), bots, log, now, self.tempo)

    def _fixture(self) -> Fixture | None:
        """Those who have played keep their seats even while away. Others come in if they are here,
        as far as every game of the match has room for them."""
        match = self.state.match
        assert match
        veterans = {player for result in match.results for player in result.players}
        players = [m.id for m in self.state.players if m.id in veterans or self._is_here(m)]
        counts = range(len(players), 0, -1)
        count = max(counts, key=lambda n: len(match.playable(self.deck, n)), default=0)
        seated = sorted(sorted(players, key=lambda player: player not in veterans)[:count])
        handicaps = {member.id: member.handicap for member in self.state.members}
        return match.next_fixture(self.deck, seated, handicaps)

    @property
    def match_is_over(self) -> bool:
        return self.state.stage == "results" and self._fixture() is None

    @property
    def _players_here(self) -> list[Member]:
        return [member for member in self.state.players if self._is_here(member)]

    def start(self, now: float) -> None:
        """Begin a match or a rematch, or go on to the next game."""
        state = self.state
        if state.stage not in ("lobby", "results"):
            return
        if state.stage == "lobby" or self.match_is_over:
            players = self._players_here
            self._check_enough(players)
            self._check_programme(players)
            state.daily = state.daily and leaderboards.today()  # a room can outlast its day
            daily = int(digest(state.daily)[:8], 16) if state.daily else None
            state.match, state.feats = Match(state.programme, daily or secrets.randbits(50)), {}
            state.reactions = {}
            state.forget_the_gone()
        self.next_game(now)

    def _check_enough(self, players: list[Member]) -> None:
        if not players:
            raise InputError("Nobody is playing yet. Share the link, and start once people join.")
        for game in map(game_type, self.state.programme.games):
            if len(players) < game.min_players:
                raise InputError(
                    "{game} needs {least} players. Share the link, or add a bot.",
                    game=game.title(),
                    least=game.min_players,
                )

    def _check_programme(self, players: list[Member]) -> None:
        """What waiting for more players would not cure."""
        kinds = [*map(game_type, self.state.programme.games)]
        count, seats = len(players), min((kind.max_players for kind in kinds), default=1)
        # With more players than seats the last to come watch, but a solo game is for one.
        if seats > 1:
            count = min(seats, max(count, *(kind.min_players for kind in kinds)))
        self.state.programme.check(self.deck, count)
        sharing = sum(member.device is not None for member in players)
        if sharing >= _MOST_ON_A_TABLET:
            raise InputError("Up to 4 players can share one screen. The others need their own.")
        if sharing and (slow := [kind.title() for kind in kinds if not kind.speed]):
            raise InputError(
                "Players can share one screen only in the speed games. Untick {games}.",
                games=joined(slow, ", "),
            )

    def _obstacle(self, language: str) -> str | None:
        try:
            self._check_programme(self._players_here)
        except InputError as error:
            return error.text.say(language)
        return None

    def next_game(self, now: float) -> None:
        if fixture := self._fixture():
            self.state.fixture, self.play = fixture, None
            self.enter("intro", now)

    @property
    def seated(self) -> list[Member]:
        return [*map(self.state.member, self.state.fixture.players)] if self.state.fixture else []

    @property
    def countdown_ends(self) -> float:
        return self.since + COUNTDOWN / self.tempo

    def move_on(self, now: float) -> None:
        if self.state.stage == "intro":
            self.enter("countdown", now)
        else:
            self.state.ranked = True
            self.enter("play", now)
            self._deal((), now)

    def finish_game(self, now: float) -> list[Write]:
        """Record the game that has just ended. Gives the results to be kept outside the room."""
        state, play = self.state, self.play
        assert state.match and state.fixture and play
        match, fixture, before = state.match, state.fixture, len(state.match.results)
        match.record(fixture, play.game)
        if fixture.purpose != "tie-break":
            state.reactions = {fixture.players[s]: r for s, r in play.reactions().items()}
        if fixture.purpose == "game" or not match.programme.counting:
            feats.add_game(state.feats, play.game, fixture.players, play.reactions())
        self.play = None
        self.enter("results", now)
        if isinstance(play.game, Race):
            state.answers = classroom.answers_in(play.game, fixture.players)
            hard = (word.symbol for word in classroom.report(state) if word.hard)
            state.focus = tuple(hard) if play.game.players == 1 and not state.classroom else ()
        writes = []
        private = state.classroom or play.game.apart  # nothing about a pupil outlives the room
        for result in [] if private else match.results[before:]:
            names = [state.member(player).name for player in result.players]
            kept = msgspec.json.encode({"version": 1, "names": names, "result": result})
            item = f"{digest(str(match.seed))[:8]}-{before:03}"
            writes.append(Write(results_bucket(self.code), {item: kept}, RESULTS_LIFE))
        player = state.member(fixture.players[0])
        ranked = state.ranked and not (private or player.bot) and fixture.purpose == "game"
        if play.game.id in SOLO and ranked:
            writes.append(
                leaderboards.posting(state.table.board, state.daily, play.game, player.name)
            )
        following = self._fixture()
        if following and following.purpose == "tie-break":
            self.next_game(now)
        return writes

    def summary(
        self, members: list[MemberInfo], awaited: list[int], now: float, language: str
    ) -> RoomInfo:
        """What every member may know. Seeds are left out: they would give away every card."""
        state, match, fixture = self.state, self.state.match, self.state.fixture
        over, table, shown = self.match_is_over, state.table, state.stage == "results"
        under_way = bool(
            match and fixture and not shown and (fixture.purpose == "game" or match.unsettled)
        )
        return RoomInfo(
            stage=state.stage,
            host=state.host,
            members=members,
            table=TableInfo(table.key, table.board, table.theme, table.per_card, table.cards),
            programme=state.programme,
            daily=state.daily,
            ranked=state.ranked,
            classroom=state.classroom,
            locked=state.locked,
            generated_names=state.generated_names,
            game=fixture.setup.game if fixture else None,
            purpose=fixture.purpose if fixture else None,
            number=len(match.counted) + under_way if match else 0,
            length=state.programme.total,
            seats=fixture.players if fixture else [],
            ready=sorted(self.ready),
            awaited=awaited,
            countdown=max(0, round(self.countdown_ends - now)) if state.stage == "countdown" else 0,
            results=match.results if match and shown else [],
            totals=match.totals() if match else {},
            reactions=state.reactions,
            feats=state.feats if shown else {},
            chooser=match.chooser if match and not over else None,
            over=over,
            winners=match.winners() if match and over and match.counted else None,
            decider=match.decider if match else [],
            obstacle=self._obstacle(language) if state.stage == "lobby" else None,
            unsettled=match.unsettled if match else None,
        )
