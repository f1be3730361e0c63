// The score pad. The server does the sums; this browser keeps the sheet.
import { api } from "../lib/api.js";
import {
  announced,
  button,
  correctedBox,
  labelled,
  row,
  select,
  submitted,
  table,
  tick,
} from "../lib/controls.js";
import { recall, remember, watch } from "../lib/memory.js";
import { ask, toast } from "../lib/messages.js";
import { freeName } from "../lib/namesakes.js";
import { numberBox } from "../lib/number_box.js";
import { byId, games, scorings, t } from "../lib/site.js";
import { h, mount } from "../lib/tree.js";
import {
  BLANK,
  MOST_PLAYERS,
  changePad,
  earlierPads,
  playing,
  renamed,
  savedPad,
  undo,
} from "./pad.js";

/** @typedef {{counts: number[], ahead: number[], tied: number[], pad: string}} Tie */
/** @type {{game: string, typed: string[], tie: Tie | null}} */
const NO_ENTRY = { game: "tower", typed: [], tie: null };

/** Kept for the tab, which a phone may reload while a game or a tie is played with the cards.
 * This gives as much of it as still fits the pad. */
function savedEntry() {
  const [{ game, typed, tie }, pad] = [recall("pad.entry", NO_ENTRY, "sessionStorage"), savedPad()];
  return {
    game: game in games ? game : NO_ENTRY.game,
    typed: typed.slice(0, pad.players.length),
    tie: tie?.pad === JSON.stringify(pad) ? tie : null,
  };
}

const start = { ...savedEntry(), entry: 0, busy: false, problem: "" };

/** @param {number[]} counts @param {number[]} ahead the winners of tie-breaks so far */
async function addUp(counts, ahead) {
  if (set().busy) return;
  const { game, entry } = set({ busy: true, problem: "" });
  const before = savedPad();
  const { scoring, cards, players } = before;
  const seats = playing(before);
  try {
    const { points, tied } = await api("points", { body: { game, scoring, counts, ahead, cards } });
    if (points)
      changePad((pad) => ({
        rows: [
          ...pad.rows,
          { game, points: players.map((_, at) => points[seats.indexOf(at)] ?? null) },
        ],
        players: pad.players.length ? pad.players : players,
      }));
    const tie = { counts, ahead, tied, pad: JSON.stringify(before) };
    set(points ? { tie: null, entry: entry + 1, typed: [] } : { tie });
  } catch (error) {
    set({ problem: /** @type {Error} */ (error).message });
  }
  set({ busy: false });
}

const padChanged = () => set(savedEntry());

/** @param {(pad: Pad) => Partial<Pad>} how */
const change = (how) => (changePad(how), padChanged());

/** Whoever sits a game out keeps their total, and takes no place in that game. @param {Pad} pad */
function attendance({ players, away }) {
  const ticks = players.map((name, at) =>
    tick(`plays-${at}`, name, !away.includes(at), (plays) =>
      change((pad) => ({ away: plays ? pad.away.filter((n) => n !== at) : [...pad.away, at] })),
    ),
  );
  return h("details", { id: "attendance" }, h("summary", {}, t("Who is playing?")), ticks);
}

/** @param {Pad} pad */
function renaming({ players }) {
  const fields = players.map((name, at) => {
    const onchange = (/** @type {any} */ { target }) => {
      change((pad) => renamed(pad, at, target.value.trim() || name));
      target.value = savedPad().players[at];
    };
    const label = t("Player {n}", { n: at + 1 });
    return correctedBox(name, onchange, { maxlength: 20, "aria-label": label });
  });
  return h("details", { id: "names" }, h("summary", {}, t("Change a name")), row(fields));
}

/** @param {Pad} pad @param {typeof start} state */
function entryForm(pad, { game, typed, entry, busy, problem, tie }) {
  const { points } = games[game];
  const listed = Object.entries(games).filter(([, { listed }]) => listed);
  const seats = playing(pad);
  const fields = seats.map((at) =>
    labelled(
      pad.players[at],
      h("input", {
        name: `${at}`,
        value: typed[at] ?? "",
        type: "number",
        required: true,
        min: -999,
        max: 999,
      }),
      { key: at },
    ),
  );
  const onsubmit = submitted((counts) =>
    addUp(
      seats.map((at) => Number(counts[at])),
      [],
    ),
  );
  const oninput = (/** @type {any} */ { target }) =>
    void set({ tie: null, typed: Object.assign([...typed], { [target.name]: target.value }) });
  return [
    row(
      labelled(
        t("Scoring"),
        select(scorings(), pad.scoring, (scoring) => change(() => ({ scoring })), {
          id: "scoring",
          disabled: pad.rows.length > 0,
        }),
      ),
      numberBox(t("Cards in the deck"), pad.cards, (cards) => cards && change(() => ({ cards })), {
        id: "cards",
        required: true,
        min: 2,
        max: 999,
        step: 1,
      }),
    ),
    labelled(
      t("Game"),
      select(
        listed.map(([id, { title }]) => [id, title]),
        game,
        (game) => set({ game, tie: null, problem: "" }),
        { id: "game" },
      ),
    ),
    h(
      "form",
      { key: entry, onsubmit, oninput },
      h(
        "fieldset",
        {},
        h("legend", { id: "asked" }, (points[pad.scoring] ?? points.booklet).question),
        h("div", { id: "counts", class: "row fill" }, fields),
      ),
      h("p", { id: "problem", class: "problem", role: "alert" }, problem),
      tie &&
        h(
          "div",
          { id: "tie" },
          h("p", { role: "alert" }, t("A tie! Play it off. Who came first?")),
          row(
            tie.tied.map((at) =>
              button(pad.players[seats[at]], () => addUp(tie.counts, [...tie.ahead, at]), {
                disabled: busy,
              }),
            ),
          ),
        ),
      !tie &&
        h(
          "button",
          { id: "score", class: "primary", disabled: busy || seats.length < 2 },
          t("Add up"),
        ),
    ),
  ];
}

/** @param {Pad} pad @param {number} at a player */
const totalOf = ({ rows }, at) => rows.reduce((sum, { points }) => sum + (points[at] ?? 0), 0);

/** A row for each player, so that names stay readable however many play. The newest game comes
 * first, where a phone shows it without scrolling. @param {Pad} pad */
function sheet(pad) {
  const { players, rows } = pad;
  const lines = players.map((name, at) => {
    const points = rows.map((game) => game.points[at] ?? null).reverse();
    return [name, h("b", {}, totalOf(pad, at)), ...points.map((n) => n ?? "–")];
  });
  const titles = rows.map(({ game }, at) => `${at + 1}. ${games[game]?.title ?? game}`).reverse();
  return table([t("Name"), t("Total"), ...titles], lines);
}

async function reset() {
  if (await ask(t("Clear the score pad?"), t("Start again"))) change(() => BLANK);
}

/** @type {Setter<typeof start>} */
function set(change) {
  const state = draw(change);
  remember("pad.entry", { game: state.game, typed: state.typed, tie: state.tie }, "sessionStorage");
  return state;
}

const draw = mount(byId("pad"), start, (state) => {
  const pad = savedPad();
  const add = submitted(({ player }, form) => {
    if (savedPad().players.length >= MOST_PLAYERS)
      return toast(t("The score pad holds {n} players.", { n: MOST_PLAYERS }));
    form.reset();
    change(({ players }) => ({
      players: [...players, freeName(players, player.trim() || t("Player"))],
    }));
  });
  const name = labelled(
    t("Name"),
    h("input", { id: "player", name: "player", maxlength: 20, required: true }),
  );
  return [
    h(
      "section",
      { class: "panel" },
      h(
        "form",
        { id: "add-player", class: "row", onsubmit: add },
        h("div", { class: "grow" }, name),
        h("button", {}, t("Add a player")),
      ),
      pad.players.length > 0 && renaming(pad),
      pad.players.length > 2 && attendance(pad),
      entryForm(pad, state),
    ),
    h(
      "section",
      { class: "panel" },
      h(
        "div",
        { id: "sheet", class: "scrolls", tabindex: 0, role: "group", "aria-label": t("Points") },
        sheet(pad),
      ),
      announced(pad.players.map((name, at) => `${name} ${totalOf(pad, at)}`).join(", ")),
      row(
        button(t("Undo"), () => (undo(), padChanged()), {
          id: "undo",
          disabled: !earlierPads().length && !pad.rows.length,
        }),
        button(t("Start again"), reset, { id: "reset" }),
      ),
    ),
  ];
});
watch("pad", padChanged);
