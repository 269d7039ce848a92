// Values in words.

import { html } from "./dom.js";

/** @import {Game, Player, Value, Move} from "./api.js" */

/** @type {Player[]} */
export const PLAYERS = ["first", "second"];

/**
 * A game of length has no winner, and takes the colour of a draw.
 * @type {(value: Value, player: Player) => "win" | "draw" | "loss"}
 */
export function outcome({ winner }, player) {
  if (winner === "draw" || winner === null) return "draw";
  return winner === player ? "win" : "loss";
}

/** @type {(text: string) => string} */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(count: number, one: string, many: string) => string} */
export const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** @type {(value: Value, player: Player) => string} */
export function prospect(value, player) {
  if (value.length !== undefined) return `${counted(value.length, "move", "moves")} to go`;
  const verb = { win: "wins", draw: "draws", loss: "loses" }[outcome(value, player)];
  return value.plies === null ? verb : `${verb} in ${counted(value.plies, "ply", "plies")}`;
}

/** @type {(move: Move, mover: Player) => HTMLElement} */
export function valueTag(move, mover) {
  const result = outcome(move, mover);
  return html(
    "span",
    { class: `value ${result} ${move.best ? "best" : ""}` },
    move.length === undefined ? `${capitalised(result)} ${move.plies ?? ""}`.trim() : `Length ${move.length}`,
  );
}

/** @type {(game: Game, player: Player) => string} */
export const playerName = (game, player) => game.roles[player] ?? `${capitalised(player)} player`;

/**
 * Weights are sums of powers of a half, which read best as fractions.
 * @type {(number: number) => string}
 */
export function fraction(number) {
  for (let below = 1; below <= 4096; below *= 2) {
    if (Number.isInteger(number * below)) return below === 1 ? String(number) : `${number * below}/${below}`;
  }
  return String(+number.toPrecision(4));
}

/** @type {(names: string[]) => string} */
export const listed = (names) =>
  names.length > 8 ? `${names.slice(0, 6).join(", ")} and ${names.length - 6} more` : names.join(", ");
