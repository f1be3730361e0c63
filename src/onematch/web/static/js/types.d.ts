// The browser's own shapes. Those that the server defines are in protocol.d.ts.

interface Tree {
  tag: string;
  attributes: Record<string, any>;
  children: (Tree | Node | string)[];
}
type Child = Tree | Node | string | number | null | undefined | false | Child[];
type Setter<State> = (change?: Partial<State> | ((state: State) => Partial<State>)) => State;

/** Symbol, face, x, y, size, angle. */
type Spot = [number, number, number, number, number, number];
interface FaceArt {
  width: number;
  height: number;
  url: string;
  media?: string;
  /** Base 64 of a bit for each of 12 × 12 cells that is drawn on. */
  ink?: string;
  word?: boolean;
  disc?: boolean;
  image?: HTMLImageElement;
}
interface Art {
  width: number;
  height: number;
  edge: [number, number][] | null;
  symbols: { name: string; faces: FaceArt[] }[];
  cards: Spot[][];
  /** The other side of each card, in a two-sided deck. */
  backs?: Spot[][];
  /** Where any `among` cards share `matches` symbols, and that is not two and one. */
  matches?: number;
  among?: number;
  /** Of its words. */
  language?: string;
}
interface DeckChoice {
  theme?: string | null;
  per_card?: number;
  deck?: string;
}
interface Practice {
  deal: number;
  tapped: number;
  found: number;
}

/** One thing on a game's board: a card, a card's back, a token, a gap, or a tree of its own. */
interface Item {
  card?: number;
  back?: string;
  token?: number | null;
  tree?: Tree;
  tag?: string;
  mine?: boolean;
  /** Whether a two-sided card shows its back. */
  turned?: boolean;
  dim?: boolean;
  marked?: boolean;
  chosen?: boolean;
  struck?: boolean;
  hint?: boolean;
  onTop?: boolean;
  lit?: number[];
  wrong?: number[];
  /** Whether a tap on the card means the symbol under it. */
  bySymbol?: boolean;
  tap?: (symbol: number, at: number) => void;
}
interface BoardSection {
  items: Item[];
  weight: number;
  /** How many items it keeps room for. */
  room?: number;
  /** The least size of an item, in pixels. */
  least?: number;
}
interface BoardButton {
  label: string;
  primary?: boolean;
  on?: boolean;
  press?: (at: number) => void;
}
interface Board {
  sections: BoardSection[];
  prompt?: Child;
  buttons?: BoardButton[];
  /** A few words on each seat. */
  notes?: string[];
  /** What to send if time runs out first. */
  lastWord?: Action;
}
interface Place {
  x: number;
  y: number;
  size: number;
}
interface Picked {
  cards: number[];
  symbols: number[];
  struck: number[];
  striking: boolean;
  page: number;
}
interface Side {
  view: View;
  picked: Picked;
  /** Which shared card lies where. */
  slots: (number | undefined)[];
  /** When each card came on the table. */
  since: Record<number, number>;
  events: GameEvent[];
  sent: { action: Action; wrong: boolean } | null;
  late: { behind: number | null } | null;
}
/** What a board is drawn from, and how it acts. */
interface Seat extends Side {
  art: Art;
  name: (seat: number) => string;
  act: (action: Action, at: number) => void;
  pick: (picks: Partial<Picked>) => void;
}
interface Guide {
  steps: Step[];
  at: number;
  side: Side;
  slipped: boolean;
}

interface Play {
  seq: number;
  step: number;
  clock: number;
  tempo: number;
  shownAt: number;
  sides: Side[];
  /** What all but the new cards still show, until those have had their frame. */
  lagging?: Side[];
}
interface RoomState {
  code: string;
  link: string;
  bigScreen: boolean;
  me: number;
  secret: string;
  /** The secret of a seat that another tab of this browser has had. */
  otherTab: string;
  room: RoomInfo | null;
  art: Art | null;
  /** The key of a table whose deck turned out to be deleted. */
  deleted: string;
  play: Play | null;
  guide: Guide | null;
  practice: Practice;
  leaders: Score[] | null;
  /** The personal best that the game just played has beaten. */
  beaten: string;
  /** The report on the last race, for its host. */
  words: WordReport[] | null;
  /** The host's latest choice of deck. Once sent, `sent` is its board. */
  choosing: { deck: DeckChoice; sent: string } | null;
  /** What the host has set from this page, in order. */
  settings: Setting[];
  /** New names by member, until the room has taken or refused them. */
  naming: Record<number, string>;
  /** Another player for this screen, until the room has them. A name that failed goes back in its box. */
  guest: { name: string; failed: boolean } | null;
  /** Whether the room gives out names. */
  nameless: boolean;
  aloud: boolean;
  /** The game that the host ticked last, which the lobby explains. */
  ticked: string;
  stranger: boolean;
  refusal: string;
  /** The code that the socket was closed with for good, or 0. */
  closed: number;
  online: boolean;
  menu: boolean;
  muted: boolean;
  /** The page's times of this state, of the start of this stage, and of the last `room`. */
  now: number;
  since: number;
  heardAt: number;
  /** From a welcome until the next view, which shows whether a move was missed. */
  redialled: boolean;
}
interface Seated extends RoomState {
  room: RoomInfo;
}
type Setting = Configure | Door | Handicap;

interface RoomActions {
  set: (change: Partial<RoomState>) => void;
  send: (message: Message) => boolean;
  /** Sends it, and shows it at once, so that a second change builds on the first. */
  adjust: (setting: Setting) => void;
  fetchGuide: (game: string) => void;
}

interface Pad {
  players: string[];
  away: number[];
  scoring: string;
  cards: number;
  rows: { game: string; points: (number | null)[] }[];
}
interface OwnDeck {
  deck: string;
  secret: string;
  name: string;
  cover?: Art;
  revision?: number;
}
/** As docs/protocol.md lists them. */
interface Edit {
  edit: string;
  [field: string]: any;
}
type Session = import("./maker/session.js").Session;
interface MakerState {
  id: string;
  secret: string;
  /** Where another device reaches this site. */
  base: string;
  /** The deck as it is saved, and the edits that are shown ahead of that. */
  draft: DraftView | null;
  pending: Edit[];
  past: DraftView[];
  future: DraftView[];
  jobs: number;
  doing: string;
  share: number | null;
  failed: boolean;
  /** About the latest change. */
  notes: string[];
  panel: string;
  /** Its `kind`, and whatever that dialog holds. */
  dialog: any;
  /** Dialogs that a job has asked for. Each opens once no other is open. */
  questions: any[];
  /** What is typed in the box for words, which is not always on the page. */
  words: string;
  /** The spare that is waiting for a place. */
  swapping: number | null;
}
/** A deck whose cards are not yet laid out for its latest edits. */
interface Guessed extends DraftView {
  /** Of the cards as they are, whatever size has been chosen since. */
  height?: number;
  /** The symbols that have been removed, but are still on those cards. */
  leaving?: number[];
}
interface Shown {
  draft: Guessed;
  art: Art;
}
interface Dialog {
  change: (changes: object) => void;
  close: () => void;
  told: Tree;
  /** The messages and these buttons, which stay in sight while the rest scrolls. */
  foot: (...buttons: Child[]) => Tree;
}

interface Plane {
  cards: number[][];
  names: string[];
  present: number;
  /** The cards on a grid, for each horizon; and the symbols on one. */
  grids: Grid[];
  points: Grid;
}
interface Grid {
  rows: number[][];
  horizon: number[];
}
interface Figure {
  plane: Plane;
  art: Art | null;
}
interface Examined {
  valid: boolean;
  whole: boolean;
  verdict: string;
  lines: string[];
  text: string | null;
  cards: string[][];
  places: string[];
  mended: string[][] | null;
  /** Which of `cards` repeat an earlier one, and so are not among the `mended`. */
  copies: number[];
  missing: string[][];
  faults: { cards: number[]; symbols: string[]; text: string }[];
  plane: Plane | null;
}
interface MathsState {
  fano: object | null;
  crossing: object | null;
  explorer: object | null;
  clocks: { way: string; slopeA: number; slopeB: number; height: number };
  examiner: {
    text: string;
    reading: string;
    /** A file that could not be read. Choosing how to read it tries it again. */
    unread?: File;
    thinking: boolean;
    answer: Examined | null;
    problem: string;
    fault: number;
  };
}
interface MathsActions {
  resize: (size: number) => void;
  explore: (plane: Plane) => void;
}
