// The check of a strategy against every line, and its counterexample.

import { lookUp } from "./answers.js";
import { action, button, byId, control, fill, html, showFailure } from "./dom.js";
import { session } from "./session.js";
import { studied } from "./strategy.js";
import { counted, listed } from "./words.js";

/** @import {Report} from "./api.js" */

/** The last check's answer. It stays until the game or the strategy changes. */
export function currentCheck() {
  const { game, check: side, checkFrom: position } = session;
  return side ? lookUp("check", { game, strategy: studied(), side, position }) : undefined;
}

/** @type {(report: Report) => boolean} */
const isOnBoard = ({ from, counterexample }) =>
  from === session.position && counterexample?.join(" ") === session.moves.join(" ");

export function showCheck() {
  const answer = currentCheck();
  // A verdict must never stand under a rule list that is not its own.
  const isEdited = control("strategy").value.trim() !== studied();
  const report = isEdited ? undefined : answer?.value;
  const before = byId("report").textContent;
  if (report) control("check-side").value = report.side;
  showFailure("check-error", answer?.failure);
  if (report) fill("report", ...verdict(report));
  else fill("report", answer && !answer.failure && !isEdited && html("p", { class: "quiet" }, "Checking…"));
  const shown = answer?.value;
  fill("example", shown && isOnBoard(shown) && `A counterexample to “${shown.strategy}”. ${blame(shown)}`);
  if (answer && !isEdited && byId("report").textContent !== before) byId("report").scrollIntoView({ block: "nearest" });
}

/** @type {(report: Report) => string} */
function blame({ first_blunder: blunder }) {
  if (!blunder) return "";
  const cause = blunder.rule ? `“${blunder.rule}” preferred it to` : "The rules left it tied with one of";
  return `Move ${blunder.ply}, ${blunder.move}, throws the result away. ${cause} the moves that hold: ${listed(blunder.holding)}.`;
}

/** @type {(report: Report) => HTMLElement[]} */
function verdict(report) {
  const { side, from, guarantees, best_possible: best, counterexample: moves, first_blunder: blunder } = report;
  const counts = ` ${counted(report.decisions, "decision", "decisions")}, ${counted(report.blunders, "blunder", "blunders")}.`;
  const start = ["/", ""].includes(from) ? "the start" : from;
  /** @type {(result: string, text: string) => HTMLElement} */
  const summary = (result, text) =>
    html("p", {}, `For the ${side} player, from ${start}: `, html("strong", { class: result }, text), counts);
  if (best === "loss") return [summary("draw", "Perfect play loses too, so no strategy can fall short.")];
  if (!moves || !blunder) return [summary("win", `Guarantees a ${guarantees}, the best possible.`)];
  return [
    summary("loss", `Can end in a ${guarantees}, where perfect play gives a ${best}.`),
    html("p", {}, blame(report)),
    button({ id: "step-through", ...action("showExample", 0) }, "Step through the game"),
    button({ id: "to-blunder", ...action("showExample", blunder.index) }, "Go to the blunder"),
  ];
}
