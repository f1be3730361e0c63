"""Chromium as a phone, and a thumb that plays by what the page shows."""

import shutil
from collections import Counter
from contextlib import contextmanager

from tests.rigs.servers import skip_the_countdown, skip_the_wait, view_on_its_way, wait_for

PHONE = {"width": 360, "height": 560}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_QUIET += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
# However the machine stalls, a page neither gives up on its server nor takes a message away.
PATIENT = """const soon = window.setTimeout;
window.setTimeout = (work, delay, ...rest) =>
  soon(work, delay > 1500 && !window.impatient ? 2 ** 30 : delay, ...rest)"""
# News of the room goes through `relay`, which `fall_behind` and `redial` replace.
RELAY = """const {set} = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
window.relay = (hear) => hear();
Object.defineProperty(WebSocket.prototype, "onmessage", {set(hear) {
  const isNews = ({data}) => !["ping", "pulse"].includes(JSON.parse(data).type);
  set.call(this, hear && ((told) => isNews(told) ? relay(() => hear(told)) : hear(told)));
}})"""
SEEN = """async (table, seq = 0) => {
  while (table?.isConnected && (table.dataset.seq < seq || table.querySelector('[aria-busy]')))
    await new Promise(requestAnimationFrame);
  if (!table?.isConnected) return null;
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const places = [...table.querySelectorAll('.board .place')].map((place) => ({
    at: centre(place),
    live: place.matches('.live'),
    mine: place.matches('.mine'),
    tag: place.querySelector(':scope > .tag')?.textContent ?? '',
    token: place.querySelector(':scope > .token img')?.alt,
    back: Boolean(place.querySelector('.back')),
    symbols: Object.fromEntries(
      [...place.querySelectorAll(':scope > .card img')].map((image) => [image.alt, centre(image)])),
  }));
  const buttons = [...table.querySelectorAll('.actions button:enabled')];
  return {
    places, phase: table.dataset.phase, seq: table.dataset.seq,
    buttons: Object.fromEntries(buttons.map((button) => [button.textContent, centre(button)])),
  };
}"""


def launch(playwright):
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=found, args=_QUIET)


def downloads(page):
    """A list that grows by the bytes of each answer that the page gets, headers and all."""
    sizes, fetched, session = [], set(), page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on(
        "Network.requestWillBeSent",
        lambda e: e["request"]["url"].startswith("http") and fetched.add(e["requestId"]),
    )
    session.on(
        "Network.loadingFinished",
        lambda e: e["requestId"] in fetched and sizes.append(e["encodedDataLength"]),
    )
    return sizes


def look(page, side=0):
    """What one side of the table shows once it has heard every move, or None between games."""
    seen = f"(seq) => ({SEEN})(document.querySelectorAll('.table[data-seq]')[{side}], seq)"
    return page.evaluate(seen, view_on_its_way(page.url, page.url[-6:]))


def tap(page, place, name=None):
    """Tap a place, or a symbol on its card."""
    page.touchscreen.tap(*place["symbols"].get(name, place["at"]))


def press(page, label):
    seen = look(page) or {"buttons": {}}
    at = next((at for text, at in seen["buttons"].items() if text.startswith(label)), None)
    if at:
        page.mouse.click(*at)  # so soon after the last, a finger would be tapping twice
    return bool(at)


def common(first, second):
    return next(iter(first["symbols"].keys() & second["symbols"].keys()))


class Thumb:
    """`move` makes one move if there is one to make, and says whether it did."""

    def __init__(self, page, game):
        self.page, self.game, self.learnt, self.suspects = page, game, [], None
        self.seen = -1  # the last view that it looked at

    def move(self):
        seen = look(self.page)
        if seen is None:
            return False
        self.seen = int(seen["seq"])
        cards = [place for place in seen["places"] if place["symbols"]]
        live = [place for place in seen["places"] if place["live"]]
        moved = getattr(self, self.game, self.race)(seen, cards, live)
        if moved:
            changed = "(seq) => document.querySelector('.table')?.dataset.seq !== seq"
            self.page.wait_for_function(changed, arg=seen["seq"])
        return moved

    def race(self, seen, cards, live):
        if len(live) < 2:
            return False
        target, mine = live[0], live[-1]
        if self.game == "catch":  # only the middle card has a tag
            target, *_, mine = sorted(live, key=lambda card: card["tag"])
        if self.game == "gift":
            mine = next(card for card in live if card["tag"].startswith("Middle"))
        tap(self.page, target, common(target, mine))
        return True

    def triplet(self, seen, cards, live):
        if not live:
            return False
        ((name, _),) = Counter(name for card in live for name in card["symbols"]).most_common(1)
        tap(self.page, next(card for card in live if name in card["symbols"]), name)
        return True

    def collection(self, seen, cards, live):
        if found := [token for token in live if cards and token["token"] in cards[0]["symbols"]]:
            tap(self.page, found[0])
            return True
        return press(self.page, "")

    def photo(self, seen, cards, live):
        if seen["phase"] == "look":
            self.learnt = cards
        if seen["phase"] != "answer" or not live:
            return False
        for card in self.learnt:
            tap(self.page, cards[0], common(card, cards[0]))
        return press(self.page, "Send")

    def memory(self, seen, cards, live):
        for shown in cards[:-1]:
            self.learnt.append((shown["tag"], common(shown, cards[-1])))
        if not live:
            return False
        free = {place["tag"] for place in seen["places"] if place["back"]}
        known = {tag: name for tag, name in self.learnt if tag in free}
        tap(self.page, cards[-1], next(iter(cards[-1]["symbols"])))
        backs = [place for place in look(self.page)["places"] if place["back"] and place["live"]]
        back = next((place for place in backs if place["tag"] in known), backs[0])
        if back["tag"] in known:
            tap(self.page, cards[-1], known[back["tag"]])
        tap(self.page, back)
        return True

    def inquiry(self, seen, cards, live):
        if seen["phase"] != "search":
            self.suspects = None
            return False
        if cards[0]["tag"] == "Yes":
            self.suspects = set(cards[0]["symbols"]) & (self.suspects or set(cards[0]["symbols"]))
        live = [place for place in live if place["token"]]
        if live and self.page.locator(".prompt .token").count():
            tap(self.page, live[0])  # the keeper clears
            return True
        if live and self.suspects and len(self.suspects) == 1:
            tap(self.page, next(token for token in live if token["token"] in self.suspects))
            return press(self.page, "Guess")
        return False

    def poker(self, seen, cards, live):
        if live and sum(not card["mine"] for card in cards) < 6:
            tap(self.page, live[0])
            return True
        return press(self.page, "STOP")

    def horizon(self, seen, cards, live):
        if seen["phase"] == "lay" and live:
            tap(self.page, live[0])
            tap(self.page, live[1])
            return press(self.page, "Lay")
        if seen["phase"] == "race" and live:
            for name in sorted({common(shown, live[0]) for shown in cards[:2]}):
                tap(self.page, live[0], name)
            return True
        if live:
            tap(self.page, live[0])
            return True
        return press(self.page, "")


def open_room(url, host, *guests):
    host.goto(url)
    host.fill("#name", "Red")
    host.click("[data-mode=friends]")
    return _invite(host, guests)


def seat(server, host, *guests, **choice):
    """As `open_room`, but the host begins in the lobby."""
    table = server.http.post("/api/tables", json=choice).json()
    room = server.http.post("/api/rooms", json={"name": "Red", **table}).json()
    if not host.url.startswith(server.url):
        host.goto(f"{server.url}/healthz")
    keep = '({code, secret}) => { sessionStorage[`onematch.1.seat.${code}`] = `"${secret}"` }'
    host.evaluate(keep, room)
    host.goto(f"{server.url}/r/{room['code']}")
    return _invite(host, guests)


def _invite(host, guests):
    link = host.get_attribute(".invite .link", "href")
    for guest, name in zip(guests, ("Blue", "Green", "Gold"), strict=False):
        admit(host, guest, link, name)
    return link


def admit(host, guest, link, name):
    guest.goto(link)
    guest.fill("#name", name)
    guest.click("button[value=player]")
    host.wait_for_selector(f".members >> text={name}")


def rename(page, name):
    page.fill("#own .rename", name)
    page.press("#own .rename", "Tab")


def keep_pad(page, pad):
    page.evaluate("(pad) => localStorage.setItem('onematch.1.pad', JSON.stringify(pad))", pad)


def sized(host, per_card):
    host.select_option("#per-card", str(per_card))
    host.wait_for_selector(f"#warming .card > :nth-child({per_card}):last-child")


@contextmanager
def until_back(page, kind="views"):
    """Waits for the page to open a new socket, and to hear that kind of message on it."""
    frames = []

    def listen(socket):
        socket.on("framereceived", lambda text: frames.append(text))

    page.on("websocket", listen)
    yield
    wait_for(lambda: page.wait_for_timeout(5) or any(f'"type":"{kind}"' in text for text in frames))
    page.remove_listener("websocket", listen)


def fall_behind(page):
    page.evaluate("() => { window.held = []; relay = (hear) => held.push(hear) }")


def redial(page, kind="views"):
    """What was held is lost, as on a phone that was locked. Waits to hear that kind of message."""
    with until_back(page, kind):
        page.evaluate("() => { relay = (hear) => hear(); dispatchEvent(new Event('online')) }")


def add_bots(host, count, level="child"):
    for _ in range(count):
        before = host.locator(".members li").count()
        host.select_option("#bot", level)
        host.wait_for_selector(f".members li >> nth={before}")


def choose_games(host, *games):
    for game in {*games} ^ {"tower"}:
        host.click(f"#game-{game}")


def skip(page, seen=None):
    skip_the_wait(page.url, page.url[-6:], seen)


def begin(*pages):
    for page in pages:
        page.click("#ready")
    count_down(*pages)


def count_down(*pages):
    pages[0].wait_for_function("() => document.querySelector('#room').dataset.stage !== 'intro'")
    skip_the_countdown(pages[0].url, pages[0].url[-6:])
    for page in pages:
        page.wait_for_function("() => document.querySelector('.table[data-seq]') !== null")


def play_out(game, *pages):
    """Take turns to move until the game ends. Gives each page's number of moves."""
    thumbs, moves = [Thumb(page, game) for page in pages], [0] * len(pages)
    while pages[0].get_attribute("#room", "data-stage") == "play":
        before = sum(moves)
        for index, thumb in enumerate(thumbs):
            moves[index] += thumb.move()
        if sum(moves) == before:
            skip(pages[0], min(thumb.seen for thumb in thumbs))
    return moves


CLAIM_ALL = """() => { const claiming = setInterval(() => {
  if (document.querySelector(".board[aria-busy]")) return;
  const [centre, mine] = document.querySelectorAll(".place .card");
  const shared = (symbol) => mine.querySelector(`[data-symbol="${symbol.dataset.symbol}"]`);
  if (mine) [...centre.querySelectorAll(".symbol")].find(shared).click();
  else clearInterval(claiming);
}, 20) }"""
