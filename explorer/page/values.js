// The values of the positions on the line, as far as they are known and allowed to show.

import { lookUp } from "./answers.js";
import { ply, session } from "./session.js";

/** @import {Answer} from "./answers.js" */
/** @import {Probe} from "./api.js" */

/**
 * One answer a position. All are empty with Values off, so no view can give one away.
 * @returns {Answer<Probe>[]}
 */
export function lineValues() {
  const { game, about, replay, values } = session;
  /** @type {Answer<Probe>[]} */
  const answers = replay.positions.map(() => ({}));
  if (!values) return answers;
  // The prover gets one question at a time. If it cannot settle a position, an earlier one is harder still.
  for (const at of [ply(), ...[...answers.keys()].reverse()]) {
    answers[at] = lookUp("probe", { game, position: replay.positions[at].position });
    if (about.source === "prover" && !answers[at].value) break;
  }
  return answers;
}

/** @type {(answers: Answer<Probe>[], at: number) => boolean} */
export function isMistake(answers, at) {
  const [before, after] = [answers[at]?.value, answers[at + 1]?.value];
  if (!before || !after) return false;
  return after.length === undefined ? before.winner !== after.winner : before.length !== after.length + 1;
}

/** @type {(probe: Probe) => string[]} */
export const bestMoves = (probe) => probe.moves.filter(({ best }) => best).map(({ move }) => move);
