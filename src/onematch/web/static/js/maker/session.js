// The deck being made. It lives on the server, so a reload loses nothing. Jobs take turns.
import { always, api, download, isLost } from "../lib/api.js";
import { ownDecks, remember } from "../lib/memory.js";
import { fragment, language, root, t } from "../lib/site.js";
import { artOf, coverOf, inFull, inOrder } from "./draft.js";
import { settleField } from "./keys.js";
import { ownPrinter } from "./printer.js";

export const NO_DECK = {
  id: "",
  secret: "",
  draft: null,
  pending: [],
  past: [],
  future: [],
  dialog: null,
  questions: [],
  swapping: null,
  failed: false,
};

/** @param {Deed | null} step */
export const inWords = (step) => step?.says[language] ?? t("the last change");

/** What to say as an undo or a redo is made. @param {DraftView | null} draft @param {Edit} edit */
function stepTaken(draft, { edit }) {
  if (edit === "undo" && draft?.undos) return [t("Undone: {what}.", { what: inWords(draft.undo) })];
  if (edit === "redo" && draft?.redos)
    return [t("Done again: {what}.", { what: inWords(draft.redo) })];
  return [];
}

export class Session {
  queue = Promise.resolve();
  additions = 0; // under way or waiting

  /** @param {Setter<MakerState>} set @param {() => MakerState} get */
  constructor(set, get) {
    this.set = set;
    this.get = get;
  }

  /** @param {string} [id] */
  folder = (id = this.get().id) => `${root}/api/decks/${id}`;

  /** @param {string} path @param {object} [body] @param {import("../lib/api.js").Options} [options] */
  ask(path, body, options) {
    const { id, secret } = this.get();
    return api(`decks/${id}${path}`, { body, secret, ...options }).catch((error) => {
      // It may have been refused because another tab has changed the deck.
      if (body && error.cause === 400) this.refresh();
      throw error;
    });
  }

  /** A `retry` for what the dialog that is open now shows. @param {() => boolean} wanted */
  whileOpen(wanted = always) {
    const { kind, item } = this.get().dialog ?? {};
    return () =>
      wanted() &&
      Boolean(kind) &&
      this.get().dialog?.kind === kind &&
      this.get().dialog?.item === item;
  }

  /** Tells of a failure, unless the dialog that is open now has been closed by then. */
  tellWhileOpen() {
    const isOpen = this.whileOpen();
    return (/** @type {any} */ error) => isOpen() && this.tell([error.message]);
  }

  /** The address of something that only the owner may fetch, for the dialog that is open.
   * @param {string} path @param {object} [body] */
  fetchUrl = async (path, body) =>
    URL.createObjectURL(
      await this.ask(path, body, { read: (answer) => answer.blob(), retry: this.whileOpen() }),
    );

  /** @param {string[]} notes */
  tell = (notes) => this.set((state) => ({ notes: [...new Set([...state.notes, ...notes])] }));

  /** @param {object} dialog which waits for any that is open */
  offer = (dialog) => this.set(({ questions }) => ({ questions: [...questions, dialog] }));

  /** The lists that are still to be accepted or turned down. They are of no deck until then. */
  lists = () => [this.get().dialog, ...this.get().questions].filter((it) => it?.kind === "list");

  /** Says whether the job went through. @param {string} doing @param {() => Promise<unknown>} job */
  work(doing, job) {
    this.set(({ jobs }) => ({ jobs: jobs + 1 }));
    const done = this.queue.then(async () => {
      // Most jobs are over before a progress bar could be read.
      const slow = setTimeout(() => this.set(({ share }) => ({ doing, share })), 300);
      const polling = setInterval(() => this.poll(doing), 700);
      const error = await job().then(
        () => null,
        (/** @type {Error} */ error) => error,
      );
      clearTimeout(slow);
      clearInterval(polling);
      if (error) this.tell([error.message]);
      this.set(({ jobs }) => ({ jobs: jobs - 1, doing: "", share: null }));
      return !error;
    });
    this.queue = done.then(() => {});
    return done;
  }

  /** A job that somebody has just asked for: what was said of the last one goes.
   * @param {string} doing @param {() => Promise<unknown>} job */
  begin(doing, job) {
    this.set({ notes: [] });
    return this.work(doing, job);
  }

  /** Such a job that adds to the deck, so that leaving the page would lose something.
   * @param {string} doing @param {() => Promise<unknown>} job */
  add(doing, job) {
    this.additions++;
    return this.begin(doing, job).finally(() => this.additions--);
  }

  /** @param {string} doing */
  async poll(doing) {
    const progress = this.get().id && (await this.ask("/progress").catch(() => null));
    const fetching = t("Fetching the model that cuts out photos (88 MB, only once)…");
    if (![doing, fetching].includes(this.get().doing)) return; // the job is over
    this.set({
      doing: progress?.stage === "fetching the model" ? fetching : doing,
      ...(progress?.total > 1 && { share: progress.done / progress.total }),
    });
  }

  /** The address names the deck alone, so that copying it never hands over the right to edit.
   * @param {{deck: string, secret: string}} keys @param {"pushState" | "replaceState"} how */
  enter({ deck, secret }, how) {
    history[how]({ secret }, "", `#${deck}`);
    const [dialog = null, ...questions] = this.lists();
    this.set({ ...NO_DECK, id: deck, secret, dialog, questions });
  }

  /** The address stops naming the deck too, or a tap on it in "My decks" would do nothing. */
  leave() {
    if (fragment() === this.get().id) history.replaceState(null, "", location.pathname);
    this.set(NO_DECK);
  }

  /** Waits for a server that is away, unless its owner goes elsewhere. A deck that does not open is
   * left, as the start page would otherwise add to it unseen.
   * @param {{deck: string, secret: string}} keys @param {"pushState" | "replaceState"} how */
  async load(keys, how) {
    this.enter(keys, how);
    const retry = () => fragment() === keys.deck;
    const answer = await this.ask("", undefined, { retry }).catch((error) => {
      if (error.cause === 404) this.forget(keys.deck);
      else this.leave();
      throw error;
    });
    this.take(answer);
  }

  /** Open the deck that the address names after its #, which is never sent to any server. */
  open() {
    const [deck, given] = fragment().split(".");
    const secret =
      given || ownDecks().find((own) => own.deck === deck)?.secret || history.state?.secret;
    if (deck && !secret) return location.replace(`${root}/d/${encodeURIComponent(deck)}`);
    settleField(); // or its edit would come once the deck has gone, and start a new one
    this.work(t("Opening…"), async () => {
      this.set({ ...NO_DECK, notes: [] });
      if (!deck) return;
      await this.load({ deck, secret }, "replaceState");
      if (this.get().draft?.stale) await this.call("/edits", { edit: "arrange" });
    });
  }

  /** Catch up with what another tab has done. */
  refresh = () => this.work(t("Opening…"), async () => this.get().id && this.call(""));

  /** Another window has changed "My decks": draw it again, and catch up if this deck has changed. */
  follow() {
    const { id, draft } = this.set();
    if (!draft) return;
    const own = ownDecks().find(({ deck }) => deck === id);
    if (!own) this.open();
    else if (own.revision !== draft.revision && !document.hidden) this.refresh();
  }

  /** @param {string} deck */
  forget(deck) {
    remember(
      "decks",
      ownDecks().filter((own) => own.deck !== deck),
    );
    if (deck === this.get().id) this.leave();
    else this.set();
  }

  create = async () => this.enter(await api("decks", { body: ownPrinter() }), "pushState");

  /** A change that is lost leaves the deck "Not saved" until its owner makes another.
   * @param {string} path @param {any} [body] @param {Edit} [edit] the one that this confirms */
  async call(path, body, edit) {
    if (!this.get().id) await this.create();
    const answer = await this.ask(path, body).catch((error) => {
      if (body && isLost(error)) this.set({ failed: true });
      throw error;
    });
    this.take(answer, edit);
  }

  /** @param {{draft: DraftView, notes: string[]}} answer @param {Edit} [edit] */
  take(answer, edit) {
    const { id, secret, draft: was, past, future, pending } = this.get();
    /** @type {DraftView | null} */
    const draft = answer.draft.symbols ? answer.draft : null;
    // The drafts either side of this one are kept, so that undoing shows before it is saved.
    let steps = { past, future };
    if (was && draft && draft.revision !== was.revision) {
      const ours = draft.revision === was.revision + 1 && !was.stale;
      if (ours && edit?.edit === "undo")
        steps = { past: past.slice(0, -1), future: [...future, was] };
      else if (ours && edit)
        steps = {
          past: [...past, was].slice(-30),
          future: edit.edit === "redo" ? future.slice(0, -1) : [],
        };
      else steps = { past: [], future: [] };
    }
    if (draft) {
      const name =
        draft.title ||
        draft.symbols
          .slice(0, 3)
          .map(({ name }) => name)
          .join(", ") ||
        "…";
      const cover = coverOf(artOf(draft, this.folder()));
      const own = { deck: id, secret, name, cover, revision: draft.revision };
      remember("decks", [own, ...ownDecks().filter(({ deck }) => deck !== id)]);
    }
    const same = was && draft?.revision === was.revision;
    this.set({
      ...steps,
      draft: same ? was : draft,
      pending: pending.filter((other) => other !== edit),
    });
    if (answer.notes.length) this.tell(answer.notes);
  }

  /** It shows at once, and is saved in its turn.
   * @param {Edit} edit @param {() => void} [check] throws if by then the edit makes no sense */
  edit(edit, check) {
    const { past, future, pending } = this.get();
    const expected = pending.length ? undefined : { undo: past, redo: future }[edit.edit]?.at(-1);
    const shown = { ...edit, expected };
    const { id } = this.set({ pending: [...pending, shown], notes: [], failed: false });
    return this.work(t("Laying out the cards…"), async () => {
      if (id && id !== this.get().id) return;
      const { draft } = this.get();
      const said = stepTaken(draft, edit);
      if (said.length) this.tell(said);
      try {
        check?.();
        await this.call("/edits", inFull(draft, edit), shown);
      } catch (error) {
        this.set(({ pending, notes }) => ({
          pending: pending.filter((other) => other !== shown),
          notes: notes.filter((note) => !said.includes(note)),
        }));
        throw error;
      }
    });
  }

  /** A new deck, made by some edits. @param {Edit[]} edits */
  startWith = (edits) =>
    this.add(t("Laying out the cards…"), async () => {
      await this.create();
      for (const edit of edits) await this.call("/edits", edit);
    });

  /** One bad file does not stop the rest, and a saved deck opens as a new one. @param {File[]} files
   * @param {Record<string, number>} [how] `item` replaces that one; `people` or `back` says what it is */
  upload(files, how = {}) {
    const isSaved = (/** @type {File} */ file) =>
      !Object.keys(how).length && /\.onematch$/i.test(file.name);
    const sorted = [...files.filter(isSaved), ...inOrder(files.filter((file) => !isSaved(file)))];
    this.set({ failed: false });
    return this.add(t("Reading your files…"), async () => {
      for (const [done, file] of sorted.entries()) {
        const { id, secret } = this.set({ share: files.length > 1 ? done / files.length : null });
        if (isSaved(file)) await this.create();
        const query = new URLSearchParams({ name: file.name, ...how });
        await this.call(`/files?${query}`, file).catch(async (error) => {
          this.tell([error.message]);
          if (isSaved(file) && id) await this.load({ deck: id, secret }, "replaceState");
        });
      }
      if (this.get().draft?.stale) await this.call("/edits", { edit: "arrange" });
    });
  }

  /** The file is of the stored deck, so its name and language must be too. @param {object} wish */
  export(wish) {
    this.refresh();
    return this.begin(t("Preparing your file…"), () => {
      const { id, secret, draft } = this.get();
      const body = { ...wish, language: draft?.printing.language };
      return download(`decks/${id}/export`, { body, secret }, draft?.title);
    });
  }

  /** @param {OwnDeck} own */
  duplicate = ({ deck, secret }) =>
    this.begin(t("Copying…"), async () => {
      await this.load(await api(`decks/${deck}/copy`, { body: {}, secret }), "pushState");
    });

  /** @param {OwnDeck} own */
  remove = ({ deck, secret }) =>
    this.begin(t("Deleting…"), async () => {
      await api(`decks/${deck}`, { method: "DELETE", secret }).catch((error) => {
        if (error.cause !== 404) throw error;
      });
      this.forget(deck);
    });
}
