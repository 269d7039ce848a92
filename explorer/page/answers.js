// What the server has said, kept by question. An answer can therefore never show under another question.

import { Failure, STOPPED, ask } from "./api.js";

/** @import {Routes} from "./api.js" */

/**
 * An answer has neither field while it is awaited.
 * @template T
 * @typedef {{value?: T, failure?: Failure}} Answer
 */

const MOST_KEPT = 1000;

/** @type {Map<string, Answer<any> & {request?: AbortController, arrival: Promise<void>}>} */
const entries = new Map();
/** The questions that the page, as it was last drawn, depends on. */
const needed = new Set();
export const arrivals = new EventTarget();

/**
 * What is known now. A new question is sent, and `arrivals` tells of its answer.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Record<string, string>} parameters
 * @returns {Answer<Routes[Route]> & {arrival: Promise<void>}}
 */
export function lookUp(route, parameters) {
  const key = JSON.stringify([route, parameters]);
  needed.add(key);
  const known = entries.get(key);
  if (known) return known;
  const request = new AbortController();
  const arrival = ask(route, parameters, request.signal).then((answer) => {
    if (request.signal.aborted) return;
    entries.set(key, { arrival, ...(answer instanceof Failure ? { failure: answer } : { value: answer }) });
    arrivals.dispatchEvent(new Event("answer"));
  });
  entries.set(key, { request, arrival });
  return { arrival };
}

/**
 * Runs `draw`, and withdraws the questions that it no longer asks, so that the server can drop them.
 * @type {(draw: () => void) => void}
 */
export function askingOnly(draw) {
  needed.clear();
  draw();
  for (const [key, { request }] of entries) {
    if (needed.has(key) || !(request || entries.size > MOST_KEPT)) continue;
    request?.abort();
    entries.delete(key);
  }
}

/** Withdraws every question that is awaited. None is asked again until its failure is forgotten. */
export function stopAsking() {
  for (const [key, { request, arrival }] of entries) {
    request?.abort();
    if (request) entries.set(key, { arrival, failure: STOPPED });
  }
}

export const isWaiting = () => [...entries.values()].some(({ request }) => request);

/**
 * For a name that has come to mean another game, as when a file is edited and opened again.
 * @param {string} game
 */
export function forgetGame(game) {
  for (const [key, { request }] of entries) {
    if (JSON.parse(key)[1].game !== game) continue;
    request?.abort();
    entries.delete(key);
  }
}

/** @type {(isWorthAsking: (failure: Failure) => boolean) => void} */
export function forgetFailures(isWorthAsking) {
  for (const [key, { failure }] of entries) if (failure && isWorthAsking(failure)) entries.delete(key);
}
