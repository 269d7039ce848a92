// The sign that the page is waiting, with the time so far.

import { byId, fill } from "./dom.js";

const TICK_MS = 100;

let [ticker, since] = [0, 0];

const tick = () => fill("elapsed", `${((performance.now() - since) / 1000).toFixed(1)} s`);

/** @type {(isShown: boolean) => void} */
export function showWaiting(isShown) {
  if (isShown === Boolean(ticker)) return;
  clearInterval(ticker);
  [ticker, since] = [isShown ? setInterval(tick, TICK_MS) : 0, performance.now()];
  byId("thinking").hidden = !isShown;
  tick();
}
