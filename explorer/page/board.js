// The board, its legend and its sets.

import { action, byId, fill, html, svg } from "./dom.js";
import { distance } from "./pointer.js";
import { box, disc, label, line, mark, ownedEdge, tile } from "./shapes.js";
import { PLAYERS, outcome, playerName, prospect } from "./words.js";

/** @import {Game, Layout, Place, Player, Point, Probe, Step} from "./api.js" */

/**
 * @typedef {object} BoardView
 * @property {Game} game
 * @property {Step} step
 * @property {Probe | undefined} probe
 * @property {string | undefined} lastMove
 * @property {string[]} picks The moves of the strategy under study.
 * @property {string} vertex The one that has been clicked.
 * @property {boolean} losers
 * @property {boolean} isPlayable
 */

/** No text is smaller on the screen. What would not fit at this size is shortened or left out. */
const LEAST_TEXT_PX = 12;
const LEAST_TILE_PX = 26;
/** The width of a letter, as a share of its size. */
const LETTER = 0.66;
/** How much of a badge's width its text may fill. */
const BADGE_ROOM = 0.82;

/** @type {(step: Step, cell: string) => Player | undefined} */
const ownerOf = (step, cell) => PLAYERS.find((_, player) => step.owned[player].includes(cell));

/**
 * A dotted line has the colour of the player that it favours.
 * @type {(game: Game, who: string) => string}
 */
function dotted(game, who) {
  const favoured = game.completing === "wins" ? who : PLAYERS.find((player) => player !== who);
  return `loser-${who} ${who === "both" ? "" : favoured}`;
}

/** @type {(view: BoardView, cell: string) => string | undefined} */
function completer({ step, losers }, cell) {
  const players = PLAYERS.filter((_, player) => losers && step.to_move && step.completing[player].includes(cell));
  return players.length === 2 ? "both" : players[0];
}

/**
 * On a small screen the badges grow to hold three letters, as far as the closest two allow.
 * @type {(cells: Place[], least: number) => number}
 */
function edgeRadius(cells, least) {
  const gaps = cells.flatMap((a, place) => cells.slice(0, place).map((b) => distance(a.at, b.at)));
  return Math.max(cells[0].size[0] / 2, Math.min(least * 1.05, Math.min(...gaps) / 2 - 1));
}

/**
 * What is focused to play a move. It shows the move's value.
 * @type {(view: BoardView, place: Place, centre: Point, mover: Player, least: number, radius: number) => SVGElement}
 */
function handle(view, place, centre, mover, least, radius) {
  const { at, edge, name } = place;
  const move = view.probe?.moves.find((candidate) => candidate.move === name);
  const result = move ? outcome(move, mover) : "";
  const letter = String(move?.length ?? result.slice(0, 1).toUpperCase());
  const textSize = Math.max(radius * 0.72, least);
  const full = letter + (move?.plies ?? "");
  const text = full.length * LETTER * textSize <= 2 * radius ? full : letter;
  const value = label(centre, textSize, text);
  // A W is wider than the usual letter.
  if ((text.length + 0.5) * LETTER * textSize > BADGE_ROOM * 2 * radius && text.length > 1) {
    value.setAttribute("textLength", String(BADGE_ROOM * 2 * radius));
    value.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  const description = move ? `${name}, ${text}: ${prospect(move, mover)}${move.best ? ", best" : ""}` : name;
  return svg(
    "g",
    {
      ...action("play", name),
      class: `handle ${mover} ${result} ${move?.best ? "best" : ""}`,
      role: "button",
      tabindex: 0,
      "aria-label": description,
      "aria-disabled": !view.isPlayable,
      "data-cell": name,
    },
    svg("title", {}, description),
    edge ? disc(at, radius, "target") : tile(place, "target"),
    move ? disc(centre, radius, "badge") : edge && disc(at, 7, "badge"),
    move && value,
    view.picks.includes(name) && box(centre, [2 * radius + 7, 2 * radius + 7], "pick", 5),
  );
}

/**
 * Where a tile's name goes, and its mark or value. On a small tile these take turns in the middle.
 * @type {(place: Place, least: number, isFilled: boolean, isNumberLine: boolean) => {name: SVGElement | false, centre: Point}}
 */
function tileParts({ at: [x, y], size, name, corner, outline }, least, isFilled, isNumberLine) {
  const textSize = Math.max(Math.min(size[1] * 0.19, 16), least);
  if (isNumberLine)
    return { name: label([x, y - size[1] / 2 - 0.7 * textSize], textSize, name, "name"), centre: [x, y] };
  const fits = name.length * LETTER * textSize <= size[0] * 1.1;
  if (size[1] < 2.1 * textSize)
    return { name: fits && !isFilled && label([x, y], textSize, name, "name"), centre: [x, y] };
  if (size[1] < 3.2 * textSize)
    return { name: fits && label([x, y - size[1] * 0.29], textSize, name, "name"), centre: [x, y + size[1] * 0.19] };
  const rise = outline || 2 * corner >= size[1] ? 0.28 : 0.33;
  return { name: fits && label([x, y - size[1] * rise], textSize, name, "name"), centre: [x, y + size[1] * 0.12] };
}

/**
 * A number line in as many rows as it takes to fit `room` pixels.
 * @type {(layout: Layout, room: number) => Layout}
 */
function wrapped(layout, room) {
  const { cells, width, height } = layout;
  const rows = Math.ceil((cells.length * 1.5 * LEAST_TILE_PX) / room);
  if (rows < 2) return layout;
  const [across, pitch] = [Math.ceil(cells.length / rows), cells[1].at[0] - cells[0].at[0]];
  const narrow = width - pitch * (cells.length - across);
  const level = (/** @type {number} */ row) => height / 2 + 1.7 * pitch * row;
  return {
    ...layout,
    width: narrow,
    height: level(rows - 1) + height / 2,
    cells: cells.map((place, at) => ({ ...place, at: [cells[at % across].at[0], level(Math.floor(at / across))] })),
    guides: Array.from({ length: rows }, (_, row) => ({
      points: [
        [4, level(row)],
        [narrow - 4, level(row)],
      ],
      border_of: null,
    })),
  };
}

/** @param {BoardView} view */
export function drawBoard(view) {
  const { step, game } = view;
  const isNumberLine = game.layout.guides.length === 1;
  const room = byId("table-top").getBoundingClientRect().width;
  const { width, height, cells, vertices, captions, guides } = isNumberLine ? wrapped(game.layout, room) : game.layout;
  byId("board").setAttribute("viewBox", `0 0 ${width} ${height}`);
  // A board too wide for a finger on each tile is moved sideways instead.
  byId("board").style.minWidth = vertices.length ? "" : `${(width * LEAST_TILE_PX) / cells[0].size[0]}px`;
  const shown = byId("board").getBoundingClientRect();
  const least = LEAST_TEXT_PX * Math.max(width / shown.width, height / shown.height);
  const radius = vertices.length
    ? edgeRadius(cells, least)
    : Math.max(Math.min(cells[0].size[1] * 0.27, 28), least * 0.7);

  /** @type {Record<"guides" | "glow" | "free" | "owned" | "reach" | "handles" | "top", (SVGElement | false)[]>} */
  const layers = { guides: [], glow: [], free: [], owned: [], reach: [], handles: [], top: [] };
  for (const { points, border_of } of guides) {
    layers.guides.push(
      svg("polyline", { points: points.join(" "), class: border_of ? `border ${border_of}` : "guide" }),
    );
  }
  for (const place of cells) {
    const { name, at, size, edge } = place;
    const [owner, who, isCompleted] = [ownerOf(step, name), completer(view, name), step.completed.includes(name)];
    const dots = who ? dotted(game, who) : "";
    let centre = at;
    if (edge) {
      if (isCompleted) layers.glow.push(line(edge, "edge completed"));
      if (owner) layers.owned.push(...ownedEdge(edge, owner));
      else layers.free.push(line(edge, `edge ${dots}`));
      if (name === view.lastMove) layers.top.push(disc(at, 8, `last ${owner}`));
    } else {
      const parts = tileParts(place, least, Boolean(owner || (view.probe && step.legal.includes(name))), isNumberLine);
      centre = parts.centre;
      layers.free.push(tile(place, `tile ${isCompleted ? "completed" : dots}`));
      layers.owned.push(parts.name, owner ? mark(centre, size[1] * 0.18, owner) : false);
      if (name === view.lastMove) layers.top.push(tile(place, `last frame ${owner}`));
      if (step.cut_off.includes(name)) layers.top.push(tile(place, "cut-off"));
    }
    if (step.to_move && step.legal.includes(name)) {
      layers.handles.push(handle(view, place, centre, step.to_move, least, radius));
      if (edge) layers.reach.push(svg("g", { "data-edge": name }, line(edge, `reach ${step.to_move}`)));
    }
  }
  for (const { at, text } of vertices) {
    const classes = `vertex ${text === view.vertex ? `chosen ${step.to_move}` : ""}`;
    const parts = [disc(at, Math.max(20, least * 0.85), ""), label(at, Math.max(20, least), text)];
    layers.top.push(svg("g", { class: classes, "data-vertex": text }, ...parts));
  }
  layers.top.push(...captions.map(({ at, text }) => label(at, Math.max(16, least), text, "name")));
  fill("board", ...Object.values(layers).map((layer) => svg("g", {}, ...layer)));
  drawLegend(view);
  showSets(step);
}

/** @param {BoardView} view */
function drawLegend(view) {
  const { game, step, lastMove } = view;
  /** @type {[Point, Point]} */
  const ends = [
    [6, 12],
    [40, 12],
  ];
  /** @type {(text: string, ...sample: SVGElement[]) => HTMLElement} */
  const entry = (text, ...sample) =>
    html("li", {}, svg("svg", { viewBox: "0 0 46 24", "aria-hidden": true }, ...sample), text);
  const colours = game.way === "one-colour" ? PLAYERS.slice(0, 1) : PLAYERS;
  const isGraph = game.layout.vertices.length > 0;
  const completers = new Set(game.layout.cells.map(({ name }) => completer(view, name)));
  const last = `last ${lastMove && ownerOf(step, lastMove)}`;
  fill(
    "legend",
    ...colours.map((player) =>
      entry(
        colours.length > 1 ? playerName(game, player) : "taken",
        ...(isGraph ? ownedEdge(ends, player) : [mark([32, 12], 7, player)]),
      ),
    ),
    ...["first", "second", "both"]
      .filter((who) => completers.has(who))
      .map((who) => entry(`${game.completing} for ${who}`, line(ends, `edge ${dotted(game, who)}`))),
    lastMove &&
      ownerOf(step, lastMove) &&
      entry("last move", isGraph ? disc([32, 12], 6, last) : box([32, 12], [18, 18], `${last} frame`, 3)),
    step.cut_off.length > 0 && entry("cut off", disc([32, 12], 8, "cut-off")),
    view.picks.length > 0 && entry("the strategy's move", box([32, 12], [18, 18], "pick", 3)),
  );
}

/**
 * The sets of a board that has no geometry to show them. They are text, so they wrap and keep their size.
 * @param {Step} step
 */
function showSets(step) {
  /** @type {(cell: string) => HTMLElement} */
  const member = (cell) => {
    const owner = ownerOf(step, cell);
    return html("span", { class: owner }, owner && (owner === "first" ? "✕ " : "◯ "), cell);
  };
  fill(
    "sets",
    ...step.lists.flatMap(({ title, sets }) => [
      html("h3", {}, title),
      html(
        "ul",
        {},
        ...sets.map(({ cells, blocked }) =>
          html("li", { class: blocked ? "blocked" : undefined }, ...cells.map(member)),
        ),
      ),
    ]),
  );
}
