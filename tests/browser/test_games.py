"""Whole games in Chromium at phone size, played by tapping on what the page shows."""

import re
from itertools import permutations
from operator import itemgetter
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from onematch.games import GAMES
from onematch.rooms.leaderboards import posting
from tests.browser.checks import (
    ANNOUNCED,
    GAINS,
    NEWS,
    SPILLING,
    SWAPPED,
    answer_backwards,
    assert_accessible,
    assert_legible,
    hold,
    watch,
)
from tests.rigs.decks import WebDeck
from tests.rigs.phones import (
    CLAIM_ALL,
    PHONE,
    Thumb,
    add_bots,
    begin,
    choose_games,
    common,
    count_down,
    look,
    open_room,
    play_out,
    press,
    rename,
    seat,
    sized,
    skip,
    tap,
    until_back,
)
from tests.rigs.servers import STILL, skip_the_countdown, wait_for


def settle_ties(pages):
    """Play every tie-break, and wait for the results."""
    while True:
        pages[0].wait_for_selector("#room:is([data-stage=results], [data-stage=intro])")
        if pages[0].get_attribute("#room", "data-stage") == "results":
            return
        for page in pages:
            page.wait_for_selector(".scene")
        tied = [page for page in pages if page.locator("#ready").count()]
        begin(*tied)
        play_out("duel", *tied)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_end(server, phone, game):
    pages = [phone() for _ in range(3 if game in ("inquiry", "potato", "gift") else 2)]
    sizes = {"well": 5, "catch": 5, "gift": 5, "collection": 5, "inquiry": 4}
    seat(server, *pages, per_card=sizes.get(game, 8))
    rename(pages[0], "Maximiliane-Theresia")
    rename(pages[1], "Mohammed Abdullah")
    choose_games(pages[0], game)
    if game == "horizon":
        pages[0].click("#option-speed-rounds")
    pages[0].click("#start")
    begin(*pages)
    played = server.services.hub.runners[pages[0].url[-6:]].room.session.play.game
    if game == "inquiry":
        skip(pages[0])
        pages[0].wait_for_selector("[data-phase=search]")
    assert_accessible(pages[0])
    spilt = watch(pages[0], SPILLING)
    if game == "horizon":
        announced = [watch(page, ANNOUNCED) for page in pages]
        news = [watch(page, NEWS) for page in pages]
        scored = watch(pages[0], GAINS)
    assert sum(play_out(game, *pages)) >= 4
    assert spilt.json_value() == []
    if game == "horizon":
        said, to_rival = (" ".join(lines.json_value()) for lines in announced)
        gains = {e.value for e in played.events if (e.kind, e.seat) == ("round-score", 1)}
        assert {int(n) for n in re.findall(r"Abdullah \+(\d+)", said)} == gains != set()
        shown = " ".join(scored.json_value())
        assert {int(n) for n in re.findall(r"Abdullah\+(\d+)", shown)} == gains
        assert "is choosing how to play round 3" in said + to_rival
        for lines in news:
            assert "chose to take turns" in " ".join(lines.json_value())
    settle_ties(pages)
    assert played.over
    assert not [event for event in played.events if event.kind == "wrong"]
    for page in pages:
        expect(page.locator(".verdict h1")).to_contain_text("win")
        shown = page.locator(".standings tbody td:first-of-type").all_inner_texts()
        assert sorted(map(int, shown)) == sorted(played.scores())


def test_a_tournament_with_a_tie_break_the_losers_choice_and_a_rematch(server, phone):
    host, guest = pages = phone(), phone()
    open_room(server.url, *pages)
    sized(host, 3)
    choose_games(host, "tower", "catch")
    host.select_option("#scoring", "booklet")
    host.click("#start")
    begin(*pages)
    play_out("tower", *pages)
    expect(guest.locator("[data-game=catch]")).to_be_in_viewport(ratio=1)
    expect(guest.locator("#progress")).to_contain_text("Game 1 of 2")
    expect(host.locator(".go p")).to_have_text("Blue is choosing the next game…")
    host.click("#lobby")
    host.click("#no")
    guest.click("[data-game=catch]")
    begin(*pages)
    assert play_out("catch", *pages) == [3, 3]
    expect(host.get_by_text("Red = Blue: a tie for first place!")).to_be_visible()
    begin(*pages)
    play_out("duel", guest)
    expect(host.locator("#settled")).to_contain_text("a play-off decided it")
    expect(host.locator(".standings")).to_contain_text(re.compile(r"1\. Blue.*\d\.\d\d\xa0s", re.S))
    expect(host.locator("#progress")).to_have_text("Game 2 of 2 · Catch Them All")
    wall = phone(viewport={"width": 1280, "height": 720})
    wall.goto(f"{host.url}/screen")
    wall.wait_for_selector(".standings")
    assert_legible(wall, "Blue")
    expect(host.locator(".podium b")).to_have_text(["Red", "Blue"])
    expect(host.locator("#fame")).to_contain_text("Fastest find")
    expect(host.locator("#totals")).to_contain_text(re.compile(r"1\. Red\s*11\s*2\. Blue\s*5"))
    host.click("#start")
    expect(guest.locator(".intro h1")).to_have_text("The Towering Inferno")


def test_a_television_shows_all_eight_players_with_no_scrolling(server, phone):
    host, wall = phone(), phone(viewport={"width": 960, "height": 540})
    wall.goto(seat(server, host, per_card=4) + "/screen")

    def shows_whole(*parts):
        for part in (*parts, "footer.site"):
            expect(wall.locator(part).last).to_be_in_viewport(ratio=0.99)
        assert wall.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 12

    add_bots(host, 7)
    choose_games(host, "tower", "well")
    expect(wall.locator(".members li")).to_have_count(8)
    shows_whole(".members li", ".lesson .scene")
    host.click("#start")
    begin(host)
    play_out("tower", host)

    def bots_have_settled_last_place():
        skip_the_countdown(host.url, host.url[-6:])
        skip(host)
        return host.get_attribute("#room", "data-stage") == "results"

    wait_for(bots_have_settled_last_place)
    shows_whole(".standings tr", "#totals tr")
    assert "play-off" not in wall.inner_text(".verdict")  # it did not decide who won
    host.click("#start")
    shows_whole(".intro .scene", ".intro .totals tr")


@pytest.mark.parametrize("game", ["tower", "well"])
def test_the_big_screens_longest_bar_is_the_leaders_whichever_way_the_score_runs(
    server, phone, game
):
    host, wall = phone(), phone(viewport={"width": 1280, "height": 720})
    wall.goto(seat(server, host, per_card=4) + "/screen")
    add_bots(host, 1)
    choose_games(host, game)
    host.click("#start")
    begin(host)
    assert Thumb(host, game).move()
    expect(wall.locator(".chip").first).to_have_css("--share", "1")
    expect(wall.locator(".chip").last).to_have_css("--share", "0")


def test_the_host_is_shown_what_a_game_is_on_ticking_it(server, phone):
    host = phone()
    host.goto(server.url)
    host.click("[data-mode=tablet]")
    expect(host.locator(".members .who")).to_contain_text(["Player 1host", "Player 2same"])
    for game, goal in (("horizon", "Take tricks"), ("gift", "Receive the fewest cards.")):
        host.click(f"#game-{game}")
        expect(host.locator("#programme .lesson")).to_contain_text(goal)
    assert_accessible(host)
    host.click("#game-gift")
    expect(host.locator(".lesson")).to_have_count(0)


def test_two_who_tie_for_last_place_are_told_so_and_who_won(server, phone):
    host, *guests = pages = phone(), phone(), phone()
    seat(server, *pages, per_card=3)
    host.click("#start")
    begin(*pages)
    play_out("tower", host)
    for page in (host, guests[0]):
        expect(page.get_by_text("Red wins! Blue = Green: a tie for place 2.")).to_be_visible()


def test_a_tie_break_with_a_deck_for_three_cards_takes_any_symbol_on_two(server, phone):
    host, guest = pages = phone(), phone()
    deck = WebDeck(server)
    style = deck.edit("words", text="\n".join("acefghkmrstvwz"))["style"]
    deck.edit("settings", style=style, among=3, cards=5)
    seat(server, *pages, deck=deck.id)
    host.click("#start")
    begin(*pages)
    assert play_out("triplet", *pages) == [1, 1]
    expect(host.locator(".how-to")).to_contain_text("any symbol that your card shares")
    expect(host.locator(".scene .card")).to_have_count(2)
    begin(*pages)
    play_out("duel", guest)
    expect(host.locator(".verdict h1")).to_contain_text("Blue")


def test_a_reload_a_lost_network_and_a_lost_server_put_the_player_back(server, phone):
    host, guest = pages = phone(), phone(expect="ERR_INTERNET_DISCONNECTED")
    seat(server, *pages, per_card=4)
    host.click("#start")
    begin(*pages)
    hub = server.services.hub

    def lose_network():
        guest.context.set_offline(True)
        guest.wait_for_function("() => !navigator.onLine")
        guest.context.set_offline(False)

    def lose_room():
        with until_back(host):  # who would get the score but no news of a claim made while away
            hub._loop.call_soon_threadsafe(hub.runners[host.url[-6:]].end)

    for score, mishap in enumerate((guest.reload, lose_network, lose_room), 1):
        with until_back(guest):
            mishap()
        guest.wait_for_selector(".table[data-seq]:not(.waiting)")
        assert Thumb(guest, "tower").move()
        expect(host.locator(".chip[data-seat='1'] b")).to_have_text(str(score))
        expect(host.locator(".news")).to_contain_text("Blue found")


def test_a_wrong_tap_locks_out_but_not_on_a_card_that_has_just_changed(server, phone):
    host, guest = pages = phone(), phone()
    seat(server, *pages, per_card=4)
    host.click("#start")
    begin(*pages)
    guest.evaluate("""() => {
      const click = new MouseEvent('click', {bubbles: true}); // it bears the time of its making
      const shared = (at) => document.querySelector(`.mine [data-symbol="${at.dataset.symbol}"]`);
      new MutationObserver((_, observer) => {
        observer.disconnect();
        const symbols = [...document.querySelectorAll('.on-top .symbol')];
        symbols.find((symbol) => !shared(symbol)).dispatchEvent(click);
      }).observe(document.querySelector('.table'), {attributeFilter: ['data-seq']});
    }""")
    Thumb(host, "tower").move()
    expect(guest.locator(".news")).to_contain_text(re.compile("Red found.*No harm done"))
    centre, mine = look(guest)["places"]
    tap(guest, centre, next(name for name in centre["symbols"] if name not in mine["symbols"]))
    expect(guest.locator(".lock")).to_contain_text("Wait")


def test_a_new_card_shows_over_the_old_one_before_anything_else_changes(server, phone):
    host, _ = pages = phone(reduced_motion="no-preference"), phone()
    seat(server, *pages, per_card=3)
    host.click("#start")
    begin(*pages)
    host.evaluate("""() => {
      const shown = () => {
        const {x, y, width} = document.querySelector('.place').getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + width / 2).closest('.card');
        const places = document.querySelectorAll('.place').length;
        return [top.dataset.card, places, document.querySelector('.chip b').textContent];
      };
      window.steps = [shown()];
      new MutationObserver(() => steps.push(shown()))
        .observe(document.querySelector('.board'), {attributeFilter: ['aria-busy']});
    }""")
    assert Thumb(host, "tower").move()
    expect(host.locator(".chip b").first).to_have_text("1")
    (old, *_), dealt, settled = host.evaluate("steps")
    assert dealt[0] == settled[0] != old
    assert (dealt[1:], settled[1:]) == ([3, "0"], [2, "1"])


def test_solo_is_one_tap_away_and_can_be_played_by_keyboard_and_mouse(server, phone):
    server.services.hub.tempo = 1  # it is timed, and has no time limit
    page = phone(
        has_touch=False, reduced_motion="no-preference", viewport={"width": 1280, "height": 720}
    )
    page.goto(server.url)
    page.fill("#name", "<b>Keys")
    page.click("[data-mode=clear]")
    begin(page)
    for score in range(1, 57):
        centre, mine = look(page)["places"]
        name = common(centre, mine)
        if score % 11:
            page.mouse.click(*centre["symbols"][name])
        else:
            page.keyboard.press("ArrowDown")
            expect(page.locator(".board .symbol:focus")).to_have_count(1)
            while page.evaluate("document.activeElement.firstChild.alt") != name:
                page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")
        page.wait_for_function(
            "(old) => document.querySelector('.chip b')?.textContent !== old", arg=str(score - 1)
        )
    expect(page.locator("#leaders")).to_contain_text("<b>Keys")
    page.goto(server.url)
    expect(page.locator("[data-best=clear]")).to_contain_text("Your best")


def test_the_daily_deal_has_its_own_best_and_two_nameless_players_are_two(server, phone):
    server.services.hub.tempo = 1
    for page in (phone(), phone()):
        page.goto(server.url)
        page.click("[data-mode=daily]")
        begin(page)
        page.evaluate(CLAIM_ALL)
        page.wait_for_selector("#leaders table")
    expect(page.locator("#leaders tbody tr:has-text('Player')")).to_have_count(2)
    page.goto(server.url)
    expect(page.locator("[data-best=daily]")).to_contain_text("Your best")
    expect(page.locator("[data-best=clear]")).not_to_contain_text("Your best")


def test_a_solo_result_shows_ones_own_place_even_below_the_tenth(server, phone):
    server.services.hub.tempo = 1
    seat(server, page := phone(), per_card=3)
    choose_games(page, "clear")
    page.click("#start")
    begin(page)
    session = server.services.hub.runners[page.url[-6:]].room.session
    better = SimpleNamespace(id="clear", now=1, scores=lambda: [6])
    rivals = [posting(session.state.table.board, None, better, name) for name in "ABCDEFGHIJKL"]
    server.services.store.commit(rivals)
    page.evaluate(CLAIM_ALL)
    expect(page.locator("#leaders tbody th").nth(9)).to_have_text("10. J")
    expect(page.locator("#leaders tbody th").nth(10).locator("mark")).to_have_text("13. Red")
    assert_accessible(page)


def test_a_solo_result_says_when_it_is_a_new_best(server, phone):
    server.services.hub.tempo = 1
    seat(server, page := phone(), per_card=3)
    choose_games(page, "clear")
    board = server.services.hub.runners[page.url[-6:]].room.session.state.table.board
    keep = "([key, best]) => localStorage.setItem(key, JSON.stringify(best))"
    page.evaluate(keep, [f"onematch.1.best.{board}.clear", {"matches": 1, "milliseconds": 50_000}])
    page.click("#start")
    begin(page)
    page.evaluate(CLAIM_ALL)
    expect(page.locator(".verdict")).to_contain_text("A new best! Before, it was 50.0")
    page.evaluate(keep, [f"onematch.1.best.{board}.clear", {"matches": 99, "milliseconds": 1}])
    page.click("#start")
    count_down(page)
    page.wait_for_selector(".place .card")
    page.evaluate(CLAIM_ALL)
    page.wait_for_selector("#leaders table")
    expect(page.locator(".verdict")).not_to_contain_text("new best")


def test_a_long_name_under_a_card_leaves_room_for_its_count(server, phone):
    seat(server, host := phone(), guest := phone())
    rename(guest, "W" * 20)
    choose_games(host, "gift")
    host.click("#start")
    begin(host, guest)
    assert Thumb(host, "gift").move()
    tag = host.locator(".tag:has-text('WWW')")
    expect(tag).to_contain_text("· 2")
    assert tag.evaluate("(tag) => tag.scrollWidth <= tag.clientWidth")
    expect(tag.get_by_text("· 2")).to_be_in_viewport(ratio=1)


def test_two_touches_at_once_on_one_tablet_each_count_for_their_own_side(server, phone):
    page = phone(viewport={"width": 768, "height": 1024})
    page.goto(server.url)
    page.click("[data-mode=tablet]")
    page.wait_for_selector("#start")
    choose_games(page, "catch")
    page.click("#start")
    begin(page)
    touches = []
    for side in (0, 1):
        *ring, centre = sorted(look(page, side)["places"], key=lambda place: place["tag"])
        x, y = ring[side]["symbols"][common(ring[side], centre)]
        touches.append({"x": x, "y": y, "id": side})
    page.context.new_cdp_session(page).send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": touches}
    )
    expect(page.locator(".chip b")).to_have_text(["1", "1"])


def test_two_on_a_tablet_each_have_a_name_and_are_told_who_chooses(server, phone):
    page = phone(viewport={"width": 768, "height": 1024})
    page.goto(server.url)
    page.click("[data-mode=tablet]")
    second = page.get_by_label("Name of player 2")
    for typed, why in ("Mia", ""), ("player 1", "already called"):
        second.fill(typed)
        second.press("Tab")
        expect(page.locator("#toast")).to_contain_text(why)
        expect(page.locator(".members .who").last).to_contain_text("Mia")
        expect(second).to_have_value("Mia")
    avatar = page.get_by_role("group", name="Mia").get_by_label("Avatar 9")
    avatar.click()
    expect(avatar).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("localStorage['onematch.1.avatar']") is None  # it is not this player's
    (wall := phone()).goto(f"{page.url}/screen")
    expect(wall.locator(".members li").last).to_have_text("Miawith Player 1")
    sized(page, 3)
    choose_games(page, "tower", "well", "memory")
    expect(page.locator("#obstacle")).to_contain_text("Untick Memory.")
    expect(page.locator("#start")).to_be_disabled()
    page.click("#game-memory")
    page.select_option("#order", "choice")
    page.click("#start")
    begin(page)
    page.evaluate(CLAIM_ALL)  # on the far side
    expect(page.locator(".verdict h1")).to_have_text("Mia wins!")
    expect(page.locator("#choice h2")).to_have_text("Player 1 lost, and so chooses the next game")


def test_four_on_an_upright_tablet_read_the_whole_of_a_long_prompt(server, phone):
    seat(server, page := phone(locale="fr-FR", viewport={"width": 768, "height": 950}))
    _share(page, 4)
    choose_games(page, "gift")
    page.click("#start")
    begin(page)
    for width in 768, 600:
        page.set_viewport_size({"width": width, "height": 950})
        assert page.evaluate(SPILLING) == []
    chip, name = (page.locator(part).last.bounding_box() for part in (".chip", ".chip .name"))
    assert name["y"] + name["height"] / 2 == pytest.approx(chip["y"] + chip["height"] / 2, abs=1)


def _share(page, players):
    for number in range(1, players):
        page.fill("#guest", f"Gast {number}")
        page.press("#guest", "Enter")
        page.wait_for_selector(f".members li >> nth={number}")


@pytest.mark.parametrize(("players", "game"), [(2, "gift"), (4, "tower")])
def test_all_who_share_a_phone_see_whole_cards_of_one_size(server, phone, players, game):
    seat(server, page := phone(locale="de-DE"))
    _share(page, players)
    add_bots(page, 4 - players)
    choose_games(page, game)
    page.click("#start")
    begin(page)
    for width, height in (360, 560), (750, 340):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))")
        sizes = page.locator(".place").evaluate_all("(all) => all.map((one) => one.offsetWidth)")
        assert sizes == sizes[: len(sizes) // players] * players
        assert not page.locator(".board.scrolls").count()
        assert min(page.evaluate(_TARGETS)) >= 24
        assert_legible(page, "Red")
    expect(page.locator(".table").last.locator(".chip")).to_have_count(1 + 4 - players)
    page.click("#open-menu")
    expect(page.locator("#menu h1")).to_have_text(page.url[-6:])


@pytest.mark.parametrize("game", ["catch", "triplet"])
def test_the_cards_that_stay_on_the_table_do_not_move(server, phone, game):
    seat(server, page := phone())
    add_bots(page, 2)
    choose_games(page, game)
    page.click("#start")
    begin(page)

    def lying():
        return {frozenset(p["symbols"]): p["at"] for p in look(page)["places"] if p["symbols"]}

    before = lying()
    assert Thumb(page, game).move()
    expect(page.locator(".news")).to_contain_text("Red found")
    stayed = {card: at for card, at in lying().items() if card in before}
    assert 3 <= len(stayed) < len(before)
    assert stayed.items() <= before.items()


def test_the_big_screen_shows_the_table_and_no_hand(server, phone):
    host, screen = phone(), phone(viewport={"width": 1920, "height": 1080})
    screen.goto(seat(server, host) + "/screen")
    expect(screen.locator(".invite img")).to_be_visible()
    host.wait_for_selector(".members >> text=Big screen")
    add_bots(host, 1, "sharp")
    choose_games(host, "poker")
    host.click("#start")
    begin(host)
    screen.wait_for_selector(".place .card")
    assert (screen.locator(".place.mine").count(), host.locator(".place.mine").count()) == (0, 6)
    assert host.evaluate("document.documentElement.scrollHeight <= innerHeight")


_TARGETS = """() => {
  const targets = [...document.querySelectorAll(".place.live :is(.symbol, .token, .back)")];
  return targets.map((target) => {
    const box = target.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const reached = top?.closest(".place") === target.closest(".place");
    return reached ? Math.min(target.offsetWidth, target.offsetHeight) : 0;
  });
}"""


def test_every_symbol_that_can_be_claimed_is_a_fair_target_at_a_full_table(server, phone):
    page, chosen = phone(locale="de-DE"), "tower"
    seat(server, page)
    rename(page, "Maximiliane-Theresia")
    page.select_option("#length", "2")  # so that each chip has a second line
    add_bots(page, 7)
    for game in (
        "potato",
        "catch",
        "gift",
        "stacking",
        "triplet",
        "collection",
        "inquiry",
        "memory",
    ):
        page.click(f"#game-{game}")
        page.click(f"#game-{chosen}")
        page.click("#start")
        begin(page)
        while not page.locator(".place.live").count():
            skip(page, int(look(page)["seq"]))
        chosen = game
        assert min(page.evaluate(_TARGETS)) >= 24, game
        assert not page.locator(".board.scrolls").count()
        assert_legible(page, "Bot")
        page.click("#open-menu")
        page.click("#stop")
        page.click("#yes")


def test_a_small_phone_held_sideways_keeps_the_dial_of_horizon(server, phone):
    seat(server, page := phone(viewport={"width": 560, "height": 320}))
    add_bots(page, 3)
    choose_games(page, "horizon")
    page.click("#start")
    begin(page)
    assert not page.locator(".board.scrolls").count()
    page.set_viewport_size({"width": 400, "height": 300})
    page.wait_for_selector(".board.scrolls")
    assert page.locator(".dial").bounding_box()["width"] >= 100


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_horizons_counts_are_whole_on_a_phone_held_either_way_and_on_a_tv(server, phone, language):
    seat(server, page := phone(locale=language))
    add_bots(page, 3)
    choose_games(page, "horizon")
    page.click("#start")
    begin(page)
    game = server.services.hub.runners[page.url[-6:]].room.session.play.game
    page.set_viewport_size({"width": 750, "height": 300})
    page.wait_for_function("() => document.querySelector('.dial').getBoundingClientRect().x < 60")
    expect(page.locator(".dial + .tag")).to_be_in_viewport(ratio=1)
    game.totals[0] = 24
    for card in look(page)["places"][1:3]:
        tap(page, card)
    assert press(page, "")
    expect(page.locator(".chip.me b")).to_have_text("24")
    page.set_viewport_size(PHONE)
    whole = "(it) => it.scrollWidth <= it.clientWidth"
    assert page.locator(".chip.me small").evaluate(whole)
    television = phone(locale=language, viewport={"width": 1280, "height": 720})
    television.goto(f"{page.url}/screen")
    assert television.locator(".chip small").first.evaluate(whole)


@pytest.mark.parametrize("matches", [1, 2])
def test_horizons_race_takes_a_tap_for_each_match_and_forgives_a_double_tap(server, phone, matches):
    host, guest = pages = phone(), phone()
    seat(server, *pages)
    choose_games(host, "horizon")
    host.click("#start")
    begin(*pages)
    game = server.services.hub.runners[host.url[-6:]].room.session.play.game
    game.racing, match, master = True, game.deck.match, game.master.top
    lead, racer = next(
        (lead, racer)
        for lead, racer in permutations(game.stock, 2)
        if game.horizon not in (*game.deck[lead], *game.deck[racer])
        and len({match(racer, master), match(racer, lead)}) == matches
    )
    for page in pages:
        for card in [place for place in look(page)["places"] if place["live"]][:2]:
            tap(page, card)
        if page is guest:
            wait_for(lambda: game.down[0])
            game.stock.give_card(game.hands[0], lead)
            game.stock.give_card(game.hands[1], racer)
        assert press(page, "Lay")
    host.wait_for_selector("[data-phase=lead]")
    tap(host, look(host)["places"][-1])
    guest.wait_for_selector("[data-phase=race]")
    *middle, card = itemgetter(0, 1, -1)(look(guest)["places"])
    names = [common(shown, card) for shown in middle]
    if matches == 2:
        for lit in (1, 0):
            tap(guest, card, names[0])
            expect(guest.locator(".place.mine .lit")).to_have_count(lit)
    for name in set(names):
        tap(guest, card, name)
    guest.wait_for_selector(".table:not([data-phase=race])")
    assert list(game.trick) == [lead, racer]
    assert "wrong" not in [event.kind for event in game.events]


def test_photograph_keeps_picks_through_a_reload_and_sends_them_when_time_is_up(server, phone):
    host, guest = phone(new=True), phone()
    seat(server, host, guest, per_card=4)
    choose_games(host, "photo")
    host.click("#start")
    begin(host, guest)
    first = look(host)["places"][0]
    skip(host)
    host.wait_for_selector("[data-phase=answer]")
    fifth = look(host)["places"][0]
    tap(host, fifth, common(first, fifth))
    host.reload()
    expect(host.locator(".place .token img")).to_have_attribute("alt", common(first, fifth))

    def hurried(socket):
        far = socket.connect_to_server()
        far.on_message(lambda text: socket.send(text.replace(f'"tempo":{STILL}', '"tempo":99')))

    host.route_web_socket("**/socket*", hurried)
    host.reload()
    game = server.services.hub.runners[host.url[-6:]].room.session.play.game
    wait_for(lambda: host.wait_for_timeout(10) or game.log)
    skip(host)
    expect(host.locator(".chip.me b")).to_have_text(re.compile("[1-4]"))


def test_a_silent_link_shows_and_its_taps_do_not_look_accepted(server, phone):
    host, guest, cut, heard = phone(), phone(new=True), [], []

    def through(socket):
        far = socket.connect_to_server()
        far.on_message(lambda message: cut or (socket.send(message), heard.append(message)))

    guest.route_web_socket("**/socket*", through)
    seat(server, host, guest, per_card=4)
    host.click("#start")
    begin(host, guest)
    centre, mine = look(guest)["places"]
    guest.evaluate("window.impatient = true")
    heard.clear()
    wait_for(lambda: guest.wait_for_timeout(20) or heard)  # a pulse, which sets the page's watch
    cut.append(True)
    expect(guest.locator("#offline")).to_be_visible()
    tap(guest, centre, common(centre, mine))
    assert guest.locator(".symbol.lit").count() == 0
    cut.clear()
    expect(guest.locator("#offline")).to_be_hidden()


def test_choices_of_deck_add_up_and_the_start_waits_for_the_last(server, phone):
    host = phone(new=True)
    seat(server, host, per_card=4)
    add_bots(host, 1)
    held = hold(host, "**/api/tables")
    host.select_option("#per-card", "3")
    host.select_option("#deck", "animals")
    expect(host.locator("#start")).to_be_disabled()
    answer_backwards(host, held, 2)
    host.click("#start")
    host.click("#lobby")
    assert (host.input_value("#deck"), host.input_value("#per-card")) == ("animals", "3")


def test_the_link_to_a_room_never_breaks_inside_its_code(server, phone):
    host = phone(viewport={"width": 330, "height": 560})
    assert_legible(host, seat(server, host).rpartition("/")[2])


def test_a_watcher_renames_sits_down_and_leaves_from_the_menu(server, phone):
    host, guest = phone(), phone()
    guest.goto(seat(server, host, per_card=3))
    guest.click("button[value=spectator]")
    guest.click("#open-menu")
    guest.fill("#menu .rename", "Violet")
    guest.press("#menu .rename", "Enter")
    guest.click("#menu .sit")
    expect(host.locator(".members li").nth(1)).to_have_text(re.compile("^Violet±"))
    guest.click("#leave")
    guest.click("#yes")
    expect(guest.locator(".narrow h1")).to_contain_text("You have left")
    expect(host.locator(".members li")).to_have_count(1)


@pytest.mark.parametrize("game", ["poker", "horizon", "inquiry"])
def test_a_newcomer_is_guided_through_a_first_turn(server, phone, game):
    page = phone()
    seat(server, page)
    add_bots(page, 2)
    choose_games(page, game)
    page.click("#start")
    page.click("#try")
    for step in range(4 if game == "horizon" else 3):
        page.wait_for_selector(f".guide[data-step='{step}']")
        for hinted in page.locator(".place.hint").element_handles():
            hinted.click()
        page.evaluate(f"document.querySelector(`[data-step='{step}'] .primary`)?.click()")
    count_down(page)


def test_a_long_step_of_a_guide_is_shown_whole_and_can_be_skipped(server, phone):
    seat(server, page := phone(locale="de-DE"))
    add_bots(page, 1)
    choose_games(page, "memory")
    page.click("#start")
    page.click("#try")
    page.wait_for_selector(".guide")
    assert_legible(page, "Angenommen")
    title, button = (page.locator(part).bounding_box() for part in ("#progress", "#skip-guide"))
    assert title["x"] + title["width"] <= button["x"]
    page.click("#skip-guide")
    expect(page.locator("#ready")).to_be_visible()


@pytest.mark.parametrize(
    ("trouble", "count"),
    [
        ("", 13),
        ("OffscreenCanvasRenderingContext2D.prototype.fillRect = () => {}", 0),
        ("OffscreenCanvas.prototype.convertToBlob = async () => new Blob(['no picture'])", 0),
        ("delete window.OffscreenCanvas", 0),
    ],
    ids=["true", "blank", "garbled", "absent"],
)
def test_vectors_become_bitmaps_only_where_a_canvas_can_be_believed(server, phone, trouble, count):
    page = phone(new=True)
    page.add_init_script(trouble)
    page.goto(f"{server.url}/rules")
    swapped, error = page.evaluate(SWAPPED)
    assert (swapped, error < 2) == (count, True)


def test_why_a_start_was_refused_is_not_still_shown_once_the_game_opens(server, phone):
    page = phone()
    seat(server, page)
    told = watch(page, "[document.querySelector('#toast').textContent]")
    page.click("#start")
    page.wait_for_function("(told) => told.some((text) => text.includes('bot'))", arg=told)
    add_bots(page, 1)
    page.click("#start")
    page.wait_for_selector("#ready")
    assert page.text_content("#toast") == ""


def test_a_room_whose_deck_was_deleted_says_so_until_another_is_chosen(server, phone):
    page, deck = phone(expect="404"), WebDeck(server)
    deck.edit("words", text="\n".join("acefghk"))
    seat(server, page, deck=deck.id)
    add_bots(page, 1)
    server.http.delete(f"/api/decks/{deck.id}", headers=deck.headers)
    page.reload()
    expect(page.locator("#obstacle")).to_contain_text("has been deleted")
    page.click("#start")
    expect(page.locator(".intro h1")).to_contain_text("has been deleted")
    page.click("#lobby")
    page.select_option("#deck", "mixed")
    expect(page.locator("#obstacle")).to_be_empty()
