// All that the user can do. An element names its action in `data-action`, and the argument in `data-value`.

import { forgetFailures } from "./answers.js";
import { Failure, STOPPED, ask } from "./api.js";
import { currentCheck } from "./check.js";
import { firstTurn } from "./controls.js";
import { byId, control } from "./dom.js";
import { builtName, gallery, suggestTarget } from "./gallery.js";
import { edgeBetween } from "./pointer.js";
import {
  goTo,
  here,
  isBuiltIn,
  isLoading,
  isOpponentsTurn,
  load,
  loadFile,
  ply,
  session,
  set,
  stop,
  stopLoading,
} from "./session.js";

/** @import {Cause, Change} from "./session.js" */

const canPlay = () => !isLoading() && !isOpponentsTurn();
const played = () => session.moves.slice(0, ply());
/** Stop holds only until the user asks for something new. */
const forgetStops = () => forgetFailures((failure) => failure === STOPPED);

/**
 * Undoes or redoes, passing over the opponent's turns.
 * @type {(direction: number) => void}
 */
function step(direction) {
  let at = ply() + direction;
  while (at > 0 && at < session.moves.length && isOpponentsTurn(at)) at += direction;
  if (direction > 0 || at >= firstTurn()) goTo(at);
}

/**
 * Loads a line, and brings the board into view if it is accepted.
 * @type {(change: Change, cause: Cause) => Promise<void>}
 */
async function visit(change, cause) {
  await load(change, cause);
  if (!session.refusal) byId("table-top").scrollIntoView({ block: "nearest" });
}

/**
 * There is one rule list, so an opponent that plays it follows each edit. A list with a fault is refused.
 * @type {(text: string, change?: Change) => void}
 */
function study(text, change = {}) {
  const strategy = (control("strategy").value = text.trim() || "safe");
  const follows = session.opponent && !isBuiltIn(session.opponent) && !isBuiltIn(strategy);
  const { undone, isPaused, playedAs } = session;
  const check = strategy === session.strategy ? session.check : "";
  load(
    { strategy, opponent: follows ? strategy : session.opponent, undone, isPaused, playedAs, check, ...change },
    "strategy",
  );
}

/** @type {(game: string | undefined, cause?: Cause) => Promise<void>} */
async function open(game, cause = gallery().open ? "gallery" : "game") {
  if (!game?.trim()) return;
  forgetStops();
  await load({ game: game.trim(), position: "", moves: [], check: "" }, cause);
  if (!session.refusal) gallery().close();
}

/** An endgame table has many places to start. */
async function newGame() {
  const { game, about } = session;
  forgetStops();
  if (!about.from_ply) return load({ position: "", moves: [] });
  byId("main").setAttribute("aria-busy", "true");
  const start = await ask("start", { game, seed: String(Math.floor(Math.random() * 2 ** 32)) });
  if (game === session.game) load({ position: start instanceof Failure ? "" : start.position, moves: [] });
}

/** @satisfies {Record<string, (value: string) => void>} */
export const ACTIONS = {
  play(cell) {
    if (canPlay() && here().legal.includes(cell)) load({ moves: [...played(), cell], playedAs: session.side });
  },
  vertex(vertex) {
    if (!canPlay() || !here().to_move) return;
    const cell = edgeBetween(session.about.layout, [session.vertex, vertex]);
    if (cell && here().legal.includes(cell)) ACTIONS.play(cell);
    else set({ vertex: vertex === session.vertex ? "" : vertex });
  },
  follow(cells) {
    if (!isLoading()) load({ moves: [...played(), ...cells.split(" ")], isPaused: true });
  },

  restart: () => goTo(firstTurn()),
  undo: () => step(-1),
  redo: () => step(1),
  end: () => goTo(session.moves.length),
  newGame,
  stop,
  before: (at) => goTo(Number(at), Number(at)),
  after: (at) => goTo(Number(at) + 1, Number(at)),
  resume: () => load({ moves: played(), playedAs: session.playedAs }),
  retry() {
    forgetFailures((failure) => failure.canRetry);
    session.refusal ? session.refusal.again() : set({});
  },
  game: (game) => open(game),
  gallery() {
    gallery().showModal();
    set({});
  },
  closeGallery: () => gallery().close(),
  galleryClosed() {
    stopLoading();
    set({});
  },
  describe: () => set({}),
  board() {
    suggestTarget();
    set({});
  },
  build: () => open(builtName()),
  async file() {
    const [file] = control("file").files ?? [];
    // So that the same file can be chosen again.
    control("file").value = "";
    if (file) open(await loadFile(file, control("file-rules").value), "file");
  },
  typeGame: () => open(control("game-name").value),
  paste: () => visit({ position: control("position").value, moves: [], isPaused: true, values: true }, "position"),
  opponent: (opponent) => set({ opponent, isPaused: false, notice: "" }, true),
  side: (side) => set({ side, isPaused: false }, true),
  values: () => set({ values: control("values").checked }),
  losers: () => set({ losers: control("losers").checked }),
  tab: (tab) => set({ tab }),
  study: (text) => study(text),
  apply: () => study(control("strategy").value),
  check() {
    forgetStops();
    const checkFrom = control("check-from").value === "here" ? here().position : session.about.start;
    study(control("strategy").value, { check: control("check-side").value, checkFrom });
  },
  dropCheck: () => set({ check: "" }),
  showExample(at) {
    const { from, counterexample: moves } = currentCheck()?.value ?? {};
    if (moves) visit({ position: from, moves, undone: moves.length - Number(at), opponent: "" }, "board");
  },
};
