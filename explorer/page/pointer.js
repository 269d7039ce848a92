// What a click on a graph means. Edges cross and fingers are wide, so the nearest thing wins, not the topmost.

import { byId } from "./dom.js";

/** @import {Layout, Point} from "./api.js" */

const FINGER_PX = 22;
const LINE_PX = 12;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(point: Point, ends: [Point, Point]) => number} */
function distanceToLine([x, y], [[x1, y1], [x2, y2]]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2);
  const share = Math.min(Math.max(along, 0), 1);
  return distance([x, y], [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share]);
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} gap
 * @param {number} most
 * @returns {T | undefined}
 */
const nearest = (things, gap, most) => things.filter((thing) => gap(thing) <= most).sort((a, b) => gap(a) - gap(b))[0];

/**
 * The vertex or the edge that is pointed at. The edge may be taken already.
 * @type {(event: MouseEvent, layout: Layout, legal: string[]) => {vertex?: string, cell?: string}}
 */
export function pointedAt(event, { vertices, cells }, legal) {
  const toBoard = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board"))).getScreenCTM()?.inverse();
  if (!toBoard) return {};
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  const spots = [
    ...vertices.map(({ at, text }) => ({ at, vertex: text })),
    ...cells.filter(({ name }) => legal.includes(name)).map(({ at, name }) => ({ at, cell: name })),
  ];
  const spot = nearest(spots, ({ at }) => distance(at, [x, y]), Math.max(FINGER_PX * toBoard.a, 24));
  const line = nearest(cells, ({ edge }) => (edge ? distanceToLine([x, y], edge) : Infinity), LINE_PX * toBoard.a);
  return spot ?? { cell: line?.name };
}

/** @type {(layout: Layout, ends: string[]) => string | undefined} */
export function edgeBetween({ vertices, cells }, ends) {
  const points = vertices.filter(({ text }) => ends.includes(text)).map(({ at }) => String(at));
  return cells.find(({ edge }) => edge?.every((end) => points.includes(String(end))))?.name;
}

/** @type {(cell: string | null | undefined) => void} */
export function lightUp(cell) {
  for (const edge of byId("board").querySelectorAll("[data-edge]")) {
    edge.classList.toggle("hot", edge.getAttribute("data-edge") === cell);
  }
}
