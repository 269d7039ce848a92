// Finding a game: the classics, recent games, a form that builds a name, and the visitor's own files.

import { lookUp } from "./answers.js";
import { action, button, byId, control, fill, html, showFailure, svg, withCode } from "./dom.js";
import { isFromFile, session } from "./session.js";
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

/** Gives one of the suggested boards a target that suits it, unless the user's own does. */
export function suggestTarget() {
  const boards = [...byId("boards").querySelectorAll("option")];
  const targets = boards
    .find(({ value }) => value === control("build-board").value.trim())
    ?.dataset.targets?.split(" ");
  if (targets && !targets.includes(control("build-target").value.trim())) control("build-target").value = targets[0];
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

/** @type {(check: ProofCheck & {file: string}) => HTMLElement[]} */
function verdict({ file, ok, faults, shows, game, name_checked }) {
  if (!ok)
    return [
      html("strong", { class: "loss" }, `${file} is refused: `),
      html("span", {}, ...withCode(faults.join("; "))),
    ];
  const caution = name_checked ? "" : ` The file calls that “${game}”, which has not been compared with its rules.`;
  return [html("strong", { class: "win" }, `${file} holds: `), html("span", {}, ...withCode(`${shows}.${caution}`))];
}

export function showGallery() {
  const { game, refusal, proof } = session;
  if (game !== recentGames()[0] && !isFromFile(game)) remember(game);
  // All that lies behind an open dialog is out of reach.
  const front = gallery().open ? gallery() : document.body;
  if (byId("thinking").parentElement !== front) front.prepend(byId("thinking"));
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
  fill("built-rules", known.rules_in_words[control("build-rules").value]);
  fill("built-name", builtName());
  byId("own-files").hidden = !sendFile;
  byId("no-files").hidden = Boolean(sendFile);
  const hadVerdict = byId("proof").hasChildNodes();
  fill("proof", ...(proof ? verdict(proof) : []));
  if (proof && !hadVerdict) byId("proof").scrollIntoView({ block: "nearest" });
  for (const cause of ["gallery", "file"]) showFailure(`${cause}-error`, refusal?.cause === cause && refusal.failure);
}
