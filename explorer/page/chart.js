// The game so far: its value as a chart, its moves and its mistakes. A nearer win is further from the middle line.

import { action, button, byId, fill, html, svg } from "./dom.js";
import { ply, session } from "./session.js";
import { bestMoves, isMistake } from "./values.js";
import { PLAYERS, listed, outcome, playerName } from "./words.js";

/** @import {Answer} from "./answers.js" */
/** @import {Probe, Value} from "./api.js" */

const HEIGHT = 132;
const MIDDLE = HEIGHT / 2;
const MARGIN = 14;

/** @type {(answers: Answer<Probe>[]) => void} */
export function showHistory(answers) {
  const { replay, values } = session;
  const chips = replay.moves.map(({ number, player, move }, at) =>
    button(
      {
        ...action("after", at),
        class: player,
        "aria-current": at + 1 === ply(),
      },
      `${number}. ${move}`,
      isMistake(answers, at) && html("b", {}, " ?"),
    ),
  );
  fill("history", ...chips);
  const mistake = [session.asked, ply() - 1, ply()].find((at) => isMistake(answers, at));
  fill("better", mistake !== undefined && correction(answers, mistake));
  // The chart is of who wins, and a game of length has no winner.
  const hasChart = values && !Object.values(session.about.roles).includes("Min");
  byId("chart").toggleAttribute("hidden", !hasChart);
  if (hasChart) drawChart(answers);
  else fill("chart");
}

/** @type {(answers: Answer<Probe>[], at: number) => string} */
function correction(answers, at) {
  const { number, player, move } = session.replay.moves[at];
  const [before, after] = /** @type {Probe[]} */ ([answers[at].value, answers[at + 1].value]);
  const change =
    after.length === undefined
      ? `a ${outcome(before, player)} into a ${outcome(after, player)}`
      : `a length of ${before.length} into ${after.length + 1}`;
  return `Move ${number}, ${move}, is a mistake: it turns ${change}. Better: ${listed(bestMoves(before))}.`;
}

/** @type {(answers: Answer<Probe>[]) => void} */
function drawChart(answers) {
  const { about, replay } = session;
  // One unit is one pixel, so the text has the same size on every screen.
  const width = byId("chart").getBoundingClientRect().width;
  const plies = Math.max(about.turns - replay.positions[0].owned.flat().length, replay.moves.length, 1);
  const x = (/** @type {number} */ at) => MARGIN + ((width - 2 * MARGIN) * at) / plies;
  /** @type {(value: Value) => number} */
  const y = (value) =>
    MIDDLE +
    { first: -1, draw: 0, second: 1 }[value.winner ?? "draw"] *
      (MIDDLE - MARGIN) *
      (1 - (0.8 * (value.plies ?? 0)) / plies);
  const known = answers.flatMap(({ value }, at) => (value ? [{ at, value, cx: x(at), cy: y(value) }] : []));
  const mistakes = known
    .filter(({ at }) => isMistake(answers, at - 1))
    .map(({ at, cx, cy }) =>
      svg(
        "g",
        {
          ...action("before", at - 1),
          class: "mistake",
          role: "button",
          tabindex: 0,
          "aria-label": correction(answers, at - 1),
        },
        svg("circle", { cx, cy, r: 12 }),
        svg("text", { x: cx, y: cy }, "?"),
      ),
    );
  fill(
    "chart",
    ...PLAYERS.flatMap((player, lower) => [
      svg("rect", { x: 0, y: lower * MIDDLE, width, height: MIDDLE, class: `band ${player}` }),
      svg(
        "text",
        {
          x: width - MARGIN,
          y: MIDDLE + (lower ? 11 : -11),
          class: `band-name ${player}`,
        },
        `${playerName(about, player)} wins`,
      ),
    ]),
    svg("line", { x1: 0, x2: width, y1: MIDDLE, y2: MIDDLE, class: "axis" }),
    svg("line", { x1: x(ply()), x2: x(ply()), y1: 0, y2: HEIGHT, class: "cursor" }),
    svg("polyline", { points: known.map(({ cx, cy }) => `${cx},${cy}`).join(" ") }),
    svg("g", {}, ...known.map(({ value, cx, cy }) => svg("circle", { cx, cy, r: 3.5, class: value.winner ?? "" }))),
    svg("g", {}, ...mistakes),
  );
}
