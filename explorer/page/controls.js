// The controls, made to agree with the session.

import { byId, control, fill, html } from "./dom.js";
import { classics, recentGames } from "./gallery.js";
import { here, isBuiltIn, isLoading, isOpponentsTurn, ply, session } from "./session.js";
import { studied } from "./strategy.js";

/** @type {Record<string, string>} */
const written = {};

/**
 * A text field is written only when its subject changes, so what the user is typing survives everything else.
 * @type {(id: string, text: string) => void}
 */
function offerText(id, text) {
  const isDraft = id === "strategy" && id in written && control(id).value.trim() !== written[id];
  if (written[id] !== text && !isDraft) control(id).value = text;
  written[id] = text;
}

/** @type {(value: string, text?: string) => HTMLElement} */
const option = (value, text = value) => html("option", { value }, text);

/** Where Start goes: to the user's first turn, since the opponent's opening is not theirs to play. */
export function firstTurn() {
  return Math.max(
    session.replay.positions.findIndex((_, at) => !isOpponentsTurn(at)),
    0,
  );
}

export function showControls() {
  const { game, about, tables, known, opponent, strategy, tab, undone } = session;
  const lists = [...new Set([strategy, opponent])].filter((name) => name && !isBuiltIn(name));
  fill(
    "game",
    ...[...new Set([...tables, ...classics().map((classic) => classic.game), ...recentGames(), game])].map((name) =>
      option(name),
    ),
  );
  fill("opponent", option("", "none"), ...[...about.strategies, ...lists].map((name) => option(name)));
  const opponents = known.strategies.filter(({ name }) => about.strategies.includes(name));
  fill(
    "opponents",
    ...opponents.flatMap(({ name, description }) => [html("dt", {}, name), html("dd", {}, description)]),
  );
  if (!isLoading()) control("game").value = game;
  for (const id of /** @type {const} */ (["opponent", "side"])) control(id).value = session[id];
  for (const id of /** @type {const} */ (["values", "losers"])) control(id).checked = session[id];
  offerText("strategy", studied());
  offerText("position", here().position === "/" ? "" : here().position);
  fill("losers-name", about.completing === "loses" ? "Losers" : "Threats");
  byId("side-label").hidden = !opponent;
  byId("losers-label").hidden = Boolean(here().scores);
  for (const name of ["moves", "strategy"]) {
    byId(`${name}-view`).hidden = tab !== name;
    byId(`tab-${name}`).setAttribute("aria-pressed", String(tab === name));
  }
  const isAtStart = ply() <= firstTurn();
  for (const [id, isOff] of Object.entries({ restart: isAtStart, undo: isAtStart, redo: !undone })) {
    byId(id).setAttribute("aria-disabled", String(isOff));
  }
  document.title = `${game} · simtb`;
}
