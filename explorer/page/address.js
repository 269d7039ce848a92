// The state that a link holds, so that links and the back button work.

/**
 * @typedef {object} State
 * @property {string} game Empty for the server's own choice.
 * @property {string} position Where the line starts.
 * @property {string[]} moves The line, with any moves that were undone.
 * @property {number} undone How many of them were undone.
 * @property {string} opponent A strategy, or empty to move for both sides.
 * @property {string} side The user's side against it.
 * @property {string} strategy The strategy under study, if one has been chosen.
 * @property {string} check The side that the strategy was checked for, if it was.
 * @property {string} checkFrom Where that check starts.
 * @property {string} tab `moves` or `strategy`.
 * @property {boolean} values
 * @property {boolean} losers
 */

/** Any other, such as a mail program may add, is ignored. */
const PARAMETERS = "game position moves undone opponent side strategy check check-from tab values losers".split(" ");
/** An address with none of them starts a fair game that a newcomer can win. */
const WELCOME = "opponent=safe&values=off";

/** @type {(strategy: string) => string} */
const usualTab = (strategy) => (strategy ? "strategy" : "moves");

/** @returns {State} */
export function readAddress() {
  const given = new URLSearchParams(location.search);
  const query = PARAMETERS.some((name) => given.has(name)) ? given : new URLSearchParams(WELCOME);
  const text = (/** @type {string} */ name) => query.get(name) ?? "";
  const moves = text("moves").split(" ").filter(Boolean);
  return {
    game: text("game"),
    position: text("position"),
    moves,
    undone: Math.min(Math.max(parseInt(text("undone")) || 0, 0), moves.length),
    opponent: text("opponent"),
    side: text("side") === "second" ? "second" : "first",
    strategy: text("strategy"),
    check: ["first", "second"].includes(text("check")) ? text("check") : "",
    checkFrom: text("check-from"),
    tab: ["moves", "strategy"].includes(text("tab")) ? text("tab") : usualTab(text("strategy")),
    values: text("values") !== "off",
    losers: text("losers") !== "off",
  };
}

/** @type {(state: State, isNewEntry: boolean) => void} */
export function writeAddress(state, isNewEntry) {
  const entries = Object.entries({
    game: state.game,
    position: state.position === "/" ? "" : state.position,
    moves: state.moves.join(" "),
    undone: state.undone ? String(state.undone) : "",
    opponent: state.opponent,
    side: state.side === "first" ? "" : state.side,
    strategy: state.strategy,
    check: state.check,
    "check-from": state.check && state.checkFrom !== "/" ? state.checkFrom : "",
    tab: state.tab === usualTab(state.strategy) ? "" : state.tab,
    values: state.values ? "" : "off",
    losers: state.losers ? "" : "off",
  });
  const address = new URL(location.href);
  address.search = new URLSearchParams(entries.filter(([, value]) => value)).toString();
  if (address.href !== location.href) history[isNewEntry ? "pushState" : "replaceState"](null, "", address);
}
