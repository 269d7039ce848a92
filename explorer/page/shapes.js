// The shapes that the board and its legend are made of.

import { svg } from "./dom.js";

/** @import {Place, Player, Point} from "./api.js" */

/** @type {(ends: [Point, Point], classes: string) => SVGElement} */
export const line = ([[x1, y1], [x2, y2]], classes) => svg("line", { x1, y1, x2, y2, class: classes });

/** @type {(at: Point, size: Point, classes: string, corner: number) => SVGElement} */
export const box = ([x, y], [width, height], classes, corner) =>
  svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: corner, class: classes });

/** @type {(at: Point, r: number, classes: string) => SVGElement} */
export const disc = ([cx, cy], r, classes) => svg("circle", { cx, cy, r, class: classes });

/** @type {(at: Point, size: number, text: string, classes?: string) => SVGElement} */
export const label = ([x, y], size, text, classes) => svg("text", { x, y, "font-size": size, class: classes }, text);

/** @type {(place: Place, classes: string) => SVGElement} */
export const tile = ({ at, size, corner, outline }, classes) =>
  outline ? svg("polygon", { points: outline.join(" "), class: classes }) : box(at, size, classes, corner);

/** @type {(ends: [Point, Point], owner: Player) => SVGElement[]} */
export const ownedEdge = (ends, owner) => [
  line(ends, `edge owned ${owner}`),
  ...(owner === "second" ? [line(ends, "edge core")] : []),
];

/** @type {(at: Point, reach: number, owner: Player) => SVGElement} */
export function mark([x, y], reach, owner) {
  const pen = { class: `mark ${owner}`, "stroke-width": reach / 2.4 };
  const cross = `M${x - reach} ${y - reach}L${x + reach} ${y + reach}M${x - reach} ${y + reach}L${x + reach} ${y - reach}`;
  return owner === "first"
    ? svg("path", { ...pen, d: cross })
    : svg("circle", { ...pen, cx: x, cy: y, r: reach * 1.12 });
}

const SQUARE_PX = 14;

/**
 * From its rows, such as `xxx/x..`.
 * @type {(text: string) => SVGElement}
 */
export function polyomino(text) {
  const rows = text.split("/");
  /** @type {(column: number, row: number) => SVGElement} */
  const square = (column, row) =>
    box([(column + 0.5) * SQUARE_PX + 1, (row + 0.5) * SQUARE_PX + 1], [SQUARE_PX, SQUARE_PX], "tile completed", 0);
  return svg(
    "svg",
    {
      width: rows[0].length * SQUARE_PX + 2,
      height: rows.length * SQUARE_PX + 2,
      class: "shape",
      role: "img",
      "aria-label": `the shape ${text}`,
    },
    ...rows.flatMap((marks, row) => [...marks].map((mark, column) => mark === "x" && square(column, row))),
  );
}
