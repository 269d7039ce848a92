// The opponent: when it moves, and why it made its last move.

import { lookUp } from "./answers.js";
import { STOPPED } from "./api.js";
import { byId, fill, html } from "./dom.js";
import { gallery } from "./gallery.js";
import { here, isLoading, isOpponentsTurn, load, ply, session } from "./session.js";
import { capitalised, counted, fraction, listed, playerName } from "./words.js";

/** @import {Answer} from "./answers.js" */
/** @import {Failure, Player, Reasons, Weights} from "./api.js" */

/** Long enough to see one's own move before the reply. */
const REPLY_DELAY_MS = 350;

/** @type {{question: string, timer: number} | undefined} */
let reply;

/**
 * Why it made each move that it has made, by the line that the move ends.
 * @type {Map<string, Reasons>}
 */
const ownMoves = new Map();

/** @type {(moves: string[]) => string} */
const lineKey = (moves) => JSON.stringify([session.game, session.opponent, session.position, moves]);

/**
 * Once the user has stopped its search, it moves without one.
 * @type {(position: string) => Answer<Reasons>}
 */
function reasonsAt(position) {
  const question = { game: session.game, position, strategy: session.opponent };
  const answer = lookUp("reply", question);
  return answer.failure === STOPPED ? lookUp("reply", { ...question, hurry: "true" }) : answer;
}

/** It never plays over moves that were undone, or on a position that the user has yet to read. */
const isHeld = () => Boolean(session.undone || session.isPaused || session.refusal?.cause === "board");

export const isReplying = () => Boolean(reply);

/**
 * Starts the opponent's move if one is due, and calls off one that no longer is.
 * @returns {Failure | undefined} Why it cannot move.
 */
export function driveOpponent() {
  const isDue = isOpponentsTurn() && !isHeld() && !isLoading() && !gallery().open;
  const { value, failure } = isDue ? reasonsAt(here().position) : {};
  const question = value && JSON.stringify([session.game, session.opponent, here().position]);
  if (question !== reply?.question) {
    clearTimeout(reply?.timer);
    const move = value?.chosen[Math.floor(Math.random() * value.chosen.length)] ?? "";
    const play = () => {
      const moves = [...session.moves, move];
      if (value) ownMoves.set(lineKey(moves), value);
      load({ moves, playedAs: session.playedAs }, "board", false);
    };
    reply = question ? { question, timer: setTimeout(play, REPLY_DELAY_MS) } : undefined;
  }
  byId("resume").hidden = !(isOpponentsTurn() && isHeld() && !session.refusal);
  return failure;
}

export function showOpponent() {
  const { opponent, side, known, replay } = session;
  const description = known.strategies.find(({ name }) => name === opponent)?.description ?? "your rule list";
  fill(
    "about-opponent",
    ...(opponent
      ? [html("strong", {}, opponent), `: ${description}.`]
      : ["None: you move for both sides. Choose one above to play a game."]),
  );
  const at = opponent ? replay.moves.slice(0, ply()).findLastIndex(({ player }) => player !== side) : -1;
  // A move from a link or from the best line is not its own.
  const reasons = ownMoves.get(lineKey(session.moves.slice(0, at + 1)));
  if (!reasons) return fill("reason");
  const { move, player } = replay.moves[at];
  fill(
    "reason",
    html("p", {}, html("strong", { class: player }, `${turnInWords(at)} `), explanation(reasons, move)),
    ...(reasons.weights ? weightList(reasons.weights, move, player) : []),
  );
}

/**
 * All that it did in the turn that ends with the move at this place.
 * @type {(last: number) => string}
 */
function turnInWords(last) {
  const moves = session.replay.moves.slice(0, last + 1);
  const { player } = moves[last];
  const turn = moves.slice(moves.findLastIndex((earlier) => earlier.player !== player) + 1);
  const cells = turn.map(({ move }) => move).filter((move) => move !== "end");
  const role = session.about.roles[player];
  const verb = role === "Waiter" ? "offered" : role === "Client" ? "kept" : "played";
  return cells.length ? `It ${verb} ${listed(cells)}.` : "It ended its turn.";
}

/** @type {(reasons: Reasons, move: string) => string} */
function explanation({ rules, moves, chosen, proved }, move) {
  if (proved === false) return "That is its best move so far, and is unproved: its search did not finish.";
  if (proved) return "Its search proved that no move is better.";
  const scores = moves.find((judged) => judged.move === move)?.scores ?? [];
  const steps = [...new Set(["safe", ...rules])].flatMap((rule) => {
    const dropped = moves.filter((judged) => judged.eliminated_by === rule).length;
    if (!dropped) return [];
    const [others, score] = [counted(dropped, "move", "moves"), scores[rules.indexOf(rule)]];
    if (rule === "safe")
      return [`${others} would have lost at once${rules.length ? "" : ", or let a win or a threat go"}.`];
    if (rule === "perfect") return [`${others} would have been worse.`];
    return [`“${rule}” preferred it to ${others}${typeof score === "number" ? `, with ${fraction(score)}` : ""}.`];
  });
  const tied = chosen.filter((other) => other !== move);
  if (tied.length) steps.push(`It was picked at random, in a tie with ${listed(tied)}.`);
  return capitalised(steps.join(" ") || "It was the only move.");
}

/** @type {(weights: Weights, move: string, mover: Player) => HTMLElement[]} */
function weightList({ player, sets, count, total }, move, mover) {
  const rows = sets.map(({ cells, weight }) =>
    html(
      "li",
      { class: cells.includes(move) ? "chosen" : undefined },
      cells.join(" "),
      html("b", {}, fraction(weight)),
    ),
  );
  const effect = player === mover ? "doubles" : "removes";
  return [
    html(
      "p",
      { class: "quiet" },
      `${playerName(session.about, player)}: the sets that were still open. A set with n free cells weighs 1/2ⁿ, and the move ${effect} those that are shaded.`,
    ),
    html("ul", { class: "weights" }, ...rows),
    html(
      "p",
      { id: "total" },
      `Total weight of ${counted(count, "set", "sets")}${count > sets.length ? `, of which ${sets.length} are shown` : ""}: `,
      html("b", {}, fraction(total)),
    ),
  ];
}
