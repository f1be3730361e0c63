// What a deck looks like, including the edits that are on their way. Nothing here touches the page.

/** @param {DraftView} draft @param {number} id */
export const positionOf = (draft, id) => draft.symbols.findIndex((symbol) => symbol.id === id);

/** Each place on a card keeps a face that its symbol has. @param {DraftView} draft @param {DraftSymbol[]} symbols */
const withSymbols = (draft, symbols) => ({
  ...draft,
  backs: [],
  symbols: symbols.map((symbol, at) => ({ ...symbol, spare: draft.symbols[at].spare })),
  cards: draft.cards.map((spots) =>
    spots.map(
      ([at, face, ...place]) =>
        /** @type {Spot} */ ([at, face % symbols[at].faces.length, ...place]),
    ),
  ),
});

/** The server takes a layout only for the faces that the card still has. @param {Spot[]} [spots] */
const lying = (spots) => spots?.map((spot) => spot.slice(0, 2)).join();

export const USUAL_SIZE = 85;

/** The server chooses a size and rule that put every symbol on the cards. */
export const USE_ALL = { edit: "settings", use_all: true, per_card: null, cards: null };

/** Whether there is such a deck for it. @param {DraftView} draft */
export const canUseAll = ({ symbols }) => symbols.length <= 133;

/** A card's size, unless it is the one that goes with its shape. @param {Style} style */
export const ownSize = ({ size, shape }) =>
  size === USUAL_SIZE || (size === 88 && shape === "playing-card") ? undefined : size;

/** The server takes all the settings at once. An edit holds only those that it changes until its
 * turn comes, when the rest are known. @param {DraftView | null} draft @param {Edit} edit @returns {Edit} */
export function inFull(draft, edit) {
  if (!draft || edit.edit !== "settings") return edit;
  const { per_card, card_count: cards, with_names } = draft;
  const style = { ...draft.style, size: ownSize(draft.style), ...edit.style };
  return { per_card, cards, with_names, ...edit, style };
}

/** How far one can go each way, once those edits are saved. @param {DraftView} saved @param {Edit[]} pending */
export function stepsLeft({ undos: undo, redos: redo }, pending) {
  for (const { edit } of pending)
    if (edit === "undo") [undo, redo] = [undo - 1, redo + 1];
    else [undo, redo] = [undo + 1, edit === "redo" ? redo - 1 : 0];
  return { undo, redo };
}

/** @template T @param {T[]} list @param {number} at @param {T} item */
const put = (list, at, item) => list.map((old, n) => (n === at ? item : old));

/** What an edit will come to, as far as the page can tell. The server's answer then replaces it.
 * @param {Guessed} draft @param {Edit} edit @returns {Guessed} */
export function guess(draft, edit) {
  const { symbols } = draft;
  const [at, other] = [positionOf(draft, edit.item), positionOf(draft, edit.other)];
  if (edit.spots && lying(edit.spots) === lying(draft.cards[edit.card]))
    return { ...draft, cards: put(draft.cards, edit.card, edit.spots) };
  if (edit.expected) return edit.expected;
  if (edit.edit === "title") return { ...draft, title: edit.title };
  if (edit.edit === "printing")
    return { ...draft, printing: { ...draft.printing, ...edit.choices } };
  if (edit.edit === "settings") {
    const { cards: card_count, style, ...chosen } = inFull(draft, edit);
    const { height = draft.style.size } = draft;
    const size = style.size ?? USUAL_SIZE;
    return { ...draft, ...chosen, card_count, height, style: { ...style, size } };
  }
  if (at < 0) return draft;
  if (edit.edit === "rename")
    return { ...draft, symbols: put(symbols, at, { ...symbols[at], name: edit.name }) };
  if (edit.edit === "crop") {
    const { cut, focus, marks } = edit;
    return { ...draft, symbols: put(symbols, at, { ...symbols[at], made: cut, focus, marks }) };
  }
  if (edit.edit === "swap" && other >= 0)
    return withSymbols(draft, put(put(symbols, at, symbols[other]), other, symbols[at]));
  if (edit.edit !== "remove") return draft;
  const heir = symbols[at].spare ? at : symbols.findIndex(({ spare }) => spare);
  if (heir < 0) return { ...draft, leaving: [...(draft.leaving ?? []), edit.item] };
  const rest = put(symbols, at, symbols[heir]).filter((_, n) => n !== heir);
  return withSymbols(draft, rest);
}

/** @param {Guessed} draft @param {string} folder the address of the deck's art @returns {Art} */
export function artOf({ symbols, cards, backs, width, height, edge, style }, folder) {
  const drawn = symbols.map(({ name, faces }) => ({
    name,
    faces: faces.map(({ key, width, height, corner }) => ({
      width: width / Math.max(width, height),
      height: height / Math.max(width, height),
      url: `${folder}/screen/${key}`,
      disc: corner === 0.5,
    })),
  }));
  return {
    symbols: drawn,
    cards,
    backs: backs?.length ? backs : undefined,
    width,
    height: height ?? style.size,
    edge,
  };
}

/** The first card alone, small enough to remember. @param {Art} art @returns {Art | undefined} */
export const coverOf = (art) =>
  art.cards[0] && {
    ...art,
    backs: undefined,
    symbols: art.cards[0].map(([symbol]) => art.symbols[symbol]),
    cards: [art.cards[0].map(([, ...rest], at) => /** @type {Spot} */ ([at, ...rest]))],
  };

/** @param {{name: string}} file */
export const isList = ({ name }) =>
  /\.(te?xt|[ct]sv|md|rtf|tex|xls[xm]?|ods|json|py|[jt]sx?|java|kt|cs?|cpp|go|r[sb]?|php)$/i.test(
    name,
  );

/** The order of a folder on the command line. Lists come last, as they may name the pictures.
 * @template {{name: string}} Named @param {Named[]} files */
export function inOrder(files) {
  const key = (/** @type {Named} */ { name }) =>
    Number(isList({ name })) +
    name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return [...files].sort((a, b) => (key(a) < key(b) ? -1 : 1));
}
