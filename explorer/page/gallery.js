// Finding a game: the classics, recent games, a form that builds a name, and the visitor's own files.

import { lookUp } from "./answers.js";
import { action, button, byId, control, fill, html, showFailure, svg } from "./dom.js";
import { session } from "./session.js";
import { disc, line, tile } from "./shapes.js";
import { sendFile } from "./transport.js";

/** @import {Layout, ProofCheck} from "./api.js" */

const RECENT_KEY = "simtb-recent-games";
const MOST_RECENT = 8;

export const gallery = () => /** @type {HTMLDialogElement} */ (byId("gallery"));

export const classics = () => lookUp("gallery", {}).value?.classics ?? [];

/**
 * A browser may refuse its storage, and then nothing is remembered.
 * @returns {string[]}
 */
export function recentGames() {
  try {
    return localStorage.getItem(RECENT_KEY)?.split("\n") ?? [];
  } catch {
    return [];
  }
}

/** @param {string} game */
function remember(game) {
  try {
    localStorage.setItem(RECENT_KEY, [...new Set([game, ...recentGames()])].slice(0, MOST_RECENT).join("\n"));
  } catch {
    // As above.
  }
}

/** The name of the game that the form describes. */
export function builtName() {
  const [rules, board, target, way, first, second] = ["rules", "board", "target", "way", "first", "second"].map(
    (field) => control(`build-${field}`).value.trim(),
  );
  const bias = `bias=${first || 1}-${second || 1}`;
  return [rules, board, target, bias === "bias=1-1" ? "" : bias, way].filter(Boolean).join(":");
}

/** @type {(layout: Layout) => SVGElement} */
const picture = ({ width, height, cells, vertices, guides }) =>
  svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    ...guides.map(({ points, border_of }) =>
      svg("polyline", { points: points.join(" "), class: border_of ? `border ${border_of}` : "guide" }),
    ),
    ...cells.map((place) => (place.edge ? line(place.edge, "edge") : tile(place, "tile"))),
    ...vertices.map(({ at }) => disc(at, 22, "tile")),
  );

/** @type {(check: ProofCheck) => HTMLElement[]} */
function verdict({ ok, faults, shows, game, name_checked }) {
  if (!ok) return [html("strong", { class: "loss" }, "The proof is refused: "), html("span", {}, faults.join("; "))];
  const caution = name_checked ? "" : ` The file calls that “${game}”, which has not been compared with its rules.`;
  return [html("strong", { class: "win" }, "The proof holds: "), html("span", {}, `${shows}.${caution}`)];
}

export function showGallery() {
  const { game, refusal, proof } = session;
  // The name of a file or a table may mean nothing on another day.
  if (game !== recentGames()[0] && !/[@ ]/.test(game)) remember(game);
  const known = lookUp("gallery", {}).value;
  if (!gallery().open || !known) return;
  fill(
    "classics",
    ...known.classics.map(({ game, title, line, layout }) =>
      button(action("game", game), picture(layout), html("strong", {}, title), html("span", {}, line)),
    ),
  );
  fill("recent", ...recentGames().map((game) => button(action("game", game), game)));
  for (const id of ["build-rules", "file-rules"]) fill(id, ...known.rules.map((name) => html("option", {}, name)));
  fill("built-name", builtName());
  byId("own-files").hidden = !sendFile;
  byId("no-files").hidden = Boolean(sendFile);
  fill("proof", ...(proof ? verdict(proof) : []));
  showFailure("gallery-error", refusal?.cause === "gallery" && refusal.failure);
}
