from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.rigs.servers import wait_for

_SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .map(({id, nodes: [node]}) => [id, node.html, node.failureSummary])"""
_TOO_WIDE = """[location.href, ...[...document.querySelectorAll("body *")]
  .filter((part) => part.getBoundingClientRect().right > innerWidth)
  .map((part) => part.textContent)]"""
# What is fixed to the screen does not widen the page, so it is measured by itself.
CUT_OFF = """[...document.querySelectorAll(":is(.dock, dialog) button")]
  .filter((it) => it.getBoundingClientRect().right > innerWidth).map((it) => it.textContent)"""
# Choices that a closed list cuts short, unless it has a row to itself.
_CLIPPED_LISTS = """[...document.querySelectorAll(".fill select:not(#cut)")].filter((list) => {
  const [width, row] = [list.offsetWidth, list.closest(".fill").clientWidth];
  list.style.width = "auto";
  const needed = list.offsetWidth;
  list.style.width = "";
  return width < Math.min(needed, row) - 1;
}).map((list) => list.selectedOptions[0].text)"""

SPILLING = """[...document.querySelectorAll(".chip, .lanes li, .prompt, .news, .bar")]
  .filter((box) => box.scrollHeight > box.clientHeight + 2).map((box) => box.textContent)"""
ANNOUNCED = """[...document.querySelectorAll("[aria-live]")].map((box) => box.textContent)"""
NEWS = """[...document.querySelectorAll(".news")].map((line) => line.textContent)"""
GAINS = """[...document.querySelectorAll(".gains li")].map((line) => line.textContent)"""
_LINES_OF = """(word) => {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const lines = [];
  while (texts.nextNode()) {
    const [range, at] = [new Range(), texts.currentNode.data.indexOf(word)];
    if (at < 0) continue;
    range.setStart(texts.currentNode, at);
    range.setEnd(texts.currentNode, at + word.length);
    lines.push(range.getClientRects().length);
  }
  return lines;
}"""


def assert_legible(page, name):
    """No text spills out of a box of fixed height, and `name` is shown and never broken."""
    assert page.evaluate(SPILLING) == []
    assert set(page.evaluate(_LINES_OF, name)) == {1}


def watch(page, texts):
    """A list in the page, which gathers such texts after every change from now on."""
    return page.evaluate_handle(f"""() => {{
      const [seen, changes] = [[], {{subtree: true, childList: true, characterData: true}}];
      new MutationObserver(() => seen.push(...{texts})).observe(document.body, changes);
      return seen;
    }}""")


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    assert page.evaluate(_SERIOUS_FAULTS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.evaluate(
        _TOO_WIDE
    )
    assert page.evaluate(CUT_OFF) == []
    assert page.evaluate(_CLIPPED_LISTS) == []
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(({id}) => id)")
    assert [each for each in ids if ids.count(each) > 1] == []


def saved(page):
    expect(page.locator("#saved")).to_contain_text("Saved")


def with_words(server, page, words):
    page.goto(f"{server.url}/make")
    page.fill("#text", "\n".join(words))
    page.click("#words button")
    page.uncheck("#use-all")
    page.click("#done")
    page.wait_for_selector("#cards .card")
    saved(page)


def asks_before_leaving(page):
    return page.evaluate("!dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def come_back(page):
    """As when its owner returns from another tab or app."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def downloaded(page, selector, path):
    with page.expect_download() as download:
        page.click(selector)
    download.value.save_as(path)
    return path


def hold(page, pattern):
    """Such requests wait in the list that this gives."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def wait_until_held(page, held, count):
    wait_for(lambda: page.wait_for_timeout(5) or len(held) == count)


@contextmanager
def unsaved(page, pattern="**/edits", then=None):
    """The server hears of nothing that is done within, until the end."""
    held = hold(page, pattern)
    yield
    wait_until_held(page, held, 1)
    page.route(pattern, lambda route: route.continue_())
    held[0].continue_()
    then() if then else saved(page)


def wait_until_heard(page):
    """After one more round trip, the page has heard how its last request ended."""
    page.evaluate("fetch('/healthz').then(() => {})")


def answer_backwards(page, held, count):
    """As a network may: the last request is answered first."""
    wait_until_held(page, held, count)
    while held:
        route = held.pop()
        route.continue_()
        route.request.response().finished()
        wait_until_heard(page)


# Gives how many of a deck's faces became bitmaps, and how far the worst is from its vector (0-255).
SWAPPED = """async () => {
  const {loadArt} = await import("/static/js/cards/art.js");
  const {swapForBitmaps} = await import("/static/js/cards/bitmaps.js");
  const art = await loadArt("themes/mixed/4");
  const faces = art.symbols.flatMap((symbol) => symbol.faces);
  const vectors = faces.map((face) => face.image);
  await swapForBitmaps(art);
  const pixels = (image, {width, height}) => {
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.fillRect(0, 0, width, height);
    pen.drawImage(image, 0, 0, width, height);
    return pen.getImageData(0, 0, width, height).data;
  };
  const errors = faces.flatMap(({image}, at) => {
    if (image === vectors[at]) return [];
    const [ours, theirs] = [pixels(image, image), pixels(vectors[at], image)];
    return ours.reduce((sum, value, n) => sum + Math.abs(value - theirs[n]), 0) / ours.length;
  });
  return [errors.length, Math.max(0, ...errors)];
}"""
