// The text around the board: the rules, the status, the ranked moves and the best line.

import { lookUp } from "./answers.js";
import { action, button, byId, fill, html } from "./dom.js";
import { classics } from "./gallery.js";
import { here, isOpponentsTurn, session } from "./session.js";
import { polyomino } from "./shapes.js";
import { PLAYERS, capitalised, counted, outcome, playerName, prospect, valueTag } from "./words.js";

/** @import {Game, Player, Probe} from "./api.js" */

/** @type {(player: Player, text?: string) => HTMLElement} */
function name(player, text = playerName(session.about, player)) {
  const { opponent, side } = session;
  return html("strong", { class: player }, text, opponent && player === side && " (you)");
}

/** @type {(game: Game) => string} */
function sourceNote({ source, metric, from_ply }) {
  return [
    source === "prover" && "No table holds this game, so each position is searched when it is needed.",
    from_ply > 0 && `This endgame table knows only positions with at least ${from_ply} moves made.`,
    source !== "prover" && metric === "outcome" && "This outcome table knows who wins, and not how soon.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * What holds for both players, and then what each wants. The one's goal is left out of the other's rules.
 * @type {(game: Game) => HTMLElement[]}
 */
function rulesOnce({ goals }) {
  const othersGoal = /, and the (first|second) player by [^.]*/;
  const [first, second] = PLAYERS.map((player) => goals[player].replace(othersGoal, "").split(/(?<=\.) /));
  const common = first.filter((sentence) => second.includes(sentence));
  const own = [first, second].map((sentences) => sentences.filter((sentence) => !common.includes(sentence)));
  const isMirrored = own.every((sentences) => sentences.some((sentence) => sentence.startsWith("You lose if")));
  const lines = PLAYERS.flatMap((player, at) => {
    const sentences = own[at].filter(
      (sentence) => !(isMirrored && own[at].length > 1 && sentence.startsWith("You lose if")),
    );
    return sentences.length ? [html("p", {}, name(player, capitalised(player)), ": ", sentences.join(" "))] : [];
  });
  return [...lines, ...(common.length ? [html("p", {}, common.join(" "))] : [])];
}

export function showRules() {
  const { about, notice } = session;
  const classic = classics().find(({ game }) => game === about.game)?.title;
  const letters = (/** @type {string} */ text) => text.toLowerCase().replaceAll("-", "");
  fill("classic", classic && letters(classic) !== letters(about.game) && classic);
  fill("title", about.game);
  fill("rules", ...rulesOnce(about), about.shapes.length > 0 && html("p", {}, ...about.shapes.map(polyomino)));
  fill("source", sourceNote(about));
  fill("notice", notice);
}

/** @type {(probe: Probe | undefined) => void} */
export function showStatus(probe) {
  const { about, opponent, side, playedAs, vertex, replay } = session;
  const { to_move: mover, left_in_turn: left, ending, scores, remark } = here();
  const isBiased = replay.positions.some((step) => step.left_in_turn > 1);
  if (mover) {
    const value = probe && html("strong", { class: outcome(probe, mover) }, prospect(probe, mover));
    const turn = isBiased && ` (${counted(left, "move", "moves")} left in this turn)`;
    fill("status", name(mover), " to move", turn, value && ", ", value);
  } else
    fill(
      "status",
      html("strong", {}, ending?.[opponent && side === playedAs ? /** @type {Player} */ (side) : "onlooker"]),
    );
  fill("scores", ...(scores ? ["Scores: ", name("first"), ` ${scores[0]}, `, name("second"), ` ${scores[1]}`] : []));
  fill("remark", remark);
  byId("end-turn").hidden =
    !about.way || about.way === "one-colour" || !here().legal.includes("end") || isOpponentsTurn();
  const verb = mover && about.roles[mover] === "Waiter" ? "offer" : "take";
  const how = `Click ${about.layout.vertices.length ? "an edge, or its two ends," : "a cell"} to ${verb} it.`;
  const unit = probe?.plies === null ? "" : ", in that many plies (single moves)";
  const meaning =
    probe?.length === undefined ? `W, D, L: it wins, draws or loses${unit}` : "Its number is the moves that are left";
  const key = probe && ` ${meaning}. The best are filled.`;
  const prompt = vertex ? [`Now click the other end of an edge from ${vertex}.`] : [how, key];
  fill("prompt", ...(mover && !isOpponentsTurn() ? prompt : []));
}

/** @type {(probe: Probe | undefined) => void} */
export function showMoves(probe) {
  const { to_move: mover, legal, position } = here();
  const moves = probe?.moves.map((move) => ({ cell: move.move, move })) ?? legal.map((cell) => ({ cell, move: null }));
  fill(
    "moves",
    !mover && html("p", { class: "quiet" }, "No moves are left."),
    ...moves.map(({ cell, move }) =>
      button(
        { ...action("play", cell), "aria-disabled": isOpponentsTurn() },
        cell,
        move && mover && valueTag(move, mover),
      ),
    ),
  );
  // A whole line would cost the prover a search for every move in it.
  const hasLine = probe && mover && session.about.source !== "prover";
  const line = (hasLine && lookUp("probe", { game: session.game, position, line: "true" }).value?.line) || [];
  byId("line-box").hidden = !hasLine;
  fill("line", ...line.map((cell, at) => button(action("follow", line.slice(0, at + 1).join(" ")), cell)));
}
