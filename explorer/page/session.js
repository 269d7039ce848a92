// The page's state, and the only ways to change it.
//
// A setting changes at once. The line (game, position and moves) changes only when the server has accepted it, and
// then as a whole. Everything else on the page is drawn from these two and from `answers.js`.

import { writeAddress } from "./address.js";
import { forgetFailures, forgetGame, lookUp, stopAsking } from "./answers.js";
import { Failure, ask, received } from "./api.js";
import { sendFile } from "./transport.js";

/** @import {State} from "./address.js" */
/** @import {Game, Known, ProofCheck, Replay} from "./api.js" */

/**
 * What the address does not hold.
 * @typedef {object} Passing
 * @property {boolean} isPaused The opponent waits, because the user has been brought here and has not moved.
 * @property {string} vertex The first end of an edge that is being chosen.
 * @property {string} notice A change that the user did not ask for.
 * @property {number} asked The place of the move whose mistake the user has asked about, or -1.
 * @property {string} playedAs The side for which the user made their last move in this line, if they made one.
 * @property {(ProofCheck & {file: string}) | undefined} proof The check of the visitor's file.
 * @property {{cause: Cause, failure: Failure, again: () => void} | undefined} refusal Why the line did not change.
 *
 * @typedef {"game" | "gallery" | "file" | "position" | "strategy" | "board"} Cause The control that asked for a line.
 * @typedef {{tables: string[], known: Known}} Catalogue
 * @typedef {State & Passing & Catalogue & {about: Game, replay: Replay}} Session
 * @typedef {Partial<State & Passing>} Change
 */

/** So that a move and its values appear together, unless the values are slow. */
const VALUES_PATIENCE_MS = 150;
/** @type {Passing} */
const FRESH = {
  isPaused: false,
  vertex: "",
  notice: "",
  asked: -1,
  playedAs: "",
  proof: undefined,
  refusal: undefined,
};

/** @type {Session} */
export let session;
/** @type {AbortController | undefined} */
let loading;
export const changes = new EventTarget();

export const isLoading = () => Boolean(loading);
/** The number of moves that are played and not undone. */
export const ply = () => session.moves.length - session.undone;
export const here = () => session.replay.positions[ply()];
/** @type {(name: string) => boolean} */
export const isBuiltIn = (name) => session.known.strategies.some((known) => known.name === name);

export function isOpponentsTurn(at = ply()) {
  const mover = session.replay.positions[at].to_move;
  return Boolean(session.opponent && mover && mover !== session.side);
}

/** @type {(next: Session, isNewEntry: boolean) => void} */
function commit(next, isNewEntry) {
  session = next;
  // While a line loads, the address may be that of an entry which the user has gone back to.
  if (!loading) writeAddress(session, isNewEntry);
  changes.dispatchEvent(new Event("change"));
}

/**
 * Changes anything but the line.
 * @type {(change: Change, isNewEntry?: boolean) => void}
 */
export function set(change, isNewEntry = false) {
  forgetFailures((failure) => failure.isPassing);
  commit({ ...session, vertex: "", asked: -1, refusal: undefined, ...change }, isNewEntry);
}

/** Leaves the line as it is, if another is on its way. */
export function stopLoading() {
  loading?.abort();
  loading = undefined;
}

/** Withdraws every request. */
export function stop() {
  stopLoading();
  stopAsking();
  commit(session, false);
}

/** @type {(at: number, asked?: number) => void} */
export function goTo(at, asked = -1) {
  if (at === ply()) return set({ asked });
  if (at < 0 || at > session.moves.length) return;
  stopLoading();
  set({ undone: session.moves.length - at, isPaused: false, asked }, true);
}

/** @type {(wanted: State, signal?: AbortSignal, isReopened?: boolean) => Promise<Partial<Session> | Failure>} */
async function fetchLine(wanted, signal, isReopened) {
  const about =
    session?.game === wanted.game && !isReopened ? session.about : await ask("game", { game: wanted.game }, signal);
  if (about instanceof Failure) return about;
  const { game } = about;
  const asked = { game, position: wanted.position || about.start, moves: wanted.moves.join(" ") };
  const replay = await ask("replay", asked, signal);
  if (replay instanceof Failure) return replay;
  const line = {
    game,
    about,
    replay,
    position: replay.positions[0].position,
    moves: replay.moves.map(({ move }) => move),
  };
  if (about === session?.about && wanted.strategy !== session.strategy && !isBuiltIn(wanted.strategy || "safe")) {
    const trial = await ask("reasons", { game, position: about.start, strategy: wanted.strategy }, signal);
    if (trial instanceof Failure) return trial;
  }
  if (about === session?.about || !wanted.opponent || about.strategies.includes(wanted.opponent)) return line;
  const trial = await ask("reasons", { game, position: about.start, strategy: wanted.opponent }, signal);
  if (!(trial instanceof Failure && trial.isFinal)) return line;
  const notice = `“${wanted.opponent}” cannot play ${game}, so your opponent is now “safe”.`;
  return { ...line, opponent: "safe", notice };
}

/**
 * Changes the line, and with it the rest of `change`. A later call overtakes an earlier one.
 * @type {(change: Change, cause?: Cause, isNewEntry?: boolean) => Promise<void>}
 */
export async function load(change, cause = "board", isNewEntry = true) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  set({});
  const line = await fetchLine({ ...session, ...change }, signal, cause === "file");
  const position = line instanceof Failure ? undefined : line.replay?.positions.at(-1)?.position;
  if (position && session.values && !change.game && !signal.aborted) {
    const { arrival } = lookUp("probe", { game: session.game, position });
    await Promise.race([arrival, new Promise((resume) => setTimeout(resume, VALUES_PATIENCE_MS))]);
  }
  if (signal.aborted) return;
  loading = undefined;
  const again = () => load(change, cause, isNewEntry);
  if (line instanceof Failure) commit({ ...session, refusal: { cause, failure: line, again } }, false);
  else commit({ ...session, ...FRESH, undone: 0, ...change, ...line }, isNewEntry);
}

/**
 * Hands over one of the visitor's files. A table or some sets become a game, whose name it gives.
 * @type {(file: File, rules: string) => Promise<string | undefined>}
 */
export async function loadFile(file, rules) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  set({ proof: undefined });
  const read = sendFile && (await received(sendFile(file, rules, signal)));
  if (signal.aborted) return;
  loading = undefined;
  if (read instanceof Failure) {
    set({ refusal: { cause: "file", failure: read, again: () => loadFile(file, rules) } });
    return;
  }
  if (read.game) forgetGame(read.game);
  const proof = read.proof && { ...read.proof, file: file.name };
  commit({ ...session, proof, tables: [...session.tables, read.game].filter(Boolean) }, false);
  return read.game;
}

/**
 * The name of a game from a file or a table may mean nothing on another day.
 * @type {(game: string) => boolean}
 */
export const isFromFile = (game) => /[@ ]/.test(game);

/** @type {(game: string) => Failure} */
const fileIsGone = (game) =>
  new Failure({ error: `“${game}” came from a file, and this page keeps none. Open it again from the gallery.` }, 404);

/** @type {(state: State) => Change} */
export const arriving = (state) => ({ ...state, isPaused: Boolean(state.position || state.moves.length) });

/**
 * Makes the first session. A bad link still gets a board, with as much of the link as is good.
 * @type {(state: State) => Promise<Failure | undefined>}
 */
export async function begin(state) {
  const [offered, known] = await Promise.all([ask("tables"), ask("strategies")]);
  if (offered instanceof Failure) return offered;
  if (known instanceof Failure) return known;
  const tables = offered.tables.map(({ game }) => game);
  const linked = { ...state, game: state.game || tables[0] };
  const emptied = { ...linked, position: "", moves: [], undone: 0 };
  /** @type {Passing["refusal"]} */
  let refusal;
  for (const wanted of [linked, emptied, { ...emptied, game: tables[0] }]) {
    const line = await fetchLine(wanted);
    if (!(line instanceof Failure)) {
      const first = { ...FRESH, ...arriving(wanted), tables, known, refusal, ...line };
      return void commit(/** @type {Session} */ (first), false);
    }
    if (line.isPassing) return line;
    const failure = sendFile && isFromFile(wanted.game) ? fileIsGone(wanted.game) : line;
    refusal ??= { cause: "game", failure, again: () => load(arriving(linked), "game") };
  }
  return refusal?.failure;
}
