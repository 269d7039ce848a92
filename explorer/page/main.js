// Ties the page together: events become actions, and every change draws the whole page again.

import { ACTIONS } from "./actions.js";
import { readAddress } from "./address.js";
import { arrivals, askingOnly, isWaiting } from "./answers.js";
import { drawBoard } from "./board.js";
import { showHistory } from "./chart.js";
import { showCheck } from "./check.js";
import { showControls } from "./controls.js";
import { byId, keepingFocus, keepingInPlace, showFailure } from "./dom.js";
import { gallery, showGallery } from "./gallery.js";
import { driveOpponent, isReplying, showOpponent } from "./opponent.js";
import { showMoves, showRules, showStatus } from "./panels.js";
import { lightUp, pointedAt } from "./pointer.js";
import { arriving, begin, changes, here, isLoading, isOpponentsTurn, load, ply, session } from "./session.js";
import { showStrategy } from "./strategy.js";
import { lineValues } from "./values.js";
import { showWaiting } from "./waiting.js";

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "undo", ArrowRight: "redo", Home: "restart", End: "end" };
/** Their buttons hold other moves as soon as one is played. */
const MOVE_ACTIONS = '#board, [data-action="play"], [data-action="follow"]';

function drawAll() {
  const { about: game, moves, losers, vertex, refusal } = session;
  const stuck = driveOpponent();
  const answers = lineValues();
  const { value: probe, failure: unknown } = answers[ply()];
  showControls();
  showRules();
  showStatus(probe);
  const [picks, lastMove] = [showStrategy(probe), moves[ply() - 1]];
  drawBoard({ game, step: here(), probe, lastMove, picks, vertex, losers, isPlayable: !isOpponentsTurn() });
  showMoves(probe);
  showOpponent();
  showHistory(answers);
  showCheck();
  showGallery();
  for (const cause of ["game", "position"]) showFailure(`${cause}-error`, refusal?.cause === cause && refusal.failure);
  showFailure("error", refusal?.cause === "board" ? refusal.failure : (stuck ?? unknown));
}

/** @type {(isBusy: boolean) => void} */
function showBusy(isBusy) {
  byId("main").setAttribute("aria-busy", String(isBusy));
  showWaiting(isBusy && !isReplying());
}

/**
 * The board, its buttons, or the card that the user last clicked in.
 * @type {Element | null}
 */
let anchor = null;

function draw() {
  keepingInPlace(anchor, () => keepingFocus(() => askingOnly(drawAll)));
  showBusy(isLoading() || isWaiting() || isReplying());
}

/** @type {(name: string | null | undefined, value?: string | null) => void} */
function act(name, value) {
  if (!session) return void (name === "retry" && start());
  if (name) ACTIONS[/** @type {keyof ACTIONS} */ (name)](value ?? "");
}

/** @type {(event: Event, selector: string) => Element | null} */
const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @type {(event: MouseEvent) => ReturnType<typeof pointedAt> | undefined} */
const onGraph = (event) =>
  within(event, "#board") && session?.about.layout.vertices.length
    ? pointedAt(event, session.about.layout, here().legal)
    : undefined;

/** @type {(event: Event) => void} */
function activate(event) {
  const element = within(event, "[data-action]");
  act(element?.getAttribute("data-action"), element?.getAttribute("data-value"));
}

addEventListener("click", (event) => {
  anchor = within(event, ".side .card, .pan, nav");
  if (event.detail > 1 && within(event, MOVE_ACTIONS)) return;
  // A click from the keyboard or a screen reader has no detail, and no place.
  const spot = event.detail ? onGraph(event) : undefined;
  if (spot) act(spot.vertex ? "vertex" : "play", spot.vertex ?? spot.cell);
  else activate(event);
});
// Only the keyboard focuses a move, or else Space would play whichever took the clicked one's place.
addEventListener("mousedown", (event) => {
  if (!within(event, MOVE_ACTIONS)) return;
  event.preventDefault();
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
});
addEventListener("pointermove", (event) => lightUp(event.pointerType === "mouse" ? onGraph(event)?.cell : undefined));
addEventListener("focusin", (event) => lightUp(within(event, ".handle")?.getAttribute("data-cell")));
addEventListener("change", ({ target }) => {
  const { dataset, value } = /** @type {HTMLInputElement} */ (target);
  act(dataset.change, value);
});
byId("build-form").addEventListener("input", ({ target }) =>
  act(target === byId("build-board") ? "board" : "describe"),
);
byId("strategy").addEventListener("input", () => act("describe"));
gallery().addEventListener("close", () => act("galleryClosed"));
addEventListener("submit", (event) => {
  event.preventDefault();
  act(within(event, "form")?.getAttribute("data-submit"));
});
addEventListener("keydown", (event) => {
  const isTyping = within(event, 'input:not([type="checkbox"]), select');
  if (gallery().open || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
  if (Object.hasOwn(KEYS, event.key)) act(KEYS[event.key]);
  else if (["Enter", " "].includes(event.key) && within(event, "g[data-action]")) activate(event);
  else return;
  event.preventDefault();
});
// Back and Forward go through the game, and leave the view as it is.
addEventListener("popstate", () => {
  if (session) load({ ...arriving(readAddress()), values: session.values, losers: session.losers }, "game", false);
});
addEventListener("resize", () => session && draw());
changes.addEventListener("change", draw);
arrivals.addEventListener("answer", draw);

async function start() {
  showBusy(true);
  const failure = await begin(readAddress());
  if (!failure) return;
  showFailure("game-error", failure);
  showBusy(false);
}

start();
