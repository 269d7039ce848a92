// The strategy view: a strategy's moves against the optimal ones.

import { lookUp } from "./answers.js";
import { action, button, fill, html, showFailure } from "./dom.js";
import { here, isBuiltIn, session } from "./session.js";
import { bestMoves } from "./values.js";
import { fraction, listed, valueTag } from "./words.js";

/** @import {Judged, Player, Probe, Reasons} from "./api.js" */

/** The chosen strategy, unless it is a built-in one that does not suit this game. */
export function studied() {
  const { strategy, about } = session;
  return strategy && (!isBuiltIn(strategy) || about.strategies.includes(strategy)) ? strategy : about.strategies[0];
}

/**
 * @param {Probe | undefined} probe
 * @returns {string[]} The strategy's moves.
 */
export function showStrategy(probe) {
  const { game, about, known, tab, values } = session;
  const { position, to_move: mover } = here();
  fill(
    "built-ins",
    ...about.strategies.map((name) => button({ ...action("study", name), "aria-current": name === studied() }, name)),
  );
  const features = known.features.filter(({ name }) => about.features.includes(name));
  fill("features", ...features.flatMap(({ name, description }) => [html("dt", {}, name), html("dd", {}, description)]));
  // The moves of `perfect` are values too.
  const isSecret = studied() === "perfect" && !values;
  const { value: reasons, failure } =
    tab === "strategy" && mover && !isSecret ? lookUp("reasons", { game, position, strategy: studied() }) : {};
  showFailure("strategy-error", session.refusal?.cause === "strategy" ? session.refusal.failure : failure);
  if (reasons && mover) fill("comparison", ...comparison(reasons, probe, mover));
  else fill("comparison", isSecret && html("p", { class: "quiet" }, "Tick Values to see the best moves."));
  return reasons?.chosen ?? [];
}

/** @type {(reasons: Reasons, probe: Probe | undefined, mover: Player) => HTMLElement[]} */
function comparison({ rules, chosen, moves }, probe, mover) {
  const rank = (/** @type {Judged} */ judged) => probe?.moves.findIndex(({ move }) => move === judged.move) ?? 0;
  /** @type {(judged: Judged) => HTMLElement} */
  const row = (judged) => {
    const isChosen = chosen.includes(judged.move);
    const fatal = isChosen ? rules.length : rules.indexOf(judged.eliminated_by ?? "");
    const scores = judged.scores.map((score, rule) =>
      html(
        "td",
        { class: rule === fatal ? "fatal" : rule > fatal ? "moot" : undefined },
        score === null ? "·" : fraction(score),
      ),
    );
    return html(
      "tr",
      { class: isChosen ? "chosen" : undefined },
      html("th", { scope: "row" }, button(action("play", judged.move), judged.move)),
      probe && html("td", {}, valueTag(probe.moves[rank(judged)], mover)),
      ...scores,
      html("td", {}, isChosen ? "chosen" : fatal < 0 ? "unsafe" : `rule ${fatal + 1}`),
    );
  };
  const headings = ["move", ...(probe ? ["value"] : []), ...rules.map((_, rule) => String(rule + 1)), "result"];
  return [
    html("p", {}, `For the ${mover} player it picks ${listed(chosen)}`, ...(probe ? verdict(chosen, probe) : ["."])),
    html("ol", {}, ...rules.map((rule) => html("li", {}, rule))),
    html(
      "div",
      { class: "scroll" },
      html(
        "table",
        {},
        html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", {}, text)))),
        html("tbody", {}, ...moves.toSorted((a, b) => rank(a) - rank(b)).map(row)),
      ),
    ),
  ];
}

/** @type {(chosen: string[], probe: Probe) => (HTMLElement | string)[]} */
function verdict(chosen, probe) {
  const moves = probe.moves.filter(({ move }) => chosen.includes(move));
  if (moves.every(({ best }) => best)) {
    return [
      ": ",
      html("strong", { class: "win" }, probe.winner && probe.plies === null ? "keeps the result." : "optimal."),
    ];
  }
  const fault = moves.some(({ winner, length }) => winner !== probe.winner || length !== probe.length)
    ? html("strong", { class: "loss" }, "can throw the result away.")
    : html("strong", {}, "keeps the result, but is not optimal.");
  return [": ", fault, ` Best: ${listed(bestMoves(probe))}.`];
}
