// What this browser remembers. Where storage is blocked or full, it lasts as long as the page.

import { fragment } from "./site.js";

/** @type {Map<string, any>} */
const unstored = new Map();
const PREFIX = "onematch.1.";

/** @template T @param {string} key @param {T} otherwise @param {"localStorage" | "sessionStorage"} where @returns {T} */
export function recall(key, otherwise, where = "localStorage") {
  if (unstored.has(where + key)) return unstored.get(where + key) ?? otherwise;
  try {
    return JSON.parse(window[where].getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Says whether it was stored. If not, a page that relies on storage shows its warning.
 * @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} where */
export function remember(key, value, where = "localStorage") {
  try {
    window[where].setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(where + key);
    return true;
  } catch {
    unstored.set(where + key, value);
    document.getElementById("no-storage")?.removeAttribute("hidden");
    return false;
  }
}

/** When another page may have changed this key: in another tab, or before Back brought this one up
 * as it was left. @param {string} key @param {() => void} react */
export function watch(key, react) {
  addEventListener("storage", (event) => [PREFIX + key, null].includes(event.key) && react());
  addEventListener("pageshow", ({ persisted }) => persisted && react());
}

/** A tab keeps its own seat; the browser keeps its latest for a new tab. Says whether the tab could.
 * @param {string} code @param {string} secret */
export function rememberSeat(code, secret) {
  const seats = Object.entries({ ...recall("seats", {}), [code]: secret });
  remember("seats", Object.fromEntries(seats.slice(-20)));
  return remember(`seat.${code}`, secret, "sessionStorage");
}

/** A tab that cannot store its seat keeps it in its history, and a host brings it in the address,
 * where it must not stay to be copied. @param {string} code @returns {string} */
export function recallSeat(code) {
  const seat = new URLSearchParams(fragment()).get("seat");
  if (seat) history.replaceState({ seat }, "", location.pathname);
  return history.state?.seat ?? recall(`seat.${code}`, "", "sessionStorage");
}

const AN_EVENING = 6 * 3600_000; // well within a room's life

/** @param {string} code */
export const rememberRoom = (code) => remember("room", { code, at: Date.now() });

/** @param {string} code */
export const forgetRoom = (code) => code === lastRoom() && remember("room", null);

/** The server is not asked if it is still there, as a wrong code counts against a whole school. */
export function lastRoom() {
  const { code, at } = recall("room", { code: "", at: 0 });
  return Date.now() - at < AN_EVENING ? code : "";
}

export const ownDecks = () => recall("decks", /** @type {OwnDeck[]} */ ([]));

/** Other people's last few decks whose link was opened here, the latest first. */
export const linkedDecks = () => recall("linked", /** @type {Omit<OwnDeck, "secret">[]} */ ([]));

/** @param {string} deck */
const linkedBesides = (deck) => linkedDecks().filter((other) => other.deck !== deck);

/** @param {string} deck */
export const forgetLinked = (deck) => remember("linked", linkedBesides(deck));

/** @param {string} deck @param {string} name */
export function rememberLinked(deck, name) {
  if (ownDecks().some((own) => own.deck === deck)) return;
  remember("linked", [{ deck, name }, ...linkedBesides(deck)].slice(0, 5));
}
