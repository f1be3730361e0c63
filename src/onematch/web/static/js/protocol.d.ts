// What the server sends and takes. Written by `python -m tools.protocol`.

interface Hello {
  type: "hello";
  version: number;
  secret?: string;
  language?: string;
  politely?: boolean;
  pulse?: boolean;
}
interface Join {
  type: "join";
  name: string;
  role?: "player" | "screen" | "spectator";
  secret?: string;
  or_watch?: boolean;
  avatar?: number | null;
}
interface Profile {
  type: "profile";
  name?: string | null;
  avatar?: number | null;
  member?: number | null;
}
interface Sit {
  type: "sit";
  play?: boolean;
}
interface Leave {
  type: "leave";
}
interface Pong {
  type: "pong";
  nonce: number;
}
interface Act {
  type: "act";
  seq: number;
  reaction: number;
  seat: number;
  action: Action;
}
interface Action {
  kind: string;
  cards?: number[];
  symbols?: number[];
  spot?: number;
}
interface Ready {
  type: "ready";
  go?: boolean;
}
interface Choose {
  type: "choose";
  game: string;
}
interface Configure {
  type: "configure";
  programme: Programme;
}
interface Programme {
  games: string[];
  order: "choice" | "listed" | "random" | "repeat" | null;
  length: number | null;
  scoring: string;
  practice: boolean;
  options: Record<string, Record<string, number>>;
}
interface UseDeck {
  type: "deck";
  table: string;
}
interface Add {
  type: "add";
  bot?: "casual" | "champion" | "child" | "sharp" | null;
  name?: string;
}
interface Remove {
  type: "remove";
  member: number;
}
interface Handicap {
  type: "handicap";
  member: number;
  seconds: number;
}
interface Start {
  type: "start";
}
interface Skip {
  type: "skip";
}
interface Cover {
  type: "cover";
  member: number;
}
interface Lobby {
  type: "lobby";
}
interface Door {
  type: "door";
  locked?: boolean | null;
  generated_names?: boolean | null;
}
interface Finish {
  type: "finish";
}
interface Close {
  type: "close";
}
interface Welcome {
  type: "welcome";
  member: number;
  secret: string;
}
interface Stranger {
  type: "stranger";
  nameless?: boolean;
}
interface RoomInfo {
  type: "room";
  stage: "countdown" | "intro" | "lobby" | "play" | "results";
  host: number;
  members: MemberInfo[];
  table: TableInfo;
  programme: Programme;
  daily: string | null;
  ranked: boolean;
  classroom: boolean;
  locked: boolean;
  generated_names: boolean;
  game: string | null;
  purpose: "game" | "practice" | "tie-break" | null;
  number: number;
  length: number;
  seats: number[];
  ready: number[];
  awaited: number[];
  countdown: number;
  results: Result[];
  totals: Record<number, number>;
  reactions: Record<number, Reactions>;
  feats: Record<number, Feats>;
  chooser: number | null;
  over: boolean;
  winners: number[] | null;
  decider: number[];
  obstacle: string | null;
  unsettled: Result | null;
}
interface MemberInfo {
  id: number;
  name: string;
  role: "player" | "screen" | "spectator";
  avatar: number;
  bot: string | null;
  device: number | null;
  handicap: number;
  gone: boolean;
  queued: boolean;
  here: boolean;
  covered: boolean;
}
interface TableInfo {
  key: string;
  board: string;
  theme: string | null;
  per_card: number;
  cards: number;
}
interface Result {
  game: string;
  practice: boolean;
  players: number[];
  scores: number[];
  tally: number[];
  places: number[][];
  duration: number;
  points: number[];
  played_off: boolean;
}
interface Reactions {
  count: number;
  best: number;
  median: number;
}
interface Feats {
  finds: number;
  slips: number;
  streak: number;
  fastest: number | null;
}
interface Views {
  type: "views";
  seq: number;
  step: number;
  clock: number;
  tempo: number;
  views: View[];
}
interface View {
  game: string;
  seat: number | null;
  now: number;
  phase: string;
  turn: number | null;
  ends_at: number | null;
  waits_until: number | null;
  zones: Zone[];
  offers: Offer[];
  scores: number[];
  events: GameEvent[];
  facts: Record<string, any>;
}
interface Zone {
  name: string;
  owner: number | null;
  count: number;
  cards: number[];
}
interface Offer {
  kind: string;
  pools: number[][];
  symbols: number[];
  picks: number;
  take: number;
  spots: number[];
}
interface GameEvent {
  kind: string;
  seat?: number | null;
  cards?: number[];
  symbols?: number[];
  value?: number;
}
interface Late {
  type: "late";
  seat: number;
  behind: number | null;
}
interface Refusal {
  type: "error";
  text: string;
}
interface Ping {
  type: "ping";
  nonce: number;
}
interface Pulse {
  type: "pulse";
}
interface Step {
  text: string;
  view: View;
  action: Action | null;
  symbols: number[];
}
interface Score {
  name: string;
  matches: number;
  milliseconds: number;
}
interface GameInfo {
  title: string;
  goal: string;
  how: string;
  scene: FigureInfo[];
  points: Record<string, PointsInfo>;
  players: [number, number];
  speed: boolean;
  counts: boolean;
  listed: boolean;
  board: string;
  any_rule: boolean;
  options: Record<string, OptionInfo>;
  fewest_wins: boolean;
}
interface FigureInfo {
  shows: "back" | "card" | "sign" | "token";
  caption: string;
}
interface PointsInfo {
  text: string;
  question: string;
}
interface OptionInfo {
  name: string;
  default: number;
  least: number;
  most: number;
}
interface DraftView {
  version: number;
  revision: number;
  title: string;
  back: string | null;
  symbols: DraftSymbol[];
  style: Style;
  per_card: number | null;
  card_count: number | null;
  with_names: boolean;
  use_all: boolean;
  two_sided: boolean;
  early_reader: boolean;
  matches: number;
  among: number;
  word_language: string | null;
  backs: [number, number, number, number, number, number][][];
  seed: number;
  printing: Printing;
  cards: [number, number, number, number, number, number][][];
  arranged: number[];
  crowded: Record<number, number[]>;
  stale: boolean;
  notes: Record<string, string>[];
  undos: number;
  redos: number;
  undo: Deed | null;
  redo: Deed | null;
  width: number;
  edge: [number, number][] | null;
}
interface DraftSymbol {
  id: number;
  name: string;
  faces: Drawn[];
  translations: Record<string, string>;
  source: string | null;
  cut: "auto" | "cutout" | "disc" | "drawing" | "rounded" | "sticker" | "trim" | "whole";
  made: "auto" | "cutout" | "disc" | "drawing" | "rounded" | "sticker" | "trim" | "whole";
  focus: [number, number, number] | null;
  marks: Mark[];
  trouble: "doubtful" | "offline" | null;
  captioned: boolean;
  spare: boolean;
  worded: boolean;
}
interface Drawn {
  key: string;
  kind: "emoji" | "photo" | "picture" | "word";
  format: "jpg" | "png" | "svg";
  width: number;
  height: number;
  corner: number;
}
interface Mark {
  keep: boolean;
  points: [number, number][];
  radius: number;
}
interface Style {
  shape: "hexagon" | "playing-card" | "round" | "square";
  size: number;
  difficulty: "easy" | "hard" | "normal";
  upright: boolean;
  ring: boolean;
  gap: number | null;
  margin: number | null;
  min_symbol: number | null;
}
interface Printing {
  paper: "a4" | "card" | "letter";
  bleed: number;
  backs: boolean;
  cut_lines: boolean;
  extras: string[];
  format: "cut" | "png" | "svg";
  dpi: number;
  language: string;
  flip: "long" | "short";
  back_shift: [number, number];
  games: string[];
  shop: "gamecrafter" | "meinspiel" | "mpc" | null;
  black_and_white: boolean;
}
interface Deed {
  says: Record<string, string>;
  card: number | null;
}
interface Shape {
  field: number[][];
  points: [number, number][];
}
interface SheetView {
  sheets: number;
  sides: string[];
  unplayable: string[];
  notes: string[];
}
interface ListView {
  rows: string[][];
  deck: boolean;
  pairs: boolean;
  numbered: boolean;
  header: boolean;
  separator: string | null;
  asking: string | null;
  encoding: string | null;
  language: string;
}
interface WordReport {
  symbol: number;
  name: string;
  asked: number;
  missed: number;
  seconds: number | null;
  hard: boolean;
  missed_by: string[];
}
type Message = Hello | Join | Profile | Sit | Leave | Pong | Act | Ready | Choose | Configure | UseDeck | Add | Remove | Handicap | Start | Skip | Cover | Lobby | Door | Finish | Close;
type Told = Welcome | Stranger | RoomInfo | Views | Late | Refusal | Ping | Pulse;
