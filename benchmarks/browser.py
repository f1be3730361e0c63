"""The table in Chromium, with the processor slowed four times."""

import time
from contextlib import closing
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.measuring import percentile, report
from tests.rigs.phones import PHONE, begin, common, downloads, launch, look, open_room, until_back
from tests.rigs.servers import ProcessServer

# A card is timed to when Chromium presents its last picture, and a tap to the end of its frame.
# Whatever watches a verdict is slowed with the page and counts against it, so it does little.
_WATCH = """
window.timings = {cards: [], heard: [], taps: [], lit: []};
addEventListener("pointerdown", (event) => {
  if (!event.target.closest(".board")) return;
  timings.lit.push(Boolean(document.querySelector(".symbol.lit")));
  requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => timings.taps.push(performance.now() - event.timeStamp);
    channel.port2.postMessage(0);
  });
});
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    this.addEventListener("message", (event) => {
      if (event.data.includes('"kind":"claim","seat"')) timings.heard.push(event.timeStamp);
    });
  }
};
document.createElement = (tag) => {
  const element = Document.prototype.createElement.call(document, tag);
  if (tag === "img") element.setAttribute("elementtiming", "picture");
  return element;
};
new PerformanceObserver((list) => {
  for (const {renderTime, element} of list.getEntries()) {
    const turn = timings.heard.findLastIndex((at) => at < renderTime);
    if (turn >= 0 && element?.closest(".board"))
      timings.cards[turn] = Math.max(timings.cards[turn] ?? 0, renderTime - timings.heard[turn]);
  }
}).observe({type: "element"});
"""
_CLAIM = """() => {
  const [centre, mine] = document.querySelectorAll(".place .card");
  const shared = (symbol) => mine.querySelector(`[data-symbol="${symbol.dataset.symbol}"]`);
  [...centre.querySelectorAll(".symbol")].find(shared).click();
}"""


def phones(browser):
    host = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    guest = browser.new_context(viewport=PHONE, has_touch=True, locale="fr", device_scale_factor=2)
    return host.new_page(), guest.new_page()


def seconds_to_play(server, host, guest):
    start = time.perf_counter()
    open_room(server.url, host, guest)
    host.click("#start")
    begin(host, guest)
    return time.perf_counter() - start


def run(folder):
    with closing(ProcessServer(folder)) as server, sync_playwright() as playwright:
        server.http.get("/api/themes/mixed/8")
        browser = launch(playwright)
        host, guest = phones(browser)
        seconds = seconds_to_play(server, host, guest)
        report("from the home page to two people playing", f"{seconds:.1f} s", "15 s", seconds < 15)
        for page in (host, guest):
            page.context.close()

        host, guest = phones(browser)
        guest.add_init_script(_WATCH)
        sizes, throttle = downloads(guest), guest.context.new_cdp_session(guest)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        seconds = seconds_to_play(server, host, guest)
        report("the same with the guest slowed", f"{seconds:.1f} s", "15 s", seconds < 15)
        report(
            "first visit to a table, in French",
            f"{sum(sizes) / 1000:.0f} kB",
            "200 kB",
            sum(sizes) < 200_000,
        )
        # Two phones have two processors; here the other one must not draw on the same two cores.
        host.evaluate("document.body.hidden = true")
        for turn in range(54):
            # Nothing asks the page anything while it is timed: that would be slowed too.
            centre, mine = look(guest)["places"]
            guest.wait_for_timeout(200)
            if turn % 2:
                host.evaluate(_CLAIM)
            else:
                guest.touchscreen.tap(*centre["symbols"][common(centre, mine)])
            guest.wait_for_timeout(600)
        timings = guest.evaluate("timings")
        lit, taps = timings["lit"], timings["taps"]
        drawn = f"{sum(lit)} of {len(lit)} in the next frame, median {median(taps):.0f} ms"
        report("feedback to a tap", drawn, "next frame", all(timings["lit"]))
        assert len(timings["cards"]) == 54 and all(timings["cards"])
        worst = percentile(timings["cards"], 0.95)
        figure = f"median {median(timings['cards']):.0f} ms, 95th percentile {worst:.0f} ms"
        report("next card, painted", figure, "50 ms", worst < 50)

        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        start = time.perf_counter()
        guest.reload()
        guest.wait_for_selector(".table[data-seq]")
        seconds = time.perf_counter() - start
        report(
            "back in the seat after a reload, at full speed", f"{seconds:.2f} s", "2 s", seconds < 2
        )
        guest.context.set_offline(True)
        guest.wait_for_timeout(15_000)
        with until_back(guest, "room"):
            start = time.perf_counter()
            guest.context.set_offline(False)
        seconds = time.perf_counter() - start
        report("back in the seat after 15 s offline", f"{seconds:.2f} s", "2 s", seconds < 2)
